import OddKing.Bounds.Certificates

/-! The windows that CaDiCaL refutes. -/

namespace OddKing

/-- The whole board, with fewer squares missing than the table says. -/
def wholeBoard (m n : Nat) : Window where
  rows := m
  columns := n
  most := table m n - 1
  strip := false
  fullEdge := m % 2 = 0 ∧ n % 2 = 0 ∧ table m n ≤ 2

/-- The table says no more than is proved for every size: by the parity sum, or for two rows. -/
def Argued (m n : Nat) : Prop :=
  table m n = 0 ∨ (m % 2 = 0 ∧ n % 2 = 0 ∧ table m n = 1) ∨ (m = 2 ∧ table m n = n - 2)
deriving Decidable

/-- The boards up to 7x12 that need a refutation of their own. -/
def smallBoards : List Window :=
  (List.range 8).flatMap fun m => (List.range 13).flatMap fun n =>
    if 1 ≤ m ∧ m ≤ n ∧ ¬ Argued m n then [wholeBoard m n] else []

theorem smallBoards_refuted : ∀ w ∈ smallBoards, w.Refuted :=
  Window.all_refuted (by_elab Window.askCaDiCaL smallBoards) (by native_decide)

def stripEnds (m most : Nat) (fullEdge : Bool) : Window :=
  { rows := m, columns := 12, most, strip := true, fullEdge }

/-- Three rows with at most two squares missing; four with none; four, an even length and one. -/
def strips : List Window := [stripEnds 3 2 false, stripEnds 4 0 false, stripEnds 4 1 true]

theorem strips_refuted : ∀ w ∈ strips, w.Refuted :=
  Window.all_refuted (by_elab Window.askCaDiCaL strips) (by native_decide)

end OddKing
