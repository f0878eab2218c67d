"""What every reader builds, and the checks that every reader needs."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import TypeVar

from gametree.model.errors import GameTreeError, Misread, is_number
from gametree.model.progress import Progress
from gametree.model.tree import MAX_LEVELS, MAX_NODES, Draft, Tree, check_limits
from gametree.notation.atoms import not_a_number, number_in, shown

Piece = TypeVar("Piece")
_UNPRINTABLE = re.compile("[\0-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")


@dataclass(eq=False, slots=True, repr=False)
class Typed(Draft):
    """A draft that knows how it was written. Its value may still be a word."""

    children: list["Typed"] = field(default_factory=list)  # type: ignore[assignment]
    bracket: str = ""  # what opened it: "(", "[" or "{"


def typed_node(at: int | None, name: str | None = None, value: object = None) -> Typed:
    return Typed(value, [], name, at=at)


def check_progress(pieces: int, depth: int, at: int | None = None) -> None:
    """Stop early. {"name": "A", "children": [...]} is five pieces and two levels."""
    if pieces > MAX_NODES or depth > MAX_LEVELS:
        check_limits(pieces // 5, depth // 2 - 1, at)


def watched(pieces: Iterable[Piece]) -> Iterator[Piece]:
    """The same pieces, with a line of progress if they take long."""
    with Progress() as progress:
        for count, piece in enumerate(pieces, 1):
            if count % 10_000 == 0:
                progress.say(f"Reading the tree: {count:,} pieces")
            yield piece


def with_depths(root: Typed) -> Iterator[tuple[Typed, int]]:
    """Each draft and its depth. The caller may change the children as it goes."""
    stack = [(root, 0)]
    while stack:
        draft, depth = stack.pop()
        yield draft, depth
        if draft.children:
            stack += [(child, depth + 1) for child in reversed(draft.children)]


def check_drafts(root: Typed) -> None:
    """Turn words into numbers, and refuse what is no tree, saying where."""
    faulty: list[tuple[Typed, object]] = []
    for draft, _ in with_depths(root):
        name = draft.name
        if name is not None and (not name.strip() or _UNPRINTABLE.search(name)):
            cause = f"{shown(name)} cannot be a name. Use characters that show."
            raise Misread(draft.at, cause)
        if draft.children:
            continue
        given = draft.value
        if isinstance(given, str):
            draft.value = number_in(given)
        unexplored = given is None and draft.position and not draft.position.over
        if not unexplored and not _usable(draft.value):
            faulty.append((draft, given))
            draft.value = 0
    if faulty:
        raise _fault(root, *faulty[0])


def _usable(value: object) -> bool:
    return value.bit_length() < 990 if isinstance(value, int) else is_number(value)


def _fault(root: Typed, leaf: Typed, given: object) -> GameTreeError:
    if leaf.bracket:
        where = f"node at {_indices(root, leaf)}" if leaf.at is None else "node"
        where = "tree" if leaf is root else f"node {leaf.name}" if leaf.name else where
        return Misread(leaf.at, f"The {where} is empty. Give it a child or a value.")
    Tree(root)  # which names the leaves
    if given is None:
        cause = "has no value. Give it a number, or children."
    elif isinstance(given, str):
        cause = f"needs a value, but {not_a_number(given)}"
    elif isinstance(given, int):
        cause = "is out of range. Use a number of ordinary size, or ∞."
    else:
        what = given if isinstance(given, float) else f"a {type(given).__name__}"
        cause = f"is {what}, which is not a number. Give it one; ±∞ is allowed."
    return Misread(leaf.at, f"Leaf {leaf.name} {cause}")


def _indices(root: Typed, target: Typed) -> str:
    path: list[int] = []
    for draft, depth in with_depths(root):
        path[depth:] = [path[depth] + 1 if depth < len(path) else 0]
        if draft is target:
            break
    return "".join(f"[{index}]" for index in path[1:])
