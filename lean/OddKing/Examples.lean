import OddKing.Listing

/-! The definitions of `Statement.lean` mean what they should. -/

namespace OddKing

/-! ## Known tours are accepted -/

def sevenByNine : List Square :=
  [(0, 0), (0, 1), (0, 2), (0, 3), (0, 4), (0, 5), (0, 6), (1, 5), (2, 4), (3, 3), (4, 4),
    (3, 4), (3, 5), (4, 6), (4, 7), (5, 8), (6, 7), (6, 6), (6, 5), (6, 4), (6, 3), (5, 2),
    (4, 1), (5, 0), (6, 0), (6, 1), (6, 2), (5, 3), (4, 3), (3, 2), (2, 1), (1, 0), (1, 1),
    (2, 0), (3, 0), (4, 0), (5, 1), (4, 2), (3, 1), (2, 2), (1, 3), (1, 2), (2, 3), (1, 4),
    (2, 5), (2, 6), (2, 7), (1, 8), (0, 8), (0, 7), (1, 6), (1, 7), (2, 8), (3, 8), (4, 8),
    (3, 7), (3, 6), (4, 5), (5, 4), (5, 5), (5, 6), (5, 7), (6, 8)]

example : HasOddTour 7 9 0 := ⟨sevenByNine, by decide +kernel⟩
example : HasOddTour 2 3 1 := ⟨[(0, 0), (0, 1), (1, 2), (1, 1), (0, 2)], by decide⟩

/-! ## Near misses are rejected, each for one reason -/

-- The last square finds 2 visited neighbours.
example : IsTour 2 2 [(0, 0), (0, 1), (1, 1)] ∧ ¬ IsOddTour 2 2 [(0, 0), (0, 1), (1, 1)] := by
  decide
-- Every count is 1, but the last move is a jump.
example : ¬ IsOddTour 1 3 [(0, 1), (0, 0), (0, 2)] := by decide
-- Every count is 1, but a square is visited twice.
example : ¬ IsOddTour 1 2 [(0, 0), (0, 1), (0, 0)] := by decide
-- A square is off the board.
example : ¬ IsOddTour 7 8 sevenByNine ∧ ¬ IsOddTour 6 9 sevenByNine := by decide +kernel
example : ¬ IsOddTour 2 2 [(0, 0), (0, -1)] ∧ ¬ IsOddTour 2 2 [(0, 0), (-1, 0)] := by decide
-- The reverse of an odd tour is a tour, but need not be odd.
example : IsTour 7 9 sevenByNine.reverse ∧ ¬ IsOddTour 7 9 sevenByNine.reverse := by decide +kernel

/-! ## Counts, which Tourwright's tests compare with their brute force -/

example : NumberOfOddTours 2 3 1 32 := numberOfOddTours_of_listing (by native_decide)
example : NumberOfOddTours 3 3 2 168 := numberOfOddTours_of_listing (by native_decide)
example : NumberOfOddTours 3 4 0 0 := numberOfOddTours_of_listing (by native_decide)
example : NumberOfOddTours 3 4 1 4 := numberOfOddTours_of_listing (by native_decide)

/-! ## The table to 12x12, which the tests compare with the manual's -/

example : (List.range' 1 12).map (fun m => (List.range' 1 12).map (f m)) =
    [[0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0],
      [0, 2, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10],
      [0, 1, 2, 1, 2, 2, 3, 3, 3, 3, 3, 3],
      [0, 2, 1, 2, 2, 2, 1, 2, 2, 2, 2, 2],
      [0, 3, 2, 2, 2, 2, 1, 1, 1, 1, 1, 1],
      [0, 4, 2, 2, 2, 2, 1, 2, 1, 1, 0, 1],
      [0, 5, 3, 1, 1, 1, 1, 1, 0, 0, 0, 0],
      [0, 6, 3, 2, 1, 2, 1, 1, 0, 1, 0, 1],
      [0, 7, 3, 2, 1, 1, 0, 0, 0, 0, 0, 0],
      [0, 8, 3, 2, 1, 1, 0, 1, 0, 1, 0, 1],
      [0, 9, 3, 2, 1, 0, 0, 0, 0, 0, 0, 0],
      [0, 10, 3, 2, 1, 1, 0, 1, 0, 1, 0, 1]] := by decide +kernel

end OddKing
