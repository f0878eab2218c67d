"""Reading a tree: from any source to drafts, and from the drafts to a `Tree`."""

import json
import os
from collections.abc import Iterable, Mapping

from gametree.model.editing import with_probabilities
from gametree.model.errors import GameTreeError, Misread, check_option
from gametree.model.files import as_path, reading
from gametree.model.game import CHANCE, MAX, Player
from gametree.model.tree import Tree
from gametree.notation.drafts import Typed, check_drafts, with_depths
from gametree.notation.forms.objects import read_object
from gametree.notation.forms.unread import in_another_notation
from gametree.notation.headings import apply_heading
from gametree.notation.leftovers import doubt_leftovers
from gametree.notation.notations import MARKED_NOTATIONS, UNMARKED_NOTATIONS, read_text
from gametree.notation.outcomes import (
    check_for_missed_chance,
    fold_payoffs,
    probabilities_by_node,
    read_probabilities,
    seat_numbered,
)
from gametree.notation.settings import Settings
from gametree.notation.shapes import read_shape, reshape
from gametree.notation.suspects import (
    doubt_brackets,
    doubt_named_players,
    doubt_stated_values,
)
from gametree.notation.text import (
    MAX_SAVED,
    MAX_TEXT,
    SAVED,
    check_size,
    decode,
    placed,
    tidy,
)
from gametree.notation.turns import read_turns, seat, seat_by_depth, seat_named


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
    if isinstance(source, os.PathLike):
        return load(
            source, shape, root, players, probabilities=probabilities, payoffs=payoffs
        )
    options = (shape, root, players, probabilities)
    if isinstance(source, Tree) and not payoffs and all(o is None for o in options):
        return source
    levels = None if shape is None else read_shape(shape)
    settings = Settings(levels, *read_turns(root, players), payoffs, probabilities)
    return read_source(source, settings)


def read_source(source: object, settings: Settings, usual: Player = MAX) -> Tree:
    """The `usual` player moves first if nothing says who does."""
    text = _as_text(source)
    try:
        if text is None:
            root = _completed(read_object(source, settings), settings, usual)
        else:
            root = _completed(read_text(text, settings), settings, usual)
        made = Tree(root)
    except Misread as error:
        raise _explained(error, text or "", settings.notation) from None
    if settings.probabilities is not None:
        made = with_probabilities(made, probabilities_by_node(settings.probabilities))
    doubt_stated_values(root, made)
    made.origin = settings.origin()
    return made


def _explained(refusal: Misread, text: str, notation: str) -> GameTreeError:
    """With its place. Or the fault may be that the text is in no notation of ours."""
    if notation not in MARKED_NOTATIONS and (foreign := in_another_notation(text)):
        return foreign
    error = placed(refusal, text)
    if (
        notation in UNMARKED_NOTATIONS
        and notation != "brackets"
        and "\n" in text.strip()
    ):
        return GameTreeError(f"{error} (The text was taken for {notation}.)")
    return error


def _completed(root: Typed, settings: Settings, usual: Player) -> Typed:
    """The drafts in their shape, with their players, probabilities and values."""
    seat_named(root)
    apply_heading(root, settings)
    doubt_brackets(root, settings)
    if settings.payoffs:
        fold_payoffs(root)
    if settings.shape:
        root = reshape(root, settings.shape)
    first = settings.first
    if first is CHANCE:
        root.player, first = CHANCE, None
    numbered = seat_numbered(root)
    if settings.payoffs and not numbered:
        raise GameTreeError(
            "This tree has no payoffs. Give each leaf a bracket of its own, with "
            "no max, min or chance before it: [[(2, 2), (0, 1)], [(1, 5)]]."
        )
    if settings.order:
        seat_by_depth(root, settings.order)
    read_probabilities(root)
    check_for_missed_chance(root)
    doubt_leftovers(root, settings)
    if not settings.order:
        unseated = [d for d, _ in with_depths(root) if d.children and not d.player]
        seat(root, first, usual, numbered)
        doubt_named_players([] if first else unseated)
    check_drafts(root)
    return root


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
    with reading(path):
        with place.open("rb") as file:
            data = file.read(len(SAVED))
            check_size(os.fstat(file.fileno()).st_size, data.decode("latin-1"))
            data += file.read(MAX_SAVED if data == SAVED.encode() else MAX_TEXT)
        text = decode(data)
        return tree(
            text, shape, root, players, probabilities=probabilities, payoffs=payoffs
        )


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
