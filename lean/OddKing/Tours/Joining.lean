import OddKing.Tours.Cuts

/-! At cuts with the same signature, `A`'s left part and `B`'s right part make one odd tour. -/

namespace OddKing.Timetable

/-- `A` up to column `c + p`, and then `B` from column `c + 1` on, moved `p` to the right. -/
def join (A B : Timetable) (c p : Nat) (left right : Nat → Nat) : Timetable where
  time s := if s.2 ≤ c + p then left (A.time s) else right (B.time (s.1, s.2 - p))
  step s := if s.2 ≤ c + p then A.step s else B.step (s.1, s.2 - p)
  first := if A.first.2 ≤ c + p then A.first else (B.first.1, B.first.2 + p)

variable {A B : Timetable} {band : Bool} {m nA n c p : Nat} {left right : Nat → Nat} {s d : Square}

local notation "J" => join A B c p left right

variable (merges : Merges m A (c + p) B c left right)
include merges

theorem join_visits :
    (J).Visits s ↔ if s.2 ≤ c + p then A.Visits s else B.Visits (s.1, s.2 - p) := by
  have := merges.zero
  have := merges.left_lt 0 (A.time s)
  have := merges.right_lt 0 (B.time (s.1, s.2 - p))
  grind [join]

theorem join_missing_left {k : Nat} (hk : k ≤ c + p + 1) : (J).missing m k = A.missing m k :=
  sumBelow_congr fun x _ _ => missingInColumn_congr fun r => by rw [join_visits merges]; grind

/-- The join misses what `A` does left of its cut, and what `B` does right of its own. -/
theorem join_missing (wide : c + 1 ≤ n) :
    (J).missing m (n + p) + B.missing m (c + 1) = A.missing m (c + p + 1) + B.missing m n := by
  obtain ⟨rest, rfl⟩ := Nat.exists_eq_add_of_le wide
  have : sumBelow (fun x => (J).missingInColumn m ((c + p + 1 : Nat) + x)) rest =
      sumBelow (fun x => B.missingInColumn m ((c + 1 : Nat) + x)) rest :=
    sumBelow_congr fun x _ _ => missingInColumn_congr fun r => by rw [join_visits merges]; grind
  rw [← join_missing_left merges (Nat.le_refl _), show c + 1 + rest + p = c + p + 1 + rest by omega]
  simp only [missing, sumBelow_split _ _ rest]
  omega

theorem join_exits (exitsA : A.Exits m nA) (exitsB : B.Exits m n) (wide : c + p < nA)
    (left_of_cut : 4 ≤ c) : (J).Exits m (n + p) := by
  obtain ⟨fullA, x, hx, visited, step⟩ := exitsA
  simp only [Exits, join_visits merges]
  refine ⟨fun y _ _ => ?_, x, hx, by grind [join]⟩
  split
  · exact fullA y ‹_› (by omega)
  · exact exitsB.1 _ (by omega) (by omega)

variable (same : SameCut m A (c + p) B c) (hA : A.Valid band m nA) (hB : B.Valid band m n)
include same hA hB

