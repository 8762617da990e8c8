"""Arranges things of one kind, such as chests, in rows."""

import math


def best_row_count(count: int, width: float, height: float, aspect: float) -> int:
    """Gives the number of rows that lets each thing be largest. `aspect` is a thing's width over its height."""
    return max(range(1, count + 1), key=lambda rows: min(width / math.ceil(count / rows) / aspect, height / rows))


def row_lengths(count: int, rows: int) -> list[int]:
    """Shares `count` things among rows, as equally as it can. Any longer rows come first."""
    in_short_row, long_rows = divmod(count, min(rows, count))
    return [in_short_row + 1 if row < long_rows else in_short_row for row in range(min(rows, count))]
