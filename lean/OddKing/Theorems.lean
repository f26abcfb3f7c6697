import OddKing.Bounds.Cover
import OddKing.Tours.Cover

/-! The four claims of `Statement.lean`, proved. -/

namespace OddKing

theorem fewestMissing_table {m n : Nat} (low : 1 ≤ m) (upright : m ≤ n) :
    FewestMissing m n (table m n) :=
  ⟨hasOddTour_table low upright, fun _ => no_tour_below_table low upright⟩

theorem everyBoard : EveryBoard := by
  intro m hm n hn
  obtain h | h := Nat.le_total m n
  · simpa [f, h] using fewestMissing_table hm h
  · simpa [f, h] using (fewestMissing_table hn h).transpose

theorem wideBoards : WideBoards :=
  fun m _ n _ => everyBoard m (by omega) n (by omega)

theorem sevenRows : SevenRows :=
  have seven n (h : 7 ≤ n) := fewestMissing_table (m := 7) (by decide) h
  ⟨(seven 7 (by decide)).2 0 (by decide), (seven 8 (by decide)).2 0 (by decide),
    (seven 9 (by decide)).1⟩

theorem f_seven_le_one {n : Nat} (h : 4 ≤ n) : f 7 n ≤ 1 := by
  by_cases small : n < 13
  · revert h; revert n; decide
  · rw [f, table_eq_rule (by omega), Nat.min_eq_left (by omega)]
    simp [rule]

theorem sevenByNConjecture : SevenByNConjecture :=
  fun n h => (everyBoard 7 (by decide) n (by omega)).1.miss_more (f_seven_le_one h) (by omega)

end OddKing
