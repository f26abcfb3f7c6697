import Lean.Meta.Tactic.BVDecide.LRAT.Trim
import Std.Sat.CNF.Dimacs
import Std.Tactic.BVDecide.Reflect

/-!
CaDiCaL refutes a formula, and Lean's verified LRAT checker judges the certificate.
`lean --run Refute.lean FILE` does so for a DIMACS file. The proofs in `lean/` use `certificateFor`.
-/

open Std.Sat Std.Tactic.BVDecide

namespace Refute

/-- Lean comes with a CaDiCaL whose certificates it can read. -/
def cadical : IO String := do
  let own := ((← IO.appDir) / "cadical").addExtension System.FilePath.exeExtension
  return if ← own.pathExists then own.toString else "cadical"

/-- A certificate, unless CaDiCaL finds a solution. Nothing here need be trusted. -/
def certificateFor (formula : CNF Nat) (folder : System.FilePath) : IO (Option String) := do
  let (input, output) := (folder / "question.cnf", folder / "certificate.lrat")
  IO.FS.writeFile input formula.dimacs
  let args := #["--quiet", "--unsat", "--lrat", input.toString, output.toString]
  let ended ← IO.Process.output { cmd := ← cadical, args }
  if ended.exitCode == 10 then return none
  if ended.exitCode != 20 then
    throw <| .userError s!"CaDiCaL ended with exit code {ended.exitCode} {ended.stderr}"
  let steps ← IO.ofExcept (Lean.Meta.Tactic.BVDecide.LRAT.trim (← LRAT.loadLRATProof output))
  return LRAT.lratProofToString steps

/-- DIMACS counts variables from 1, and Lean from 0. -/
def readClause (line : String) : IO (CNF.Clause Nat) := do
  match (line.splitOn " ").reverse.mapM String.toInt? with
  | some (0 :: literals) => return literals.reverse.map fun x => (x.natAbs - 1, x > 0)
  | _ => throw <| .userError s!"this is not a clause: {line}"

/-- One clause to a line. The checker gives no number to a clause that is always true, but CaDiCaL
does, so these are left out. -/
def readFormula (path : System.FilePath) : IO (CNF Nat) := do
  let lines := (← IO.FS.lines path).filter fun line => !(line.startsWith "c" || line.startsWith "p")
  let clauses ← lines.mapM readClause
  return ⟨clauses.filter fun clause => clause.all fun (x, sign) => !clause.contains (x, !sign)⟩

end Refute

/-- By `Reflect.verifyCert_correct`, it prints "confirmed" only if the formula has no solution. -/
def main (arguments : List String) : IO Unit := do
  let [(path : String)] := arguments | throw <| .userError "give one DIMACS file"
  let formula ← Refute.readFormula path
  match ← Refute.certificateFor formula ((System.FilePath.parent path).getD ".") with
  | none => IO.println "satisfiable"
  | some certificate =>
    IO.println (if Reflect.verifyCert formula certificate then "confirmed" else "rejected")
