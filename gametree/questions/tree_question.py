"""A generated question is a kind, a tree and some rules. A kind is a record."""

import random
import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from gametree.drawing.scene import Scene
from gametree.drawing.tree_stage import TreeStage
from gametree.model.errors import GameTreeError
from gametree.model.game import CHANCE, MAX, MIN, Value, called
from gametree.model.tree import Tree
from gametree.model.words import counted, listed
from gametree.questions.answers.answer_type import AnswerType, as_text
from gametree.questions.answers.nodes import LeafSet
from gametree.questions.answers.tables import Table
from gametree.questions.marks import Fault, Mark, Solution, joined, step_at
from gametree.questions.question import Question
from gametree.questions.rules import Rules
from gametree.questions.slips.mistakes import diagnosis, fitting
from gametree.questions.slips.summary import Summary, summarise, traced, with_every_slip
from gametree.replay.steps import Look, Looks, looks_at
from gametree.replay.trace import Trace
from gametree.search.values import exact_values

Mistakes = Iterable[tuple[str, Any]]  # a name in MISTAKES, and the answer it leads to
OUTLINES = {
    "squares": {MAX: "squares", MIN: "circles", CHANCE: "diamonds"},
    "triangles": {MAX: "triangles △", MIN: "triangles ▽", CHANCE: "circles"},
}
MOST_LISTED = 5  # of the other right answers


