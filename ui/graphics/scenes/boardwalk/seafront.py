"""Lays a street out along promenades, which flights of steps join. The shape of the box decides how.

A wide box has one long front, if the street fits. An upright box has terraces that wind upwards. Any other goes round a
bay, with Boardwalk on the far side and the rest of the street on the near side.

The box includes the water at the picture's edges, so the signs keep a margin inside it.
"""

import itertools
import math
from collections.abc import Sequence
from typing import NamedTuple

from ui.graphics.engine.draw_list import Box
from ui.graphics.scenes.boardwalk.signs import NARROWEST_END, floor_of, sign_height
from ui.graphics.scenes.shared.grid import row_lengths

_SIDE_MARGIN = 0.05  # as a share of the box's width, which keeps the signs title-safe
_GAP = 2
_BOARDWALK_WIDTH = 1.8  # as many times as wide as another section
_WIDEST_PITCH = 216
_WIDEST_BOARDWALK = 310
_TALLEST_BESIDE_BOARDWALK = 0.64  # as a share of its height
_LONG_FRONT_FROM = 3  # the box's width over its height
_HANG = 90  # the most that Boardwalk's sign hangs below the others
_LEAST_DEPTH = 200  # of a row under which it may hang
_CHANNEL = 128  # of water, between the two piers on the near side of a bay

# Heights above the foot of the box, as shares of its height: the foot of each row of signs.
_FRONT_FOOT = 0.19
_NEAR_FOOT = 0.061
_FAR_FOOT = 0.392
_FAR_FOOT_BEHIND_TWO_ROWS = 0.411
_TERRACES_FOOT = 0.076


class Promenade(NamedTuple):
    sections: tuple[int, ...]  # from left to right
    y: int  # of its floor
    left: int
    right: int


class Flight(NamedTuple):
    """The steps between a section and the next. The box runs from one floor to the other."""

    section: int
    box: Box
    side: int  # 1 if it is at the right of those sections, and -1 at the left


class Seafront(NamedTuple):
    boxes: tuple[Box, ...]
    promenades: tuple[Promenade, ...]  # from far to near
    flights: tuple[Flight, ...]
    width: int
    height: int


_Row = dict[int, Box]
"""The cells of one promenade by their numbers, from left to right."""


def seafront_for(width: int, height: int, count: int, boardwalk: int, narrowest: int) -> Seafront:
    """Lays out `count` cells, the two ends included. `narrowest` is the least pitch at which amounts can be read."""
    plan = _Plan(width, height, count, boardwalk, narrowest)
    if height > width:
        rows = plan.terraces()
    elif width > _LONG_FRONT_FROM * height and count - 1 + _BOARDWALK_WIDTH <= plan.columns:
        rows = [plan.row(range(count), -plan.edge, plan.edge, _FRONT_FOOT, _skyline(_FRONT_FOOT))]
    else:
        rows = plan.bay()
    boxes = {number: box for row in rows for number, box in row.items()}
    flights = _flights(rows, boardwalk, width)
    promenades = (_promenade(row, boardwalk, flights, width) for row in rows)
    far_first = tuple(sorted(promenades, key=lambda promenade: promenade.y))
    return Seafront(tuple(boxes[number] for number in range(count)), far_first, flights, width, height)


