"""A recorded search. Steppers, figures and answer keys all start from one."""

import inspect
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from itertools import islice
from types import MappingProxyType, ModuleType
from typing import Any

from gametree.model.checks import is_number
from gametree.model.errors import GameTreeError
from gametree.model.game import MAX, Action, Game, Player, check_game
from gametree.model.tree import MAX_NODES, Tree
from gametree.model.unfold import Unfolding, Visit
from gametree.model.words import counted, listed, numeral
from gametree.model.wrappers import limited
from gametree.replay.cuts import Cut, find_cuts
from gametree.replay.frames import Step
from gametree.replay.listing import Listing, source
from gametree.replay.recorder import Event, Recorder, Spy
from gametree.replay.stories import learner, story_of

SMALL_GAME = 1_000  # nodes
OURS = ("gametree.search.", "gametree.analysis.")


@dataclass(frozen=True, eq=False, repr=False)
class Trace:
    search: Callable[..., Any]
    options: Mapping[str, Any]
    tree: Tree  # of a big game, only the part that the search met
    events: tuple[Event, ...]
    result: Any  # what the search returned
    value: Any
    move: Action
    line: tuple[Action, ...]  # the actions of best play
    line_nodes: tuple[str, ...]  # the nodes along it, from the root

    @cached_property
    def read(self) -> tuple[str, ...]:
        """The leaves read, in the order of reading."""
        return tuple(event.node for event in self.events if event.kind == "read")

    @cached_property
    def pruned(self) -> tuple[str, ...]:
        """The leaves never read, from left to right."""
        read = set(self.read)
        leaves = getattr(self.tree, "leaves", ())  # a graph has none
        return tuple(leaf for leaf in leaves if leaf not in read)

    @cached_property
    def visited(self) -> int:
        """How many nodes were entered, the root included."""
        return len({e.node for e in self.events if e.kind in ("enter", "read")})

    @cached_property
    def cuts(self) -> tuple[Cut, ...]:
        """Each alpha-beta cut that skipped a child, in order."""
        return tuple(find_cuts(self.tree, self.events))

    @cached_property
    def steps(self) -> tuple[Step, ...]:
        return tuple(self._story.tell(self))

    @property
    def title(self) -> str:
        return str(self._story.title(self.options))

    @property
    def listing(self) -> Listing | None:
        return source(self.search, **self.options) if story_of(self.search) else None

    @property
    def _story(self) -> ModuleType:
        return story_of(self.search) or learner

    def __len__(self) -> int:
        return len(self.steps)

    def __repr__(self) -> str:
        if not is_number(self.value):
            return f"<Trace of {self.title}>"
        nodes = counted(self.visited, "node")
        return f"<Trace of {self.title}: value {numeral(self.value)}, {nodes}>"


def trace(search: Callable[..., Any], game: Any, **options: Any) -> Trace:
    """Run a search, or your own `f(game, state)`, and record what it does."""
    if not callable(search):
        raise GameTreeError(
            "trace takes the search first, uncalled: gt.trace(gt.alphabeta, tree)."
        )
    story, recorder, given = story_of(search), Recorder(), dict(options)
    _check_options(search, options)
    subject: Any
    if story is None:
        subject = _with_unique_states(game, {})
        result = _spy_on(search, subject, recorder, options)
    else:
        prepare = getattr(story, "prepare", None)
        subject = prepare(game) if prepare else _with_unique_states(game, options)
        result = search(subject, **options, watch=recorder)
    value, move = getattr(result, "value", result), getattr(result, "move", None)
    if isinstance(result, Player):
        value = result.sign
    elif type(result) is tuple and len(result) == 2:
        value, move = result
    line, nodes = _best_play(subject, recorder.events, move)
    tree, events = subject, recorder.events
    if isinstance(subject, Unfolding):
        if "evaluate" not in options:  # a search that takes one grows its own tree
            _fill_in(subject)
        tree, events = _named(subject, events)
        nodes = [visit.name for visit in nodes]
    elif line and subject is not game:  # it was unfolded first
        line = _as_actions(game, line)
        move = line[0]
    return Trace(
        search,
        MappingProxyType(given),
        tree,
        tuple(events),
        result,
        value,
        move,
        tuple(line),
        tuple(nodes),
    )


