import OddKing.Tours.Timetable

/-! Where two timetables have cuts with the same signature, their times can be merged. -/

namespace OddKing.Timetable

/-- `A`'s cut after column `a` has the same signature as `B`'s cut after column `b`. The manual
compares spells; all that is needed of them is the order of two squares on opposite sides. -/
structure SameCut (m : Nat) (A : Timetable) (a : Int) (B : Timetable) (b : Int) : Prop where
  start : A.first.2 ≤ a ↔ B.first.2 ≤ b
  visits : ∀ r : Int, 0 ≤ r → r < m →
    (A.Visits (r, a) ↔ B.Visits (r, b)) ∧ (A.Visits (r, a + 1) ↔ B.Visits (r, b + 1))
  crossings : ∀ r : Int, 0 ≤ r → r < m →
    ((B.step (r, b)).2 = 1 → A.step (r, a) = B.step (r, b)) ∧
    ((A.step (r, a + 1)).2 = -1 → B.step (r, b + 1) = A.step (r, a + 1))
  order : ∀ r : Int, 0 ≤ r → r < m → ∀ r' : Int, 0 ≤ r' → r' < m →
    A.Visits (r, a) → A.Visits (r', a + 1) →
      (A.time (r, a) < A.time (r', a + 1) ∧ B.time (r, b) < B.time (r', b + 1)) ∨
      (A.time (r', a + 1) < A.time (r, a) ∧ B.time (r', b + 1) < B.time (r, b))

/-- How many squares just right of the cut are visited by a given time. Both sides of a cut can
tell this, so it serves as their common clock. -/
def clock (T : Timetable) (m : Nat) (cut : Int) (time : Nat) : Nat :=
  (column 0 m).countP fun s => T.Visits (s.1, cut + 1) ∧ T.time (s.1, cut + 1) ≤ time

variable {A B T : Timetable} {m t t' : Nat} {a b r r' : Int}

theorem clock_mono (h : t ≤ t') : T.clock m a t ≤ T.clock m a t' :=
  List.countP_mono_left (by grind)

theorem clock_lt (row : 0 ≤ r ∧ r < m) (h : t < T.time (r, a + 1)) :
    T.clock m a t < T.clock m a (T.time (r, a + 1)) :=
  countP_lt_countP (x := (r, 0)) (by grind) (by simpa using row) (by grind) (by grind)

theorem SameCut.clock_eq (h : SameCut m A a B b) (row : 0 ≤ r ∧ r < m) (visited : A.Visits (r, a)) :
    A.clock m a (A.time (r, a)) = B.clock m b (B.time (r, b)) := by
  refine List.countP_congr fun s hs => ?_
  obtain ⟨low, high, -⟩ := mem_column.1 hs
  have := h.order r row.1 row.2 s.1 low high visited
  have := h.visits s.1 low high
  grind

/-- `left` and `right` put new times for those of `A` and `B`. Each keeps its own order, and
together they keep the order across the cut. -/
structure Merges (m : Nat) (A : Timetable) (a : Int) (B : Timetable) (b : Int)
    (left right : Nat → Nat) : Prop where
  zero : left 0 = 0 ∧ right 0 = 0
  left_lt : ∀ t t', left t < left t' ↔ t < t'
  right_lt : ∀ t t', right t < right t' ↔ t < t'
  across : ∀ r r' : Int, 0 ≤ r ∧ r < m → 0 ≤ r' ∧ r' < m → A.Visits (r, a) → B.Visits (r', b + 1) →
    (B.time (r, b) < B.time (r', b + 1) → left (A.time (r, a)) < right (B.time (r', b + 1))) ∧
    (B.time (r', b + 1) < B.time (r, b) → right (B.time (r', b + 1)) < left (A.time (r, a)))

/-- Order times by their phase, and then as before. No time that matters is over `bound`. -/
def retime (bound : Nat) (phase : Nat → Nat) (t : Nat) : Nat :=
  if t = 0 then 0 else phase t * bound + t

theorem retime_lt_iff {bound : Nat} {phase : Nat → Nat}
    (mono : ∀ t t', t ≤ t' → phase t ≤ phase t') :
    retime bound phase t < retime bound phase t' ↔ t < t' := by
  have := fun h => Nat.mul_le_mul_right bound (mono t t' h)
  have := fun h => Nat.mul_le_mul_right bound (mono t' t h)
  simp only [retime]
  split <;> split <;> omega

theorem retime_lt_of_phase {bound : Nat} {phase phase' : Nat → Nat} (h : phase t < phase' t')
    (bounded : t ≤ bound) (visited : 0 < t') : retime bound phase t < retime bound phase' t' := by
  have := Nat.succ_mul .. ▸ Nat.mul_le_mul_right bound h
  simp only [retime]
  split <;> split <;> omega

/-- The sides take turns: the left has the odd phases, and the right the even ones. -/
theorem SameCut.exists_merge (h : SameCut m A a B b) {bound : Nat}
    (boundA : ∀ s, A.time s ≤ bound) (boundB : ∀ s, B.time s ≤ bound) :
    ∃ left right, Merges m A a B b left right := by
  refine ⟨retime bound (2 * A.clock m a · + 1), retime bound (2 * B.clock m b ·), ⟨rfl, rfl⟩,
    fun _ _ => retime_lt_iff fun _ _ h => Nat.succ_le_succ (Nat.mul_le_mul_left 2 (clock_mono h)),
    fun _ _ => retime_lt_iff fun _ _ h => Nat.mul_le_mul_left 2 (clock_mono h),
    fun r r' row row' onLeft onRight => ?_⟩
  have same := h.clock_eq row onLeft
  constructor <;> intro less
  · have := clock_lt row' less
    exact retime_lt_of_phase (by omega) (boundA _) onRight
  · have := clock_mono (T := B) (m := m) (a := b) (Nat.le_of_lt less)
    exact retime_lt_of_phase (by omega) (boundB _) onLeft

end OddKing.Timetable
