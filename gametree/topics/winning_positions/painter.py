"""Painting MyPos and YourPos on a graph, with the four conditions checked live."""

from dataclasses import replace

from gametree.model.errors import GameTreeError
from gametree.model.game import State
from gametree.replay.steps import Look
from gametree.topics.winning_positions.graph_stage import GraphStage
from gametree.topics.winning_positions.invariant import check_invariant, chosen
from gametree.topics.winning_positions.position_graph import Move, position_graph
from gametree.topics.winning_positions.retrograde import classify
from gametree.widgets.card import Card
from gametree.widgets.parts import Message, Picker, SolutionButton, button, row

PAINTS = {  # by (in MyPos, in YourPos), in the order that clicks go through them
    (False, False): Look(),
    (True, False): Look("My", "MAX"),
    (False, True): Look("Your", "MIN"),
    (True, True): Look("both", "done"),
}


class InvariantPainter(Card):
    def __init__(
        self, graph: object, init: object, my_pos: object, your_pos: object
    ) -> None:
        self.graph = graph = position_graph(graph)
        if init is None and "initial" not in graph.graph:
            raise GameTreeError('Say where play starts, as in init={"a"}.')
        self.init = chosen(
            graph, "init", [graph.graph["initial"]] if init is None else init
        )
        self.my_pos = set(chosen(graph, "my_pos", [] if my_pos is None else my_pos))
        self.your_pos = set(
            chosen(graph, "your_pos", [] if your_pos is None else your_pos)
        )
        self.stage = GraphStage(graph, PAINTS.items(), self.init)
        self.states = {name: state for state, name in self.stage.picks.items()}
        self.picker, self.verdict = Picker(self.pick), Message(lines=2)
        self.lines = {number: Message() for number in (1, 2, 3, 4)}
        how = Message("Click a state to change it: MyPos, YourPos, both, neither.")
        self.solution_button = SolutionButton(self.solve, self.conceal)
        top = row(button("Clear", self.clear), self.solution_button, how)
        super().__init__(top, self.picker, *self.lines.values(), self.verdict)
        self.show()

    def paint(self, state: State) -> tuple[bool, bool]:
        return state in self.my_pos, state in self.your_pos

    def pick(self, name: str) -> None:
        state, order = self.states[name], list(PAINTS)
        paint = order[(order.index(self.paint(state)) + 1) % len(order)]
        for half, inside in zip((self.my_pos, self.your_pos), paint, strict=True):
            (half.add if inside else half.discard)(state)
        self.edited()

    def clear(self) -> None:
        self.my_pos, self.your_pos = set(), set()
        self.edited()

    def edited(self) -> None:
        self.solution_button.shown = False  # or hiding it would take this work away
        self.show()

    def conceal(self) -> None:
        self.my_pos, self.your_pos = self.own
        self.show()

    def solve(self) -> None:
        self.own = set(self.my_pos), set(self.your_pos)
        result = classify(self.graph)
        if lost := [state for state in self.init if state in result.lost]:
            said = f"The player to move at {self.stage.names[lost[0]]} loses against "
            self.verdict.say(said + "best play.", "No sets can meet all four.")
            return
        drawn = result.drawn if result.drawn.intersection(self.init) else frozenset()
        self.my_pos, self.your_pos = set(result.won | drawn), set(result.lost | drawn)
        self.show()

    def show(self) -> None:
        check = check_invariant(self.graph, self.init, [*self.my_pos], [*self.your_pos])
        looks: dict[State | Move, Look] = {s: PAINTS[self.paint(s)] for s in self.graph}
        said = {n: (text, f"✓ {n}.", "good") for n, text in check.conditions.items()}
        for n, state, reason, to in check.failures:
            said[n] = f"{check.conditions[n]}\n        {reason}", f"✗ {n}.", "bad"
            looks[state] = replace(looks[state], ring="cause")
            if to is not None:
                looks[Move(state, to)] = Look(edge="wrong")
        for n, line in self.lines.items():
            line.say(*said[n])
        self.verdict.say(check.verdict, "Proved." * check.holds, "good")
        self.picker.show(self.stage.scene(looks), self.states)


def invariant_painter(
    graph: object, init: object = None, my_pos: object = None, your_pos: object = None
) -> InvariantPainter:
    """Paint an invariant on a graph. For a game, `init` is its first state."""
    return InvariantPainter(graph, init, my_pos, your_pos)