def _check_options(search: Callable[..., Any], options: dict[str, Any]) -> None:
    if not str(getattr(search, "__module__", "")).startswith(OURS):
        return  # a learner's function, whose errors are its own
    takes = list(inspect.signature(search).parameters)[1:]
    if "watch" not in takes:
        raise GameTreeError(
            f"{search.__name__} has no steps to record. Trace a search, such as "
            "gt.minimax or gt.alphabeta."
        )
    takes.remove("watch")
    for name in options:
        if name not in takes:
            raise GameTreeError(
                f"{search.__name__} has no option {name}. It takes {listed(takes)}."
            )


def _spy_on(
    function: Callable[..., Any], game: Game, watch: Recorder, options: dict[str, Any]
) -> Any:
    with watch.over(game, MAX_NODES):
        try:
            return function(Spy(game, watch), game.initial, **options)
        except RecursionError:  # a tree has no loop, so the game is not to blame
            raise GameTreeError(
                "The function never stops calling itself. Does each call go on to a "
                "child, and does it return when game.is_terminal(state)?"
            ) from None


def _as_actions(game: Game, indices: list[int]) -> list[Action]:
    state, actions = game.initial, []
    for index in indices:
        actions.append(list(game.actions(state))[index])
        state = game.result(state, actions[-1])
    return actions


def _with_unique_states(game: Game, options: dict[str, Any]) -> Game:
    """The game with one state for each node of its tree. Adapts `options` to it."""
    check_game(game)
    if options.get("depth") is not None:
        depth, evaluate = options.pop("depth"), options.pop("evaluate", None)
        return Unfolding(limited(game, depth, evaluate))
    if isinstance(game, Tree):
        return game
    if evaluate := options.get("evaluate"):
        options["evaluate"] = lambda visit: evaluate(visit.state)
    return Unfolding(game)


def _best_play(
    game: Any, events: list[Event], first: Action
) -> tuple[list[Action], list[Any]]:
    if not isinstance(game, Game):
        return [], []
    moves = {game.initial: first} if first is not None else {}
    moves |= {e.node: e.facts["move"] for e in events if e.kind == "leave"}
    for event in events:
        if event.kind == "recall":  # not searched, so it has no move
            del moves[event.node]
    line, nodes = [], [game.initial]
    while nodes[-1] in moves:
        line.append(moves[nodes[-1]])
        nodes.append(game.result(nodes[-1], line[-1]))
    return line, nodes


def _fill_in(unfolding: Unfolding) -> None:
    """Unfold the rest of a small game. The gaps would give its cuts away."""
    game = unfolding.game
    states, visits = [game.initial], [unfolding.initial]
    with suppress(GameTreeError):  # what the search never met need not be sound
        for state in states:
            if len(states) > SMALL_GAME:
                return
            if not game.is_terminal(state):
                actions = islice(game.actions(state), SMALL_GAME)
                states += [game.result(state, action) for action in actions]
        for visit in visits:
            visits += [child for _, child in unfolding.expand(visit)]
            if not visit.children and visit.value is None:
                visit.value = game.utility(visit.state, MAX)


def _named(game: Unfolding, events: list[Event]) -> tuple[Tree, list[Event]]:
    for kind, visit, facts in events:
        if kind == "read":
            visit.value = facts["value"]
    tree = Tree(game.initial)

    def name(item: Any) -> Any:
        if type(item) in (tuple, list):
            return tuple(map(name, item))
        return item.name if isinstance(item, Visit) else item

    return tree, [
        Event(kind, name(node), {key: name(fact) for key, fact in facts.items()})
        for kind, node, facts in events
    ]
