"""Reading trees as people write them, and writing them back."""

import json
import os
import re
from collections.abc import Iterable

from gametree.model.errors import GameTreeError, Misread
from gametree.model.files import as_path
from gametree.model.game import MAX, Game, Player, as_player
from gametree.model.tree import Tree
from gametree.notation.brackets import lift_first_words
from gametree.notation.drafts import Typed, check_drafts, with_depths
from gametree.notation.forms import read_text
from gametree.notation.objects import from_dicts, from_nested, from_networkx
from gametree.notation.rows import read_shape, reshape
from gametree.notation.text import (
    MAX_SAVED,
    MAX_TEXT,
    SAVED,
    check_size,
    decode,
    placed,
    tidy,
)


def tree(
    source: object, shape: object = None, root: object = None, players: object = None
) -> Tree:
    """A tree from nested lists, a dict, a networkx graph, or text in any notation.

    `shape` folds a row of leaves into a tree. `root` says who moves first, and
    `players` who moves at each depth, repeating; both overrule the source.

    >>> tree("3 5 2 9", shape="2x2") == tree([[3, 5], [2, 9]]) == tree("((3 5) (2 9))")
    True
    """
    if isinstance(source, os.PathLike):
        return load(source, shape, root, players)
    if isinstance(source, Tree) and shape is None and root is None and players is None:
        return source
    return read_source(source, shape, root, players)


def read_source(
    source: object,
    shape: object = None,
    root: object = None,
    players: object = None,
    usual: Player = MAX,
) -> Tree:
    """As `tree`. The `usual` player moves first if nothing says who does."""
    first, order = _turns(root, players)
    levels = None if shape is None else read_shape(shape)
    text = _as_text(source)
    try:
        if text is None:
            draft = _from_object(source)
        else:
            draft, levels = read_text(text, levels, root_given=first is not None)
        if levels:
            draft = reshape(draft, levels)
        check_drafts(draft)
        _seat(draft, first, order, usual)
        return Tree(draft)
    except Misread as error:
        raise placed(error, text or "") from None


def load(
    path: str | os.PathLike[str],
    shape: object = None,
    root: object = None,
    players: object = None,
) -> Tree:
    """The tree in a file, in any notation that `tree` reads."""
    place = as_path(path)
    try:
        with place.open("rb") as file:
            data = file.read(len(SAVED))
            check_size(os.fstat(file.fileno()).st_size, data.decode("latin-1"))
            data += file.read(MAX_SAVED if data == SAVED.encode() else MAX_TEXT)
        return tree(decode(data), shape, root, players)
    except OSError as error:
        cause = error.strerror or error
        raise GameTreeError(f"Cannot read {path}: {cause}.") from None
    except GameTreeError as error:
        raise GameTreeError(f"{path}: {error}") from None


def _as_text(source: object) -> str | None:
    if isinstance(source, bytes | bytearray):
        source = decode(bytes(source))
    if isinstance(source, dict) and source.get("format") == "gametree-tree":
        source = json.dumps(source, default=str)  # a saved tree, after json.load
    source = getattr(source, "source", source)  # the DOT of a graphviz graph
    if not isinstance(source, str):
        return None
    check_size(len(source), source)
    if not source.isascii():
        check_size(len(source.encode(errors="replace")), source)
    return tidy(source)


def _from_object(source: object) -> Typed:
    if isinstance(source, Tree):
        drafts: dict[str, Typed] = {}
        for n in source.bottom_up():
            children = [drafts[child] for child in n.children]
            drafts[n.name] = Typed(n.value, children, n.name, n.player, n.position)
        return drafts[source.initial]
    if isinstance(source, Game):
        raise GameTreeError("That is a game. gt.unfold(game) writes it out as a tree.")
    if hasattr(source, "is_directed") and hasattr(source, "adj"):
        return from_networkx(source)
    root = from_dicts(from_nested(source))
    lift_first_words(root)
    return root


def _turns(root: object, players: object) -> tuple[Player | None, list[Player]]:
    first = None if root is None else as_player(root)
    if players is None:
        return first, []
    if isinstance(players, str):
        players = re.findall(r"[^\s,;]+", players)
    order = [as_player(p) for p in players] if isinstance(players, Iterable) else []
    if not order:
        raise GameTreeError('players must list who moves by depth: ["max", "min"].')
    if first not in (None, order[0]):
        raise GameTreeError(
            f"root is {first}, but players begins with {order[0]}. Give only one."
        )
    return order[0], order


def _seat(
    root: Typed, first: Player | None, order: list[Player], usual: Player
) -> None:
    """Give every inner node a player. Turns alternate where nothing else is said."""
    inner = [(draft, depth) for draft, depth in with_depths(root) if draft.children]
    if root.player is None:
        said = ((d.player, depth) for d, depth in inner if d.player)
        player, depth = min(said, key=lambda found: found[1], default=(usual, 0))
        root.player = first or (player.opponent if depth % 2 else player)
    swap = first not in (None, root.player)
    for draft, depth in inner:
        assert draft.player is not None
        for child in draft.children:
            child.player = child.player or draft.player.opponent
        if order:
            draft.player = order[depth % len(order)]
        elif swap:
            draft.player = draft.player.opponent
