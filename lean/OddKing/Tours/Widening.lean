import OddKing.Tours.Joining

/-! Lemma 1 of the manual: the columns between two cuts with the same signature can be repeated. -/

namespace OddKing.Timetable

/-- The `p` columns after column `c` are a slab. Any entry and exit lie to the left of it. -/
structure HasSlab (T : Timetable) (band exits : Bool) (m n c p : Nat) : Prop where
  same : SameCut m T (c + p) T c
  inside : 0 < p ∧ c + p + 1 < n
  ends : band ∨ exits → 4 ≤ c

def missingInSlab (T : Timetable) (m c p : Nat) : Nat :=
  sumBelow (fun x => T.missingInColumn m ((c + 1 : Nat) + x)) p

variable {T B : Timetable} {band exits : Bool} {m n c p : Nat} {left right : Nat → Nat}

/-- The first cut lies within `T`'s part of the join, so it has the same signature again. -/
theorem join_sameCut (slab : T.HasSlab band exits m n c p) (same : SameCut m T (c + p) B c)
    (merges : Merges m T (c + p) B c left right) :
    SameCut m T (c + p) (join T B c p left right) c := by
  have h₀ : (c : Int) ≤ c + p := by omega
  have h₁ : (c + 1 : Int) ≤ c + p := by have := slab.inside; omega
  constructor
  · have := slab.same.start; have := same.start; grind [join]
  · simpa only [join_visits merges, h₀, h₁, if_true] using slab.same.visits
  · simpa only [join, h₀, h₁, if_true] using slab.same.crossings
  · simpa only [join, h₀, h₁, if_true, merges.left_lt] using slab.same.order

/-- Each further copy of the slab comes from joining `T`'s left part to the tour so far. -/
theorem exists_widened (valid : T.Valid band m n) (exit : exits → T.Exits m n)
    (slab : T.HasSlab band exits m n c p) (copies : Nat) :
    ∃ B : Timetable, B.Valid band m (n + copies * p) ∧ (exits → B.Exits m (n + copies * p)) ∧
      B.missing m (n + copies * p) = T.missing m n + copies * T.missingInSlab m c p ∧
      SameCut m T (c + p) B c ∧ B.missing m (c + 1) = T.missing m (c + 1) := by
  induction copies with
  | zero => exact ⟨T, by simpa using ⟨valid, exit, slab.same⟩⟩
  | succ copies ih =>
    obtain ⟨B, validB, exitB, missingB, same, missingLeft⟩ := ih
    obtain ⟨lastT, -, lateT⟩ := valid.exists_latest
    obtain ⟨lastB, -, lateB⟩ := validB.exists_latest
    obtain ⟨left, right, merges⟩ :=
      same.exists_merge (bound := T.time lastT + B.time lastB) (by grind) (by grind)
    have ⟨_, wide⟩ := slab.inside
    have ends := slab.ends
    simp only [Nat.succ_mul, ← Nat.add_assoc]
    refine ⟨join T B c p left right, join_valid merges same valid validB wide (by omega) (by grind),
      fun h => join_exits merges (exit h) (exitB h) (by omega) (ends (.inr h)), ?_,
      join_sameCut slab same merges, join_missing_left merges (by omega)⟩
    have := join_missing merges (n := n + copies * p) (by omega)
    have : T.missing m (c + p + 1) = T.missing m (c + 1) + T.missingInSlab m c p := by
      rw [Nat.add_right_comm]; exact sumBelow_split ..
    omega

/-- **Widening.** -/
theorem HasSlab.widen (slab : T.HasSlab band exits m n c p) (valid : T.Valid band m n)
    (exit : exits → T.Exits m n) (copies : Nat) :
    HasTimetable band exits m (n + copies * p) (T.missing m n + copies * T.missingInSlab m c p) :=
  have ⟨B, valid, exit, missing, _⟩ := exists_widened valid exit slab copies
  ⟨B, valid, exit, missing⟩

end OddKing.Timetable
