import Lean
import OddKing.Statement  -- so that no other file can define a claim in its own way
import OddKing.Theorems

/-! Print what each theorem rests on, and fail on any axiom that should not be there. -/

open Lean OddKing

def standard : List Name := [``propext, ``Classical.choice, ``Quot.sound]

/-- Each `native_decide` records its result as an axiom, named after its theorem. -/
def evaluations : List Name :=
  [``stored_meet_the_lemmas, ``small_boards_assembled, ``wide_blocks_fit, ``smallBoards_refuted,
    ``strips_refuted].map (· ++ `_native.native_decide)

def claims : List (Name × Name) :=
  [(``sevenRows, ``OddKing.SevenRows), (``sevenByNConjecture, ``OddKing.SevenByNConjecture),
    (``wideBoards, ``OddKing.WideBoards), (``everyBoard, ``OddKing.EveryBoard)]

run_meta for (proof, claim) in claims do
  unless (← getConstInfo proof).type.isConstOf claim do throwError "{proof} does not state {claim}"
  let axioms := (← collectAxioms proof).qsort Name.lt
  for name in axioms do
    unless name ∈ standard || name.getPrefix ∈ evaluations do throwError "{proof} assumes {name}"
  IO.println s!"{claim} is proved, from the axioms:"
  for name in axioms do IO.println s!"  {name}"
