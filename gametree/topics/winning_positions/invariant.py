"""Proving a strategy with a loop invariant, after H. Peter Gumm."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import NamedTuple

import networkx

from gametree.model.errors import GameTreeError
from gametree.model.game import MAX, MIN, State
from gametree.model.words import counted, listed
from gametree.topics.winning_positions.position_graph import (
    PositionGraph,
    ending,
    names,
    position_graph,
    turn_passes,
)
from gametree.topics.winning_positions.retrograde import OPPOSITE, classify

INVARIANT_CONDITIONS = {
    1: "Every initial state is in MyPos.",
    2: "No state in MyPos is terminal.",
    3: "From each state in MyPos, some move leads into YourPos.",
    4: "From each non-terminal state in YourPos, every move leads into MyPos.",
}
# For a game with ties, or one that the last mover can lose.
OTHER_ENDINGS = {
    2: "No terminal state in MyPos or YourPos is a loss for me.",
    3: "From each non-terminal state in MyPos, some move leads into YourPos.",
}
HALF = {True: "MyPos", False: "YourPos"}
Turn = tuple[State, bool]  # a state, and whether I am the one to move


class Counterexample(NamedTuple):
    """A counterexample to one condition."""

    condition: int
    state: State
    reason: str
    to: State = None  # for condition 4, where the move that escapes leads


@dataclass(frozen=True, repr=False)
class InvariantCheck:
    """`holds`: keeping to the sets, I never lose. `wins`: I can also force a win."""

    conditions: Mapping[int, str]
    failures: tuple[Counterexample, ...]  # one for each broken condition
    wins: bool
    verdict: str

    @property
    def holds(self) -> bool:
        return not self.failures

    def __repr__(self) -> str:
        lines = {n: f"✓ {n}. {text}" for n, text in self.conditions.items()}
        for failure in self.failures:
            n = failure.condition
            lines[n] = f"✗ {n}. {self.conditions[n]}\n     {failure.reason}"
        return "\n".join([*lines.values(), self.verdict.replace(". ", ".\n")])


def check_invariant(
    graph: object, init: object, my_pos: object, your_pos: object
) -> InvariantCheck:
    """Check the four conditions. I move first, from any state in `init`.

    MyPos is where I may be to move, and YourPos where you may be. Give each of the
    three as a set of states, a single state, or a function that tests a state.
    """
    graph = position_graph(graph)
    starts = [(state, True) for state in chosen(graph, "init", init)]
    turns = [(state, True) for state in chosen(graph, "my_pos", my_pos)]
    turns += [(state, False) for state in chosen(graph, "your_pos", your_pos)]
    conditions = dict(INVARIANT_CONDITIONS)
    if any(ending(graph, state) != "lost" for state in graph if not graph[state]):
        conditions |= OTHER_ENDINGS
    if not all(turn_passes(graph, *move) for move in graph.edges):
        for n, half in ((3, "MyPos"), (4, "YourPos")):
            conditions[n] = f"{conditions[n][:-1]} ({half} if the turn does not pass)."
    name, first = names(graph), dict[int, Counterexample]()
    kept = PositionGraph()  # the game as it goes while play keeps to the sets
    kept.add_nodes_from((t, {"player": MAX if t[1] else MIN}) for t in turns)

    def fail(condition: int, state: State, reason: str, to: State = None) -> None:
        first.setdefault(condition, Counterexample(condition, state, reason, to))

    for state, _ in starts:
        if (state, True) not in kept:
            fail(1, state, f"Play can start at {name[state]}, which is not in MyPos.")
    for turn in turns:
        state, mine = turn
        here = f"{name[state]} is in {HALF[mine]}"
        moves = [(c, mine != turn_passes(graph, state, c)) for c in graph[state]]
        kept.add_edges_from([(turn, move) for move in moves if move in kept])
        if not moves:
            end = ending(graph, state)
            end = end if mine else OPPOSITE.get(end, end)
            kept.nodes[turn]["value"] = {"won": 1, "drawn": 0, "lost": -1}[end]
            if end == "lost":
                fail(2, state, f"{here}, but the game is over there and I have lost.")
            if mine and "non-terminal" not in conditions[3]:
                fail(3, state, f"{here}, but has no move at all.")
        elif mine and not kept[turn]:
            shown = listed([name[child] for child, _ in moves], "or", most=4)
            into = "the right set" if any(again for _, again in moves) else "YourPos"
            fail(3, state, f"{here}, but no move (to {shown}) leads into {into}.")
        elif not mine:
            for child, my_turn in (move for move in moves if move not in kept):
                reason = f"{here}, but you can move to {name[child]}"
                fail(4, state, f"{reason}, which is not in {HALF[my_turn]}.", child)
    wins, verdict = False, "These sets prove nothing until all four conditions hold."
    if not first:
        wins, verdict = _outlook(graph, kept, starts)
    return InvariantCheck(conditions, tuple(sorted(first.values())), wins, verdict)


def _outlook(
    graph: PositionGraph, kept: PositionGraph, starts: list[Turn]
) -> tuple[bool, str]:
    """What an invariant that holds has proved."""
    if not starts:
        return True, "There is no initial state, so there is nothing to prove."
    name, inside = names(graph), classify(kept)
    if stuck := [state for state, _ in starts if (state, True) not in inside.won]:
        said = "I never lose, but keeping to these sets I cannot force a win from "
        said += f"{name[stuck[0]]}. "
        if stuck[0] in classify(graph).won:
            return False, said + "Other sets would prove a win there."
        return False, said + "No other sets would do better there."
    moves = counted(max(inside.rank[start] for start in starts), "move")
    said = f"I win: I can keep to these sets and end the game within {moves}."
    reached = kept.subgraph(set().union(*networkx.bfs_layers(kept, starts)))
    if not networkx.is_directed_acyclic_graph(reached):
        said += " Play could also loop inside them, so I must make the rank fall."
    elif inside.drawn.intersection(reached):
        said += " Play could also reach a tie inside them, so I must choose with care."
    return True, said


def chosen(graph: PositionGraph, what: str, given: object) -> list[State]:
    """The states that a set, a state or a test stands for, in the graph's order."""
    if callable(given):
        return [state for state in graph if given(state)]
    if isinstance(given, str) or not isinstance(given, Iterable) or given in graph:
        given = [given]
    states = set()
    for state in given:
        if state not in graph:
            raise GameTreeError(
                f"{what} holds {state!r}, which is not a state of this graph. "
                f"Its states are {listed(map(repr, graph), most=6)}."
            )
        states.add(state)
    return [state for state in graph if state in states]