class _Plan(NamedTuple):
    width: int
    height: int
    cells: int
    boardwalk: int
    narrowest: int

    @property
    def edge(self) -> float:
        return self.width * (0.5 - _SIDE_MARGIN)

    @property
    def columns(self) -> float:
        return max(3 + _BOARDWALK_WIDTH, 2 * self.edge / self.narrowest)

    def row(
        self, numbers: Sequence[int], left: float, right: float, foot: float, head: float, hangs: bool = True
    ) -> _Row:
        """Shares a length among cells. `foot` and `head` are shares of the box's height, measured from its foot.

        Boardwalk's tower may rise to the top of the box. Its taller sign `hangs` below the rest, or else raises it.
        """
        weights = [_BOARDWALK_WIDTH if number == self.boardwalk else 1 for number in numbers]
        pitch = (right - left) / sum(weights)
        width = max(2, int(min(pitch, _WIDEST_PITCH) - _GAP) // 2 * 2)
        height = max(8, int(self.height * (head - foot) - _GAP) // 2 * 2)
        y = round(self.height * (0.5 - foot)) - height // 2
        row = {}
        for number, weight, end in zip(numbers, weights, itertools.accumulate(weights), strict=True):
            row[number] = Box(round(left + (end - weight / 2) * pitch), y, width, height)
        if self.boardwalk in row:
            width = max(2, int(min(pitch * _BOARDWALK_WIDTH, _WIDEST_BOARDWALK) - _GAP) // 2 * 2)
            cell = row[self.boardwalk]
            bottom = cell.y + height // 2
            if hangs:
                bottom = floor_of(cell) + sign_height(width, max(width, height), is_boardwalk=True)
            height = max(8, (bottom + self.height // 2) // 2 * 2)
            row[self.boardwalk] = Box(cell.x, bottom - height // 2, width, height)
        return row

    def bay(self) -> list[_Row]:
        """Runs the street from the near side, up the steps at the right, and leftwards along the far side."""
        beside = int(self.columns - _BOARDWALK_WIDTH + 0.01)
        last = min(self.cells - 2, self.boardwalk + math.ceil(beside / 2))
        first = max(1, self.boardwalk - beside // 2)
        before, after = range(first - 1, -1, -1), range(last + 1, self.cells)
        is_open_ended = len(after) == 1
        piers = [(1, before)] if is_open_ended else [(1, before), (-1, after)]
        rows, pitch = self._rows_of_piers([len(numbers) for _, numbers in piers])
        far_foot = _FAR_FOOT if max(rows) == 1 else _FAR_FOOT_BEHIND_TWO_ROWS
        hangs = (far_foot - _NEAR_FOOT) * self.height - _HANG >= _LEAST_DEPTH * max(rows)
        far = self.row(range(last, first - 1, -1), -self.edge, self.edge, far_foot, _skyline(far_foot), hangs)
        if is_open_ended:
            far = self._with_the_dead_end(far)
        depth = (far_foot - _NEAR_FOOT) / max(rows)
        near = []
        for (side, numbers), row_count in zip(piers, rows, strict=True):
            length = math.ceil(len(numbers) / row_count)
            for index in range(math.ceil(len(numbers) / length)):
                inwards = list(numbers[index * length : (index + 1) * length])
                outer, inner = self.edge, self.edge - length * pitch
                if index:  # The second row turns back.
                    inwards.reverse()
                    outer = inner + len(inwards) * pitch
                left, right = sorted((side * inner, side * outer))
                head = far_foot - index * depth
                near.append(self.row(inwards[::-side], left, right, head - depth, head))
        return [far, *({number: _below(far[self.boardwalk], box) for number, box in row.items()} for row in near)]

    def _rows_of_piers(self, lengths: list[int]) -> tuple[tuple[int, ...], float]:
        """Chooses one or two rows for each pier: the fewest that leave room for the figures. Gives the pitch too."""

        def pitch_of(rows: tuple[int, ...]) -> float:
            room = 2 * self.edge - min(_CHANNEL, self.edge / 4) * (len(lengths) - 1)
            return room / sum(math.ceil(length / count) for length, count in zip(lengths, rows, strict=True))

        choices = itertools.product((1, 2), repeat=len(lengths))
        rows = max(choices, key=lambda rows: (min(pitch_of(rows), self.narrowest - _GAP), -sum(rows), pitch_of(rows)))
        return rows, min(pitch_of(rows), _WIDEST_PITCH)

    def terraces(self) -> list[_Row]:
        """Winds the street upwards from the bottom left. The terrace behind Boardwalk leaves a gap for its tower."""
        columns = int(self.columns)
        beside = int(self.columns - _BOARDWALK_WIDTH) // 2
        first, last = self.boardwalk - beside, self.boardwalk + beside
        behind = range(last + 1, min(self.cells, last + 1 + 2 * beside))
        runs = [*_split(range(first), columns), range(first, last + 1), behind]
        runs += _split(range(behind.stop, self.cells), columns)
        if len(runs[-1]) == 1 and runs[-1] is not behind:  # The dead end does not need a terrace to itself.
            runs.pop()
        hang = _HANG / self.height if self.height * (1 - _TERRACES_FOOT) - _HANG >= _LEAST_DEPTH * len(runs) else 0
        depth = (1 - _TERRACES_FOOT - hang) / len(runs)
        rows = []
        for level, run in enumerate(runs):
            foot = _TERRACES_FOOT + level * depth + (hang if run[0] >= first else 0)
            numbers = list(run)
            if run is behind:  # It is spaced like Boardwalk's own row.
                numbers = [*numbers[:beside], self.boardwalk, *numbers[beside:]]
                numbers += range(-1, len(numbers) - 2 * beside - 2, -1)
            row = self.row(numbers[:: -1 if level % 2 else 1], -self.edge, self.edge, foot, foot + depth, bool(hang))
            rows.append({number: box for number, box in row.items() if number in run})
        level = runs.index(behind) - 1
        for box in (box for row in rows[level + 2 :] for box in row.values()):
            rows[level][self.boardwalk] = _below(box, rows[level][self.boardwalk])
        if self.cells - 1 not in rows[-1]:
            rows[-1] = self._with_the_dead_end(rows[-1])
        return rows

    def _with_the_dead_end(self, row: _Row) -> _Row:
        """Stands the dead end, which no roll reaches, in the margin beyond the last section."""
        last, margin = row[self.cells - 2], self.width / 2 - self.edge
        x = round(math.copysign(self.edge + margin / 2, last.x))
        row = row | {self.cells - 1: last._replace(x=x, width=max(2, min(int(margin), NARROWEST_END - 2)) // 2 * 2)}
        return dict(sorted(row.items(), key=lambda cell: cell[1].x))


def _skyline(foot: float) -> float:
    """Gives the head of the farthest row, which leaves Boardwalk's tower well clear of the rest."""
    return foot + (1 - foot) * _TALLEST_BESIDE_BOARDWALK


def _below(other: Box, box: Box) -> Box:
    """Takes the top off a box, if it would reach the other."""
    if 2 * abs(other.x - box.x) > other.width + box.width:
        return box
    cut = max(0, (other.y + other.height // 2 - box.y + box.height // 2 + _GAP + 1) // 2)
    return box._replace(y=box.y + cut, height=box.height - 2 * cut)


def _split(numbers: range, longest: int) -> list[range]:
    if not numbers:
        return []
    lengths = row_lengths(len(numbers), math.ceil(len(numbers) / longest))
    return [numbers[start:end] for start, end in itertools.pairwise(itertools.accumulate(lengths, initial=0))]


def _flights(rows: list[_Row], boardwalk: int, width: int) -> tuple[Flight, ...]:
    flights = []
    for row, other in itertools.permutations(rows, 2):
        section = max(row)
        if section + 1 in other:
            cells = row[section], other[section + 1]
            longer = max(row, other, key=len)
            middle = sum(box.x for box in longer.values()) / len(longer)
            side = 1 if cells[0].x + cells[1].x > 2 * middle else -1
            edge = side * max(side * cell.x + cell.width / 2 for cell in cells)
            left, right = sorted((edge, edge + side * max(2, width * _SIDE_MARGIN)))
            top, bottom = sorted(map(floor_of, cells))
            flights.append(Flight(section, Box.between(left, top, right, max(bottom, top + 2)), side))
    return tuple(flights)


def _promenade(row: _Row, boardwalk: int, flights: tuple[Flight, ...], width: int) -> Promenade:
    """Runs a promenade under a row and its steps. One that comes near a side of the box goes on to it."""
    boxes = [*row.values(), *(flight.box for flight in flights if {flight.section, flight.section + 1} & row.keys())]
    left, right = min(box.x - box.width // 2 for box in boxes), max(box.x + box.width // 2 for box in boxes)
    near_a_side = width * (0.5 - 1.5 * _SIDE_MARGIN)
    number, box = min(row.items())
    return Promenade(
        tuple(row),
        floor_of(box, number == boardwalk),
        -width // 2 if left < -near_a_side else left,
        width // 2 if right > near_a_side else right,
    )
