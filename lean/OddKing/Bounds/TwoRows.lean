import OddKing.Board

/-! An odd tour of two rows has at most n + 2 squares. The king runs straight, steps back once,
fills one more column, and is stuck. Only the number of visited squares in each column matters. -/

namespace OddKing.TwoRows

/-- The king may enter column `x`, where `v` counts each column's visited squares. -/
def MayEnter (v : Int → Nat) (x : Int) : Prop := v x < 2 ∧ (v (x - 1) + v x + v (x + 1)) % 2 = 1

/-- Where matters stand when the king is in column `c`, having visited `length` squares. -/
inductive Phase (n : Nat) (v : Int → Nat) (c : Int) (length : Nat) : Prop
  | running (lo hi : Int) (range : 0 ≤ lo ∧ lo ≤ hi ∧ hi < n) (king : c = lo ∨ c = hi)
    (count : length = hi - lo + 1) (visited : ∀ x, v x = if lo ≤ x ∧ x ≤ hi then 1 else 0)
  | steppedBack (lo hi : Int) (range : 0 ≤ lo ∧ hi < n) (king : lo < c ∧ c < hi)
    (count : length = hi - lo + 2)
    (visited : ∀ x, v x = if x = c then 2 else if lo ≤ x ∧ x ≤ hi then 1 else 0)
  | stuck (count : length ≤ n + 2) (blocked : ∀ x, c - 1 ≤ x → x ≤ c + 1 → ¬ MayEnter v x)

variable {n length i : Nat} {v v' : Int → Nat} {c x : Int} {t : List Square} {s : Square}

theorem Phase.length_le (h : Phase n v c length) : length ≤ n + 2 := by
  cases h <;> omega

/-- Each move that the parity allows leads from one phase to another. -/
theorem Phase.next (h : Phase n v c length) (near : c - 1 ≤ x ∧ x ≤ c + 1) (on : 0 ≤ x ∧ x < n)
    (may : MayEnter v x) (after : ∀ y, v' y = v y + if y = x then 1 else 0) :
    Phase n v' x (length + 1) := by
  cases h with
  | stuck _ blocked => exact absurd may (blocked x near.1 near.2)
  | running lo hi range king count visited =>
    simp only [MayEnter, visited] at may after
    by_cases onwards : x < lo ∨ hi < x
    · exact .running (min lo x) (max hi x) (by omega) (by omega) (by omega) (by grind)
    by_cases vertical : x = c
    · have : lo = c ∧ hi = c := by grind
      exact .stuck (by omega) (by simp only [MayEnter, after]; grind)
    · exact .steppedBack lo hi (by omega) (by grind) (by omega) (by grind)
  | steppedBack lo hi range king count visited =>
    simp only [MayEnter, visited] at may after
    have : x = c - 1 ∧ x = lo ∨ x = c + 1 ∧ x = hi := by grind
    exact .stuck (by omega) (by simp only [MayEnter, after]; grind (splits := 40))

def inColumn (l : List Square) (x : Int) : Nat := l.countP (·.2 = x)

theorem inColumn_take_succ (hi : i < t.length) (y : Int) :
    inColumn (t.take (i + 1)) y = inColumn (t.take i) y + if y = t[i].2 then 1 else 0 := by
  simp only [inColumn, List.take_succ_eq_append_getElem hi, List.countP_append]
  grind

/-- With two rows, the neighbours of a new square are all that is in its column and the next two. -/
theorem neighboursIn_eq_columns {l : List Square} (on : OnBoard 2 n s)
    (others : ∀ a ∈ l, OnBoard 2 n a ∧ a ≠ s) :
    neighboursIn l s = inColumn l (s.2 - 1) + inColumn l s.2 + inColumn l (s.2 + 1) := by
  induction l with
  | nil => rfl
  | cons a l ih =>
    have ⟨⟨_, _⟩, rest⟩ := List.forall_mem_cons.1 others
    have := ih rest
    have : KingMove a s ↔ s.2 - 1 ≤ a.2 ∧ a.2 ≤ s.2 + 1 := by grind [KingMove, OnBoard]
    simp only [neighboursIn, inColumn, List.countP_cons] at *
    grind

theorem inColumn_le_two (h : IsTour 2 n t) (x : Int) : inColumn t x ≤ 2 := by
  have := h.onBoard
  rw [inColumn, countP_eq_of_nodup (q := (· ∈ t)) h.distinct (nodup_column x 2)]
  · exact List.countP_le_length
  · grind [mem_column, OnBoard]

theorem mayEnter (h : IsOddTour 2 n t) (hi : i < t.length) (later : 0 < i) :
    MayEnter (inColumn (t.take i)) t[i].2 := by
  constructor
  · have := inColumn_take_succ hi t[i].2
    have : inColumn (t.take (i + 1)) t[i].2 ≤ inColumn t t[i].2 := (List.take_sublist ..).countP_le
    have := inColumn_le_two h.toIsTour t[i].2
    grind
  · rw [← neighboursIn_eq_columns (h.onBoard _ (List.getElem_mem hi))]
    · exact h.odd i hi later
    · intro a ha
      obtain ⟨j, hj, rfl⟩ := List.mem_take_iff_getElem.1 ha
      have distinct := List.pairwise_iff_getElem.1 h.distinct j i (by omega) hi (by omega)
      exact ⟨h.onBoard _ (List.getElem_mem _), distinct⟩

/-- So an odd tour is in one of the phases at each of its squares. -/
theorem phase (h : IsOddTour 2 n t) (hi : i < t.length) :
    Phase n (inColumn (t.take (i + 1))) t[i].2 (i + 1) := by
  have on {i} (hi : i < t.length) := (h.onBoard _ (List.getElem_mem hi)).2.2
  induction i with
  | zero =>
    have := on hi
    refine .running t[0].2 t[0].2 (by omega) (by omega) (by omega) fun x => ?_
    rw [inColumn_take_succ hi]
    grind [inColumn]
  | succ i ih =>
    have := kingMove_iff.1 (h.moves i hi)
    exact (ih (by omega)).next (by omega) (on hi) (mayEnter h hi (by omega))
      (inColumn_take_succ hi)

end TwoRows

/-- **Two rows.** -/
theorem two_rows_miss {n k : Nat} : HasOddTour 2 n k → n - 2 ≤ k
  | ⟨t, h, length⟩ => by
    have := fun hi => (TwoRows.phase h (i := t.length - 1) hi).length_le
    omega

end OddKing