/-- Two squares on opposite sides of the cut have the order that they had in `A`, and in `B`. -/
theorem join_earlier_across (r r' : Int) :
    ((J).Earlier (r', c + p + 1) (r, c + p) ↔ A.Earlier (r', c + p + 1) (r, c + p)) ∧
    ((J).Earlier (r, c + p) (r', c + p + 1) ↔ B.Earlier (r, c) (r', c + 1)) := by
  have := hA.onBoard (r, c + p); have := hA.onBoard (r', c + p + 1)
  have := hB.onBoard (r, c); have := hB.onBoard (r', c + 1)
  have := same.visits r; have := same.visits r'
  have := fun h h' => same.order r h h' r'
  have := merges.across r r'
  have := merges.zero
  have := merges.left_lt 0 (A.time (r, c + p))
  have := merges.right_lt 0 (B.time (r', c + 1))
  have beyond : ¬ (c + p + 1 : Int) ≤ c + p := by omega
  have back : (c + p + 1 - p : Int) = c + 1 := by omega
  simp only [Earlier, Visits, join, OnBoard, beyond, back, Int.le_refl, if_true, if_false] at *
  grind (splits := 40)

/-- Every square finds the visited neighbours that it found before: on the left, those in `A`. -/
theorem join_earlier_left (side : s.2 ≤ c + p) (hd : d ∈ steps) :
    (J).Earlier (shift s d) s ↔ A.Earlier (shift s d) s := by
  by_cases h : s.2 + d.2 ≤ c + p
  · simp only [Earlier, join_visits merges]
    simp only [join, h, side, if_true, merges.left_lt]
  · have := (join_earlier_across merges same hA hB s.1 (s.1 + d.1)).1
    have : s = (s.1, (c + p : Int)) ∧ s.2 + d.2 = c + p + 1 := by grind [mem_steps]
    grind

/-- On the right, it finds those in `B`. -/
theorem join_earlier_right (side : ¬ s.2 ≤ c + p) (hd : d ∈ steps) :
    (J).Earlier (shift s d) s ↔ B.Earlier (shift (s.1, s.2 - p) d) (s.1, s.2 - p) := by
  by_cases h : s.2 + d.2 ≤ c + p
  · have := (join_earlier_across merges same hA hB (s.1 + d.1) s.1).2
    have : s = (s.1, (c + p + 1 : Int)) ∧ s.2 + d.2 = c + p := by grind [mem_steps]
    have : s.2 - p = c + 1 ∧ s.2 - p + d.2 = c := by grind
    grind
  · simp only [Earlier, join_visits merges]
    simp only [join, h, side, if_false, merges.right_lt, shift,
      show s.2 + d.2 - p = s.2 - p + d.2 by omega]

theorem join_validAt_left (wideA : c + p + 1 < nA) (wideB : c + 1 < n) (side : s.2 ≤ c + p)
    (visited : A.Visits s) : (J).ValidAt band (n + p) s := by
  refine (hA.validAt s visited).transfer (by grind [join])
    (fun d => join_earlier_left merges same hA hB side) (by grind [AboveBand, mem_steps]) ?_
  intro d hd before step
  have := hA.onBoard _ before
  have := mem_steps.1 hd
  have := same.crossings (s.1 + d.1)
  by_cases h : s.2 + d.2 ≤ c + p
  · simpa only [join, h, if_true] using step
  · have : s.2 + d.2 = c + p + 1 ∧ s.2 + d.2 - p = c + 1 := by omega
    grind [join, OnBoard]

theorem join_validAt_right (side : ¬ s.2 ≤ c + p) (visited : B.Visits (s.1, s.2 - p)) :
    (J).ValidAt band (n + p) s := by
  have := same.start
  refine (hB.validAt _ visited).transfer (by grind [join])
    (fun d => join_earlier_right merges same hA hB side) (by grind [AboveBand, mem_steps]) ?_
  intro d hd before step
  have := hB.onBoard _ before
  have := mem_steps.1 hd
  have := same.crossings (s.1 + d.1)
  by_cases h : s.2 + d.2 ≤ c + p
  · have : s.2 + d.2 = c + p ∧ s.2 - p + d.2 = c := by omega
    grind [join, OnBoard]
  · simpa only [join, h, if_false, show s.2 + d.2 - p = s.2 - p + d.2 by omega] using step

/-- **Joining.** -/
theorem join_valid (wideA : c + p + 1 < nA) (wideB : c + 1 < n) (entry : band → 3 ≤ c) :
    (J).Valid band m (n + p) where
  onBoard s := by
    have := hA.onBoard s
    have := hB.onBoard (s.1, s.2 - p)
    rw [join_visits merges]
    grind [OnBoard]
  starts := by
    have := hA.starts; have := hB.starts; have := same.start
    rw [join_visits merges]
    by_cases h : A.first.2 ≤ c + p <;> simp [join, h] <;> grind
  entry := by have := hA.entry; grind [join]
  validAt s visited := by
    rw [join_visits merges] at visited
    split at visited
    · exact join_validAt_left merges same hA hB wideA wideB ‹_› visited
    · exact join_validAt_right merges same hA hB ‹_› visited

end OddKing.Timetable
