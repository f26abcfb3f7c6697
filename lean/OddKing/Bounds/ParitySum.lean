import OddKing.Board

/-! The counts on arrival add up to the number of neighbour pairs. With both sides even, that
leaves no complete odd tour, and a single missing square cannot be on the edge. -/

namespace OddKing

variable {m n : Nat} {t : List Square} {s : Square}

/-- How many pairs of squares in the list are neighbours. -/
def pairs : List Square → Nat
  | [] => 0
  | s :: rest => neighboursIn rest s + pairs rest

theorem pairs_perm {a b : List Square} (h : a.Perm b) : pairs a = pairs b := by
  induction h with
  | nil => rfl
  | cons s h ih => simp only [pairs, neighboursIn, h.countP_eq, ih]
  | swap x y l =>
    have : KingMove x y ↔ KingMove y x := ⟨.symm, .symm⟩
    simp only [pairs, neighboursIn, List.countP_cons, this]; omega
  | trans _ _ ih ih' => exact ih.trans ih'

/-- Each square after the first adds an odd number of pairs. -/
theorem IsOddTour.pairs_take (h : IsOddTour m n t) {i : Nat} (hi : i < t.length) :
    pairs (t.take (i + 1)) % 2 = i % 2 := by
  rw [List.take_succ_eq_append_getElem hi, pairs_perm (List.perm_append_singleton ..), pairs]
  cases i with
  | zero => rfl
  | succ i => have := h.pairs_take (i := i) (by omega); have := h.odd _ hi (by omega); omega

theorem IsOddTour.pairs_parity (h : IsOddTour m n t) (nonempty : 0 < t.length) :
    pairs t % 2 = (t.length - 1) % 2 := by
  rw [← h.pairs_take (i := t.length - 1) (by omega), List.take_of_length_le (by omega)]

/-- The neighbours of a square among those above it and in the columns to its left. -/
theorem neighboursIn_so_far {r : Nat} (row : r < m) :
    neighboursIn (column n r ++ squares m n) (r, n) =
      min r 1 + if n = 0 then 0 else min r 1 + 1 + min (m - 1 - r) 1 := by
  rw [neighboursIn_eq (by grind [nodup_column, nodup_squares, mem_column, mem_squares, OnBoard])]
  simp only [steps, List.countP_cons, List.countP_nil, List.mem_append, mem_column, mem_squares,
    OnBoard, decide_eq_true_eq]
  grind (splits := 40)

theorem pairs_column {r : Nat} (row : r < m) :
    pairs (column n (r + 1) ++ squares m n) =
      pairs (squares m n) + if n = 0 then r else 4 * r + 1 + min (m - 1 - r) 1 := by
  rw [column, List.cons_append, pairs, neighboursIn_so_far row]
  cases r with
  | zero => grind [column]
  | succ r => rw [pairs_column (by omega)]; grind

/-- With an even number of rows, each column adds an odd number of pairs. -/
theorem pairs_squares (even : m % 2 = 0) (rows : 0 < m) (n : Nat) :
    pairs (squares m n) % 2 = n % 2 := by
  induction n with
  | zero => rfl
  | succ n ih =>
    have := pairs_column (m := m) (n := n) (r := m - 1) (by omega)
    rw [Nat.sub_add_cancel rows] at this
    grind [squares]

def OnEdge (m n : Nat) (s : Square) : Prop := s.1 = 0 ∨ s.1 + 1 = m ∨ s.2 = 0 ∨ s.2 + 1 = n
deriving Decidable

/-- A square on the edge has 3 neighbours, or 5. -/
theorem odd_neighbours_on_edge (rows : 2 ≤ m) (columns : 2 ≤ n) (on : OnBoard m n s)
    (edge : OnEdge m n s) : neighboursIn (squares m n) s % 2 = 1 := by
  rw [neighboursIn_eq (nodup_squares m n)]
  simp only [steps, List.countP_cons, List.countP_nil, mem_squares, OnBoard, OnEdge,
    decide_eq_true_eq] at *
  grind (splits := 80)

section
variable (rows : m % 2 = 0 ∧ 0 < m) (columns : n % 2 = 0 ∧ 0 < n)
include rows columns

theorem even_area : m * n % 2 = 0 ∧ 4 ≤ m * n :=
  ⟨by simp [Nat.mul_mod, rows.1], Nat.mul_le_mul (n₁ := 2) (m₁ := 2) (by omega) (by omega)⟩

/-- **Both sides even.** The pairs are even in number, but are a sum of mn - 1 odd numbers. -/
theorem no_complete_tour_of_even_sides : ¬ HasOddTour m n 0 := by
  rintro ⟨t, h, length⟩
  have area := even_area rows columns
  have none : missed m n t = [] := List.length_eq_zero_iff.1 (by have := h.length_add_missed; omega)
  have all : pairs t = pairs (squares m n) := by simpa [none] using pairs_perm h.perm_squares
  have := h.pairs_parity (by omega)
  have := pairs_squares rows.1 rows.2 n
  omega

/-- A single missing square must take an even number of pairs with it. -/
theorem IsOddTour.visits_edge (h : IsOddTour m n t) (long : m * n ≤ t.length + 1)
    (on : OnBoard m n s) (edge : OnEdge m n s) : s ∈ t := by
  refine Decidable.byContradiction fun out => ?_
  have area := even_area rows columns
  have length := h.length_add_missed
  have only : missed m n t = [s] := by
    have := mem_missed.2 ⟨on, out⟩
    match missed m n t, length, this with
    | [_], _, mem => simp_all
    | _ :: _ :: _, length, _ => grind
  have perm : (s :: t).Perm (squares m n) := by simpa [only] using h.perm_squares
  have all : neighboursIn t s + pairs t = _ := pairs_perm perm
  have degree : neighboursIn t s = neighboursIn (squares m n) s := by
    simp [neighboursIn, ← perm.countP_eq, KingMove]
  have := odd_neighbours_on_edge (by omega) (by omega) on edge
  have := h.pairs_parity (by omega)
  have := pairs_squares rows.1 rows.2 n
  grind

end

end OddKing
