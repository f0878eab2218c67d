"""A story puts a recorded search into steps: how each node looks, and what is said."""

from collections.abc import Callable, Hashable, Iterable
from dataclasses import replace
from typing import Any, TypeVar

from gametree.model.game import Game, Value, check_game
from gametree.model.tree import Tree
from gametree.model.unfold import Unfolding
from gametree.model.words import counted, listed, numeral, one_line, reckoned
from gametree.model.wrappers import limited
from gametree.replay.recording import Cut, Event, Recording
from gametree.replay.steps import PLAIN, Journey, Look, Panel, Prediction, Ring, Step

StoryClass = TypeVar("StoryClass", bound="type[Story]")


class Story:
    """Each search has a subclass, with `on_x(event)` for each kind x that it tells of.

    Those `set` the looks of nodes, and `step` closes the changes into a step.
    """

    opening = ""  # the first step's sentence
    shows_unmet_nodes = True  # of a small game, where the gaps would give cuts away
    most_plays: int | None = None  # of a game that is worth trying to record

    def __init__(self, run: Recording) -> None:
        self.run, self.tree = run, run.tree
        self.steps: list[Step] = []
        self.status, self.line = "", 0
        self._looks: dict[Hashable, Look] = {}
        self._changed: dict[Hashable, Look] = {}
        self._journeys: list[Journey] = []

    @classmethod
    def prepare(cls, game: Game, options: dict[str, Any]) -> Game:
        """What to search: the game with one state for each node. Adapts `options`."""
        check_game(game)
        if options.get("depth") is not None:
            depth, evaluate = options.pop("depth"), options.pop("evaluate", None)
            return Unfolding(limited(game, depth, evaluate), most_plays=cls.most_plays)
        if isinstance(game, Tree):
            return game
        if evaluate := options.get("evaluate"):
            options["evaluate"] = lambda visit: evaluate(visit.state)
        return Unfolding(game, most_plays=cls.most_plays)

    @staticmethod
    def placed(game: Any, events: list[Event]) -> tuple[Any, list[Event]]:
        """The game and the events. For a search that has nodes of its own to place."""
        return game, events

    def title(self) -> str:
        raise NotImplementedError

    def cuts(self) -> list[Cut]:
        return []

    def tell(self) -> list[Step]:
        self.begin()
        for event in self.events():
            self.line = event.line or self.line
            if hear := getattr(self, f"on_{event.kind}", None):
                hear(event)
        self.end()
        return self.steps

    def begin(self) -> None:
        if self.opening:
            self.step("start", None, self.opening)

    def events(self) -> Iterable[Event]:
        return self.run.events

    def end(self) -> None:
        """Add the last step, unless an event has."""

    def __getitem__(self, node: Hashable) -> Look:
        return self._looks.get(node, PLAIN)

    def set(self, node: Hashable, **changes: Any) -> None:
        self._looks[node] = self._changed[node] = replace(self[node], **changes)

    def send(self, text: str, source: Hashable, target: Hashable) -> None:
        """In the next step, `text` travels from one node to the other."""
        self._journeys.append(Journey(one_line(text), source, target))

    def panels(self) -> tuple[Panel | None, Panel | None]:
        """The table beside the picture just now, and the one for predict mode."""
        return None, None

    def step(
        self,
        kind: str,
        node: Hashable,
        sentence: str,
        ask: Prediction | None = None,
        causes: Iterable[Hashable] = (),
    ) -> None:
        """`node` (unless it is None) and `causes` are ringed for this step only."""
        rings: dict[Hashable, Ring] = dict.fromkeys(causes, "cause")
        if node is not None:
            rings[node] = "current"
        ringed = {name: replace(self[name], ring=ring) for name, ring in rings.items()}
        changes = self._changed | ringed
        details = self.status, self.line, ask, *self.panels(), tuple(self._journeys)
        self.steps.append(Step(kind, node, sentence, changes, *details))
        self._changed = {name: self[name] for name in rings}
        self._journeys = []


def tells(search: Callable[..., object]) -> Callable[[StoryClass], StoryClass]:
    """Makes a class the story that `trace` tells of this search."""

    def attach(story: StoryClass) -> StoryClass:
        vars(search)["story"] = story
        return story

    return attach


