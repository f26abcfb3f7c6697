/-!
# Odd king tours: what is claimed

This file holds all the mathematics that a reader must judge. It imports nothing and proves nothing.
`Theorems.lean` proves the four claims that end it. `Nat` is 0, 1, 2, ..., and `Prop` is a
statement. A line `deriving Decidable` only lets Lean compute a definition.
-/

namespace OddKing

/-- A square is a row `s.1` and a column `s.2`. -/
abbrev Square := Int × Int

/-- The m x n board has rows 0 to m - 1, and columns 0 to n - 1. -/
def OnBoard (m n : Nat) (s : Square) : Prop :=
  0 ≤ s.1 ∧ s.1 < m ∧ 0 ≤ s.2 ∧ s.2 < n

/-- Two squares are a king's move apart: they differ, and by at most 1 in row and in column.
`natAbs` is the absolute value of an integer. -/
def KingMove (a b : Square) : Prop :=
  a ≠ b ∧ (a.1 - b.1).natAbs ≤ 1 ∧ (a.2 - b.2).natAbs ≤ 1
deriving Decidable

/-- A tour is a list of distinct squares of the board, each a king's move from the one before.
It need not visit every square. `t[0]` is the first, and `Nodup` says that none is repeated.
Read `∀ i, (_ : condition) → ...` as "for every i that meets the condition". -/
structure IsTour (m n : Nat) (t : List Square) : Prop where
  onBoard : ∀ s ∈ t, OnBoard m n s
  distinct : t.Nodup
  moves : ∀ i, (_ : i + 1 < t.length) → KingMove t[i] t[i + 1]

/-- How many squares of the list `visited` are neighbours of `s`. -/
def neighboursIn (visited : List Square) (s : Square) : Nat :=
  visited.countP fun v => KingMove v s

/-- A tour is odd if each square after the first has an odd number of neighbours among the squares
before it. `t.take i` is the list of those before `t[i]`. -/
structure IsOddTour (m n : Nat) (t : List Square) : Prop extends IsTour m n t where
  odd : ∀ i, (_ : i < t.length) → 0 < i → neighboursIn (t.take i) t[i] % 2 = 1

/-- Some odd tour of the m x n board misses exactly k squares. It is complete if k = 0. -/
def HasOddTour (m n k : Nat) : Prop :=
  ∃ t, IsOddTour m n t ∧ t.length + k = m * n

/-- The longest odd tour of the m x n board misses exactly k squares. -/
def FewestMissing (m n k : Nat) : Prop :=
  HasOddTour m n k ∧ ∀ j < k, ¬ HasOddTour m n j

/-- The fewest squares missing, for m ≤ n. The first line that fits applies; `_` fits anything,
and `n % 2 = 1` says that n is odd. -/
def table : (m n : Nat) → Nat
  | 1, _ => 0
  | 2, 2 => 2
  | 2, n => n - 2
  | 3, 4 => 1
  | 3, 3 | 3, 5 | 3, 6 => 2
  | 3, _ => 3
  | 4, 5 | 4, 9 | 4, 11 => 2
  | 4, n => if n % 2 = 1 then 1 else 2
  | 5, 5 | 5, 6 | 6, 6 | 6, 8 => 2
  | 5, 7 | 5, 8 | 5, 9 | 5, 10 | 5, 11 | 5, 12 | 6, 7 | 6, 9 | 7, 7 | 7, 8 => 1
  | m, n => if m % 2 = 1 ∨ n % 2 = 1 then 0 else 1

/-- The table, for sides in either order. -/
def f (m n : Nat) : Nat := table (min m n) (max m n)

/-! ## The claims -/

/-- 7x7 and 7x8 have no complete odd tour, and 7x9 has one. -/
def SevenRows : Prop := ¬ HasOddTour 7 7 0 ∧ ¬ HasOddTour 7 8 0 ∧ HasOddTour 7 9 0

/-- For every n ≥ 4, 7 x n has an odd tour that misses exactly one square. -/
def SevenByNConjecture : Prop := ∀ n ≥ 4, HasOddTour 7 n 1

/-- With both sides at least 5, the longest odd tour misses exactly f(m, n) squares. -/
def WideBoards : Prop := ∀ m ≥ 5, ∀ n ≥ 5, FewestMissing m n (f m n)

/-- The same holds on every board. -/
def EveryBoard : Prop := ∀ m ≥ 1, ∀ n ≥ 1, FewestMissing m n (f m n)

end OddKing
