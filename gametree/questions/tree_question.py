"""What every generated question can do. Each kind is a subclass."""

import random
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from typing import Any

from gametree.drawing.scene import Scene
from gametree.drawing.tree_stage import TreeStage
from gametree.model.tree import Tree
from gametree.model.words import counted, listed
from gametree.notation.names import read_leaves, write_leaves
from gametree.questions.base import Question
from gametree.questions.marking import Fault, Mark, Solution, credit
from gametree.questions.mistakes import MISTAKES, Rules
from gametree.replay.steps import Look, Looks, looks_at
from gametree.replay.trace import Trace, trace
from gametree.search.minimax import minimax, node_values

Mistakes = Iterator[tuple[str, Any]]  # a name in MISTAKES, and the answer it leads to
Leaves = frozenset[str]
USUAL_SHAPES = {"easy": "3x3", "medium": "3x2x2", "hard": "2x2x2x2"}


class TreeQuestion(Question):
    """A tree, a prompt, and the means to mark an answer and explain it."""

    kind: str
    marks = 2  # on a paper, unless the teacher says otherwise
    # What changes the answer: the "order" of the leaves' values, the "values"
    # themselves, the "seed", or only the "shape".
    varies = "order"
    shares_tree = True  # with the other questions of a paper
    wins_only = False  # whether its leaves are just 1 and −1
    needs_both_cuts = False  # alpha and beta, unless it is easy
    # The fewest first moves with which equal leaves can decide it; None if they cannot.
    moves_for_a_tie: int | None = None
    # The mistakes that generator version 1 offers as wrong options, in order. This is
    # frozen, so that `mistakes` is free to grow and no seed's options change.
    offered_mistakes: tuple[str, ...] = ()

    def __init__(self, tree: Tree, rules: Rules, seed: int | str, level: str) -> None:
        self.tree, self.rules, self.seed, self.level = tree, rules, seed, level
        self.picture = tree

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
    def usual_shape(cls, level: str, deep: bool, equal_leaves: bool) -> str:
        if cls.varies == "shape":
            return "ragged"  # on a fixed shape, every seed would have the same answer
        return USUAL_SHAPES["hard" if deep else level]

    @classmethod
    def objection(cls, plies: int, leaves: int) -> str:
        """Why it cannot be generated at this size, if so. It follows "A 2x2 tree"."""
        return ""

    def conventions(self) -> str:
        return ""

    def in_print(self, answer: str) -> str:
        return answer

    def table(self) -> dict[str, list[str]]:
        """The key for each of the `fields`, as it is printed."""
        return {}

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

    def distractors(self) -> list[Any]:
        """The answers of the `offered_mistakes`. A name given twice takes two."""
        answers: dict[str, list[Any]] = {}
        for name, answer in self.mistakes():
            answers.setdefault(name, []).append(answer)
        return [answers[n].pop(0) for n in self.offered_mistakes if answers.get(n)]

    def near_misses(self) -> list[Any]:
        """Wrong options for multiple choice, where the mistakes give too few."""
        return []

    def worthwhile(self) -> bool:
        """Whether a generated tree makes a question worth asking."""
        return True

    def turns_on_tie(self) -> bool:
        """Whether equal leaves decide the answer."""
        return False

    def record(self) -> Trace | None:
        return trace(minimax, self.tree)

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
    def values(self) -> dict[str, float]:
        """The minimax value of every node."""
        return node_values(self.tree)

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
    def stem(self) -> str:
        root = self.tree.player(self.tree.initial)
        setting = f"{root} moves first; MAX nodes are squares and MIN nodes circles."
        return _joined(self.task(), self.conventions(), setting)

    @cached_property
    def prompt(self) -> str:
        options = [f"({label}) {text}" for label, text in self.options if label != text]
        return "\n".join([self.stem, *options])

    @cached_property
    def hints(self) -> Sequence[str]:
        return tuple(self.ladder())

    @cached_property
    def solution(self) -> Solution:
        return Solution(tuple(self.working()), self.figure(), self._run, self.tree)

    def scene(self, looks: Looks | None = None) -> Scene:
        merged = dict(looks or {})
        for name, own in self.looks.items():
            look = merged.get(name, own)
            merged[name] = replace(look, text=own.text or look.text, badge=own.badge)
        return TreeStage(self.tree, merged.values()).scene(merged)

    def assess(self, answer: object) -> Mark:
        given = self.read(answer)
        return self.mark(None) if given is None else self.judge(given)

    def judge(self, given: Any) -> Mark:
        score, looks = self.score(given), dict(self.shown(given))
        if score == 1:
            return Mark(
                "right", 1.0, _joined("Right.", self.remark(given)), looks=looks
            )
        mistake, (reason, node, step, run) = self.diagnose(given), self.fault(given)
        said = mistake and f"That is the answer you get if you {MISTAKES[mistake]}."
        if node is not None:
            looks[node] = replace(looks.get(node, Look()), ring="current")
        return Mark(
            "partial" if score else "wrong",
            score,
            _joined(self.tally(given), said, reason),
            mistake,
            node,
            self._run if run is None else run,
            step,
            looks,
        )

    def diagnose(self, given: Any) -> str:
        return next((name for name, led in self.mistakes() if led == given), "")

    def dice(self) -> random.Random:
        return random.Random(f"{self.kind} {self.seed}")

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, TreeQuestion):
            return NotImplemented
        return (self.tree, self.prompt) == (other.tree, other.prompt)

    def __hash__(self) -> int:
        return hash((self.tree, self.prompt))

    def __repr__(self) -> str:
        return f"<Question: {self.kind}, {self.level}, seed {self.seed}>"


