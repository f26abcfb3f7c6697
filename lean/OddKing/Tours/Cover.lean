import OddKing.Symmetry
import OddKing.Table
import OddKing.Tours.Stacking
import OddKing.Tours.Stored
import OddKing.Tours.Walk

/-! The blocks give every board a tour that misses no more than the table says. -/

namespace OddKing

variable {m n k : Nat}

/-! ## Both sides under 19 -/

/-- One block makes the board, or a block and a band do. -/
def Assembled (m n k : Nat) : Prop :=
  ∃ a ∈ stored, a.band = false ∧ (a.rows = m ∧ a.Fits n k ∨
    a.exits ∧ ∃ b ∈ stored, b.band ∧ b.exits ∧ a.rows + b.rows = m ∧ a.Fits n k ∧ b.Fits n 0)
deriving Decidable

theorem Assembled.hasOddTour (h : Assembled m n k) : HasOddTour m n k := by
  obtain ⟨a, ha, top, ⟨rfl, fits⟩ | ⟨exits, b, hb, band, exits', rfl, fits, fits'⟩⟩ := h
  · exact (top ▸ (stored_meet_the_lemmas a ha).fit fits).hasOddTour
  · have above := top ▸ exits ▸ (stored_meet_the_lemmas a ha).fit fits
    have below := band ▸ exits' ▸ (stored_meet_the_lemmas b hb).fit fits'
    exact (above.stack below).hasOddTour

theorem small_boards_assembled :
    ∀ n < 19, ∀ m ≤ n, 1 ≤ m → Assembled m n (table m n) ∨ Assembled n m (table m n) := by
  native_decide

/-! ## A side of 19 or more -/

/-- A block fits width `n`, missing `k`, and every two more columns miss `more` more. -/
def FitsFrom (band exits : Bool) (m n k more : Nat) : Prop :=
  ∃ b ∈ stored, b.band = band ∧ b.exits = exits ∧ b.rows = m ∧ b.Fits n k ∧
    2 / b.period * b.period = 2 ∧ 2 / b.period * b.missingInSlab = more
deriving Decidable

theorem FitsFrom.hasTimetable {band exits : Bool} {more : Nat} (h : FitsFrom band exits m n k more)
    (j : Nat) : HasTimetable band exits m (n + j * 2) (k + j * more) := by
  obtain ⟨b, hb, rfl, rfl, rfl, ⟨width, missing⟩, two, rfl⟩ := h
  have := (stored_meet_the_lemmas b hb).widen ((n - b.columns) / b.period + j * (2 / b.period))
  simp only [Nat.add_mul, Nat.mul_assoc, ← Nat.add_assoc] at this
  rwa [← width, ← missing, two] at this

/-- Widths 19 and 20 stand for all: there are blocks of 1 to 10 rows, and a band of 6. -/
theorem wide_blocks_fit : ∀ n ∈ [19, 20], FitsFrom true true 6 n 0 0 ∧
    ∀ m ≤ 10, 1 ≤ m → FitsFrom false (5 ≤ m) m n (rule m n) (if m = 2 then 2 else 0) := by
  native_decide

theorem exists_base_width (wide : 19 ≤ n) : ∃ base ∈ [19, 20], ∃ j, n = base + j * 2 :=
  ⟨20 - n % 2, by grind, (n - 19) / 2, by omega⟩

theorem wide_band (wide : 19 ≤ n) : HasTimetable true true 6 n 0 := by
  obtain ⟨base, h, j, rfl⟩ := exists_base_width wide
  exact (wide_blocks_fit base h).1.hasTimetable j

theorem wide_block (low : 1 ≤ m) (high : m ≤ 10) (wide : 19 ≤ n) :
    HasTimetable false (5 ≤ m) m n (rule m n) := by
  obtain ⟨base, h, j, rfl⟩ := exists_base_width wide
  have grows : rule m (base + j * 2) = rule m base + j * if m = 2 then 2 else 0 := by
    simp only [rule, Nat.add_mul_mod_self_right]; grind
  exact grows ▸ ((wide_blocks_fit base h).2 m high low).hasTimetable j

/-- Every greater height is a block's 5 to 10 rows, plus bands of 6. -/
theorem wide_board (m : Nat) (low : 1 ≤ m) (wide : 19 ≤ n) :
    HasTimetable false (5 ≤ m) m n (rule m n) := by
  by_cases high : m ≤ 10
  · exact wide_block low high wide
  have above := wide_board (m - 6) (by omega) wide
  have same : rule (m - 6) n = rule m n := by grind (splits := 20) [rule]
  rw [decide_eq_true (by omega), same] at above
  rw [decide_eq_true (by omega)]
  simpa [show m - 6 + 6 = m by omega] using above.stack (wide_band wide)

/-- **The tours.** -/
theorem hasOddTour_table (low : 1 ≤ m) (upright : m ≤ n) : HasOddTour m n (table m n) := by
  by_cases small : n < 19
  · obtain h | h := small_boards_assembled n small m upright low
    · exact h.hasOddTour
    · exact h.hasOddTour.transpose
  · rw [table_eq_rule (by omega)]
    exact (wide_board m low (by omega)).hasOddTour

end OddKing