class TreeQuestion(Question):
    """`asking` is its kind's record, and `kind` the name of that.

    `tree` is None in a kind that has none, since its particulars say what the game is.
    """

    def __init__(
        self, asking: "Kind", tree: Any, rules: Rules, seed: int | str, level: str
    ) -> None:
        self.tree: Tree = tree
        self.asking, self.seed, self.level = asking, seed, level
        rules = rules.with_only(asking.takes)
        self.rules = replace(rules, fail="soft") if asking.always_soft else rules
        self.kind, self.title, self.picture = asking.name, asking.title, tree
        self.shapes, self.shares_tree = rules.shapes, asking.shares_tree
        self.lines = asking.lines

    def like(self, tree: Tree, seed: int | str) -> "TreeQuestion":
        return TreeQuestion(self.asking, tree, self.rules, seed, self.level)

    def check(self) -> None:
        """Refuse a tree, or options, of which the question makes no sense."""
        if self.asking.has_tree:
            self.rules.check_fit(self.tree, self.asking.prunes)
        self.asking.check(self)
        if self.rules.particulars:
            self.drawn  # noqa: B018  which checks those that are given

    def dice(self) -> random.Random:
        return random.Random(f"{self.kind} {self.seed}")

    @cached_property
    def drawn(self) -> dict[str, Any]:
        """All that its seed picks besides the tree, as options that would fix it."""
        return self.asking.draw(self)

    @property
    def moves(self) -> tuple[str, ...]:
        return self.tree[self.tree.initial].children

    @cached_property
    def values(self) -> dict[str, Value]:
        return exact_values(self.tree)

    @cached_property
    def search(self) -> Summary:
        return summarise(self.tree, self.rules, self.asking.prunes)

    @cached_property
    def run(self) -> Trace:
        assert self.asking.run
        return self.asking.run(self)

    # The answer

    @cached_property
    def form(self) -> Any:
        return self.asking.form(self)

    @cached_property
    def key(self) -> Any:
        return self.form.held(self.asking.key(self))

    @cached_property
    def answer(self) -> str:
        return str(self.form.write(self.key))

    @cached_property
    def others(self) -> list[Any]:
        """Right answers besides the key."""
        return [each for each in self.asking.others(self) if each != self.key]

    def also_right(self) -> str:
        some = list(map(self.form.write, self.others[: MOST_LISTED + 1]))
        some[MOST_LISTED:] = ["and more"] if some[MOST_LISTED:] else []
        return self.said(self.asking.any_answer) or "; ".join(some)

    def table(self) -> dict[str, list[str]]:
        return self.form.printed(self.key) if isinstance(self.form, Table) else {}

    # The words

    def said(self, words: "Words") -> str:
        return words if isinstance(words, str) else words(self)

    def task(self) -> str:
        return self.said(self.asking.task)

    def conventions(self) -> str:
        return self.said(self.asking.conventions)

    @cached_property
    def legend(self) -> str:
        """Who moves first, and how to read the picture."""
        if not self.asking.has_tree:
            return ""
        tree, outlines = self.tree, OUTLINES[self.shapes]
        said = f"{called(tree.player(tree.initial))} moves first; "
        if tree.numbered_players:
            players = listed(map(str, range(1, tree.numbered_players + 1)))
            said += f"each leaf has the payoffs of players {players}, in that order."
        else:
            said += f"MAX nodes are {outlines[MAX]} and MIN nodes {outlines[MIN]}."
        if CHANCE in tree.movers:
            said += f" Chance nodes are {outlines[CHANCE]}."
        return joined(self.asking.legend, said)

    @cached_property
    def stem(self) -> str:
        return joined(self.task(), self.conventions(), self.legend)

    @cached_property
    def prompt(self) -> str:
        options = [f"({label}) {text}" for label, text in self.options if label != text]
        return "\n".join([self.stem, *options])

    @cached_property
    def hints(self) -> Sequence[str]:
        return (*self.advice.hints, *map(self.said, self.asking.hints))

    @cached_property
    def solution(self) -> Solution:
        lines, looks = tuple(self.asking.working(self)), self.asking.figure(self)
        run = self.run if self.asking.run else None
        picture = self.tree if run is None else run.tree
        if self.asking.picture:
            picture = self.scene(looks)
        return Solution(lines, looks, run, picture, shapes=self.shapes)

    # The picture

    @cached_property
    def looks(self) -> Looks:
        return self.asking.posed(self)

    def staged(self, looks: Looks, spare: Looks) -> tuple[TreeStage, Looks]:
        """These looks with the question's own, and the tree laid out for them.

        `spare` looks are given room too, but are not shown.
        """
        merged, hidden = dict(looks), {}
        for name, own in self.looks.items():
            look = merged.get(name, own)
            text = look.text if own.text is None else own.text
            merged[name] = replace(look, text=text, badge=own.badge)
            if own.text is not None and self.tree.is_terminal(name):
                hidden[name] = 0  # so that not even its width shows
        tree = self.tree.with_leaves(hidden) if hidden else self.tree
        stage = TreeStage(tree, [*merged.items(), *spare.items()], shapes=self.shapes)
        return stage, merged

    def scene(self, looks: Looks | None = None, spare: Looks | None = None) -> Any:
        if self.asking.picture:
            return self.asking.picture(self, looks or {})
        stage, merged = self.staged(looks or {}, spare or {})
        scene, leaves = stage.scene(merged), self.tree.leaves
        inner = [
            f"{n} {k.text}" for n, k in self.looks.items() if k.text and n not in leaves
        ]
        if not inner:
            return scene
        return replace(scene, alt=f"{scene.alt} Above them: {listed(inner, most=40)}.")

    # Marking

    def read(self, typed: object) -> Any:
        if stray := self.said(self.asking.beside_the_point):
            claim = re.split("because|since", as_text(typed))[0]
            if re.search(stray, claim):
                raise GameTreeError(f"That answers another question. {self.task()}")
        return self.form.read(typed)

    def key_for(self, given: Any) -> Any:
        """The right answer that this one is marked against."""
        if self.asking.accepts(self, given):
            return given
        return self.form.nearest(given, [self.key, *self.others])

    def score(self, given: Any) -> float:
        return float(self.form.score(given, self.key_for(given)))

    def assess(self, given: Any, in_full: bool = True) -> Mark:
        """Unless `in_full`, a fault gets its reason, with no credit or diagnosis."""
        asking, key = self.asking, self.key_for(given)
        looks = dict(asking.shown(self, given) or self.form.shown(given, key))
        if not asking.picture:  # a table may have rows that are no nodes
            looks = {name: look for name, look in looks.items() if name in self.tree}
        if self.form.score(given, key) == 1:
            other = "" if key == self.key else f"A key would list {self.answer}."
            return Mark("right", 1.0, joined("Right.", other), looks=looks)
        reason, node, step, run = asking.why(self, given)
        if node is not None:
            looks[node] = replace(looks.get(node, Look()), ring="current")
        if run is None and asking.run:
            run = self.run
        mark, fits = Mark("wrong", 0.0, reason), tuple[str, ...]()
        if in_full:
            fits = fitting(given, self.slips, asking.guesses(self, given))
            mark = self.form.mark(given, key, joined(diagnosis(fits), reason))
        return replace(mark, node=node, run=run, step=step, looks=looks, mistakes=fits)

    @cached_property
    def slips(self) -> list[tuple[str, Any]]:
        """Each mistake that changes this answer, and what it makes of it."""
        asking, found = self.asking, list(self.asking.slips(self))
        if asking.reading:
            searches = with_every_slip(self.tree, self.rules, asking.prunes)
            found += [(name, asking.reading(self, each)) for name, each in searches]
        answers = ((name, self.form.held(each)) for name, each in found)
        return [(name, answer) for name, answer in answers if answer != self.key]

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, TreeQuestion):
            return NotImplemented
        return (self.tree, self.prompt) == (other.tree, other.prompt)

    def __hash__(self) -> int:
        return hash((self.tree, self.prompt))

    def __repr__(self) -> str:
        return f"<Question: {self.kind}, {self.level}>"


