"""Every threshold of the planner, with its reason."""

from tourwright.models.core.attempts import SLICE

# Sizes, in squares.
QUICK = 100  # any model settles such a board in about the time that a guess takes
QUICK_STRIP = 76  # beyond 4x19 the transfer matrix is quicker than the search
QUICK_WITH_WAYPOINTS = 144  # if the tour is open
QUICK_WITH_CLUES = 256  # `steps` is mostly done before Numba has loaded
BEFORE_ARGUMENTS = 150  # a tour is often found in less time than SciPy takes to load for them
SOLVED_WHOLE = 140  # beyond it an odd king tour is found by regions, or never
PEELED = 2_500  # beyond it, blocks and regions that repeat are quicker
SOLVED_BEFORE_PEELING = 60  # fewer squares seldom have an odd tour to find
UNTILED = 600  # `cycles` is as quick as a tile
ROUTED = 10_000  # beyond it the first walk of `routing` takes minutes
NO_RESERVES = 100_000  # their set-up alone would take minutes and gigabytes
SAT_BEFORE_COMPILING = 25  # a solver is done before Numba has loaded
LINEAR_BEFORE_ANNEALING = 49  # the same, for CP-SAT
LINEAR_BEFORE_PRICES = 64  # CP-SAT is done in a second
ANNEALED_WHOLE = 300  # a smaller board is all corners, and has no rim to repeat

# Shapes of instances.
STEPS_TO_A_RUN = 8  # with fewer free steps for each run of clues, `steps` has a small formula
FEW_WAYPOINTS = 20  # more are seldom put in order by rearranging a tour
SOON_REARRANGED = 6  # clues or waypoints; with more, `routing` is sooner than `tiling`
OFTEN_REARRANGED = 24  # up to so many, `tiling` is still worth a share
MANY_CLUES = 0.2  # of the squares; then `steps` is small, and the best even with a parity rule
PEELED_SIDE = 8  # a narrower board has too few odd tours for a beam
MUCH_MISSING = 0.1  # of the board; then a beam often finds a tour
DENSE = 5  # edges for each vertex
THIN = 4  # the longest side over the next; a slider's moves are then short and many
QUICK_MOVES = 1_000_000  # on a board whose paths are counted
SEARCHED_MOVES = 15_000_000  # listing so many takes as long as loading CP-SAT
FEW_TOURS, FEW_PATHS = 1_000, 20  # up to such a limit, listing is quicker than counting all
SHOWN_TOURS = 2  # a count that stops so soon is asked for the tours, and for where they differ

# Efforts, of which about 10,000 take a second.
RESERVE_SHARE = 0.25
RESERVE_START = 1_500  # most questions are settled by then, and pay nothing for the reserves
PLAYING_FIRST = 2_000  # so that a solve which is cut short has a tour to show
SOLVING_BEFORE_BLOCKS = 4_000  # a solver gives each seed a tour of its own
REFUTING_FIRST = 10_000  # a small board with no magic tour is done before the guesses
ANNEALING_START = 2_000  # on a small board, which CP-SAT settles before Numba has loaded
RIM_FIRST = 50  # for each square, before a method that works on all of them
PRICES_FIRST = 100_000  # they settle 12x12, which CP-SAT does not
LISTING_FIRST = 400  # so that a count which is cut short has a tour to show
LISTING_LENGTHS = 10_000  # so that a count of a second or two pays nothing for it
LAYOUT_EFFORT = 20 * SLICE  # before the next layout of bands joins; few take longer
JOINING_FIRST = 5_000  # a graph with many cycles is settled before the tables are loaded
PATCHING_FIRST = 10_000  # a random directed graph is done before a formula is stated
BEFORE_NUMBA = 8_000  # most puzzles are solved in the time that Numba takes to load
PAIRS_OF_EDGES = 30  # at a vertex, for each unit of effort in stating `cycles`
FIRST_IF_NAMED = 1_500  # with less, a solver states several formulas before it has any tour
CP_SAT_TURN = 30_000  # it begins each turn afresh, so short ones are wasted
MOST_FOR_AN_ENDLESS_PATH = 100_000  # its end may be walled off on a board too large to search
REFUTING_BY_FRONTIER = 100_000  # a wider frontier would take gigabytes for a side question

STORED = ("blocks", "even-blocks")  # they use stored blocks, and need no help
FOR_LISTING = ("cycles", "binary", "steps", "order")
# With no lazy cuts.
FOR_EXPORT = ("chinese-remainder", "binary", "steps", "order", "kinds", "axes")
