import OddKing.Counting
import OddKing.Statement

/-! The squares of a board, and the neighbours of a square, as lists. -/

namespace OddKing

variable {m n : Nat} {a b s : Square}

instance : Decidable (OnBoard m n s) := by unfold OnBoard; infer_instance

theorem kingMove_iff : KingMove a b ↔
    (a.1 ≠ b.1 ∨ a.2 ≠ b.2) ∧ a.1 ≤ b.1 + 1 ∧ b.1 ≤ a.1 + 1 ∧ a.2 ≤ b.2 + 1 ∧ b.2 ≤ a.2 + 1 := by
  simp only [KingMove, ne_eq, Prod.ext_iff]; omega

theorem KingMove.symm (h : KingMove a b) : KingMove b a := by
  rw [kingMove_iff] at *; omega

/-- The king's eight steps. -/
def steps : List Square := [(-1, -1), (-1, 0), (-1, 1), (0, -1), (0, 1), (1, -1), (1, 0), (1, 1)]

theorem mem_steps {d : Square} :
    d ∈ steps ↔ (d.1 ≠ 0 ∨ d.2 ≠ 0) ∧ -1 ≤ d.1 ∧ d.1 ≤ 1 ∧ -1 ≤ d.2 ∧ d.2 ≤ 1 := by
  simp only [steps, List.mem_cons, Prod.ext_iff, List.not_mem_nil, or_false]; omega

/-- The square that lies a step `d` from `s`. -/
abbrev shift (s d : Square) : Square := (s.1 + d.1, s.2 + d.2)

theorem kingMove_iff_step : KingMove a s ↔ ∃ d ∈ steps, shift s d = a := by
  simp only [kingMove_iff, mem_steps, Prod.ext_iff]
  exact ⟨fun _ => ⟨(a.1 - s.1, a.2 - s.2), by omega⟩, fun ⟨_, _⟩ => by omega⟩

/-- Neighbours can be counted by looking in the eight directions. -/
theorem neighboursIn_eq {l : List Square} (h : l.Nodup) (s : Square) :
    neighboursIn l s = steps.countP fun d => shift s d ∈ l := by
  have distinct : (steps.map (shift s)).Nodup := nodup_map (by decide) (by grind)
  rw [neighboursIn, countP_eq_of_nodup (q := (· ∈ l)) h distinct, List.countP_map]
  · rfl
  · simp only [decide_eq_true_eq, List.mem_map, ← kingMove_iff_step, and_comm, implies_true]

/-- The top `m` squares of column `c`, from the bottom up. -/
def column (c : Int) : Nat → List Square
  | 0 => []
  | m + 1 => (m, c) :: column c m

/-- The squares of a board, from the last column to the first. -/
def squares (m : Nat) : Nat → List Square
  | 0 => []
  | n + 1 => column n m ++ squares m n

@[simp] theorem mem_column {c : Int} : s ∈ column c m ↔ 0 ≤ s.1 ∧ s.1 < m ∧ s.2 = c := by
  induction m <;> grind [column]

@[simp] theorem mem_squares : s ∈ squares m n ↔ OnBoard m n s := by
  induction n <;> grind [squares, OnBoard, mem_column]

theorem nodup_column (c : Int) (m : Nat) : (column c m).Nodup := by
  induction m <;> grind [column, mem_column]

theorem nodup_squares (m n : Nat) : (squares m n).Nodup := by
  induction n <;> grind [squares, nodup_column, mem_column, mem_squares, OnBoard]

@[simp] theorem length_column (c : Int) : (column c m).length = m := by
  induction m <;> grind [column]

@[simp] theorem length_squares : (squares m n).length = m * n := by
  induction n <;> grind [squares, length_column]

theorem countP_squares (p : Square → Bool) :
    (squares m n).countP p = sumBelow (fun c => sumBelow (fun r => (p (r, c)).toNat) m) n := by
  have (c : Int) : (column c m).countP p = sumBelow (fun r => (p (r, c)).toNat) m := by
    induction m <;> grind [column, sumBelow, Bool.toNat]
  induction n <;> grind [squares, sumBelow]

/-- The squares of the board that a list misses. -/
def missed (m n : Nat) (t : List Square) : List Square := (squares m n).filter (· ∉ t)

theorem mem_missed {t : List Square} : s ∈ missed m n t ↔ OnBoard m n s ∧ s ∉ t := by
  simp [missed]

theorem IsTour.perm_squares {t : List Square} (h : IsTour m n t) :
    (missed m n t ++ t).Perm (squares m n) := by
  have := h.onBoard
  have := h.distinct
  have : (missed m n t).Nodup := (nodup_squares m n).filter _
  apply (List.perm_ext_iff_of_nodup _ (nodup_squares m n)).2 <;> grind [mem_missed, mem_squares]

theorem IsTour.length_add_missed {t : List Square} (h : IsTour m n t) :
    t.length + (missed m n t).length = m * n := by
  simpa [Nat.add_comm] using h.perm_squares.length_eq

end OddKing
