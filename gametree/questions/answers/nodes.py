"""Answers that name nodes of a tree: some leaves, an order, a line or a move."""

import re
from collections import Counter
from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import cached_property
from math import factorial, prod
from typing import Any

from gametree.model.errors import GameTreeError
from gametree.model.game import CHANCE
from gametree.model.tree import Tree
from gametree.model.words import listed, numeral
from gametree.notation.atoms import DIGITS, INFINITY, MINUS, number_in, shown
from gametree.notation.names import NameReader, NodeReader, write_leaves
from gametree.questions.answers.answer_type import AnswerType, amid_words, as_text
from gametree.questions.answers.sets import Names, NameSet
from gametree.replay.steps import Look, Looks

ONWARD = r"-+>|=>|[→⇒⟶➔>]|,? then "
SIGNED = rf"[{MINUS}+]?(?:{DIGITS}|{INFINITY})"
SIDES = {"left": 0, "middle": 1, "right": -1}


class LeafSet(NameSet):
    entry, example, one, many = "leaves", "A,B,E or none", "leaf", "leaves"

    def __init__(self, tree: Tree) -> None:
        super().__init__(tree.leaves, tuple(tree.leaves))
        self.tree = tree

    @cached_property
    def reader(self) -> NameReader:
        """The name of a move stands for the node that it leads to."""
        nodes = self.tree.nodes.values()
        uses = Counter(node.move for node in nodes)
        moves = {n.move: n.name for n in nodes if n.move and uses[n.move] == 1}
        return NodeReader(self.tree, {m: moves[m] for m in moves if m not in self.tree})

    def read(self, typed: object) -> Names:
        return frozenset(self.as_typed(getattr(typed, "leaves", typed)))

    def as_typed(self, typed: object) -> list[str]:
        """An inner node stands for its leaves, which may all be named beside it."""
        tree, names = self.tree, _loosely(self.tree, self.reader.read, typed, ONWARD)
        above = {ancestor for name in names for ancestor in tree.path(name)[:-1]}
        leaves = [x for n in names if n not in above for x in tree.leaves_below(n)]
        for name in names:
            if not set(tree.leaves_below(name)) <= set(leaves):
                raise GameTreeError(
                    f"{name} stands for all the leaves under it, but you name only "
                    f"some of those as well. Leave out {name}, or them."
                )
        return leaves

    def write(self, answer: Names) -> str:
        return write_leaves(self.tree, self.in_order(answer))

    def disputed(self, given: Names, key: Names) -> list[str]:
        return self.in_order(given ^ key)


class Order(AnswerType):
    entry, example = "order", "every leaf, in its new order"

    def __init__(self, tree: Tree) -> None:
        self.tree, self.leaves, self.pickable = tree, LeafSet(tree), tuple(tree.leaves)

    def read(self, typed: object) -> tuple[str, ...]:
        order = self.leaves.as_typed(typed)
        for leaf in self.tree.leaves:
            if order.count(leaf) != 1:
                fault = "comes more than once" if leaf in order else "is missing"
                raise GameTreeError(f"List every leaf exactly once: {leaf} {fault}.")
        return tuple(order)

    def held(self, found: Iterable[str]) -> tuple[str, ...]:
        return tuple(found)

    def write(self, answer: tuple[str, ...]) -> str:
        return write_leaves(self.tree, answer)

    def guesses(self, given: tuple[str, ...]) -> float:
        return prod(factorial(len(node.children)) for node in self.tree.nodes.values())

    def picked(self, text: str) -> list[str]:
        return self.leaves.picked(text)

    def after_pick(self, picked: list[str], name: str) -> str:
        others = [each for each in picked if each != name]
        return ",".join(others if name in picked else [*others, name])


class Line(AnswerType):
    """Steps down from the root, each a node, a move or a side. Its end is held."""

    entry, example = "path", "Root, N1, A"

    def __init__(self, tree: Tree) -> None:
        self.tree, self.pickable = tree, tuple(tree)

    def goes_on(self, name: str) -> bool:
        return self.tree[name].player not in (None, CHANCE)

    def labelled(self, name: str) -> str:
        move = self.tree[name].move
        return f"{name} ({move})" if move else name

    def read(self, typed: object) -> str:
        tree, at = self.tree, self.tree.initial
        names = [*tree, *(node.move for node in tree.nodes.values() if node.move)]
        names += [side for side in SIDES if side not in map(str.casefold, names)]
        reader = NameReader(names, {self.labelled(n): n for n in tree})
        arrow = rf"{ONWARD}|(?<=\w) ?[-–] ?(?=[^\W\d])|\b(?:(?:move|go) )?to "
        for word in _loosely(tree, reader.read, typed, arrow):
            at = self._step(at, word)
        return at

    def _step(self, at: str, word: str) -> str:
        tree, children = self.tree, self.tree[at].children
        named = [child for child in children if tree[child].move == word]
        if len(named) == 1 and word not in children:
            return named[0]
        if word in tree and at in tree.path(word):
            return word
        if children and word in SIDES and (word != "middle" or len(children) == 3):
            return children[SIDES[word]]
        offer = f"it leads to {listed(children, 'or')}" if children else "it is a leaf"
        raise GameTreeError(f"{shown(word)} is not a move from {at}: {offer}.")

    def write(self, answer: str) -> str:
        return write_leaves(self.tree, self.tree.path(answer))

    def guesses(self, given: str) -> float:
        return len(self.tree.leaves)

    def shown(self, given: str, key: str) -> Looks:
        right = self.tree.path(key)
        looks = dict.fromkeys(self.tree.path(given), Look(tone="chosen", edge="chosen"))
        for name in looks.keys() - right:
            looks[name] = Look(tone="wrong", edge="wrong")
        return looks

    def nearest(self, given: str, rights: Iterable[str]) -> str:
        path = set(self.tree.path(given))
        return max(rights, key=lambda end: len(path.intersection(self.tree.path(end))))

    @property
    def ends(self) -> list[str]:
        """Every node at which a line could end."""
        ends = (name for name in self.tree if not self.goes_on(name))
        return [end for end in ends if all(map(self.goes_on, self.tree.path(end)[:-1]))]

    def few(self) -> list[str]:
        return list(map(self.write, self.ends))

    def picked(self, text: str) -> list[str]:
        with suppress(GameTreeError):
            return self.tree.path(self.read(text)) if text.strip() else []
        return NodeReader(self.tree).read_so_far(text)

    def after_pick(self, picked: list[str], name: str) -> str:
        """A click draws the line down to a node, or takes that end of it back."""
        end = self.tree[name].parent if picked[-1:] == [name] else name
        return "" if end is None else self.write(end)


class FirstMove(Line):
    entry, example = "node", "a node's name"

    def __init__(self, tree: Tree) -> None:
        self.tree, self.pickable = tree, tree[tree.initial].children

    def read(self, typed: object) -> str:
        with suppress(GameTreeError):
            if (end := super().read(typed)) in self.pickable:
                return end
        offer = listed(map(self.labelled, self.pickable), "or")
        raise GameTreeError(
            f"{shown(as_text(typed))} is not one move from the root. Name the node "
            f"that the move leads to: {offer}."
        )

    def write(self, answer: str) -> str:
        return write_leaves(self.tree, [answer])

    def shown(self, given: str, key: str) -> Looks:
        return {given: super().shown(given, key)[given]}

    @property
    def ends(self) -> list[str]:
        return list(self.pickable)

    def picked(self, text: str) -> list[str]:
        return [name for name in super().picked(text) if name in self.pickable]

    def after_pick(self, picked: list[str], name: str) -> str:
        return "" if name in picked else self.write(name)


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
