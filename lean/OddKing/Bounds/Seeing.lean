import OddKing.Bounds.Window

/-! Every odd tour can be seen through a window onto its board. -/

namespace OddKing

variable {m n gap i : Nat} {t : List Square} {a b s : Square} {w : Window}

/-! ## A square's place in a tour -/

/-- From 0. The missed squares come after the rest. -/
def rankIn (m n : Nat) (t : List Square) (s : Square) : Nat := (t ++ squares m n).idxOf s

theorem rankIn_lt : rankIn m n t s < t.length ↔ s ∈ t := by
  grind [rankIn, List.idxOf_lt_length_iff]

theorem getElem_rankIn (h : rankIn m n t s < t.length) : t[rankIn m n t s] = s := by
  simp [rankIn, List.idxOf_append, rankIn_lt.1 h]

theorem IsTour.rankIn_getElem (h : IsTour m n t) (hi : i < t.length) : rankIn m n t t[i] = i := by
  simp [rankIn, List.idxOf_append, h.distinct.idxOf_getElem]

theorem rankIn_injective (ha : OnBoard m n a) (same : rankIn m n t a = rankIn m n t b) : a = b := by
  have lt : rankIn m n t a < (t ++ squares m n).length := List.idxOf_lt_length_iff.2 (by simp [ha])
  have := List.getElem_idxOf lt
  have := List.getElem_idxOf (same ▸ lt)
  grind [rankIn]

theorem IsTour.mem_take (h : IsTour m n t) (hi : i ≤ t.length) :
    s ∈ t.take i ↔ rankIn m n t s < i := by
  rw [List.mem_take_iff_getElem]
  constructor
  · rintro ⟨j, hj, rfl⟩
    rw [h.rankIn_getElem]; omega
  · exact fun less => ⟨_, by omega, getElem_rankIn (m := m) (n := n) (by omega)⟩

/-! ## A window's place on a board -/

/-- Columns 6 and on lie `gap` further to the right. -/
def place (gap : Nat) (s : Square) : Square := (s.1, if s.2 ≤ 5 then s.2 else s.2 + gap)

theorem place_injective (a b : Square) (h : place gap a = place gap b) : a = b := by
  grind [place]

theorem place_onBoard (hs : s ∈ w.squares) : OnBoard w.rows (w.columns + gap) (place gap s) := by
  grind [place, OnBoard, Window.squares, mem_squares]

theorem Window.Onto.mem_neighbours (onto : w.Onto gap) (hs : s ∈ w.squares) (inner : w.Inner s) :
    a ∈ (w.neighbours s).map (place gap) ↔
      OnBoard w.rows (w.columns + gap) a ∧ KingMove a (place gap s) := by
  have shape := onto.shape
  simp only [List.mem_map, neighbours, squares, List.mem_filter, mem_squares, decide_eq_true_eq,
    kingMove_iff, OnBoard, place, Inner] at *
  constructor
  · rintro ⟨b, _, rfl⟩
    grind (splits := 40)
  · exact fun _ => ⟨(a.1, if a.2 ≤ 5 then a.2 else a.2 - gap), by grind (splits := 40)⟩

/-! ## The tour, through the window -/

section
variable (onto : w.Onto gap) (h : IsOddTour w.rows (w.columns + gap) t)
include h

local notation "rank" s:max => rankIn (Window.rows w) (Window.columns w + gap) t (place gap s)

theorem sees_few :
    w.squares.countP (t.length ≤ rank ·) + t.length ≤ w.rows * (w.columns + gap) := by
  have seen := nodup_map (nodup_squares w.rows w.columns) (place_injective (gap := gap))
  have : (w.squares.map (place gap)).countP (· ∉ t) ≤
      (missed w.rows (w.columns + gap) t).length := by
    rw [Window.squares, countP_eq_of_nodup (q := (· ∈ w.squares.map (place gap))) seen
      (b := missed w.rows (w.columns + gap) t) ((nodup_squares ..).filter _)]
    · exact List.countP_le_length
    · grind [mem_missed, place_onBoard, Window.squares]
  have length := h.length_add_missed
  simp only [List.countP_map, Function.comp_def, ← rankIn_lt (m := w.rows) (n := w.columns + gap),
    Nat.not_lt] at this
  omega

include onto

