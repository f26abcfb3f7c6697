import OddKing.Tours.Timetable

/-! Lemma 2 of the manual: an odd tour that exits, followed by a band, is an odd tour. -/

namespace OddKing.Timetable

/-- `A` has `m` rows, and `B` lies below it, `delay` later. -/
def stack (A B : Timetable) (m delay : Nat) : Timetable where
  time s :=
    if s.1 < m then A.time s
    else if B.Visits (s.1 - m, s.2) then delay + B.time (s.1 - m, s.2) else 0
  step s := if s.1 < m then A.step s else B.step (s.1 - m, s.2)
  first := A.first

variable {A B : Timetable} {m h n delay : Nat} {s : Square}

theorem stack_visits :
    (stack A B m delay).Visits s ↔ if s.1 < m then A.Visits s else B.Visits (s.1 - m, s.2) := by
  grind [stack]

theorem stack_missing :
    (stack A B m delay).missing (m + h) n = A.missing m n + B.missing h n := by
  simp only [missing, ← sumBelow_add]
  refine sumBelow_congr fun c _ _ => ?_
  rw [missingInColumn, sumBelow_split]
  congr 1 <;> refine sumBelow_congr fun r _ _ => ?_ <;> simp only [stack_visits] <;> grind

theorem stack_exits (hB : B.Valid true h n) (exits : B.Exits h n) :
    (stack A B m delay).Exits (m + h) n := by
  have : 0 < h := by have := hB.onBoard _ hB.starts; grind [OnBoard]
  have bottom : ¬ ((m + h : Nat) : Int) - 1 < m := by omega
  have row : ((m + h : Nat) : Int) - 1 - m = h - 1 := by omega
  simp only [Exits, stack_visits]
  simpa only [Exits, stack, bottom, row, if_false] using exits

section
variable (hA : A.Valid false m n) (exits : A.Exits m n) (hB : B.Valid true h n)
  (late : ∀ s, A.time s ≤ delay)
include hA late

/-- The band is visited later, so it changes no count above. -/
theorem stack_validAt_above (above : s.1 < m) (visited : A.Visits s) :
    (stack A B m delay).ValidAt false n s := by
  refine (hA.validAt s visited).transfer (U := stack A B m delay) id (fun d _ => ?_)
    (fun _ _ => .rfl) fun d _ before step => ?_
  · have := hA.onBoard (shift s d)
    have := late s
    simp only [stack, Earlier, Visits, OnBoard] at *
    grind
  · simpa only [stack, (hA.onBoard _ before).2.1, if_true] using step

include exits hB

/-- A square of the band finds its earlier neighbours in the band, and all in the row above. -/
theorem stack_earlier {d : Square} (hd : d ∈ steps) (below : m ≤ s.1)
    (visited : B.Visits (s.1 - m, s.2)) :
    (stack A B m delay).Earlier (shift s d) s ↔
      B.Earlier (shift (s.1 - m, s.2) d) (s.1 - m, s.2) ∨
        AboveBand true n (shift (s.1 - m, s.2) d) := by
  have := hA.onBoard (shift s d)
  have := hB.onBoard (shift (s.1 - m, s.2) d)
  have := exits.1 (s.2 + d.2)
  have := late (shift s d)
  have := mem_steps.1 hd
  have : s.1 + d.1 - m = s.1 - m + d.1 := by omega
  simp only [stack, Earlier, OnBoard, AboveBand, Visits, shift] at *
  grind

/-- The king enters the band from the exit above it, and then moves as the band does. -/
theorem stack_reaches (below : m ≤ s.1) (visited : B.Visits (s.1 - m, s.2)) :
    (stack A B m delay).Reaches s := by
  by_cases first : (s.1 - m, s.2) = B.first
  · obtain ⟨c, hc, last, step⟩ := exits.2
    obtain rfl : s = ((m : Int), 3) := by have := hB.entry rfl; grind
    have := late (m - 1, c)
    refine ⟨(-1, c - 3), by grind [mem_steps], ?_⟩
    rw [show shift (m, 3) (-1, c - 3) = ((m : Int) - 1, c) by grind]
    simp only [Earlier, Visits, stack]
    grind
  · obtain ⟨d, hd, earlier, step⟩ := (hB.validAt _ visited).1 first
    refine ⟨d, hd, (stack_earlier hA exits hB late hd below visited).2 (.inl earlier), ?_⟩
    have := hB.onBoard _ earlier.1
    grind [stack, OnBoard]

theorem stack_validAt_below (below : m ≤ s.1) (visited : B.Visits (s.1 - m, s.2)) :
    (stack A B m delay).ValidAt false n s := by
  refine ⟨fun _ => stack_reaches hA exits hB late below visited, fun _ => ?_⟩
  rw [← (hB.validAt _ visited).2 (.inr rfl)]
  congr 1
  exact List.countP_congr fun d hd => by
    simp [stack_earlier hA exits hB late hd below visited, AboveBand]

theorem stack_valid : (stack A B m delay).Valid false (m + h) n where
  onBoard s := by
    have := hA.onBoard s
    have := hB.onBoard (s.1 - m, s.2)
    grind [stack_visits, OnBoard]
  starts := by
    have := hA.starts
    have := hA.onBoard _ hA.starts
    grind [stack, OnBoard]
  entry := nofun
  validAt s visited := by
    rw [stack_visits] at visited
    split at visited
    · exact stack_validAt_above hA late ‹_› visited
    · exact stack_validAt_below hA exits hB late (by omega) visited

end

end Timetable

open Timetable in
/-- **Stacking.** -/
theorem HasTimetable.stack {m h n j k : Nat} :
    HasTimetable false true m n j → HasTimetable true true h n k →
      HasTimetable false true (m + h) n (j + k)
  | ⟨A, hA, exitsA, missingA⟩, ⟨B, hB, exitsB, missingB⟩ =>
    have ⟨last, _, late⟩ := hA.exists_latest
    ⟨A.stack B m (A.time last), stack_valid hA (exitsA rfl) hB late,
      fun _ => stack_exits hB (exitsB rfl), by rw [stack_missing, missingA, missingB]⟩

end OddKing
