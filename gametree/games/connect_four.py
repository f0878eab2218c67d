"""Connect Four, on bitboards."""

from collections.abc import Iterable
from functools import cached_property, lru_cache

from gametree.model.errors import GameTreeError, check_count
from gametree.model.game import MAX, MIN, Game, Player, as_player
from gametree.model.words import counted

Discs = tuple[int, int]
LONGEST_SIDE = 20


class ConnectFour(Game):
    """X is MAX and starts. `moves` are the columns played so far, such as "4453".

    An action is a column, numbered from 1. A state is two whole numbers: the discs
    of the player to move, then the other player's. Each has one bit for a cell,
    column by column from the bottom left, with a spare bit on top of every column
    so that no line runs on into the next. `board(state)` gives the rows as text.
    """

    utility_range = (-1, 1)  # the least and the most that the game pays

    def __init__(
        self, width: int = 7, height: int = 6, moves: str | Iterable[int] = ""
    ) -> None:
        check_count("width", width, 1)
        check_count("height", height, 1)
        if max(width, height) > LONGEST_SIDE:
            raise GameTreeError(
                f"A {width} × {height} board is too big. Make each side "
                f"{LONGEST_SIDE} or less."
            )
        self.width, self.height = width, height
        self.columns = tuple(range(1, width + 1))
        self.bottom = {c: 1 << (c - 1) * (height + 1) for c in self.columns}
        self.column = {c: (bit << height) - bit for c, bit in self.bottom.items()}
        self.full = sum(self.column.values())
        self._bottom_row = sum(self.bottom.values())
        self._top_row = self._bottom_row << height - 1
        self.initial = (0, 0)
        self.moves = self._read(moves)
        for count, column in enumerate(self.moves, 1):
            if fault := self._fault(self.initial, column):
                raise GameTreeError(f"Move {count} of {moves!r} is not legal: {fault}.")
            self.initial = self.result(self.initial, column)

    def player(self, state: Discs) -> Player:
        return MIN if (state[0] | state[1]).bit_count() & 1 else MAX

    def actions(self, state: Discs) -> tuple[int, ...]:
        filled = (state[0] | state[1]) & self._top_row
        if not filled:
            return self.columns
        return tuple([c for c in self.columns if not filled & self.column[c]])

    def result(self, state: Discs, action: int) -> Discs:
        mine, theirs = state
        try:
            # Adding the bottom bit carries up through the discs to the first gap.
            disc = ((mine | theirs) + self.bottom[action]) & self.column[action]
        except (KeyError, TypeError):
            disc = 0
        if not disc:
            raise GameTreeError(f"That is not a move: {self._fault(state, action)}.")
        return theirs, mine | disc

    def is_terminal(self, state: Discs) -> bool:
        mine, theirs = state
        return _lines(theirs, self.height) > 0 or mine | theirs == self.full

    def utility(self, state: Discs, player: Player) -> int:
        if not _lines(state[1], self.height):
            return 0
        return -1 if as_player(player) is self.player(state) else 1

    def board(self, state: Discs) -> list[str]:
        crosses, noughts = self._by_player(state)
        rows = [
            [bit << row for bit in self.bottom.values()]
            for row in reversed(range(self.height))
        ]
        return [
            "".join("X" if crosses & b else "O" if noughts & b else "." for b in row)
            for row in rows
        ]

    def cells(self, state: Discs, action: int) -> list[tuple[int, int]]:
        return [(row, action - 1) for row in range(self.height)]

    def show(self, state: Discs) -> str:
        return "/".join(self.board(state))

    def canonical(self, state: Discs) -> Discs:
        return min(state, self.mirror(state))

    def mirror(self, state: Discs) -> Discs:
        """The same position, with left and right swapped."""
        mine, theirs = state
        one_column, stride = self.column[1], self.height + 1
        left = right = 0
        for shift in range(0, self.width * stride, stride):
            left = left << stride | mine >> shift & one_column
            right = right << stride | theirs >> shift & one_column
        return left, right

    def gaps(self, state: Discs) -> int:
        """How many cells are empty."""
        return (self.full ^ (state[0] | state[1])).bit_count()

    def winning_moves(self, state: Discs) -> list[int]:
        """The columns where the player to move makes four at once."""
        mine, theirs = state
        lowest_gaps = ((mine | theirs) + self._bottom_row) & self.full
        wins = lowest_gaps & _remembered_threats(mine, self.height)
        return [c for c in self.actions(state) if wins & self.column[c]] if wins else []

    def sensible_moves(self, state: Discs) -> list[int]:
        """Wins at once if there are any, else blocks, else all; from the centre out."""
        moves = self.winning_moves(state) or self.winning_moves((state[1], state[0]))
        middle = (self.width + 1) / 2
        return sorted(moves or self.actions(state), key=lambda c: abs(c - middle))

    def open_lines(self, state: Discs) -> float:
        """The lines of four that X could still complete, less those that O could.

        It is divided by one more than the lines on the board (69 at full size), to
        stay inside (−1, 1), so that no estimate outranks a win.
        """
        crosses, noughts = self._by_player(state)
        for_x = _lines(self.full ^ noughts, self.height)
        for_o = _lines(self.full ^ crosses, self.height)
        return (for_x - for_o) / self._scale

    @cached_property
    def _scale(self) -> int:
        return _lines(self.full, self.height) + 1

    def _by_player(self, state: Discs) -> Discs:
        return state if self.player(state) is MAX else (state[1], state[0])

    def _read(self, moves: str | Iterable[int]) -> tuple[int, ...]:
        text = moves if isinstance(moves, str) else "?"
        if not isinstance(moves, str) and isinstance(moves, Iterable):
            text = " ".join(map(str, moves))
        words = text.replace(",", " ").split()
        if self.width < 10 and isinstance(moves, str):  # each digit is a move
            words = list("".join(words))
        if not all(word.isdecimal() for word in words):
            raise GameTreeError(
                "moves must be columns numbered from 1, such as '4453' or "
                f"[4, 4, 5, 3], not {moves!r}."
            )
        return tuple(map(int, words))

    def _fault(self, state: Discs, column: int) -> str:
        if column not in self.columns:
            columns = counted(self.width, "column")
            return f"the board has {columns}, numbered from 1, and no {column!r}"
        if self.is_terminal(state):
            return "the game is already over"
        return "" if column in self.actions(state) else f"column {column} is full"

    def __repr__(self) -> str:
        moves = ("" if self.width < 10 else " ").join(map(str, self.moves))
        played = f", moves={moves!r}" if moves else ""
        return f"ConnectFour({self.width}, {self.height}{played})"

    def winning_line(self, state: Discs) -> list[tuple[int, int]]:
        """The row and column of each disc that is in a line of four."""
        discs, height, won = state[1], self.height, 0
        for step in (1, height + 1, height, height + 2):
            ends = discs & discs >> step & discs >> 2 * step & discs >> 3 * step
            won |= ends | ends << step | ends << 2 * step | ends << 3 * step
        return [
            (height - 1 - up, column - 1)
            for column, bottom in self.bottom.items()
            for up in range(height)
            if won & bottom << up
        ]


@lru_cache(maxsize=1 << 16)  # one player's discs come up again and again
def _lines(cells: int, height: int) -> int:
    """How many lines of four these cells hold."""
    count = 0
    # How far apart neighbours' bits are: up, across, and on the two diagonals.
    for step in (1, height + 1, height, height + 2):
        pairs = cells & (cells >> step)
        count += (pairs & (pairs >> 2 * step)).bit_count()
    return count


def threats(discs: int, height: int) -> int:
    """The cells, empty or not, where one more disc would make four."""
    cells = discs << 1 & discs << 2 & discs << 3
    for step in (height, height + 1, height + 2):
        before, after = discs << step, discs >> step
        cells |= before & discs << 2 * step & (discs << 3 * step | after)
        cells |= after & discs >> 2 * step & (discs >> 3 * step | before)
    return cells


_remembered_threats = lru_cache(maxsize=1 << 16)(threats)  # numba needs it plain
