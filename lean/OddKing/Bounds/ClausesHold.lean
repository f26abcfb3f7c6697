import OddKing.Bounds.Clauses

/-! A tour that is seen through a window meets each family of its clauses. -/

namespace OddKing.Clauses

def holds (value : Variable → Bool) (x : Literal) : Bool := value x.1 == x.2

def Hold (value : Variable → Bool) (clauses : List Clause) : Prop :=
  ∀ clause ∈ clauses, clause.any (holds value)

section
variable {value : Variable → Bool} {cs cs' : List Clause}

@[simp] theorem holds_non {x : Literal} : holds value (non x) = !holds value x := by
  obtain ⟨v, _ | _⟩ := x <;> simp [holds, non]

@[simp] theorem hold_nil : Hold value [] := nofun

@[simp] theorem hold_cons {c : Clause} :
    Hold value (c :: cs) ↔ c.any (holds value) ∧ Hold value cs := List.forall_mem_cons

@[simp] theorem hold_append : Hold value (cs ++ cs') ↔ Hold value cs ∧ Hold value cs' :=
  List.forall_mem_append

theorem hold_flatMap {l : List Square} {g : Square → List Clause} (h : ∀ s ∈ l, Hold value (g s)) :
    Hold value (l.flatMap g) := List.forall_mem_flatMap.2 h

theorem hold_provided {p : Prop} [Decidable p] (h : p → Hold value cs) :
    Hold value (provided p cs) := by
  grind [provided, hold_nil]

theorem hold_map_cons {x : Literal} :
    Hold value (cs.map (x :: ·)) ↔ holds value x ∨ Hold value cs := by
  cases h : holds value x <;> simp only [Hold, List.forall_mem_map, List.any_cons, h] <;> simp

theorem hold_atMost {k : Nat} {l : List Literal} (h : l.countP (holds value) ≤ k) :
    Hold value (atMost k l) := by
  fun_induction atMost <;> simp [hold_map_cons] <;> grind

theorem hold_parity {odd : Bool} {l : List Literal} (h : l.countP (holds value) % 2 = 1 ↔ odd) :
    Hold value (parity odd l) := by
  fun_induction parity <;> simp [hold_map_cons] <;> grind

end

variable {w : Window} {rank : Square → Nat} {length : Nat} {a b s : Square}

local notation "tour" => Variable.value rank length

theorem holds_before (ne : rank a ≠ rank b) :
    holds tour (before a b) = (rank a < rank b : Bool) := by
  unfold before; split <;> simp [holds, Variable.value]; grind

@[simp] theorem holds_joined : holds tour (joined a b) =
    ((rank a + 1 = rank b ∨ rank b + 1 = rank a) ∧ rank a < length ∧ rank b < length : Bool) := by
  unfold joined; split <;> simp [holds, Variable.value]; grind

@[simp] theorem holds_move :
    holds tour (move a b) = (rank a + 1 = rank b ∧ rank b < length : Bool) := beq_true _
@[simp] theorem holds_first : holds tour (first s) = (rank s = 0 : Bool) := beq_true _
@[simp] theorem holds_last : holds tour (last s) = (rank s + 1 = length : Bool) := beq_true _
@[simp] theorem holds_out : holds tour (out s) = (length ≤ rank s : Bool) := beq_true _

theorem mem_of_neighbour (h : a ∈ w.neighbours s) : a ∈ w.squares := (List.mem_filter.1 h).1

variable (h : w.Sees rank length)
include h

theorem neighbour_ne (hs : s ∈ w.squares) (ha : a ∈ w.neighbours s) : rank a ≠ rank s :=
  h.distinct a (mem_of_neighbour ha) s hs (of_decide_eq_true (List.mem_filter.1 ha).2).1

theorem moves_hold : Hold tour (moves w) :=
  hold_flatMap fun s hs => hold_flatMap fun v hv => by
    have ne := neighbour_ne h hs hv
    simp [holds_before ne, holds_before ne.symm]
    omega

theorem noForks_hold : Hold tour (noForks w) :=
  hold_flatMap fun s _ => hold_flatMap fun u hu => hold_flatMap fun v hv =>
    hold_provided fun _ => by
      have := h.distinct u (mem_of_neighbour hu) v (mem_of_neighbour hv) (by grind [precedes])
      simp
      omega

theorem path_holds : Hold tour (path w) :=
  hold_flatMap fun s hs => hold_provided fun inner => by
    have := h.leaves s hs inner
    have := h.arrives s hs inner
    simp [-Prod.exists]
    grind

theorem nothingBetween_holds : Hold tour (nothingBetween w) :=
  hold_flatMap fun s hs => hold_flatMap fun v hv => hold_flatMap fun x hx =>
    hold_provided fun ne => by
      have xs := h.distinct x hx s hs ne.1
      have xv := h.distinct x hx v (mem_of_neighbour hv) ne.2
      simp [holds_before xs, holds_before xv.symm]
      omega

theorem triangles_hold : Hold tour (triangles w) :=
  hold_flatMap fun s hs => hold_flatMap fun u hu => hold_flatMap fun v hv =>
    hold_provided fun ⟨_, _, uv, _⟩ => by
      have uv := h.distinct u (mem_of_neighbour hu) v (mem_of_neighbour hv) uv
      have us := neighbour_ne h hs hu
      simp [holds_before us.symm, holds_before uv, holds_before (neighbour_ne h hs hv)]
      omega

theorem places_hold : Hold tour (places w) :=
  hold_flatMap fun s hs => by
    have := h.nonempty
    refine hold_cons.2 ⟨by simp; omega, hold_cons.2 ⟨by simp; omega, ?_⟩⟩
    refine hold_flatMap fun v hv => hold_provided fun ne => ?_
    have ne := h.distinct v hv s hs ne
    simp [holds_before ne, holds_before ne.symm]
    omega

theorem oddArrivals_hold : Hold tour (oddArrivals w) :=
  hold_flatMap fun s hs => hold_provided fun inner => List.forall_mem_map.2 fun clause mem => by
    by_cases owes : 0 < rank s ∧ rank s < length
    · have : ((w.neighbours s).map (before · s)).countP (holds tour) % 2 = 1 := by
        rw [List.countP_map, ← h.odd s hs inner owes.1 owes.2]
        congr 1
        exact List.countP_congr fun v hv => by simp [holds_before (neighbour_ne h hs hv)]
      simp only [List.any_cons, hold_parity (by simpa using this) clause mem, Bool.or_true]
    · simp only [List.any_cons, holds_first, holds_out]
      grind

theorem lastArrival_holds : Hold tour (lastArrival w) :=
  hold_flatMap fun s hs => hold_provided fun ⟨inner, even⟩ => by
    have odd := h.odd s hs inner
    have all := List.countP_eq_length (l := w.neighbours s) (p := (rank · < rank s))
    have := fun v => neighbour_ne (a := v) h hs
    simp [-Prod.exists]
    grind

theorem fewMissing_holds : Hold tour (fewMissing w) :=
  hold_append.2 ⟨hold_atMost (by simpa [Function.comp_def] using h.few),
    hold_flatMap fun s hs => hold_provided fun ⟨full, edge⟩ => by simpa using h.edge full s hs edge⟩

theorem ends_hold : Hold tour (ends w) :=
  hold_provided fun whole => by simpa [and_assoc] using h.ends whole

theorem all_hold : Hold tour (all w) := by
  simp only [all, hold_append, moves_hold h, noForks_hold h, path_holds h, nothingBetween_holds h,
    triangles_hold h, places_hold h, oddArrivals_hold h, lastArrival_holds h, fewMissing_holds h,
    ends_hold h, and_self]

end OddKing.Clauses
