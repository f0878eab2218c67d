"""What every reader builds, and the checks that every reader needs."""

import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import TypeVar

from gametree.model.checks import is_number
from gametree.model.errors import GameTreeError
from gametree.model.notation.atoms import not_a_number, number_in, shown
from gametree.model.notation.text import Misread
from gametree.model.progress import Progress
from gametree.model.tree import MAX_LEVELS, MAX_NODES, Draft, Tree
from gametree.model.words import listed

Piece = TypeVar("Piece")
_UNPRINTABLE = re.compile("[\0-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")


@dataclass(eq=False, slots=True, repr=False)
class Typed(Draft):
    """A draft that knows how it was written. Its value may still be a word."""

    children: list["Typed"] = field(default_factory=list)  # type: ignore[assignment]
    at: int | None = None
    bracket: str = ""  # what opened it: "(", "[" or "{"


def typed_node(at: int | None, name: str | None = None, value: object = None) -> Typed:
    return Typed(value, [], name, at=at)


def check_limits(nodes: int, depth: int = 0, at: int | None = None) -> None:
    if nodes > MAX_NODES:
        raise Misread(at, f"A tree may have at most {MAX_NODES:,} nodes.")
    if depth > MAX_LEVELS:
        raise Misread(at, f"A tree may be at most {MAX_LEVELS:,} levels deep.")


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


Link = tuple[Typed, Typed, int | None]  # parent, child, and where that was said


def link(nodes: Iterable[Typed], edges: Iterable[Link]) -> Typed:
    """Join named drafts into one tree, and return its root."""
    above: dict[Typed, tuple[Typed, int | None]] = {}
    for parent, child, at in edges:
        if child in above:
            first = above[child][0]
            _refuse_cycle(parent, above | {child: (parent, at)})
            raise Misread(
                at,
                f"{child.name} is listed twice under {parent.name}. "
                "Give each child its own name."
                if first is parent
                else f"{child.name} has two parents, {first.name} and {parent.name}. "
                "In a tree it has one: give each its own copy, with its own name.",
            )
        above[child] = parent, at
        parent.children.append(child)
    roots = [draft for draft in nodes if draft not in above]
    reached = {draft for root in roots for draft, _ in with_depths(root)}
    if stray := next((draft for draft in above if draft not in reached), None):
        _refuse_cycle(stray, above)
    if not roots:
        raise Misread(None, "This tree has no nodes. It needs at least one leaf.")
    if len(roots) > 1:
        names = listed([str(root.name) for root in roots])
        cause = f"{names} have no parent, but a tree has one root. Join them up."
        raise Misread(roots[1].at, cause)
    return roots[0]


def _refuse_cycle(
    start: Typed, above: Mapping[Typed, tuple[Typed, int | None]]
) -> None:
    climbed: dict[Typed, int] = {}
    while start in above and start not in climbed:
        climbed[start] = len(climbed)
        start = above[start][0]
    if start in climbed:
        loop = [start, *reversed(list(climbed)[climbed[start] :])]
        names = [str(draft.name) for draft in loop]
        if len(names) > 9:
            names[4:-4] = ["…"]
        at = max(loop, key=lambda draft: above[draft][1] or 0)
        cause = f"{' → '.join(names)} is a cycle. A tree has none: remove one link."
        raise Misread(above[at][1], cause)


def check_drafts(root: Typed) -> None:
    """Turn words into numbers, and refuse what is no tree, saying where."""
    names: set[str] = set()
    faulty: list[tuple[Typed, object]] = []
    for count, (draft, depth) in enumerate(with_depths(root), 1):
        check_limits(count, depth, draft.at)
        if (name := draft.name) is not None:
            if name in names:
                cause = f"Two nodes are called {name}. Give each its own name."
                raise Misread(draft.at, cause)
            if not name.strip() or _UNPRINTABLE.search(name):
                cause = f"{shown(name)} cannot be a name. Use characters that show."
                raise Misread(draft.at, cause)
            names.add(name)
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
