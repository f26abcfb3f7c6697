import OddKing.Symmetry

/-! The definition of an odd tour can be run: to judge a list, and to list a small board's tours. -/

namespace OddKing

variable {m n length : Nat} {t : List Square}

instance : Decidable (IsTour m n t) :=
  decidable_of_iff ((∀ s ∈ t, OnBoard m n s) ∧ t.Nodup ∧
      ∀ i, (_ : i < t.length - 1) → KingMove t[i] t[i + 1])
    ⟨fun ⟨h₁, h₂, h₃⟩ => ⟨h₁, h₂, fun i _ => h₃ i (by omega)⟩,
      fun ⟨h₁, h₂, h₃⟩ => ⟨h₁, h₂, fun i _ => h₃ i (by omega)⟩⟩

instance : Decidable (IsOddTour m n t) :=
  decidable_of_iff' _
    (Iff.intro (fun h => And.intro h.toIsTour h.odd) fun ⟨tour, odd⟩ => ⟨tour, odd⟩)

/-- Try every square after every tour that is one shorter. -/
def oddTours (m n : Nat) : (length : Nat) → List (List Square)
  | 0 => [[]]
  | length + 1 => (oddTours m n length).flatMap fun t =>
    ((squares m n).map (t ++ [·])).filter (IsOddTour m n ·)

theorem mem_oddTours : t ∈ oddTours m n length ↔ IsOddTour m n t ∧ t.length = length := by
  induction length generalizing t with
  | zero =>
    have : IsOddTour m n [] := ⟨⟨nofun, .nil, nofun⟩, nofun⟩
    grind [oddTours, List.length_eq_zero_iff]
  | succ length ih =>
    simp only [oddTours, List.mem_flatMap, List.mem_filter, List.mem_map, ih, decide_eq_true_eq]
    constructor
    · rintro ⟨_, ⟨_, rfl⟩, ⟨_, _, rfl⟩, h⟩
      exact ⟨h, by simp⟩
    · rintro ⟨h, _⟩
      refine ⟨t.take length, ⟨h.take _, by grind⟩, ⟨t[length], ?_, ?_⟩, h⟩
      · exact mem_squares.2 (h.onBoard _ (List.getElem_mem _))
      · rw [← List.take_succ_eq_append_getElem, List.take_of_length_le (by omega)]

/-- Exactly `count` odd tours of the m x n board miss exactly k squares. -/
def NumberOfOddTours (m n k count : Nat) : Prop :=
  ∃ all : List (List Square), all.Nodup ∧ all.length = count ∧
    ∀ t, t ∈ all ↔ IsOddTour m n t ∧ t.length + k = m * n

theorem numberOfOddTours_of_listing {k count : Nat}
    (h : let all := oddTours m n (m * n - k); k ≤ m * n ∧ all.Nodup ∧ all.length = count) :
    NumberOfOddTours m n k count :=
  ⟨_, h.2.1, h.2.2, fun t => by rw [mem_oddTours]; have := h.1; grind⟩

end OddKing
