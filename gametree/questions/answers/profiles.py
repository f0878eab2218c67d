"""Answers that are a profile of full strategies, or a set of them."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from contextlib import suppress
from functools import cached_property

from gametree.model.errors import GameTreeError
from gametree.model.tree import Node, Tree
from gametree.model.words import counted, listed
from gametree.notation.atoms import QUOTED, mover_in, quote, shown
from gametree.notation.names import NOTHING, NameReader
from gametree.questions.answers.answer_type import amid_words, folded
from gametree.questions.answers.sets import Names, NameSet
from gametree.replay.steps import Look, Looks
from gametree.topics.more_players.profiles import Profile, choice_nodes, move_to, seat
from gametree.topics.more_players.strategic_form import StrategicForm, count_profiles

PLACINGS = ("{0}: {1}", "{0}:{1}", "{0} = {1}", "{0}={1}", "{1} at {0}")
ARROWS = ("{0} -> {1}", "{0}->{1}", "{0} → {1}", "{0}→{1}")
WHOSE = r"(?i)\b(?:(?:player ?|p)(?=\d))?([1-9]\d?|max|min) ?[:=]"


class MoveReader(NameReader):
    def run_together(self, text: str) -> list[str]:
        """A letter may come twice, as in LL, since moves may share a name."""
        letters = list(map(self.find, text))
        if all(letters) and len(set(letters)) < len(letters):
            return letters
        return super().run_together(text)


def bracketed(text: str) -> list[str]:
    """What is in each outermost pair of brackets, if only commas or the like part them.

    >>> bracketed("(a, (b, c)) and (d)"), bracketed("a, (b, c)")
    (['a, (b, c)', 'd'], [])
    """
    groups, between, depth, start = [], "", 0, 0
    for sign in re.finditer(rf"(?<!\w)(?:{QUOTED})|([(\[{{])|([)\]}}])", text):
        opens, closes = sign.groups()[-2:]
        if opens and depth == 0:
            between, start = between + text[start : sign.start()], sign.end()
        if closes and depth == 1:
            groups.append(text[start : sign.start()])
            start = sign.end()
        depth += bool(opens) - bool(closes)
    return groups if re.fullmatch(r"(?:[\s,;.&]|and)*", between + text[start:]) else []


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
        return MoveReader(self.meanings, may_run_together=True)

    def read(self, typed: object) -> Names:
        if isinstance(typed, Mapping):
            typed = [f"{node}: {child}" for node, child in typed.items()]
        try:
            words = self.reader.read(typed)
        except GameTreeError:
            if len(parts := re.split(WHOSE, str(typed))) > 1:
                return self.by_player(parts)
            words = self.words(typed)
        return self.one_at_each(self.chosen(words, self.nodes))

    def words(self, typed: object) -> list[str]:
        with suppress(GameTreeError):
            return amid_words(self.reader.read, typed)
        names = dict.fromkeys(move_to(self.tree, child) for child in self.among)
        raise GameTreeError(
            f"{shown(str(typed))} is not a list of moves. Name each as "
            f"{listed(names, 'or', 12)}, with commas between them."
        )

    def by_player(self, parts: list[str]) -> Names:
        """The text before the first label, and then each label and what follows it."""
        found = self.chosen(self.words(parts[0].strip(" ([{")), self.nodes)
        for label, text in zip(parts[1::2], parts[2::2], strict=True):
            own = [n for n in self.nodes if seat(n.player) == seat(mover_in(label))]
            found |= self.chosen(self.words(text.strip(" ,;")), own)
        return self.one_at_each(found)

    def chosen(self, words: list[str], nodes: list[Node]) -> Names:
        offered = {child for node in nodes for child in node.children}
        meant = [self.meanings[word] & offered for word in words]
        if len(words) == len(nodes):
            in_order = [m & {*n.children} for m, n in zip(meant, nodes, strict=True)]
            meant = in_order if all(in_order) else meant
        for word, children in zip(words, meant, strict=True):
            if not children:
                raise GameTreeError(f"{shown(word)} is another player's move.")
            if len(children) > 1:
                first = self.in_order(children)[0]
                raise GameTreeError(
                    f"{shown(word)} could be the move to "
                    f"{listed(self.in_order(children), 'or')}. Give {self.example}, in "
                    "that order; or say where, as in "
                    f"{self.tree[first].parent}: {move_to(self.tree, first)}."
                )
        return frozenset().union(*meant)

    def one_at_each(self, found: Names) -> Names:
        for node in self.nodes:
            if len(rivals := self.in_order(found & {*node.children})) > 1:
                raise GameTreeError(
                    f"That goes from {node.name} to {listed(rivals)}. A profile has "
                    "one move at each node."
                )
        return found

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
                if self.read(text) == answer and bracketed(f"({text})") == [text]:
                    return text
        return ", ".join(quote(f"{node}: {child}") for node, child in profile.items())

    def guesses(self, given: Names) -> float:
        return count_profiles(self.tree) if len(given) == len(self.nodes) else 100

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
        if isinstance(typed, list | tuple | set):
            return self.each_whole([list(typed), [typed]])
        if isinstance(typed, Mapping):
            return self.each_whole([[typed]])
        return amid_words(self.in_text, str(typed))

    def in_text(self, text: str) -> Names:
        """Brackets, semicolons, lines or "and" say where each ends."""
        if folded(text) in NOTHING:
            return frozenset()
        groups = bracketed(text)
        within = bracketed(groups[0]) if len(groups) == 1 else []  # as in {(a), (b)}
        parted = re.split(r"[;\n]+| and ", text.strip("; \n"))
        return self.each_whole(filter(None, [groups, within, parted, [text]]))

    def each_whole(self, partings: Iterable[Sequence[object]]) -> Names:
        """Of the first way to part an answer in which each part is a whole profile."""
        for parts in partings:
            with suppress(GameTreeError):
                found = [self.moves.read(part) for part in parts]
                if all(len(moves) == len(self.moves.nodes) for moves in found):
                    return self.held(found)
        raise GameTreeError(
            f"Each profile has {counted(len(self.moves.nodes), 'move')}, even where "
            f"play never comes: {self.moves.example}, in that order. Put each in "
            f"brackets, as the first cell would be: {self.among[0]}."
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
