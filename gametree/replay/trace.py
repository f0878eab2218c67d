"""A recorded search. Steppers, figures and answer keys all start from one."""

import inspect
from collections.abc import Callable, Collection
from dataclasses import dataclass
from functools import cached_property
from types import MappingProxyType
from typing import Any

import gametree as gt
from gametree.model.errors import GameTreeError, is_value
from gametree.model.game import CHANCE, Action, Game, State
from gametree.model.tree import Tree, cut_rule_for
from gametree.model.unfold import Unfolding, Visit
from gametree.model.watcher import Bound, HandedUp, first_best
from gametree.model.words import counted, listed, reckoned
from gametree.replay.learner import LearnerStory, spy_on
from gametree.replay.listing import Listing, shown_for, source
from gametree.replay.recording import Cut, Event, Recorder, Recording
from gametree.replay.steps import Step
from gametree.replay.story import Story


@dataclass(frozen=True, eq=False, repr=False)
class Trace(Recording):
    """A recording, and what its search's story makes of it."""

    @cached_property
    def steps(self) -> tuple[Step, ...]:
        return tuple(self._story().tell())

    @cached_property
    def cuts(self) -> tuple[Cut, ...]:
        """Each cut that skipped a child, in order."""
        return tuple(self._story().cuts())

    @property
    def title(self) -> str:
        return self._story().title()

    @property
    def listing(self) -> Listing | None:
        has_listing = shown_for(self.search).functions
        return source(self.search, **self.options) if has_listing else None

    def _story(self) -> Story:
        return _story_of(self.search)(self)

    def __len__(self) -> int:
        return len(self.steps)

    def __repr__(self) -> str:
        nodes = counted(self.visited, "node")
        if not is_value(self.value):
            is_own = _story_of(self.search) is LearnerStory
            returns = f": returns {self.result!r}, {nodes}" if is_own else ""
            return f"<Trace of {self.title}{returns}>"
        value = reckoned(self.value)
        if isinstance(self.result, Bound):
            value = f"{self.result.sign} {value}"
        return f"<Trace of {self.title}: value {value}, {nodes}>"


def trace(search: Callable[..., object], game: Any, **options: Any) -> Trace:
    """Run a search, or your own `f(game, state)`, and record what it does."""
    if not callable(search):
        raise GameTreeError(
            "trace takes the search first, uncalled: gt.trace(gt.alphabeta, tree)."
        )
    _check_options(search, options)
    story = _story_of(search)
    if story is not LearnerStory and "cut" in _option_names(search):
        options["cut"] = cut_rule_for(game, options.get("cut"))
    given = dict(options)
    recorder = Recorder(shown_for(search).functions)
    if story is LearnerStory:
        subject = story.prepare(game, {})
        result, value, move = spy_on(search, game, subject, recorder, options)
    else:
        subject = story.prepare(game, options)
        result = search(subject, **options, watch=recorder)
        value, move = getattr(result, "value", result), getattr(result, "move", None)
    subject, events = story.placed(subject, recorder.events)
    line, nodes = _best_play(subject, events, move)
    if isinstance(result, Bound):  # no move is known to be best
        line, nodes = [], nodes[:1]
    tree: Any = subject  # or a position graph
    if isinstance(subject, Unfolding):
        if story.shows_unmet_nodes:
            subject.fill_in()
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


def options_for(search: Callable[..., object], **offered: object) -> dict[str, object]:
    """Those of the options offered that one of the package's searches takes."""
    return {name: offered[name] for name in _option_names(search) if name in offered}


def _option_names(search: Callable[..., object]) -> list[str]:
    names = list(inspect.signature(search).parameters)[1:]
    return [name for name in names if name != "watch"]


def _story_of(search: Callable[..., object]) -> type[Story]:
    return getattr(search, "story", LearnerStory)


def _check_options(search: Callable[..., object], options: Collection[str]) -> None:
    ours = str(getattr(search, "__module__", "")).startswith("gametree.")
    if not ours or getattr(search, "__name__", "") not in dir(gt):
        return  # a learner's function, whose errors are its own
    if _story_of(search) is LearnerStory:
        raise GameTreeError(
            f"{search.__name__} has no steps to record. Trace a search, such as "
            "gt.minimax or gt.alphabeta."
        )
    takes = _option_names(search)
    for name in options:
        if name not in takes:
            raise GameTreeError(
                f"{search.__name__} has no option {name}. It takes {listed(takes)}."
            )
    for name, taken in inspect.signature(search).parameters.items():
        if name in takes and name not in options and taken.default is taken.empty:
            raise GameTreeError(f"To trace {search.__name__}, give {name}= too.")


def _as_actions(game: Game, indices: list[int]) -> list[Action]:
    state, actions = game.initial, []
    for index in indices:
        actions.append(list(game.actions(state))[index])
        state = game.result(state, actions[-1])
    return actions


def _best_play(
    game: object, events: list[Event], first: Action
) -> tuple[list[Action], list[State]]:
    if not isinstance(game, Game):
        return [], []
    moves = {game.initial: first} if first is not None else {}
    handed_up: dict[State, HandedUp] = {}
    for kind, state, facts, _ in events:
        if kind == "choose":
            moves[state] = facts["action"]
        elif kind == "back_up":
            handed_up.setdefault(state, []).append((facts["action"], facts["value"]))
    moves |= {state: first_best(game, state, up) for state, up in handed_up.items()}
    line, nodes = [], [game.initial]
    while nodes[-1] in moves and game.player(nodes[-1]) is not CHANCE:
        line.append(moves[nodes[-1]])
        nodes.append(game.result(nodes[-1], line[-1]))
    return line, nodes


def _named(game: Unfolding, events: list[Event]) -> tuple[Tree, list[Event]]:
    """The tree that has been unfolded, and the events with its names for its nodes."""
    for event in events:
        if event.kind == "read":
            event.node.value = event.facts["value"]
    tree = Tree(game.initial)

    def name(item: Any) -> object:
        if type(item) in (tuple, list):
            return tuple(map(name, item))
        return item.name if isinstance(item, Visit) else item

    return tree, [
        Event(kind, name(node), {key: name(fact) for key, fact in facts.items()}, line)
        for kind, node, facts, line in events
    ]
