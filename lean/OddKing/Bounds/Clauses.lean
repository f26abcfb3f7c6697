import OddKing.Bounds.Window

/-! The formula for a window: clauses over the order of visits. -/

namespace OddKing

inductive Kind | before | move | joined | first | last | out
deriving DecidableEq

/-- A variable about one square names it twice. -/
structure Variable where
  kind : Kind
  a : Square
  b : Square
deriving DecidableEq

/-- What each variable says of a tour. -/
def Variable.value (rank : Square → Nat) (length : Nat) : Variable → Bool
  | ⟨.before, a, b⟩ => rank a < rank b
  | ⟨.move, a, b⟩ => rank a + 1 = rank b ∧ rank b < length
  | ⟨.joined, a, b⟩ =>
    (rank a + 1 = rank b ∨ rank b + 1 = rank a) ∧ rank a < length ∧ rank b < length
  | ⟨.first, s, _⟩ => rank s = 0
  | ⟨.last, s, _⟩ => rank s + 1 = length
  | ⟨.out, s, _⟩ => length ≤ rank s

abbrev Literal := Variable × Bool
abbrev Clause := List Literal

namespace Clauses

def non (x : Literal) : Literal := (x.1, !x.2)

/-- Two squares share one variable for their order, and one for being joined by a move. -/
def precedes (a b : Square) : Bool := a.2 < b.2 ∨ a.2 = b.2 ∧ a.1 < b.1

def before (a b : Square) : Literal :=
  if precedes a b then (⟨.before, a, b⟩, true) else (⟨.before, b, a⟩, false)
def joined (a b : Square) : Literal :=
  if precedes a b then (⟨.joined, a, b⟩, true) else (⟨.joined, b, a⟩, true)
def move (a b : Square) : Literal := (⟨.move, a, b⟩, true)
def first (s : Square) : Literal := (⟨.first, s, s⟩, true)
def last (s : Square) : Literal := (⟨.last, s, s⟩, true)
def out (s : Square) : Literal := (⟨.out, s, s⟩, true)

/-- At most `k` of the literals hold. -/
def atMost : (k : Nat) → List Literal → List Clause
  | _, [] => []
  | 0, x :: rest => [non x] :: atMost 0 rest
  | k + 1, x :: rest => (atMost k rest).map (non x :: ·) ++ atMost (k + 1) rest

/-- An odd number of the literals hold, or an even number. -/
def parity : (odd : Bool) → List Literal → List Clause
  | odd, [] => if odd then [[]] else []
  | odd, x :: rest => (parity (!odd) rest).map (non x :: ·) ++ (parity odd rest).map (x :: ·)

/-- Clauses that are stated only under a condition. -/
def provided (condition : Prop) [Decidable condition] (clauses : List Clause) : List Clause :=
  if condition then clauses else []

variable (w : Window)

/-- A move goes forward, between visited squares. -/
def moves : List Clause :=
  w.squares.flatMap fun s => (w.neighbours s).flatMap fun v =>
    [[non (move s v), before s v], [non (move s v), joined s v],
      [non (joined s v), before v s, move s v],
      [non (move s v), non (last s)], [non (move s v), non (first v)],
      [non (move s v), non (out s)], [non (move s v), non (out v)]]

/-- A square has at most one move out, and one move in. -/
def noForks : List Clause :=
  w.squares.flatMap fun s => (w.neighbours s).flatMap fun u => (w.neighbours s).flatMap fun v =>
    provided (precedes u v) [[non (move s u), non (move s v)], [non (move u s), non (move v s)]]

/-- An inner square has a move out and a move in, unless it is an end or is missed. -/
def path : List Clause :=
  w.squares.flatMap fun s => provided (w.Inner s)
    [last s :: out s :: (w.neighbours s).map (move s ·),
      first s :: out s :: (w.neighbours s).map (move · s)]

/-- Two squares joined by a move lie on the same side of every third. -/
def nothingBetween : List Clause :=
  w.squares.flatMap fun s => (w.neighbours s).flatMap fun v => w.squares.flatMap fun x =>
    provided (x ≠ s ∧ x ≠ v) [[non (joined s v), before x s, before v x]]

/-- No triangle of neighbours is a cycle. -/
def triangles : List Clause :=
  w.squares.flatMap fun s => (w.neighbours s).flatMap fun u => (w.neighbours s).flatMap fun v =>
    provided (precedes s u ∧ precedes s v ∧ KingMove u v) [[before s u, before u v, before v s]]

/-- The first square comes first, then the last, then those that are missed. -/
def places : List Clause :=
  w.squares.flatMap fun s =>
    [non (first s), non (out s)] :: [non (last s), non (out s)] :: w.squares.flatMap fun v =>
      provided (v ≠ s)
        [[non (first s), before s v], [non (last s), out v, before v s],
          [non (out s), out v, before v s],
          [non (first s), non (first v)], [non (last s), non (last v)]]

/-- An inner square has an odd number of earlier neighbours, unless it is first or is missed. -/
def oddArrivals : List Clause :=
  w.squares.flatMap fun s => provided (w.Inner s) <|
    (parity true ((w.neighbours s).map (before · s))).map (first s :: out s :: ·)

/-- The last square finds all its neighbours, but for those that are missed. -/
def lastArrival : List Clause :=
  w.squares.flatMap fun s => provided (w.Inner s ∧ (w.neighbours s).length % 2 = 0)
    [non (last s) :: first s :: (w.neighbours s).map out]

/-- No more squares are missed than is allowed, and none on an edge that is known to be full. -/
def fewMissing : List Clause :=
  atMost w.most (w.squares.map out) ++
    w.squares.flatMap fun s => provided (w.fullEdge ∧ OnEdge w.rows w.columns s) [[non (out s)]]

/-- A whole board has both ends, and the last is in the top left quarter. -/
def ends : List Clause :=
  provided (w.strip = false)
    [w.squares.map first, (w.squares.filter (InQuarter w.rows w.columns ·)).map last]

def all : List Clause :=
  moves w ++ noForks w ++ path w ++ nothingBetween w ++ triangles w ++ places w ++ oddArrivals w ++
    lastArrival w ++ fewMissing w ++ ends w

end OddKing.Clauses
