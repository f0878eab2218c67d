"""A tree that can still be changed, and what it goes through to become a `Tree`."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import count, product
from string import ascii_uppercase
from typing import Any, NamedTuple

from gametree.model.errors import GameTreeError, Misread, is_number
from gametree.model.game import CHANCE, Game, Mover, Player, State, Value, called
from gametree.model.lottery import lottery
from gametree.model.words import counted

MAX_NODES = 1_000_000
MAX_LEVELS = 1_000  # below the root


class Position(NamedTuple):
    """What a node shows of the real game that it was unfolded from."""

    text: str
    board: tuple[str, ...] | None = None
    move: str = ""  # the move that led here
    over: bool = False  # if not, a leaf's value is an estimate, or there is none


def position_of(game: Game, state: State, move: str, over: bool) -> Position:
    text, rows = str(game.show(state)), game.board(state)
    if not rows and text == str(state):  # the game does not say how to draw it
        rows = _grid_in(state)
    board = tuple([r if isinstance(r, str) else _row_of(r) for r in rows or ()])
    return Position(text, board or None, move, bool(over))


def _row_of(cells: Iterable[object]) -> str:
    marks = {"None": ".", "": ".", "-1": "−", "MAX": "X", "MIN": "O"}
    return "".join([marks.get(str(cell), str(cell)) for cell in cells])


def _grid_in(state: State) -> Any:
    """A board of nested tuples, if the state is one or holds one."""
    for part in (state, *state) if isinstance(state, tuple) else ():
        if isinstance(part, tuple) and all(isinstance(row, tuple) for row in part):
            widths = {len(row) for row in part} | {len(_row_of(row)) for row in part}
            if len(widths) == 1 and min(widths) * len(part) >= 6:  # not just pairs
                return part
    return None


@dataclass(eq=False, slots=True, repr=False)
class Draft:
    """A node that can still be changed. `Tree` checks it and fills in the gaps."""

    value: Any = None
    children: list["Draft"] = field(default_factory=list)
    name: str | None = None
    player: Mover | None = None
    position: Position | None = None
    probability: Any = None  # of the edge from a chance node
    move: str = ""  # the name of the edge from the parent
    at: int | None = None  # where it stands in the text that it was read from


Walked = list[tuple[Draft, Draft | None, int]]  # each node, its parent and its depth


def check_limits(nodes: int, depth: int = 0, at: int | None = None) -> None:
    if nodes > MAX_NODES:
        raise Misread(at, f"A tree may have at most {MAX_NODES:,} nodes.")
    if depth > MAX_LEVELS:
        raise Misread(at, f"A tree may be at most {MAX_LEVELS:,} levels deep.")


def distinct_names(drafts: Iterable[Draft]) -> set[str]:
    """The names that these drafts have so far. None may come twice."""
    names: set[str] = set()
    for draft in drafts:
        if draft.name in names:
            cause = f"Two nodes are called {draft.name}. Give each its own name."
            raise Misread(draft.at, cause)
        if draft.name is not None:
            names.add(draft.name)
    return names


def letters() -> Iterator[str]:
    """A, B, … Z, AA, AB, …"""
    for length in count(1):
        yield from map("".join, product(ascii_uppercase, repeat=length))


def flattened(root: Draft) -> Walked:
    walked: Walked = []
    stack: Walked = [(root, None, 0)]
    while stack:
        walked.append(stack.pop())
        draft, _, depth = walked[-1]
        check_limits(len(walked), depth, draft.at)
        if draft.children:
            stack += [(child, draft, depth + 1) for child in reversed(draft.children)]
    return walked


def give_names(walked: Walked) -> None:
    """Letter the leaves from the left, and number inner nodes level by level."""
    taken = distinct_names(draft for draft, _, _ in walked)
    root = walked[0][0]
    if root.name is None and root.children and "Root" not in taken:
        root.name = "Root"
    unnamed = [entry for entry in walked if entry[0].name is None]
    moves = {draft.move for draft, _, _ in walked}

    def name_each(drafts: Iterable[Draft], names: Iterator[str]) -> None:
        """None is named like a move that leads elsewhere."""
        for draft in drafts:
            for name in names:
                if name not in taken and (name not in moves or name == draft.move):
                    draft.name = name
                    break

    name_each((draft for draft, _, _ in unnamed if not draft.children), letters())
    by_level = sorted(unnamed, key=lambda entry: entry[2])
    name_each((d for d, _, _ in by_level if d.children), (f"N{i}" for i in count(1)))


def leaf_value(leaf: Draft) -> Value:
    if leaf.value is None and leaf.position and not leaf.position.over:
        return None  # unexplored
    if leaf.value is None:
        cure = "Give it a number, as in P=3, or children."
        raise Misread(leaf.at, f"Leaf {leaf.name} has no value. {cure}")
    several = type(leaf.value) is tuple
    parts = leaf.value if several else [leaf.value]
    if not all(map(is_number, parts)):
        raise Misread(
            leaf.at,
            f"Leaf {leaf.name} is {leaf.value!r:.60}, which is not a number. "
            "Every leaf needs one; +∞ and −∞ are allowed.",
        )
    parts = [int(part) if isinstance(part, bool) else part for part in parts]
    return tuple(parts) if several else parts[0]


def give_probabilities(walked: Walked) -> None:
    """Make them exact. Where a chance node has none, its outcomes are alike."""
    for draft, parent, _ in walked:
        if draft.probability is not None and not (parent and parent.player is CHANCE):
            cause = f"{draft.name} has a probability, but no chance node leads to it."
            raise Misread(draft.at, f"{cause} Write chance(...) round such outcomes.")
        if draft.player is not CHANCE or not draft.children:
            continue
        lacking = [child for child in draft.children if child.probability is None]
        if 0 < len(lacking) < len(draft.children):
            raise Misread(
                lacking[0].at,
                f"At {draft.name}, {lacking[0].name} has no probability. Give one to "
                "every outcome, or to none if they are equally likely.",
            )
        given = [1 / len(lacking) if lacking else c.probability for c in draft.children]
        try:
            exact = lottery(str(draft.name), given).probabilities
        except GameTreeError as error:
            raise Misread(draft.at, str(error)) from None
        for child, probability in zip(draft.children, exact, strict=True):
            child.probability = probability


def count_players(walked: Walked) -> int:
    """How many payoffs each leaf holds, or 0 in a tree of MAX and MIN."""
    inner = [draft for draft, _, _ in walked if draft.children]
    leaves = [d for d, _, _ in walked if not d.children and d.value is not None]
    numbered = [draft for draft in inner if isinstance(draft.player, int)]
    first = next((leaf for leaf in leaves if type(leaf.value) is tuple), None)
    if first is None and numbered and not leaves:  # no play has been followed through
        return max(2, *(int(draft.player or 0) for draft in numbered))
    if first is None and numbered:
        raise Misread(
            numbered[0].at,
            f"{called(numbered[0].player)} moves at {numbered[0].name}, so each leaf "
            "needs a payoff for every player. Write them like (3, 1), with "
            "payoffs=True, or else let MAX and MIN move.",
        )
    if first is None:
        return 0
    players = len(first.value)
    for leaf in leaves:
        has = len(leaf.value) if type(leaf.value) is tuple else 1
        if has != players or has < 2:
            others = f", but {first.name} has {players}" if has != players else ""
            cause = f"Leaf {leaf.name} has {counted(has, 'payoff')}{others}."
            raise Misread(leaf.at, f"{cause} Give one for each of two or more players.")
    for draft in inner:
        stranger = isinstance(draft.player, int) and not 1 <= draft.player <= players
        if stranger or isinstance(draft.player, Player):
            raise Misread(
                draft.at,
                f"{called(draft.player)} moves at {draft.name}, but the leaves hold "
                f"payoffs for players 1 to {players}. Only they or chance can move.",
            )
    return players
