"""Reading an answer that names nodes: some leaves, an order, or moves."""

import re
from collections import Counter
from collections.abc import Callable
from typing import Any

from gametree.model.errors import GameTreeError
from gametree.model.tree import Tree
from gametree.model.words import listed, numeral
from gametree.notation.atoms import DIGITS, INFINITY, MINUS, number_in, shown
from gametree.notation.names import NameReader, NodeReader
from gametree.questions.answers import amid_words, as_text

ONWARD = r"-+>|=>|[→⇒⟶➔>]|,? then "
SIGNED = rf"[{MINUS}+]?(?:{DIGITS}|{INFINITY})"
SIDES = ("left", "middle", "right")


def read_nodes(tree: Tree, typed: object) -> list[str]:
    """In the order typed. The name of a move stands for the node that it leads to."""
    moves = Counter(node.move for node in tree.nodes.values())
    aliases = {
        node.move: name
        for name, node in tree.nodes.items()
        if node.move and moves[node.move] == 1 and node.move not in tree
    }
    return _loosely(tree, NodeReader(tree, aliases).read, typed, ONWARD)


def read_leaves_meant(tree: Tree, typed: object) -> list[str]:
    """An inner node stands for its leaves, unless a node under it is named too."""
    names = read_nodes(tree, typed)
    above = {ancestor for name in names for ancestor in tree.path(name)[:-1]}
    return [
        leaf for name in names if name not in above for leaf in tree.leaves_below(name)
    ]


def read_descent(tree: Tree, typed: object) -> str:
    """Where some steps down from the root end. Each is a node, a move or a side."""
    names = [*tree, *(node.move for node in tree.nodes.values() if node.move)]
    names += [side for side in SIDES if side not in map(str.casefold, names)]
    arrow = rf"{ONWARD}|(?<=\w) ?[-–] ?(?=[^\W\d])|\b(?:(?:move|go) )?to "
    at = tree.initial
    for word in _loosely(tree, NameReader(names).read, typed, arrow):
        at = _step(tree, at, word)
    return at


def _step(tree: Tree, at: str, word: str) -> str:
    children = tree[at].children
    named = [child for child in children if tree[child].move == word]
    if len(named) == 1 and word not in children:
        return named[0]
    if word in tree and at in tree.path(word):
        return word
    if children and word in SIDES and (word != "middle" or len(children) == 3):
        return children[{"left": 0, "middle": 1, "right": -1}[word]]
    offer = f"it leads to {listed(children, 'or')}" if children else "it is a leaf"
    raise GameTreeError(f"{shown(word)} is not a move from {at}: {offer}.")


def _loosely(
    tree: Tree, read: Callable[[Any], list[str]], typed: object, arrow: str
) -> list[str]:
    """As it stands if it can be, since a name may hold any character."""
    try:
        return read(typed)
    except GameTreeError:
        if not isinstance(typed, str):
            raise
    text = re.sub(f"(?i)(?:{arrow})(?=.)", ",", _without_values(tree, as_text(typed)))
    return amid_words(read, text)


def _without_values(tree: Tree, text: str) -> str:
    """`E=4, F (6)` as `E, F`. A leaf's value must be its own."""
    nodes = NodeReader(tree)

    def drop(found: re.Match[str]) -> str:
        name, worth = nodes.find(found[1]), number_in(found[2] or found[3])
        if not name:
            return found[0]
        value = tree[name].value
        if value is not None and worth is not None and numeral(worth) != numeral(value):
            raise GameTreeError(
                f"{name} is worth {numeral(value)}, not {numeral(worth)}."
            )
        return f"{found[1]} "

    payoffs = r"\([^()]*,[^()]*\)"
    return re.sub(
        rf"\b(\w+) ?(?:[=:] ?({SIGNED}|{payoffs})(?!\w)|\(({SIGNED})\))", drop, text
    )
