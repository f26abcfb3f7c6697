import OddKing.Statement

/-! Past its exceptions, the table follows a rule. -/

namespace OddKing

def rule (m n : Nat) : Nat :=
  if m = 1 then 0
  else if m = 2 then n - 2
  else if m = 3 then 3
  else if m = 4 then 2 - n % 2
  else if m % 2 = 1 ∨ n % 2 = 1 then 0 else 1

theorem table_eq_rule {m n : Nat} (large : 8 ≤ m ∨ 13 ≤ n) : table m n = rule m n := by
  unfold table
  split <;> first | omega | grind [rule]

end OddKing
