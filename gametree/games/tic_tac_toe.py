"""Tic-tac-toe, or noughts and crosses."""

from dataclasses import dataclass
from functools import cache

from gametree.model.errors import GameTreeError
from gametree.model.game import MAX, MIN, Game, Player, as_player

WEIGHTS = (2, 1, 2, 1, 3, 1, 2, 1, 2)
# The cells of the board's eight turns and reflections. Character n stands for cell n,
# and character 9 for a space, so that one `translate` makes all eight boards.
_IMAGES = "\x09".join(
    "".join(chr(int(cell)) for cell in image[::direction])
    for image in ("012345678", "210543876", "036147258", "630741852")
    for direction in (1, -1)
)


class TicTacToe(Game):
    """X is MAX and starts; `board` starts the game from another position.

    A state is nine characters, row by row, such as "XX.O..O..". An action is the
    index of an empty cell, 0 to 8.
    """

    utility_range = (-1, 1)  # the least and the most that the game pays

    def __init__(self, board: str = ".........") -> None:
        cells = "".join(str(board).upper().replace("/", " ").split())
        if len(cells) != 9 or set(cells) - set("XO."):
            raise GameTreeError(f"A board is nine of X, O and '.', not {board!r}.")
        lead = cells.count("X") - cells.count("O")
        if lead not in (0, 1) or ("OOO" if lead else "XXX") in _lines(cells):
            raise GameTreeError(
                f"No game reaches {board!r}: X starts, turns alternate, and play "
                "stops at the first line."
            )
        self.initial = cells

    @staticmethod
    def player(state: str) -> Player:
        return (_KNOWN.get(state) or _learn(state)).player

    @staticmethod
    def actions(state: str) -> tuple[int, ...]:
        return (_KNOWN.get(state) or _learn(state)).empty

    @staticmethod
    @cache
    def result(state: str, action: int) -> str:
        facts = _KNOWN.get(state) or _learn(state)
        if action not in facts.empty:
            raise GameTreeError(
                f"{action!r} is not a move at {state}. The empty cells, numbered "
                f"from 0, are: {', '.join(map(str, facts.empty)) or 'none'}."
            )
        mark = "X" if facts.player is MAX else "O"
        return f"{state[:action]}{mark}{state[action + 1 :]}"

    @staticmethod
    def is_terminal(state: str) -> bool:
        return (_KNOWN.get(state) or _learn(state)).over

    @staticmethod
    def utility(state: str, player: Player) -> int:
        value = (_KNOWN.get(state) or _learn(state)).value
        return value if player is MAX else as_player(player).sign * value

    def show(self, state: str) -> str:
        return "/".join(self.board(state))

    def show_action(self, state: str, action: int) -> str:
        return "abc"[action % 3] + str(3 - action // 3)

    def board(self, state: str) -> list[str]:
        return [state[:3], state[3:6], state[6:]]

    def cells(self, state: str, action: int) -> list[tuple[int, int]]:
        return [divmod(action, 3)]

    def canonical(self, state: str) -> str:
        return min(_IMAGES.translate(state + " ").split())

    # Both evaluators stay inside (−1, 1), so that no estimate outranks a win.

    @staticmethod
    def cell_weights(state: str) -> float:
        """X's cells less O's, over 20: the centre is 3, a corner 2, an edge 1."""
        signs = [(mark == "X") - (mark == "O") for mark in state]
        return sum(s * weight for s, weight in zip(signs, WEIGHTS, strict=True)) / 20

    @staticmethod
    def open_lines(state: str) -> float:
        """The lines that X could still complete less those that O could, over 10."""
        return sum(("O" not in line) - ("X" not in line) for line in _lines(state)) / 10

    def __repr__(self) -> str:
        return f"TicTacToe({self.initial!r})"


@dataclass(slots=True)
class _Facts:
    player: Player
    empty: tuple[int, ...]
    over: bool
    value: int  # for X


# There are only 5,478 boards, so the facts of each are worked out once and kept.
_KNOWN: dict[str, _Facts] = {}


def _learn(board: str) -> _Facts:
    empty, won = _empty_cells(board.replace("O", "X")), _has_line(board)
    player = MAX if len(empty) % 2 else MIN
    value = 0
    if won:  # by the last mover
        value = -1 if player is MAX else 1
    facts = _KNOWN[board] = _Facts(player, empty, won or not empty, value)
    return facts


@cache
def _empty_cells(board: str) -> tuple[int, ...]:
    return tuple([cell for cell in range(9) if board[cell] == "."])


def _has_line(board: str) -> bool:
    a, b, c, d, e, f, g, h, i = tuple(board)
    return (
        (e != "." and (a == e == i or b == e == h or c == e == g or d == e == f))
        or (a != "." and (a == b == c or a == d == g))
        or (i != "." and (g == h == i or c == f == i))
    )


def _lines(b: str) -> tuple[str, ...]:
    """The marks on the three rows, the three columns and the two diagonals."""
    return b[:3], b[3:6], b[6:], b[::3], b[1::3], b[2::3], b[::4], b[2:7:2]
