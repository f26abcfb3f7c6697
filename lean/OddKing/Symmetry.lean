import OddKing.Board

/-! New odd tours from old: images under the board's symmetries, and prefixes. -/

namespace OddKing

variable {m n m' n' j k : Nat} {t : List Square}

theorem IsOddTour.map (h : IsOddTour m n t) (g : Square → Square)
    (injective : ∀ a b, g a = g b → a = b)
    (moves : ∀ a b, KingMove (g a) (g b) ↔ KingMove a b)
    (onBoard : ∀ s, OnBoard m n s → OnBoard m' n' (g s)) : IsOddTour m' n' (t.map g) where
  onBoard := List.forall_mem_map.2 fun s hs => onBoard s (h.onBoard s hs)
  distinct := nodup_map h.distinct injective
  moves i hi := by simpa [moves] using h.moves i (by simpa using hi)
  odd i hi := by
    have odd := h.odd i (by simpa using hi)
    simpa [neighboursIn, ← List.map_take, Function.comp_def, moves] using odd

theorem HasOddTour.transpose : HasOddTour m n k → HasOddTour n m k
  | ⟨t, h, length⟩ => by
    refine ⟨t.map fun s => (s.2, s.1), ?_, by simpa [Nat.mul_comm] using length⟩
    apply h.map <;> grind [kingMove_iff, OnBoard]

theorem FewestMissing.transpose (h : FewestMissing m n k) : FewestMissing n m k :=
  ⟨h.1.transpose, fun j less tour => h.2 j less tour.transpose⟩

/-- The top left quarter of the board, with any middle row and column. -/
def InQuarter (m n : Nat) (s : Square) : Prop := 2 * s.1 < m ∧ 2 * s.2 < n
deriving Decidable

/-- Some reflection of a tour ends in the top left quarter. -/
theorem IsOddTour.end_in_quarter (h : IsOddTour m n t) :
    ∃ u, IsOddTour m n u ∧ u.length = t.length ∧ ∀ s, u.getLast? = some s → InQuarter m n s := by
  cases last : t.getLast? with
  | none => exact ⟨t, h, rfl, by simp [last]⟩
  | some e =>
    let g (s : Square) : Square :=
      (if 2 * e.1 < m then s.1 else m - 1 - s.1, if 2 * e.2 < n then s.2 else n - 1 - s.2)
    refine ⟨t.map g, ?_, by simp, ?_⟩
    · apply h.map <;> simp only [g, kingMove_iff, OnBoard] <;> grind
    · simp only [List.getLast?_map, last, Option.map_some, InQuarter, g]; grind

theorem IsOddTour.take (h : IsOddTour m n t) (length : Nat) : IsOddTour m n (t.take length) where
  onBoard s hs := h.onBoard s (List.mem_of_mem_take hs)
  distinct := h.distinct.sublist (List.take_sublist ..)
  moves i hi := by simpa using h.moves i (by grind)
  odd i hi := by
    have : min i length = i := by grind
    simpa [List.take_take, this] using h.odd i (by grind)

/-- A tour can stop early. -/
theorem HasOddTour.miss_more (more : j ≤ k) (fits : k ≤ m * n) :
    HasOddTour m n j → HasOddTour m n k
  | ⟨t, h, _⟩ => ⟨t.take (m * n - k), h.take _, by grind⟩

end OddKing