class LeafQuestion(TreeQuestion):
    """A question whose answer is a set of leaves."""

    entry, example, marks = "leaves", "A,B,E or none", 3

    def explain(self, leaf: str) -> Fault:
        """Why this leaf is in the key, or why it is not."""
        raise NotImplementedError

    @cached_property
    def everything(self) -> Leaves:
        return frozenset(self.tree.leaves)

    @cached_property
    def pickable(self) -> Sequence[str]:
        return tuple(self.tree.leaves)

    def in_order(self, leaves: Leaves) -> list[str]:
        return [leaf for leaf in self.tree.leaves if leaf in leaves]

    def named(self, leaves: Leaves) -> str:
        return listed(self.in_order(leaves), most=128)

    def read(self, typed: Any) -> Leaves:
        return frozenset(read_leaves(self.tree, getattr(typed, "leaves", typed)))

    def write(self, answer: Leaves) -> str:
        return write_leaves(self.tree, self.in_order(answer))

    def nearest_key(self, given: Leaves) -> Leaves:
        return frozenset(self.key)

    def score(self, given: Leaves) -> float:
        key = self.nearest_key(given)
        return credit(given, key, self.everything - key)

    def tally(self, given: Leaves) -> str:
        if given == self.everything:
            return "Choosing every leaf earns nothing."
        key = self.nearest_key(given)
        said = f"You have {len(given & key)} of the {len(key)} right leaves"
        if len(key) == 1:
            said = f"You {'have' if key <= given else 'have missed'} the one right leaf"
        if extra := len(given - key):
            said += f", and {counted(extra, 'that does', 'that do')} not belong"
        return said + "." if key else ""

    def fault(self, given: Leaves) -> Fault:
        return self.explain(self.in_order(given ^ self.key)[0])

    def shown(self, given: Leaves) -> Looks:
        key = self.nearest_key(given)
        return {leaf: Look(tone="chosen" if leaf in key else "wrong") for leaf in given}

    def near_misses(self) -> list[Leaves]:
        return [self.key ^ {leaf} for leaf in self.tree.leaves]

    def worthwhile(self) -> bool:
        return 0 < len(self.key) < len(self.everything)

    def last_hint(self) -> str:
        if not self.key:
            return "The answer may be none at all: check each leaf in turn."
        first = self.in_order(self.key)[0]
        size = counted(len(self.key), "leaf", "leaves")
        return f"The answer has {size}. {self.explain(first).reason}"


def _joined(*sentences: str) -> str:
    return " ".join(filter(None, sentences))
