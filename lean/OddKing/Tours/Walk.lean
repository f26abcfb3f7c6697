import OddKing.Tours.Timetable

/-! Following a timetable's steps from its first square gives an odd tour. -/

namespace OddKing.Timetable

variable {T : Timetable} {m n i j k : Nat}

/-- Where the king is after so many steps. -/
def walk (T : Timetable) : Nat → Square
  | 0 => T.first
  | i + 1 => shift (T.walk i) (T.step (T.walk i))

/-- The first `k` steps are king's moves, and go forward in time. -/
def WalksTo (T : Timetable) (k : Nat) : Prop :=
  ∀ i < k, KingMove (T.walk i) (T.walk (i + 1)) ∧ T.time (T.walk i) < T.time (T.walk (i + 1))

theorem WalksTo.time_lt (h : T.WalksTo k) (hi : i < j) (hj : j ≤ k) :
    T.time (T.walk i) < T.time (T.walk j) := by
  induction j with
  | zero => omega
  | succ j ih => have := (h j hj).2; grind

/-- Going back in time from any visited square leads to the first. -/
theorem Valid.on_walk (h : T.Valid false m n) (s : Square) (visited : T.Visits s) :
    ∃ k, T.WalksTo k ∧ T.walk k = s := by
  by_cases first : s = T.first
  · exact ⟨0, nofun, first.symm⟩
  obtain ⟨d, hd, earlier, step⟩ := (h.validAt s visited).1 first
  obtain ⟨k, walks, before⟩ := h.on_walk (shift s d) earlier.1
  have arrives : T.walk (k + 1) = s := by grind [walk]
  have move := kingMove_iff_step.2 ⟨d, hd, before.symm⟩
  exact ⟨k + 1, by grind [WalksTo, Earlier], arrives⟩
termination_by T.time s
decreasing_by exact earlier.2

/-- The walk to the latest square visits all that the timetable does. -/
theorem Valid.exists_walk (h : T.Valid false m n) :
    ∃ k, T.WalksTo k ∧ ∀ s, T.Visits s ↔ ∃ i ≤ k, T.walk i = s := by
  obtain ⟨last, visited, latest⟩ := h.exists_latest
  obtain ⟨k, walks, rfl⟩ := h.on_walk last visited
  refine ⟨k, walks, fun s => ⟨fun hs => ?_, ?_⟩⟩
  · obtain ⟨i, further, rfl⟩ := h.on_walk s hs
    refine ⟨i, Nat.le_of_not_lt fun beyond => ?_, rfl⟩
    exact Nat.not_le_of_lt (further.time_lt beyond (Nat.le_refl i)) (latest _)
  · rintro ⟨_ | i, hi, rfl⟩
    · exact h.starts
    · exact Nat.zero_lt_of_lt (walks i hi).2

/-- The first `length` squares of the walk. -/
def route (T : Timetable) (length : Nat) : List Square := (List.range length).map T.walk

theorem WalksTo.nodup (h : T.WalksTo k) (hi : i ≤ k + 1) : (T.route i).Nodup := by
  refine List.pairwise_map.2 (List.pairwise_lt_range.imp_of_mem fun _ hb less same => ?_)
  have := h.time_lt less (by grind)
  grind

section
variable (walks : T.WalksTo k) (visits : ∀ s, T.Visits s ↔ ∃ i ≤ k, T.walk i = s)
include walks visits

theorem mem_route_iff_earlier (hi : i ≤ k) (s : Square) :
    s ∈ T.route i ↔ T.Earlier s (T.walk i) := by
  simp only [route, List.mem_map, List.mem_range, Earlier, visits]
  constructor
  · rintro ⟨j, less, rfl⟩
    exact ⟨⟨j, by omega, rfl⟩, walks.time_lt less hi⟩
  · rintro ⟨⟨j, hj, rfl⟩, earlier⟩
    have := fun (less : i < j) => walks.time_lt less hj
    exact ⟨j, by grind, rfl⟩

theorem Valid.isOddTour (h : T.Valid false m n) : IsOddTour m n (T.route (k + 1)) where
  onBoard s hs := h.onBoard s ((visits s).2 (by simpa [route, Nat.lt_succ_iff] using hs))
  distinct := walks.nodup (Nat.le_refl _)
  moves i hi := by simpa [route] using (walks i (by simpa [route] using hi)).1
  odd i hi later := by
    have hi : i ≤ k := by simpa [route, Nat.lt_succ_iff] using hi
    have take : (T.route (k + 1)).take i = T.route i := by
      rw [route, ← List.map_take, List.take_range, Nat.min_eq_left (by omega), route]
    have not_first : T.walk i ≠ T.first := by
      have := walks.time_lt later hi
      grind [walk]
    have odd := (h.validAt _ ((visits _).2 ⟨i, hi, rfl⟩)).2 (.inl not_first)
    rw [take, neighboursIn_eq (walks.nodup (by omega)), show (T.route (k + 1))[i] = T.walk i by
      simp [route]]
    simpa [found, AboveBand, mem_route_iff_earlier walks visits hi] using odd

end

theorem Valid.hasOddTour (h : T.Valid false m n) : HasOddTour m n (T.missing m n) := by
  obtain ⟨k, walks, visits⟩ := h.exists_walk
  have tour := h.isOddTour walks visits
  have mem (s) : s ∈ T.route (k + 1) ↔ T.Visits s := by simp [visits, route, Nat.lt_succ_iff]
  refine ⟨_, tour, ?_⟩
  rw [← tour.length_add_missed, missed, ← List.countP_eq_length_filter, countP_squares]
  simp only [mem, decide_not]
  rfl

end Timetable

theorem HasTimetable.hasOddTour {exits : Bool} {m n k : Nat} :
    HasTimetable false exits m n k → HasOddTour m n k
  | ⟨_, valid, _, missing⟩ => missing ▸ valid.hasOddTour

end OddKing
