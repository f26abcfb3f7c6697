import OddKing.Bounds.Refutations
import OddKing.Bounds.Seeing
import OddKing.Bounds.TwoRows
import OddKing.Table

/-! No board has a tour that misses fewer squares than the table says. -/

namespace OddKing

variable {m n k : Nat}

theorem Argued.no_tour (h : Argued m n) (low : 1 ≤ m) (upright : m ≤ n) (fewer : k < table m n) :
    ¬ HasOddTour m n k := by
  obtain _ | _ | ⟨rfl, _⟩ := h
  · omega
  · obtain rfl : k = 0 := by omega
    exact no_complete_tour_of_even_sides (by omega) (by omega)
  · exact fun tour => by have := two_rows_miss tour; omega

theorem small_board_no_tour (low : 1 ≤ m) (upright : m ≤ n) (small : m < 8 ∧ n < 13)
    (unargued : ¬ Argued m n) (fewer : k < table m n) : ¬ HasOddTour m n k := by
  have listed : wholeBoard m n ∈ smallBoards := by
    simp only [smallBoards, List.mem_flatMap, List.mem_range]
    exact ⟨m, small.1, n, small.2, by simp [*]⟩
  have few : ∀ m < 8, ∀ n < 13, 1 ≤ m → m ≤ n → table m n - 1 < m * n := by decide
  exact (smallBoards_refuted _ listed).no_tour (gap := 0)
    ⟨by simp [wholeBoard], few m small.1 n small.2 low upright, by simp [wholeBoard]⟩
    (Nat.le_sub_one_of_lt fewer)

/-- **Three and four rows.** One refutation of the two ends holds for every length. -/
theorem strip_no_tour (rows : m = 3 ∨ m = 4) (long : 12 ≤ n) (fewer : k < rule m n) :
    ¬ HasOddTour m n k := by
  obtain ⟨gap, rfl⟩ := Nat.exists_eq_add_of_le long
  obtain ⟨three, four, fourEven⟩ : _ ∧ _ ∧ _ := by simpa [strips] using strips_refuted
  obtain rfl | rfl := rows
  · exact three.no_tour ⟨rfl, by decide, nofun⟩ (by grind [rule, stripEnds])
  by_cases even : gap % 2 = 0
  · exact fourEven.no_tour ⟨rfl, by decide, by grind [stripEnds]⟩ (by grind [rule, stripEnds])
  · exact four.no_tour ⟨rfl, by decide, nofun⟩ (by grind [rule, stripEnds])

/-- **The bounds.** -/
theorem no_tour_below_table (low : 1 ≤ m) (upright : m ≤ n) (fewer : k < table m n) :
    ¬ HasOddTour m n k := by
  by_cases argued : Argued m n
  · exact argued.no_tour low upright fewer
  by_cases small : m < 8 ∧ n < 13
  · exact small_board_no_tour low upright small argued fewer
  have follows : table m n = rule m n := table_eq_rule (by omega)
  have rows : m = 3 ∨ m = 4 := by grind [Argued, rule]
  exact strip_no_tour rows (by omega) (follows ▸ fewer)

end OddKing