def prediction(
    about: Hashable, prompt: str, options: Iterable[str], answer: str, reason: str = ""
) -> Prediction | None:
    """None if there is only one option, which is not worth asking about."""
    options = tuple(options)
    if len(options) < 2:
        return None
    return Prediction(about, prompt, options, answer, reason)


def value_options(
    values: Iterable[Value], written: Callable[[Value], str] = numeral
) -> tuple[str, ...]:
    """Values as the options of a question, in an order that gives nothing away."""
    return tuple(dict.fromkeys(written(value) for value in sorted(values)))


def numerals(values: Iterable[Value], written: Callable[[Value], str] = numeral) -> str:
    return listed(map(written, values), most=10)


class TreeStory(Story):
    """The steps that the searches of a whole tree have in common."""

    _due: Prediction | None = None

    def written(self, value: Value) -> str:
        """A value that the search has worked out."""
        return numeral(value) if self.tree.is_two_player else reckoned(value)

    def begin(self) -> None:
        self.read: list[str] = []
        leaves = self.tree.leaves
        # Of a game that was unfolded as the search went, the total is not known.
        self.of_all = "" if None in leaves.values() else f" of {len(leaves):,}"
        self.status = f"Leaves read: 0{self.of_all}"
        for leaf in leaves:
            self.set(leaf, tone="unread")
        super().begin()

    def arrive(self, name: str) -> None:
        self.set(name, ring="path", edge="path")

    def depart(self, name: str) -> None:
        self.set(name, ring="", edge="plain", tag="")

    def hand_up(self, name: str, text: str) -> None:
        self.send(text, name, self.tree[name].parent)

    def hand_down(self, name: str, text: str) -> None:
        """From its parent, if it has one."""
        if parent := self.tree[name].parent:
            self.send(text, parent, name)

    def count(self, leaf: str) -> None:
        self.set(leaf, tone="done")
        self.read.append(leaf)
        latest = ", ".join(self.read[-16:])
        if len(self.read) > 16:
            latest = f"…, {latest}"
        self.status = f"Leaves read: {len(self.read):,}{self.of_all} ({latest})"

    def read_leaf(self, leaf: str, value: Value) -> None:
        self.arrive(leaf)
        self.count(leaf)
        position = self.tree[leaf].position
        if position and not position.over:
            said = f"The search stops at {leaf}, where the evaluation is"
        else:
            said = f"The game ends at leaf {leaf}, so its value is simply read:"
        self.step("read", leaf, f"{said} {self.written(value)}.", self.due_question())

    def ask_whether_to_cut(self, name: str, facts: str, cuts: bool, why: str) -> None:
        """The next step answers that, so it takes this as its `due_question`."""
        prompt, answer = f"{facts}. Cut, or go on?", "Cut" if cuts else "Go on"
        self._due = Prediction(name, prompt, ("Cut", "Go on"), answer, why)

    def due_question(self) -> Prediction | None:
        question, self._due = self._due, None
        return question

    def prune(self, names: Iterable[str]) -> None:
        for name in names:
            for node in self.tree.below(name):
                self.set(node.name, tone="pruned", edge="pruned")

    def end(self) -> None:
        """Show the line of best play, and sum up."""
        root, nodes = self.tree.initial, self.run.line_nodes
        self.depart(root)
        for name in nodes:
            self.set(name, edge="chosen", tone="chosen")
        if self.tree.is_terminal(root):
            said = f"The root is itself a leaf, so the value is {self.value_found()}."
        else:
            read = counted(len(self.read), "leaf", "leaves")
            if self.of_all:
                read = f"{len(self.read):,}{self.of_all} leaves"
            said = f"The value is {self.value_found()}, and {self.best_play()}"
            said += f"; the search read {read}."
        self.step("finish", None, said)

    def value_found(self) -> str:
        return self.written(self.run.value)

    def best_play(self) -> str:
        route = list(self.run.line_nodes)
        if len(route) == 1:
            return "chance moves first"
        if len(route) > 8:
            route[4:-2] = ["…"]
        then = "" if self.tree.is_terminal(route[-1]) else ", where chance takes over"
        return f"best play runs {' → '.join(route)}{then}"
