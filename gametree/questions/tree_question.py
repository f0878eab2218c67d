"""What every generated question can do. Each kind is a subclass."""

import random
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from typing import Any

from gametree.drawing.scene import Scene
from gametree.drawing.tree_stage import TreeStage
from gametree.model.game import CHANCE, MAX, MIN, Value, called
from gametree.model.tree import Tree
from gametree.model.words import listed, reckoned
from gametree.questions.answers import spelt
from gametree.questions.base import Question
from gametree.questions.lookalikes import lookalike_trees
from gametree.questions.marking import Fault, Mark, Solution
from gametree.questions.mistakes import diagnosis, fitting
from gametree.questions.rules import Rules
from gametree.replay.steps import Look, Looks, looks_at
from gametree.replay.trace import Trace, trace
from gametree.search.averaging import as_fraction
from gametree.search.minimax import minimax
from gametree.search.values import exact_values, search_for

Mistakes = Iterator[tuple[str, Any]]  # a name in MISTAKES, and the answer it leads to
USUAL_SHAPES = {"easy": "3x3", "medium": "3x2x2", "hard": "2x2x2x2"}
OUTLINES = {
    "squares": {MAX: "squares", MIN: "circles", CHANCE: "diamonds"},
    "triangles": {MAX: "triangles △", MIN: "triangles ▽", CHANCE: "circles"},
}