theorem sees_neighbour (hs : s ∈ w.squares) (inner : w.Inner s) (hi : i < t.length)
    (move : KingMove t[i] (place gap s)) : ∃ v ∈ w.neighbours s, rank v = i := by
  have := (onto.mem_neighbours hs inner).2 ⟨h.onBoard _ (List.getElem_mem hi), move⟩
  obtain ⟨v, hv, placed⟩ := List.mem_map.1 this
  exact ⟨v, hv, placed ▸ h.rankIn_getElem hi⟩

theorem sees_odd (hs : s ∈ w.squares) (inner : w.Inner s) (later : 0 < rank s)
    (visited : rank s < t.length) : (w.neighbours s).countP (rank · < rank s) % 2 = 1 := by
  have seen : ((w.neighbours s).map (place gap)).Nodup :=
    nodup_map ((nodup_squares ..).filter _) place_injective
  have odd := h.odd _ visited later
  rw [getElem_rankIn, neighboursIn, countP_eq_of_nodup (q := (· ∈ t.take (rank s)))
    (h.take _).distinct seen] at odd
  · simpa only [List.countP_map, Function.comp_def, h.mem_take (Nat.le_of_lt visited)] using odd
  · intro a
    have := (h.take (rank s)).onBoard a
    rw [onto.mem_neighbours hs inner]
    grind

theorem sees_edge (long : w.rows * (w.columns + gap) ≤ t.length + w.most) (full : w.fullEdge)
    (hs : s ∈ w.squares) (edge : OnEdge w.rows w.columns s) : rank s < t.length := by
  have := onto.even full
  have := onto.shape
  have ⟨_, _, _, _⟩ := mem_squares.1 hs
  exact rankIn_lt.2 <|
    h.visits_edge (by omega) (by omega) (by omega) (place_onBoard hs) (by grind [OnEdge, place])

theorem sees_square (whole : w.strip = false) (hi : i < t.length) :
    t[i] ∈ w.squares ∧ rank t[i] = i := by
  obtain rfl : gap = 0 := by simpa [whole] using onto.shape
  exact ⟨mem_squares.2 (h.onBoard _ (List.getElem_mem hi)), by
    simpa [place] using h.rankIn_getElem hi⟩

/-- A tour that is long enough, and ends in the top left quarter, has all that `Sees` asks. -/
theorem sees (long : w.rows * (w.columns + gap) ≤ t.length + w.most)
    (quarter : ∀ s, t.getLast? = some s → InQuarter w.rows (w.columns + gap) s) :
    w.Sees (fun s => rank s) t.length := by
  have nonempty : 0 < t.length := by have := onto.few; grind
  refine ⟨nonempty, ?distinct, ?leaves, ?arrives, fun _ => sees_odd onto h, ?few,
    fun full _ => sees_edge onto h long full, ?ends⟩
  case distinct =>
    intro a ha b _ ne same
    exact ne (place_injective a b (rankIn_injective (place_onBoard ha) same))
  case leaves =>
    intro s hs inner more
    have move := (h.moves _ more).symm
    exact sees_neighbour onto h hs inner more (by simpa [getElem_rankIn] using move)
  case arrives =>
    intro s hs inner later visited
    have back : rank s - 1 + 1 = rank s := by omega
    have move := h.moves (rank s - 1) (by omega)
    simp only [back, getElem_rankIn] at move
    obtain ⟨v, hv, _⟩ := sees_neighbour onto h hs inner _ move
    exact ⟨v, hv, by omega⟩
  case few => have := sees_few h; omega
  case ends =>
    intro whole
    have last := sees_square onto h whole (i := t.length - 1) (by omega)
    have := quarter t[t.length - 1] (by grind)
    have := onto.shape
    exact ⟨⟨_, sees_square onto h whole nonempty⟩, _, last.1, by grind, by omega⟩

end

/-- **A refuted window leaves no tour,** however many columns lie unseen. -/
theorem Window.Refuted.no_tour (refuted : w.Refuted) (onto : w.Onto gap) {k : Nat}
    (few : k ≤ w.most) : ¬ HasOddTour w.rows (w.columns + gap) k := by
  rintro ⟨t, h, length⟩
  obtain ⟨u, hu, same, quarter⟩ := h.end_in_quarter
  exact refuted _ _ (sees onto hu (by omega) quarter)

end OddKing
