"""Retrograde analysis: working back from the ends of a game that may loop."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any

from gametree.model.errors import GameTreeError
from gametree.model.game import State
from gametree.model.watcher import Watcher
from gametree.model.words import listed
from gametree.replay.listing import shows
from gametree.replay.recording import Event
from gametree.replay.steps import Prediction
from gametree.replay.story import Story, tells
from gametree.topics.winning_positions.position_graph import (
    Move,
    PositionGraph,
    ending,
    names,
    position_graph,
    turn_passes,
)

Labels = dict[State, str]  # "won" or "lost", for the player to move
OPPOSITE = {"won": "lost", "lost": "won"}
LABEL_TONES = {"won": "chosen", "lost": "wrong", "drawn": "done"}


@dataclass(frozen=True, repr=False)
class Classification:
    """Each state, for the player whose turn it is there.

    A won or lost state has a `rank`: the moves left if the winner hurries and the
    loser delays. From a drawn state best play ends in a tie, or never ends.
    """

    won: frozenset[State]
    lost: frozenset[State]
    drawn: frozenset[State]
    rank: Mapping[State, int]
    graph: PositionGraph

    def label(self, state: State) -> str:
        """Whether a state is "won", "lost" or "drawn" for the player to move."""
        if state not in self.graph:
            raise GameTreeError(f"{state!r} is not a state of this graph.")
        return "won" if state in self.won else "lost" if state in self.lost else "drawn"

    def best(self, state: State) -> State:
        """Where to move: the quickest win, else a draw, else the slowest loss."""
        label, children = self.label(state), self.graph[state]
        labels = {child: self.label(child) for child in children}
        moves = worth(self.graph, state, labels)
        equal = [child for child in children if moves[child] == label]
        pick = min if label == "won" else max
        return pick(equal, key=lambda child: self.rank.get(child, 0), default=None)

    def __repr__(self) -> str:
        name, lines = names(self.graph), ["For the player to move:"]
        for label in ("won", "lost", "drawn"):
            states = [name[s] for s in self.graph if self.label(s) == label]
            lines.append(f"  {label}: {listed(states, most=12)}")
        return "\n".join(lines)


def _classify(graph: PositionGraph, watch: Watcher) -> tuple[Labels, dict[State, int]]:
    label = newest = won_or_lost_ends(graph)
    watch.fact("ends", None)
    rank, round = dict.fromkeys(label, 0), 0
    while newest:
        found, round = {}, round + 1
        for state in leading_to(graph, newest, label):
            watch.fact("look", state, round=round)
            moves = set(worth(graph, state, label).values())
            watch.fact("weigh", state)
            if "won" in moves:
                found[state], rank[state] = "won", round
                watch.fact("won", state)
            elif moves == {"lost"}:
                found[state], rank[state] = "lost", round
                watch.fact("lost", state)
        label.update(found)
        newest = found
    return watch.leave(None, label), rank  # the rest are drawn


def won_or_lost_ends(graph: PositionGraph) -> Labels:
    ends = {state: ending(graph, state) for state in graph if not graph[state]}
    return {state: label for state, label in ends.items() if label != "drawn"}


def leading_to(
    graph: PositionGraph, states: Iterable[State], label: Labels
) -> Iterable[State]:
    """The states that have no label yet, and a move to one of these."""
    return dict.fromkeys(p for s in states for p in graph.pred[s] if p not in label)


def worth(graph: PositionGraph, state: State, label: Labels) -> Labels:
    """What each move gives the player who makes it: "drawn" until more is known."""
    found = {child: label.get(child, "drawn") for child in graph[state]}
    return {
        child: OPPOSITE.get(said, said) if turn_passes(graph, state, child) else said
        for child, said in found.items()
    }


@shows(_classify)
def classify(graph: object, *, watch: Watcher | None = None) -> Classification:
    """Which states are won, lost and drawn. It takes what `position_graph` does.

    >>> classify({"a": ["b", "c"], "b": ["a"], "c": ["t"]})
    For the player to move:
      won: c
      lost: t
      drawn: a and b
    """
    graph = position_graph(graph)
    label, rank = _classify(graph, watch or Watcher())
    won = frozenset(state for state in label if label[state] == "won")
    drawn = frozenset(graph).difference(label)
    return Classification(won, frozenset(label) - won, drawn, rank, graph)


@tells(classify)
class RetrogradeStory(Story):
    opening = (
        "Work back from the terminal states. Each label will be for the player whose "
        "turn it is there, and its number is the rank: the round in which it was found."
    )

    @classmethod
    def prepare(cls, game: object, options: dict[str, Any]) -> PositionGraph:
        return position_graph(game)

    def title(self) -> str:
        return "Retrograde analysis"

    def begin(self) -> None:
        self.result: Classification = self.run.result
        self.graph, self.names = self.result.graph, names(self.result.graph)
        self.ends = [state for state in self.graph if not self.graph[state]]
        self.labels: Labels = {}  # those in the picture so far
        super().begin()

    def label(self, state: State, label: str) -> None:
        self.labels[state] = label
        text = f"{label} {self.result.rank.get(state, '')}".strip()
        self.set(state, tone=LABEL_TONES[label], text=text)

    def on_ends(self, event: Event) -> None:
        for state in self.ends:
            self.label(state, ending(self.graph, state))
        groups = [
            f"{label} at {listed(found, most=4)}"
            for label in LABEL_TONES
            if (found := [self.names[s] for s in self.ends if self.labels[s] == label])
        ]
        said = (
            f"Round 0 labels the terminal states, for the mover: {'; '.join(groups)}."
        )
        self.status = "Round 0"
        self.step("read", None, said if self.ends else "No state is terminal.")

    def on_look(self, event: Event) -> None:
        state, self.round = event.node, event.facts["round"]
        moves = worth(self.graph, state, self.labels)
        labelled = self.result.rank.get(state) == self.round
        self.unsettled = []  # the moves that keep it from a label
        if not labelled and "won" not in moves.values():
            self.unsettled = [self.names[c] for c in moves if moves[c] == "drawn"]
        if not labelled and not self.unsettled:
            return  # the picture settles it, though it must wait for the next round
        self.status, last = f"Round {self.round}", self.round - 1
        news = next(child for child in moves if self.result.rank.get(child) == last)
        said = (
            f"Round {last} labelled {self.names[news]}. Look back a move, to "
            f"{self.names[state]}."
        )
        self.step("enter", state, said)

    def on_weigh(self, event: Event) -> None:
        if self.unsettled:
            said = (
                f"No move from {self.names[event.node]} is known to win, but a move to "
                f"{listed(self.unsettled, 'or', 3)} is not known to lose: no label now"
            )
            self.decide(event.node, "not known yet", said)

    def on_won(self, event: Event) -> None:
        state, child = event.node, self.result.best(event.node)
        passes = turn_passes(self.graph, state, child)
        said = (
            f"One move leads to {self.names[child]}, which is {self.labels[child]} for "
            f"{'the opponent' if passes else 'this player'}. One such move is enough, "
            f"so {self.names[state]} is won"
        )
        self.set(Move(state, child), edge="chosen")
        self.decide(state, "won", said)

    def on_lost(self, event: Event) -> None:
        name = self.names[event.node]
        said = f"Every move lets the opponent force a win, so {name} is lost"
        self.decide(event.node, "lost", said)

    def decide(self, state: State, answer: str, said: str) -> None:
        if answer in LABEL_TONES:
            self.label(state, answer)
            said += f", with rank {self.round}"
        name = self.names[state]
        prompt = f"From the labels so far, what is {name} for the player to move?"
        ask = Prediction(state, prompt, ("won", "lost", "not known yet"), answer)
        self.step("back_up", state, said + ".", ask)

    def end(self) -> None:
        self.status, said, ask = "Finished", "Every state has its label.", None
        if rest := [state for state in self.graph if state not in self.labels]:
            shown = listed([self.names[state] for state in rest], most=4)
            self.step("read", None, "No more states can be labelled.")
            for state in rest:
                self.label(state, "drawn")
            fate = "never ends"
            if self.result.drawn.intersection(self.ends):
                fate = "ends in a tie or never ends"
            said = (
                f"What is left is drawn: {shown}. There the mover has no winning move, "
                f"but always a move to a drawn state, so best play {fate}."
            )
            prompt = f"How would you label {shown}?"
            ask = Prediction(None, prompt, tuple(LABEL_TONES), "drawn")
        if self.result.won.difference(self.ends):
            said += " Each thick arrow is a quickest way to win."
        self.step("finish", None, said, ask)
