/-! Facts on counting that Lean's own library lacks. -/

namespace OddKing

variable {α : Type}

/-- Lists without repeats count alike, if they agree on what is counted. -/
theorem countP_eq_of_nodup {p q : α → Bool} {a b : List α} (ha : a.Nodup) (hb : b.Nodup)
    (h : ∀ x, x ∈ a ∧ p x ↔ x ∈ b ∧ q x) : a.countP p = b.countP q := by
  simp only [List.countP_eq_length_filter]
  apply List.Perm.length_eq
  exact (List.perm_ext_iff_of_nodup (ha.filter _) (hb.filter _)).2 (by simpa using h)

theorem countP_lt_countP {p q : α → Bool} {l : List α} (h : ∀ x ∈ l, p x → q x)
    {x : α} (hx : x ∈ l) (hp : ¬ p x) (hq : q x) : l.countP p < l.countP q := by
  obtain ⟨a, b, rfl⟩ := List.append_of_mem hx
  have := List.countP_mono_left (l := a) (p := p) (q := q) (by grind)
  have := List.countP_mono_left (l := b) (p := p) (q := q) (by grind)
  grind

theorem nodup_map {β : Type} {g : α → β} {l : List α} (h : l.Nodup)
    (injective : ∀ a b, g a = g b → a = b) : (l.map g).Nodup :=
  List.Pairwise.map g (fun a b ne eq => ne (injective a b eq)) h

theorem exists_greatest (key : α → Nat) {l : List α} (h : l ≠ []) :
    ∃ x ∈ l, ∀ y ∈ l, key y ≤ key x :=
  ⟨l.maxOn key h, List.maxOn_mem, fun _ hy => List.le_apply_maxOn_of_mem hy⟩

/-- `g 0 + ... + g (n - 1)` -/
def sumBelow (g : Int → Nat) : Nat → Nat
  | 0 => 0
  | n + 1 => sumBelow g n + g n

theorem sumBelow_congr {g h : Int → Nat} {n : Nat} (same : ∀ i : Int, 0 ≤ i → i < n → g i = h i) :
    sumBelow g n = sumBelow h n := by
  induction n <;> grind [sumBelow]

theorem sumBelow_split (g : Int → Nat) (a b : Nat) :
    sumBelow g (a + b) = sumBelow g a + sumBelow (fun i => g (a + i)) b := by
  induction b with
  | zero => rfl
  | succ b ih => simp [← Nat.add_assoc, sumBelow, ih]

theorem sumBelow_add (g h : Int → Nat) (n : Nat) :
    sumBelow (fun i => g i + h i) n = sumBelow g n + sumBelow h n := by
  induction n <;> grind [sumBelow]

end OddKing