class TreeQuestion(Question):
    """A tree, a prompt, and the means to mark an answer and explain it."""

    kind: str
    topics: tuple[str, ...]  # of practice
    # "chance" and "payoffs" if its tree may have them, and its own options.
    takes: tuple[str, ...] = ()
    marks = 2  # on a paper, unless the teacher says otherwise
    # What changes the answer: the "order" of the leaves' values, the "values"
    # themselves, the "seed", or only the "shape".
    varies = "order"
    shares_tree = True
    wins_only = False  # whether its leaves are just 1 and −1
    needs_both_cuts = False  # alpha and beta, unless it is easy
    # The fewest first moves with which equal leaves can decide it; None if they cannot.
    moves_for_a_tie: int | None = None

    def __init__(self, tree: Tree, rules: Rules, seed: int | str, level: str) -> None:
        self.tree, self.seed, self.level = tree, seed, level
        self.rules = rules.with_only(self.takes)
        self.picture, self.shapes = tree, rules.shapes

    # Each kind gives these.

    def task(self) -> str:
        raise NotImplementedError

    def solve(self) -> Any:
        """The key, in the form that `read` gives."""
        raise NotImplementedError

    def read(self, typed: Any) -> Any:
        raise NotImplementedError

    def fault(self, given: Any) -> Fault:
        raise NotImplementedError

    def ladder(self) -> list[str]:
        """Hints, from gentle to strong."""
        raise NotImplementedError

    def working(self) -> list[str]:
        raise NotImplementedError

    # A kind may change these.

    @classmethod
    def under(cls, rules: Rules) -> type["TreeQuestion"]:
        """The class that asks this kind of question under these rules."""
        return cls

    @classmethod
    def usual_shape(cls, level: str, deep: bool, equal_leaves: bool) -> str:
        if cls.varies == "shape":
            return "ragged"  # on a fixed shape, every seed would have the same answer
        return USUAL_SHAPES["hard" if deep else level]

    @classmethod
    def objection(cls, plies: int, leaves: int) -> str:
        """Why it cannot be generated at this size, if so. It follows "A 2x2 tree"."""
        return ""

    def check(self) -> None:
        """Refuse a tree, or options, of which the question makes no sense."""
        self.rules.check_fit(self.tree)

    def write(self, answer: Any) -> str:
        return str(answer)

    def score(self, given: Any) -> float:
        return float(given == self.key)

    def tally(self, given: Any) -> str:
        """What a faulty answer has right."""
        return ""

    def remark(self, given: Any) -> str:
        """A note on a right answer."""
        return ""

    def mistakes(self) -> Mistakes:
        return iter(())

    def guesses(self, given: Any) -> float:
        """How many wrong answers are as easy to come by as this one."""
        return 100

    def near_misses(self) -> list[Any]:
        """Wrong options for multiple choice, where the lookalikes are too few."""
        return []

    def lookalikes(self, dice: random.Random) -> Iterator[Any]:
        """Answers that look as likely as the key to anyone who has not worked it.

        They are the keys of similar trees. Multiple choice offers them as wrong.
        """
        for tree in lookalike_trees(self.tree, self.rules, dice):
            yield type(self)(tree, self.rules, self.seed, self.level).key

    def worthwhile(self) -> bool:
        """Whether a generated tree makes a question worth asking."""
        return True

    def turns_on_tie(self) -> bool:
        """Whether equal leaves decide the answer."""
        return False

    def record(self) -> Trace | None:
        search = minimax if self.tree.is_two_player else search_for(self.tree)
        return trace(search, self.tree)

    def figure(self) -> Looks:
        return looks_at(self.run.steps)

    def shown(self, given: Any) -> Looks:
        """An answer, drawn on the tree."""
        return {}

    @property
    def looks(self) -> Looks:
        return {}

    # The rest is the same for all.

    @cached_property
    def values(self) -> dict[str, Value]:
        """The value of every node."""
        return exact_values(self.tree)

    def spell(self, value: Value) -> str:
        """One spelling for each value. A mean may stay a fraction."""
        if isinstance(value, tuple):
            return f"({', '.join(map(self.spell, value))})"
        return spelt(value) if self.tree.is_two_player else reckoned(as_fraction(value))

    @cached_property
    def key(self) -> Any:
        return self.solve()

    @cached_property
    def answer(self) -> str:
        return self.write(self.key)

    @cached_property
    def _run(self) -> Trace | None:
        return self.record()

    @property
    def run(self) -> Trace:
        assert self._run is not None
        return self._run

    @cached_property
    def legend(self) -> str:
        """Who moves first, and how to read the picture."""
        tree, outlines = self.tree, OUTLINES[self.shapes]
        said = f"{called(tree.player(tree.initial))} moves first; "
        if tree.numbered_players:
            players = listed(map(str, range(1, tree.numbered_players + 1)))
            said += f"each leaf has the payoffs of players {players}, in that order."
        else:
            said += f"MAX nodes are {outlines[MAX]} and MIN nodes {outlines[MIN]}."
        if CHANCE in tree.movers:
            said += f" Chance nodes are {outlines[CHANCE]}."
        return said

    @cached_property
    def stem(self) -> str:
        return joined(self.task(), self.conventions(), self.legend)

    @cached_property
    def prompt(self) -> str:
        options = [f"({label}) {text}" for label, text in self.options if label != text]
        return "\n".join([self.stem, *options])

    @cached_property
    def hints(self) -> Sequence[str]:
        return tuple(self.ladder())

    @cached_property
    def solution(self) -> Solution:
        lines = tuple(self.working())
        return Solution(lines, self.figure(), self._run, self.tree, shapes=self.shapes)

    def staged(self, looks: Looks | None) -> tuple[TreeStage, Looks]:
        """These looks with the question's own, and the tree laid out for them."""
        merged = dict(looks or {})
        for name, own in self.looks.items():
            look = merged.get(name, own)
            text = look.text if own.text is None else own.text
            merged[name] = replace(look, text=text, badge=own.badge)
        noted = any(merged[leaf].note for leaf in self.tree.leaves if leaf in merged)
        stage = TreeStage(self.tree, merged.values(), "tidy", self.shapes, noted)
        return stage, merged

    def scene(self, looks: Looks | None = None) -> Scene:
        stage, merged = self.staged(looks)
        return stage.scene(merged)

    def assess(self, answer: object) -> Mark:
        given = self.read(answer)
        return self.mark(None) if given is None else self.judge(given)

    def judge(self, given: Any, diagnosed: bool = True) -> Mark:
        score, looks = self.score(given), dict(self.shown(given))
        if score == 1:
            return Mark("right", 1.0, joined("Right.", self.remark(given)), looks=looks)
        fits = self.diagnose(given) if diagnosed else ()
        reason, node, step, run = self.fault(given)
        if node is not None:
            looks[node] = replace(looks.get(node, Look()), ring="current")
        return Mark(
            "partial" if score else "wrong",
            score,
            joined(self.tally(given), diagnosis(fits), reason),
            fits[0] if len(fits) == 1 else "",
            node,
            self._run if run is None else run,
            step,
            looks,
            mistakes=fits,
        )

    @cached_property
    def slips(self) -> list[tuple[str, Any]]:
        """Those of the `mistakes` that lead to a wrong answer on this tree."""
        return [(name, led) for name, led in self.mistakes() if led != self.key]

    def diagnose(self, given: Any) -> tuple[str, ...]:
        return fitting(given, self.slips, self.guesses(given))

    def dice(self) -> random.Random:
        return random.Random(f"{self.kind} {self.seed}")

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, TreeQuestion):
            return NotImplemented
        return (self.tree, self.prompt) == (other.tree, other.prompt)

    def __hash__(self) -> int:
        return hash((self.tree, self.prompt))

    def __repr__(self) -> str:
        return f"<Question: {self.kind}, {self.level}>"


def joined(*sentences: str) -> str:
    return " ".join(filter(None, sentences))