# What a kind has, unless it says otherwise.


def leaf_set(q: TreeQuestion) -> AnswerType:
    return LeafSet(q.tree)


def reading_of_the_search(q: TreeQuestion) -> Any:
    assert q.asking.reading
    return q.asking.reading(q, q.search)


def step_told(q: TreeQuestion, name: str, kind: str) -> Fault:
    step = step_at(q.run, name, kind)
    return Fault(q.run.steps[step].sentence, name, step)


def backed_up(q: TreeQuestion, name: str) -> Fault:
    return step_told(q, name, "back_up")


def telling_steps(q: TreeQuestion) -> list[str]:
    """The stepper's own sentences, for the steps that decide the answer."""
    kind = "cut" if q.asking.prunes else "back_up"
    told = [step.sentence for step in q.run.steps if step.kind == kind]
    return told or ["No cut skips a child."]


def as_it_is_told(q: TreeQuestion) -> list[str]:
    """A table is explained row by row, and any other answer by the search's steps."""
    if q.fields:
        return [fault.reason for fault in in_turn(q, q.form.columns)]
    also = f" Also right: {q.also_right()}." if q.others else ""
    return [*telling_steps(q), f"So the answer is {q.answer}.{also}"]


def first_line(q: TreeQuestion) -> str:
    return q.asking.working(q)[0]


def in_turn(q: TreeQuestion, names: Iterable[str]) -> list[Fault]:
    faults = (q.asking.explain(q, name) for name in names)
    return sorted(faults, key=lambda fault: fault.step or 0)


def first_fault(q: TreeQuestion, given: Any) -> Fault:
    """At the first name that the search comes to: later faults may follow from it."""
    faults = in_turn(q, q.form.disputed(given, q.key_for(given)))
    return faults[0] if faults else Fault(joined(*telling_steps(q)), step=0)


def some_but_not_all(q: TreeQuestion) -> bool:
    return not q.asking.asks_for_leaves or 0 < len(q.key) < len(q.tree.leaves)


def one_leaf_off(q: TreeQuestion) -> list[Any]:
    return [q.key ^ {leaf} for leaf in q.tree.leaves if q.asking.asks_for_leaves]


def usual_shape(level: str, deep: bool, equal_leaves: bool) -> str:
    shapes = {"easy": "3x3", "medium": "3x2x2", "hard": "2x2x2x2"}
    return shapes["hard" if deep else level]


def ragged(level: str, deep: bool, equal_leaves: bool) -> str:
    """For a kind whose answers on a fixed shape could be learnt by heart."""
    return "ragged"


