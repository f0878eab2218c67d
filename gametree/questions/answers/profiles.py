"""Answers that are a profile of full strategies, or a set of them."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping
from contextlib import suppress
from functools import cached_property
from math import prod

from gametree.model.errors import GameTreeError
from gametree.model.tree import Tree
from gametree.model.words import counted, listed
from gametree.notation.atoms import quote, shown
from gametree.notation.names import NameReader
from gametree.questions.answers.answer_type import amid_words
from gametree.questions.answers.sets import Names, NameSet
from gametree.replay.steps import Look, Looks
from gametree.topics.more_players.profiles import Profile, choice_nodes, move_to
from gametree.topics.more_players.strategic_form import StrategicForm

PLACINGS = ("{0}: {1}", "{0}:{1}", "{0} = {1}", "{0}={1}", "{1} at {0}")
ARROWS = ("{0} -> {1}", "{0}->{1}", "{0} → {1}", "{0}→{1}")
WHOSE = r"(?i)\b(?:player ?\d|p\d|max|min) ?[:=]"


class Moves(NameSet):
    """One profile, held as the children that it chooses. Some may be left out.

    A move is its own name or its child's, perhaps after its node's: `N1: high`. Names
    that several nodes share must be given for every node, in order.
    """

    entry, one, many = "profile", "move", "moves"

    def __init__(self, tree: Tree) -> None:
        self.tree, self.nodes = tree, choice_nodes(tree)
        children = [child for node in self.nodes for child in node.children]
        super().__init__(children, children)
        self.example = f"a move at {listed((n.name for n in self.nodes), most=6)}"
        self.meanings: dict[str, set[str]] = defaultdict(set)
        for child in children:
            for word in filter(None, (child, tree[child].move)):
                for placing in ("{1}", *PLACINGS, *ARROWS):
                    self.meanings[placing.format(tree[child].parent, word)].add(child)

    @cached_property
    def reader(self) -> NameReader:
        return NameReader(self.meanings, may_run_together=True)

    def words(self, typed: object) -> list[str]:
        if isinstance(typed, Mapping):
            typed = [f"{node}: {child}" for node, child in typed.items()]
        with suppress(GameTreeError):
            return self.reader.read(typed)
        with suppress(GameTreeError):
            return amid_words(self.reader.read, re.sub(WHOSE, ",", str(typed)))
        some = listed((move_to(self.tree, child) for child in self.among), "or", 12)
        raise GameTreeError(
            f"{shown(str(typed))} is not a list of moves. Name each as {some}, with "
            "commas between them."
        )

    def chosen(self, words: list[str]) -> Names:
        meant = [self.meanings[word] for word in words]
        if len(words) == len(self.nodes):
            in_order = [
                m & {*n.children} for m, n in zip(meant, self.nodes, strict=True)
            ]
            meant = in_order if all(in_order) else meant
        for word, children in zip(words, meant, strict=True):
            if len(children) > 1:
                first = self.in_order(children)[0]
                raise GameTreeError(
                    f"{shown(word)} could be the move to "
                    f"{listed(self.in_order(children), 'or')}. Give {self.example}, in "
                    "that order; or say where, as in "
                    f"{self.tree[first].parent}: {move_to(self.tree, first)}."
                )
        found = frozenset().union(*meant)
        for node in self.nodes:
            if len(rivals := self.in_order(found & {*node.children})) > 1:
                raise GameTreeError(
                    f"That goes from {node.name} to {listed(rivals)}. A profile has "
                    "one move at each node."
                )
        return found

    def read(self, typed: object) -> Names:
        return self.chosen(self.words(typed))

    def held(self, found: Iterable[object]) -> Names:
        return super().held(found.values() if isinstance(found, Mapping) else found)

    def as_profile(self, answer: Collection[str]) -> Profile:
        return {str(self.tree[child].parent): child for child in self.in_order(answer)}

    def write(self, answer: Names) -> str:
        """In the plainest way that reads back, alone or in a list of profiles."""
        profile = self.as_profile(answer)
        moves = {node: move_to(self.tree, child) for node, child in profile.items()}
        for words in (moves.values(), [f"{n}: {move}" for n, move in moves.items()]):
            with suppress(GameTreeError):
                text = ", ".join(words) or "none"
                in_a_list = self.words(f"({text}), ({text})")
                if self.read(text) == answer and in_a_list == 2 * self.words(text):
                    return text
        return ", ".join(quote(f"{node}: {child}") for node, child in profile.items())

    def guesses(self, given: Names) -> float:
        profiles = prod(len(node.children) for node in self.nodes)
        return profiles if len(given) == len(self.nodes) else 100

    def shown(self, given: Names, key: Names) -> Looks:
        right, wrong = (
            Look(tone="chosen", edge="chosen"),
            Look(tone="wrong", edge="wrong"),
        )
        return {child: right if child in key else wrong for child in given}

    def picked(self, text: str) -> list[str]:
        words = self.reader.read_so_far(text)
        with suppress(GameTreeError):
            return self.in_order(self.read(text))
        return [min(self.meanings[w]) for w in words if len(self.meanings[w]) == 1]

    def after_pick(self, picked: list[str], name: str) -> str:
        """A move takes the place of any other at its node."""
        rivals = self.tree[str(self.tree[name].parent)].children
        kept = {*picked, name} - {*rivals} | ({name} - {*picked})
        return self.write(frozenset(kept)) if kept else ""


class Profiles(NameSet):
    """Some cells of a strategic form. Each is held as it is written."""

    entry, one, many = "profiles", "profile", "profiles"

    def __init__(self, table: StrategicForm) -> None:
        self.table, self.moves = table, Moves(table.tree)
        self.profiles = {self.name_of(each): each for each in table.profiles}
        self.cells = dict(zip(self.profiles, table.cells, strict=True))
        super().__init__(self.profiles, tuple(self.cells.values()))
        self.example = "(a profile), (another)"

    def name_of(self, profile: Iterable[str]) -> str:
        return f"({self.moves.write(self.moves.held(profile))})"

    def read(self, typed: object) -> Names:
        """Each has a move for every node, so no punctuation need say where it ends."""
        parts = typed if isinstance(typed, list | tuple | set) else [typed]
        words = [word for part in parts for word in self.moves.words(part)]
        size = len(self.moves.nodes)
        each = [words[at : at + size] for at in range(0, len(words), size)]
        with suppress(GameTreeError):
            found = frozenset(self.name_of(self.moves.chosen(some)) for some in each)
            if found <= self.profiles.keys():
                return found
        raise GameTreeError(
            f"Each profile has {counted(size, 'move')}, even where play never comes: "
            f"{self.moves.example}, in that order. The first cell is "
            f"{self.among[0]}."
        )

    def held(self, found: Iterable[object]) -> Names:
        return frozenset(map(self.name_of, found))  # type: ignore[arg-type]

    def shown(self, given: Names, key: Names) -> Looks:
        return {
            self.cells[name]: Look(tone="chosen" if name in key else "wrong")
            for name in given
        }

    def picked(self, text: str) -> list[str]:
        """As far as the last profile that is whole."""
        for end in sorted({len(text), text.rfind(")") + 1, text.rfind(";") + 1})[::-1]:
            with suppress(GameTreeError):
                return [self.cells[name] for name in self.read(text[:end])]
        return []

    def after_pick(self, picked: list[str], name: str) -> str:
        cells = set(picked) ^ {name}
        return ", ".join(each for each, cell in self.cells.items() if cell in cells)
