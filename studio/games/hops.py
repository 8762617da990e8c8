"""When the token hops. The board and the set's lights both follow this, so that they stay together.

Times are shares of the wait from a roll's TAKE to its reveal. The die is thrown and lands. The token then hops one
section at a time, at whatever speed makes its slow last hop land exactly at the reveal.
"""

DIE_LANDS = 0.52
TOKEN_LEAVES = 0.54
LAST_HOP = 2.2  # The last hop takes as long as this many of the others.


def hop_lands(hop: int, hops: int) -> float:
    """Gives the share of the wait at which hop number `hop` of `hops` lands. Hops count from 1."""
    return 1.0 if hop == hops else TOKEN_LEAVES + (1 - TOKEN_LEAVES) * hop / (hops - 1 + LAST_HOP)
