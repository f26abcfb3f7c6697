"""Lower bounds on turns, from the dual of a linear programme.

Each move has a price, which one of its squares pays and the other receives. A tour's prices cancel,
so its turns are the sum, over the squares, of the turn and the two prices there. No square can pay
less than for its cheapest pair of moves. That holds for any prices: the programme only chooses good
ones, and the sum is taken in whole numbers over every square.
"""
