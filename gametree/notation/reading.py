"""Reading trees as people write them, and writing them back."""

import json
import os
from collections.abc import Iterable, Mapping

from gametree.model.editing import with_probabilities
from gametree.model.errors import GameTreeError, Misread, check_option
from gametree.model.files import as_path
from gametree.model.game import CHANCE, MAX, Game, Player
from gametree.model.tree import Tree
from gametree.notation.brackets import lift_first_words
from gametree.notation.drafts import Typed, check_drafts
from gametree.notation.forms import read_text
from gametree.notation.objects import from_dicts, from_nested, from_networkx
from gametree.notation.outcomes import (
    check_for_missed_chance,
    fold_payoffs,
    probabilities_by_node,
    read_probabilities,
    seat_numbered,
    without_payoffs_lines,
)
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
from gametree.notation.turns import read_turns, seat, seat_by_depth


def tree(
    source: object,
    shape: object = None,
    root: object = None,
    players: object = None,
    *,
    probabilities: Mapping[str, Iterable[object]] | None = None,
    payoffs: bool = False,
) -> Tree:
    """A tree from nested lists, a dict, a networkx graph, or text in any notation.

    `shape` folds a row of leaves into a tree. `root` says who moves first, and
    `players` who moves at each depth, repeating; `probabilities` lists those of chance
    nodes, by name. All overrule the source. With `payoffs`, each innermost group is a
    leaf that holds a payoff for each of the players 1, 2, …

    >>> tree("3 5 2 9", shape="2x2") == tree([[3, 5], [2, 9]]) == tree("((3 5) (2 9))")
    True
    """
    check_option("payoffs", payoffs, [True, False])
    as_it_is = shape is None and root is None and players is None and not payoffs
    if isinstance(source, os.PathLike):
        made = load(source, shape, root, players, payoffs=payoffs)
    elif isinstance(source, Tree) and as_it_is:
        made = source
    else:
        made = read_source(source, shape, root, players, payoffs)
    if probabilities is None:
        return made
    return with_probabilities(made, probabilities_by_node(probabilities))


def read_source(
    source: object,
    shape: object = None,
    root: object = None,
    players: object = None,
    payoffs: bool = False,
    usual: Player = MAX,
) -> Tree:
    """As `tree`. The `usual` player moves first if nothing says who does."""
    first, order = read_turns(root, players)
    levels = None if shape is None else read_shape(shape)
    text = _as_text(source)
    if text:
        text, payoffs, starts = without_payoffs_lines(text, payoffs)
        first = first or starts
    try:
        if text is None:
            draft = _from_object(source)
        else:
            draft, levels = read_text(text, levels, root_given=first is not None)
        if payoffs:
            fold_payoffs(draft)
        if levels:
            draft = reshape(draft, levels)
        if first is CHANCE:
            draft.player, first = CHANCE, None
        numbered = seat_numbered(draft)
        if payoffs and not numbered:
            raise GameTreeError(
                "This tree has no payoffs. Give each leaf a bracket of its own, with "
                "no max, min or chance before it: [[(2, 2), (0, 1)], [(1, 5)]]."
            )
        if order:
            seat_by_depth(draft, order)
        read_probabilities(draft)
        check_for_missed_chance(draft)
        if not order:
            seat(draft, first, usual, numbered)
        check_drafts(draft)
        return Tree(draft)
    except Misread as error:
        raise placed(error, text or "") from None


def load(
    path: str | os.PathLike[str],
    shape: object = None,
    root: object = None,
    players: object = None,
    *,
    probabilities: Mapping[str, Iterable[object]] | None = None,
    payoffs: bool = False,
) -> Tree:
    """The tree in a file, in any notation that `tree` reads."""
    place = as_path(path)
    try:
        with place.open("rb") as file:
            data = file.read(len(SAVED))
            check_size(os.fstat(file.fileno()).st_size, data.decode("latin-1"))
            data += file.read(MAX_SAVED if data == SAVED.encode() else MAX_TEXT)
        text = decode(data)
        return tree(
            text, shape, root, players, probabilities=probabilities, payoffs=payoffs
        )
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
        copy: Typed = source.drafts(Typed)[source.initial]
        return copy
    if isinstance(source, Game):
        raise GameTreeError("That is a game. gt.unfold(game) writes it out as a tree.")
    if hasattr(source, "is_directed") and hasattr(source, "adj"):
        return from_networkx(source)
    root = from_dicts(from_nested(source))
    lift_first_words(root)
    return root
