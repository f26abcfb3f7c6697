import OddKing.Board

/-!
A timetable gives a tour square by square: when the king comes, and which way he leaves.
Its rules look only at a square's neighbours, so timetables are easy to cut and join.
The times need not be consecutive. `Timetable.Valid.hasOddTour` makes a tour of one.
-/

namespace OddKing

structure Timetable where
  /-- 0 for a square that is missed. -/
  time : Square → Nat
  /-- The step by which the king leaves. -/
  step : Square → Square
  first : Square

/-- The row above a band counts as visited. -/
def AboveBand (band : Bool) (n : Nat) (s : Square) : Prop := band ∧ s.1 = -1 ∧ 0 ≤ s.2 ∧ s.2 < n
deriving Decidable

namespace Timetable

variable (T : Timetable)

abbrev Visits (s : Square) : Prop := 0 < T.time s

def Earlier (a b : Square) : Prop := T.Visits a ∧ T.time a < T.time b
deriving Decidable

/-- The king steps to `s` from a neighbour that he visited earlier. -/
def Reaches (s : Square) : Prop :=
  ∃ d ∈ steps, T.Earlier (shift s d) s ∧ T.step (shift s d) = (-d.1, -d.2)
deriving Decidable

/-- The visited neighbours that the king finds on arriving. -/
def found (band : Bool) (n : Nat) (s : Square) : Nat :=
  steps.countP fun d => T.Earlier (shift s d) s ∨ AboveBand band n (shift s d)

/-- The rules for a visited square. The first square of a band must be odd too. -/
def ValidAt (band : Bool) (n : Nat) (s : Square) : Prop :=
  (s ≠ T.first → T.Reaches s) ∧ (s ≠ T.first ∨ band → T.found band n s % 2 = 1)
deriving Decidable

structure Valid (band : Bool) (m n : Nat) : Prop where
  onBoard : ∀ s, T.Visits s → OnBoard m n s
  starts : T.Visits T.first
  entry : band → T.first = (0, 3)
  validAt : ∀ s, T.Visits s → T.ValidAt band n s

/-- The bottom row is full, and the king leaves it for column 3 of the row below. -/
def Exits (m n : Nat) : Prop :=
  (∀ c : Int, 0 ≤ c → c < n → T.Visits (m - 1, c)) ∧
    ∃ c ∈ [2, 3, 4], T.Visits (m - 1, c) ∧ T.step (m - 1, c) = (1, 3 - c)

def missingInColumn (m : Nat) (c : Int) : Nat := sumBelow (fun r => (!T.Visits (r, c)).toNat) m

/-- How many squares are missed in the first `n` columns. -/
def missing (m n : Nat) : Nat := sumBelow (T.missingInColumn m) n

variable {T} {band : Bool} {m n : Nat}

theorem missingInColumn_congr {U : Timetable} {c c' : Int}
    (same : ∀ r, T.Visits (r, c) ↔ U.Visits (r, c')) :
    T.missingInColumn m c = U.missingInColumn m c' :=
  sumBelow_congr fun r _ _ => by simp only [same]

/-- The rules hold at a square whose neighbours look like those of a square where they hold. -/
theorem ValidAt.transfer {U : Timetable} {s s' : Square} {n' : Nat} (h : T.ValidAt band n s)
    (first : s = T.first → s' = U.first)
    (earlier : ∀ d ∈ steps, U.Earlier (shift s' d) s' ↔ T.Earlier (shift s d) s)
    (above : ∀ d ∈ steps, AboveBand band n' (shift s' d) ↔ AboveBand band n (shift s d))
    (step : ∀ d ∈ steps, T.Visits (shift s d) →
      T.step (shift s d) = (-d.1, -d.2) → U.step (shift s' d) = (-d.1, -d.2)) :
    U.ValidAt band n' s' := by
  have : U.found band n' s' = T.found band n s :=
    List.countP_congr fun d hd => by simp only [earlier d hd, above d hd]
  refine ⟨fun later => ?_, fun owes => this ▸ h.2 (owes.imp_left (mt first))⟩
  obtain ⟨d, hd, before, arrives⟩ := h.1 (mt first later)
  exact ⟨d, hd, (earlier d hd).2 before, step d hd before.1 arrives⟩

theorem Valid.exists_latest (h : T.Valid band m n) :
    ∃ last, T.Visits last ∧ ∀ s, T.time s ≤ T.time last := by
  have listed (s) (hs : T.Visits s) := mem_squares.2 (h.onBoard s hs)
  obtain ⟨last, -, latest⟩ := exists_greatest T.time (List.ne_nil_of_mem (listed _ h.starts))
  have := h.starts
  exact ⟨last, by grind, by grind⟩

end Timetable

/-- There is a timetable of m x n that misses k squares. A band can go below one that `exits`. -/
def HasTimetable (band exits : Bool) (m n k : Nat) : Prop :=
  ∃ T : Timetable, T.Valid band m n ∧ (exits → T.Exits m n) ∧ T.missing m n = k

end OddKing
