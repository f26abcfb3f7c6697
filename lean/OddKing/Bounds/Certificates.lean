import Lean.Elab.Term
import OddKing.Bounds.ClausesHold
import Refute

/-! A window is refuted if Lean's verified LRAT checker accepts a certificate for its clauses. -/

namespace OddKing.Window

open Std.Sat Std.Tactic.BVDecide

variable (w : Window)

/-- Variables are numbered for the solver. `certifies` checks that `named` undoes this. -/
def number (v : Variable) : Nat :=
  let index (s : Square) := s.1.toNat + w.rows * s.2.toNat
  v.kind.ctorIdx + 6 * (index v.a + w.rows * w.columns * index v.b)

def named (i : Nat) : Variable :=
  let square (j : Nat) : Square := ((j % w.rows : Nat), (j / w.rows : Nat))
  ⟨.ofNat (i % 6), square (i / 6 % (w.rows * w.columns)), square (i / 6 / (w.rows * w.columns))⟩

def numbered (clauses : List Clause) : CNF Nat :=
  ⟨(clauses.map fun clause => clause.map fun x => (w.number x.1, x.2)).toArray⟩

/-- The numbering loses no variable, and the checker accepts the certificate. -/
def certifies (certificate : String) : Bool :=
  let clauses := Clauses.all w
  (clauses.all fun clause => clause.all fun x => w.named (w.number x.1) = x.1) &&
    Reflect.verifyCert (w.numbered clauses) certificate

/-- A tour would meet every clause, but the certificate shows that nothing does. -/
theorem refuted_of_certifies {w : Window} {certificate : String} (h : w.certifies certificate) :
    w.Refuted := by
  intro rank length sees
  simp only [certifies, Bool.and_eq_true, List.all_eq_true, decide_eq_true_eq] at h
  have unsat := Reflect.verifyCert_correct _ _ h.2 fun i => (w.named i).value rank length
  refine Bool.false_ne_true (unsat ▸ ?_)
  simp only [CNF.eval, numbered, List.all_toArray, List.all_map, List.all_eq_true]
  intro clause mem
  obtain ⟨x, hx, holds⟩ := List.any_eq_true.1 (Clauses.all_hold sees clause mem)
  refine List.any_eq_true.2 ⟨_, List.mem_map_of_mem hx, ?_⟩
  simpa [h.1 clause mem x hx, Clauses.holds] using holds

theorem all_refuted {windows : List Window} (certificates : List String)
    (h : ∀ x ∈ windows.zipIdx, x.1.certifies certificates[x.2]!) : ∀ w ∈ windows, w.Refuted := by
  intro w mem
  obtain ⟨i, hi⟩ := List.getElem?_of_mem mem
  exact refuted_of_certifies (h (w, i) (List.mem_zipIdx_iff_getElem?.2 hi))

/-- Run CaDiCaL while a proof is being built, and put its certificates into that proof. -/
def askCaDiCaL (windows : List Window) : Lean.Elab.TermElabM Lean.Expr :=
  Lean.toExpr <$> windows.mapM fun w => do
    let formula := w.numbered (Clauses.all w)
    let some certificate ← IO.FS.withTempDir (m := IO) (Refute.certificateFor formula)
      | throwError "the clauses for {w.rows}x{w.columns}, missing at most {w.most}, have a solution"
    return certificate

end OddKing.Window
