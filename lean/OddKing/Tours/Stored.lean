import OddKing.Tours.Blocks

/-! Tourwright's own blocks, read from its files. The reader need not be trusted: whatever it
returns is checked. -/

namespace OddKing

def wordsOf (line : String) : List String := (line.splitOn " ").filter (· ≠ "")

/-- A heading such as "block 8x14, missing 1, repeats columns 6-7", and then a grid. -/
def readBlock (paragraph : String) : Block :=
  let lines := (paragraph.splitOn "\n").map wordsOf |>.filter (· ≠ [])
  let heading := lines.head!
  let slab := (heading.getLast!.splitOn "-").map String.toNat!
  { band := heading.contains "band"
    grid := lines.tail.toArray.map fun row => row.toArray.map (·.toNat?.getD 0)
    cut := slab.head! - 1
    period := if heading.contains "repeats" then slab.getLast! + 1 - slab.head! else 0 }

def readBlocks (file : String) : List Block :=
  ((file.replace "\r" "").splitOn "\n\n").tail.map readBlock

def stored : List Block :=
  readBlocks (include_str "../../../models/king/stored_blocks/blocks.txt") ++
    readBlocks (include_str "../../../models/king/stored_blocks/small-boards.txt")

theorem stored_meet_the_lemmas : ∀ b ∈ stored, b.MeetsTheLemmas := by native_decide

end OddKing