def first_leaf_hint(q: TreeQuestion) -> str:
    if not q.key:
        return "The answer may be none at all: check each leaf in turn."
    reason = q.asking.explain(q, q.form.in_order(q.key)[0]).reason
    return f"The answer has {counted(len(q.key), 'leaf', 'leaves')}. {reason}"


Q = TreeQuestion
Words = str | Callable[[Q], str]


@dataclass(frozen=True, eq=False, kw_only=True)
class Kind:
    """A plain kind needs only the first few fields."""

    name: str
    title: str
    topics: tuple[str, ...]  # of practice
    task: Words
    conventions: Words  # all that the answer depends on
    form: Callable[[Q], AnswerType]
    hints: tuple[Words, Words, Words]  # from gentle to strong
    # Of the real search it gives the key, and of each slipped one a diagnosis.
    reading: Callable[[Q, Summary], Any] | None = None
    prunes: bool = False  # whether that search does
    explain: Callable[[Q, str], Fault] = backed_up  # a leaf, a row or an option
    working: Callable[[Q], list[str]] = as_it_is_told
    marks: int = 2  # on a paper, unless the teacher says otherwise
    lines: int = 1  # there, for the answer
    takes: tuple[str, ...] = ()  # "chance", "payoffs", and its own options

    # For an answer that is no reading of a search, or is one of several.
    key: Callable[[Q], Any] = reading_of_the_search
    others: Callable[[Q], Iterable[Any]] = lambda q: ()  # as the form holds them
    accepts: Callable[[Q, Any], bool] = lambda q, given: False  # if too many to list
    any_answer: Words = ""  # those, in words
    always_soft: bool = False  # whatever the course's fail rule

    # For a wrong answer.
    why: Callable[[Q, Any], Fault] = first_fault
    slips: Callable[[Q], Mistakes] = lambda q: ()  # besides those of the search
    guesses: Callable[[Q, Any], float] = lambda q, given: q.form.guesses(given)
    beside_the_point: Words = ""  # a pattern for such words

    # For pictures.
    run: Callable[[Q], Trace] | None = lambda q: traced(
        q.tree, q.rules, q.asking.prunes
    )
    figure: Callable[[Q], Looks] = lambda q: looks_at(q.run.steps)  # of the solution
    picture: Callable[[Q, Looks], Scene | None] | None = None  # if not just the tree
    posed: Callable[[Q], Looks] = lambda q: {}  # on the question's picture
    shown: Callable[[Q, Any], Looks] = lambda q, given: {}  # in place of the form's
    legend: str = ""

    # For dealing. Any change to these needs a new version of the generator.
    check: Callable[[Q], object] = lambda q: None
    draw: Callable[[Q], dict[str, Any]] = lambda q: {}
    worthwhile: Callable[[Q], bool] = some_but_not_all
    has_tree: bool = True  # if not, `draw` picks its game
    shape: Callable[[str, bool, bool], str | Tree] = usual_shape
    players: str | None = None  # if not MAX and MIN; only such kinds share its tree
    # Why a tree of these plies and leaves will not do. It follows "A 2x2 tree".
    objection: Callable[[int, int], str] = lambda plies, leaves: ""
    # What changes the answer: the "order" of the leaves' values, the "values"
    # themselves, the "seed", or only the "shape".
    varies: str = "order"
    shares_tree: bool = True
    wins_only: bool = False  # whether its leaves are just 1 and −1
    needs_both_cuts: bool = False  # alpha and beta, unless it is easy
    turns_on_tie: Callable[[Q], bool] | None = None  # whether equal leaves decide it
    moves_for_a_tie: int = 2  # the fewest first moves with which they can
    # Wrong options, if not the keys of similar trees; and more, if those are too few.
    lookalikes: Callable[[Q, random.Random], Iterable[Any]] | None = None
    near_misses: Callable[[Q], list[Any]] = one_leaf_off

    @property
    def asks_for_leaves(self) -> bool:
        return self.form is leaf_set
