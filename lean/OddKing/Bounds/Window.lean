import OddKing.Bounds.ParitySum
import OddKing.Symmetry

/-! A window is what a formula sees of a tour: a whole board, or the two ends of a strip. -/

namespace OddKing

structure Window where
  rows : Nat
  columns : Nat
  /-- The tour misses at most so many squares. -/
  most : Nat
  /-- Any number of columns may lie unseen between columns 5 and 6, which are the margin. -/
  strip : Bool
  /-- The tour is known to visit the board's whole edge. -/
  fullEdge : Bool

namespace Window

variable (w : Window)

def squares : List Square := OddKing.squares w.rows w.columns
def neighbours (s : Square) : List Square := w.squares.filter (KingMove · s)

/-- A square that is not in the margin has all its neighbours in sight. -/
def Inner (s : Square) : Prop := w.strip → s.2 ≠ 5 ∧ s.2 ≠ 6
deriving Decidable

/-- What holds of a tour of `length` squares, where `rank` gives each square's place in it, from 0,
and puts the missed squares after the rest. -/
structure Sees (rank : Square → Nat) (length : Nat) : Prop where
  nonempty : 0 < length
  distinct : ∀ a ∈ w.squares, ∀ b ∈ w.squares, a ≠ b → rank a ≠ rank b
  leaves : ∀ s ∈ w.squares, w.Inner s → rank s + 1 < length →
    ∃ v ∈ w.neighbours s, rank v = rank s + 1
  arrives : ∀ s ∈ w.squares, w.Inner s → 0 < rank s → rank s < length →
    ∃ v ∈ w.neighbours s, rank v + 1 = rank s
  odd : ∀ s ∈ w.squares, w.Inner s → 0 < rank s → rank s < length →
    (w.neighbours s).countP (rank · < rank s) % 2 = 1
  few : w.squares.countP (length ≤ rank ·) ≤ w.most
  edge : w.fullEdge → ∀ s ∈ w.squares, OnEdge w.rows w.columns s → rank s < length
  ends : w.strip = false → (∃ s ∈ w.squares, rank s = 0) ∧
    ∃ s ∈ w.squares, InQuarter w.rows w.columns s ∧ rank s + 1 = length

/-- No tour can be seen through the window. -/
def Refuted : Prop := ∀ rank length, ¬ w.Sees rank length

/-- The window is onto a board with `gap` more columns. -/
structure Onto (gap : Nat) : Prop where
  shape : if w.strip then w.columns = 12 else gap = 0
  few : w.most < w.rows * w.columns
  even : w.fullEdge → w.rows % 2 = 0 ∧ (w.columns + gap) % 2 = 0 ∧ w.most ≤ 1

end Window

end OddKing
