import OddKing.Tours.Widening

/-! A block is a numbered grid. If it passes a finite check, it can be widened at will. -/

namespace OddKing

structure Block where
  band : Bool
  /-- Step numbers, with 0 for a square that is missed. -/
  grid : Array (Array Nat)
  /-- The slab is the `period` columns after column `cut`. With no slab, the period is 0. -/
  cut : Nat
  period : Nat

namespace Block

variable (b : Block)

def rows : Nat := b.grid.size
def columns : Nat := b.grid[0]!.size
/-- A band must be able to follow each block that has a slab and five rows or more. -/
def exits : Bool := 0 < b.period ∧ 5 ≤ b.rows

def time (s : Square) : Nat :=
  if OnBoard b.rows b.columns s then b.grid[s.1.toNat]![s.2.toNat]! else 0

def timetable : Timetable where
  time := b.time
  step s := (steps.find? fun d => 0 < b.time s ∧ b.time (shift s d) = b.time s + 1).getD
    (if b.exits ∧ 0 < b.time s then (1, 3 - s.2) else (0, 0))
  first := ((squares b.rows b.columns).find? (b.time · = 1)).getD (0, 0)

/-- What the two lemmas ask of a block. -/
def MeetsTheLemmas : Prop :=
  let T := b.timetable
  T.Visits T.first ∧ (b.band → T.first = (0, 3)) ∧
    (∀ s ∈ squares b.rows b.columns, T.Visits s → T.ValidAt b.band b.columns s) ∧
    (b.exits → T.Exits b.rows b.columns) ∧
    (0 < b.period → T.HasSlab b.band b.exits b.rows b.columns b.cut b.period)

def missing : Nat := b.timetable.missing b.rows b.columns
def missingInSlab : Nat := b.timetable.missingInSlab b.rows b.cut b.period

/-- With some copies of its slab, the block has `n` columns and misses `k` squares. -/
def Fits (n k : Nat) : Prop :=
  let copies := (n - b.columns) / b.period
  n = b.columns + copies * b.period ∧ k = b.missing + copies * b.missingInSlab
deriving Decidable

variable {b}

theorem MeetsTheLemmas.widen (h : b.MeetsTheLemmas) (copies : Nat) :
    HasTimetable b.band b.exits b.rows (b.columns + copies * b.period)
      (b.missing + copies * b.missingInSlab) := by
  obtain ⟨starts, entry, validAt, exits, slab⟩ := h
  have onBoard (s) (visited : b.timetable.Visits s) : OnBoard b.rows b.columns s := by
    have : 0 < b.time s := visited
    grind [time]
  have valid : b.timetable.Valid b.band b.rows b.columns :=
    ⟨onBoard, starts, entry, fun s hs => validAt s (mem_squares.2 (onBoard s hs)) hs⟩
  by_cases none : b.period = 0
  · simp only [missingInSlab, none]
    exact ⟨_, valid, exits, rfl⟩
  · exact (slab (by omega)).widen valid exits copies

theorem MeetsTheLemmas.fit {n k : Nat} (h : b.MeetsTheLemmas) (fits : b.Fits n k) :
    HasTimetable b.band b.exits b.rows n k := by
  have := h.widen ((n - b.columns) / b.period)
  rwa [← fits.1, ← fits.2] at this

/-! The check is finite. -/

instance {n : Nat} {p : Int → Prop} [DecidablePred p] :
    Decidable (∀ i : Int, 0 ≤ i → i < n → p i) :=
  decidable_of_iff (∀ i < n, p (i : Nat))
    ⟨fun h i _ _ => by have := h i.toNat; grind, fun h i _ => h i (by omega) (by omega)⟩

open Timetable in
instance {m A a B c} : Decidable (SameCut m A a B c) :=
  decidable_of_iff' _ (Iff.intro (fun h => And.intro h.start (And.intro h.visits
    (And.intro h.crossings h.order))) fun ⟨h₁, h₂, h₃, h₄⟩ => ⟨h₁, h₂, h₃, h₄⟩)

instance {T : Timetable} {band exits m n c p} : Decidable (T.HasSlab band exits m n c p) :=
  decidable_of_iff' _ (Iff.intro (fun h => And.intro h.same (And.intro h.inside h.ends))
    fun ⟨h₁, h₂, h₃⟩ => ⟨h₁, h₂, h₃⟩)

instance : Decidable b.MeetsTheLemmas := by
  unfold MeetsTheLemmas Timetable.Exits; infer_instance

end OddKing.Block
