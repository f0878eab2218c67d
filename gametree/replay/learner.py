"""Recording a learner's own function, by watching the game that it plays."""

import inspect
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Mapping
from math import inf
from operator import mul
from typing import Any

from gametree.model.drafts import MAX_NODES
from gametree.model.errors import GameTreeError, is_number, is_value
from gametree.model.game import (
    CHANCE,
    MAX,
    Action,
    Game,
    Mover,
    Player,
    State,
    Value,
    called,
    movers_of,
    value_at,
)
from gametree.model.unfold import Unfolding
from gametree.model.watcher import Watcher
from gametree.model.words import counted, listed, numeral
from gametree.model.wrappers import Variation
from gametree.replay.recording import Event, Recorder
from gametree.replay.story import TreeStory

Place = Any  # a node: its name in a tree, or else its `Visit`

# What a first call is given for a parameter that has no default, by its name.
FIRST_CALL: dict[str, Callable[[Mover], object]] = {
    "alpha a α low lo": lambda mover: -inf,
    "beta b β high hi depth": lambda mover: inf,
    "known memo cache table": lambda mover: {},
    "maximising maximizing is_max is_maximising is_maximizing maximising_player "
    "maximizing_player maximizingPlayer isMax isMaximizing "
    "isMaximizingPlayer max_turn maxTurn": (lambda mover: mover is MAX),
    "player mover turn": lambda mover: mover,
    "sign colour color": lambda mover: 1 if mover is MAX else -1,
}
HOW_IT_IS_CALLED = (
    "It never asked the game for a move or a leaf. It is given a game and one of its "
    "states, and not nested lists: go down by game.actions(state) and "
    "game.result(state, action)."
)


def first_arguments(
    function: Callable[..., object],
    given: int,
    mover: Mover,
    named: Collection[str] = (),
) -> dict[str, object]:
    """For the parameters after the `given` ones and not `named`, such as alpha."""
    try:
        parameters = list(inspect.signature(function).parameters.values())
    except ValueError:  # it is built in
        return {}
    first_two = [parameter.name for parameter in parameters[:2]]
    if first_two[1:] == ["game"] and first_two[0] != "self":
        raise GameTreeError(
            "The game is given first, and then the state. Begin the function's "
            "parameters (game, state), and call it that way too."
        )
    starts = {name: f for names, f in FIRST_CALL.items() for name in names.split()}
    needed = [
        each.name
        for each in parameters[given:]
        if each.default is each.empty
        and each.kind in (each.POSITIONAL_OR_KEYWORD, each.KEYWORD_ONLY)
        and each.name not in named
    ]
    if unknown := [name for name in needed if name not in starts]:
        raise GameTreeError(
            f"The first call has nothing to give for {listed(unknown)}. Give it a "
            "default where the function is defined: what it should be at the root."
        )
    return {name: starts[name](mover) for name in needed}


class Spy:
    """Its `game` has the real states, and tells a watcher what is asked of it.

    A state may stand at many nodes, so it follows where in the tree the function is.
    """

    def __init__(self, real: Game, subject: Game, watch: Watcher) -> None:
        self.real, self.subject, self.watch = real, subject, watch
        self.game = WatchedGame(
            real, actions=self.actions, result=self.result, utility=self.utility
        )
        self.parents: dict[Place, Place] = {subject.initial: None}
        self.at: Place = None
        self.met: set[Place] = set()
        # The nodes that `result` has led to, and that have not been asked about yet.
        self.waiting: dict[State, list[Place]] = defaultdict(list)
        self.waiting[real.initial].append(subject.initial)
        self.latest: dict[State, Place] = {}

    def state_at(self, place: Place) -> State:
        return place.state if isinstance(self.subject, Unfolding) else place

    def go_to(self, state: State, afresh: bool) -> Place:
        """The node meant. None for a state that no move has led to."""
        place = self.at
        while place is not None and self.state_at(place) != state:
            place = self.parents[place]
        if self.waiting[state] and (afresh or place is None):
            place = self.latest[state] = self.waiting[state].pop()
        place = self.latest.get(state) if place is None else place
        self.at = self.at if place is None else place
        return place

    def is_new(self, place: Place) -> bool:
        new = place is not None and place not in self.met
        self.met.add(place)
        return new

    def actions(self, state: State) -> Iterable[Action]:
        if not self.real.is_terminal(state):
            here = self.at is not None and self.state_at(self.at) == state
            self.enter(self.go_to(state, afresh=not here))
        return self.real.actions(state)

    def enter(self, place: Place) -> None:
        if self.is_new(place):
            subject = self.subject
            self.watch.enter(place, subject.player(place), subject.actions(place))

    def result(self, state: State, action: Action) -> State:
        after, place = self.real.result(state, action), self.go_to(state, afresh=False)
        if place is not None and action in self.subject.actions(place):
            self.enter(place)
            child = self.subject.result(place, action)
            if child not in self.parents:
                self.parents[child] = place
                self.waiting[after].append(child)
        return after

    def utility(self, state: State, player: Mover) -> float:
        paid = self.real.utility(state, player)
        place = self.go_to(state, afresh=True) if self.real.is_terminal(state) else None
        if self.is_new(place):
            self.watch.read(place, value_at(self.real, state))
        return paid

    def backed_up(self, place: Place) -> Value:
        """The value of what the function has read. None if there is none."""
        subject = self.subject
        if subject.is_terminal(place):
            return value_at(subject, place)
        if subject.numbered_players:
            return None
        children = {a: subject.result(place, a) for a in subject.actions(place)}
        values = [self.backed_up(c) for c in children.values() if c in self.met]
        if subject.player(place) is CHANCE:
            odds = [subject.probability(place, action) for action in children]
            is_whole = len(odds) == sum(map(is_number, values))
            return sum(map(mul, odds, values)) if is_whole else None
        pick = max if subject.player(place) is MAX else min
        return pick(filter(is_number, values), default=None)

    def understood(self, result: Any) -> tuple[Any, Action]:
        """The value and the move in a result. Each is None unless it is certain.

        A function may return either, or both in any order, and a move may be a number.
        """
        root, real = self.real.initial, self.real
        moves = [] if real.is_terminal(root) else list(real.actions(root))
        if isinstance(result, Player):
            return result.sign, None
        if is_value(getattr(result, "value", None)):
            return result.value, getattr(result, "move", None)
        readings = [(result, None)]
        if type(result) is tuple and len(result) == 2 and not real.numbered_players:
            pairs = [result, result[::-1]]
            readings = [p for p in pairs if is_value(p[0]) and p[1] in [*moves, None]]
            if len(set(readings)) == 1:
                return readings[0]
        elif result not in moves:
            return result if is_value(result) else None, None
        elif not is_number(result):
            return None, result
        worth = self.backed_up(self.subject.initial)
        return next((pair for pair in readings if pair[0] == worth), (None, None))


