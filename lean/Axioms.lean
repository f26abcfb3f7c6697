import Lean
import OddKing.Theorems

/-! Print what each theorem rests on, and fail on any axiom that should not be there. -/

open Lean OddKing

def standard : List Name := [``propext, ``Classical.choice, ``Quot.sound]

/-- Each `native_decide` records its result as an axiom, named after its theorem. -/
def evaluations : List Name :=
  [``stored_meet_the_lemmas, ``small_boards_assembled, ``wide_blocks_fit, ``smallBoards_refuted,
    ``strips_refuted].map (· ++ `_native.native_decide)

def claims : List (Name × Name) :=
  [(``sevenRows, ``SevenRows), (``sevenByNConjecture, ``SevenByNConjecture),
    (``wideBoards, ``WideBoards), (``everyBoard, ``EveryBoard)]

run_meta for (proof, claim) in claims do
  unless (← getConstInfo proof).type.isConstOf claim do throwError "{proof} does not state {claim}"
  IO.println s!"{claim} is proved, from the axioms:"
  for name in (← collectAxioms proof).qsort Name.lt do
    unless name ∈ standard || name.getPrefix ∈ evaluations do throwError "{proof} assumes {name}"
    IO.println s!"  {name}"