class WatchedGame(Variation):
    """With all else that the game has, so that tracing changes no result."""

    def __getattr__(self, name: str) -> Any:
        return getattr(object.__getattribute__(self, "game"), name)

    def __getitem__(self, name: str) -> Any:
        return self.game[name]  # type: ignore[index]

    def __deepcopy__(self, copied: object) -> "WatchedGame":
        return self  # a copy would not be watched

    def __iter__(self) -> Any:
        return iter(self.game)  # type: ignore[call-overload]

    def __repr__(self) -> str:
        return repr(self.game)


def spy_on(
    function: Callable[..., object],
    game: Game,
    subject: Game,
    watch: Recorder,
    options: Mapping[str, Any],
) -> tuple[object, Any, Action]:
    """What it returns, and the value and move in that. `subject` has the nodes."""
    with watch.over(subject, MAX_NODES, takes=movers_of(game)):
        spy, root = Spy(game, subject, watch), game.initial
        mover = MAX if game.is_terminal(root) else game.player(root)
        arguments = first_arguments(function, 2, mover, options) | dict(options)
        try:
            result = function(spy.game, root, **arguments)
        except RecursionError:  # a tree has no loop, so the game is not to blame
            if not watch.events:
                raise GameTreeError(
                    f"It never stops calling itself. {HOW_IT_IS_CALLED}"
                ) from None
            raise GameTreeError(
                "The function never stops calling itself. Does each call go on to a "
                "child, and does it return when game.is_terminal(state)?"
            ) from None
        except (GameTreeError, TypeError) as error:
            if not watch.events:
                error.add_note(HOW_IT_IS_CALLED)
            raise
        value, move = spy.understood(result)
    if is_value(value):
        watch.fact("return", subject.initial, value=value)
    return result, value, move


class LearnerStory(TreeStory):
    """A learner's own function, as far as the game can see what it does."""

    def title(self) -> str:
        return "Your function"

    def begin(self) -> None:
        self.opening = f"The function is called on {self.tree.initial}."
        self.path: list[str] = []
        super().begin()

    def go_to(self, path: list[str]) -> None:
        for name in set(self.path) - set(path):
            self.depart(name)
        for name in set(path) - set(self.path):
            self.arrive(name)
        self.path = path

    def on_enter(self, event: Event) -> None:
        name = event.node
        self.go_to(self.tree.path(name))
        said = f"It asks for {called(self.tree[name].player)}'s moves at {name}."
        self.step("enter", name, said)

    def on_read(self, event: Event) -> None:
        name, value = event.node, numeral(event.facts["value"])
        self.go_to(self.tree.path(name))
        self.count(name)
        self.step("read", name, f"It reads leaf {name}, which is worth {value}.")

    def end(self) -> None:
        run = self.run
        met = {event.node for event in run.events if event.kind != "return"}
        self.go_to([])
        for name in self.tree:
            if name not in met:
                self.set(name, tone="pruned", edge="pruned")
        answer = repr(run.result)[:60]
        if is_number(run.result):
            answer = self.written(run.result)
        if is_value(run.value):
            value = self.written(run.value)
            self.set(self.tree.initial, text=value)
            answer = answer if isinstance(run.result, str) else value
        read = counted(len(run.read), "leaf", "leaves")
        self.step("finish", None, f"It returns {answer}, having read {read}.")
