"""A Connect Four board that marks each column won, drawn or lost."""

from contextlib import suppress
from dataclasses import replace
from functools import partial

from gametree.drawing.board import EDGE, board_scene
from gametree.drawing.scene import Box, Part, Scene, Text, moved
from gametree.games.connect_four import ConnectFour, Discs
from gametree.model.errors import GameTreeError, TooBig
from gametree.model.files import IN_BROWSER
from gametree.model.game import MAX
from gametree.model.words import listed
from gametree.model.wrappers import starting_at
from gametree.search.solve import plan_for, solve
from gametree.topics.solving.connect_four_plan import ConnectFourPlan
from gametree.widgets.card import Card
from gametree.widgets.parts import (
    History,
    Message,
    Picker,
    button,
    column,
    row,
    visible,
)

QUICK = 600_000  # compiled nodes for each column: about a second for a whole board
SLOWER = 100  # how many compiled nodes take as long as one in plain Python
SMALL = 20  # cells: plain Python solves such a board in a few seconds
LONGER = 5  # what "Think longer" multiplies the nodes by

# By a column's value for the player to move: its word, verb, ink and fill.
FATES = {
    1: ("Win", "wins", "good", "good_fill"),
    0: ("Draw", "draws", "ink", "faint"),
    -1: ("Loss", "loses", "bad", "bad_fill"),
    None: ("?", "", "muted", "paper"),
}


class SolverBoard(Card):
    def __init__(self, game: ConnectFour) -> None:
        self.game = game
        self.history: History[Discs] = History(game.initial, lambda: self.think(QUICK))
        self.known: dict[Discs, float] = {}  # MAX's view
        self.plan = plan = plan_for(game)
        self.solver = None  # one for all positions, so that it keeps what it learns
        if isinstance(plan, ConnectFourPlan) and plan.compiles():
            self.solver = plan.solver()
        self.picker, self.message = Picker(self.pick), Message(lines=4)
        self.picker.add_class("gt-once")
        self.drops = {
            c: button(str(c), partial(self.drop, c), once=True) for c in game.columns
        }
        self.think_button = button("Think longer", self.think_longer, once=True)
        # A browser has no compiled solver, and no way to interrupt the plain one.
        visible(self.think_button, not IN_BROWSER)
        restart = button("Start again", self.restart)
        controls = row(self.history.button, restart, self.think_button)
        panel = column(self.message, row(*self.drops.values()), controls)
        super().__init__(row(column(self.picker), panel))
        self.think(QUICK)

    @property
    def state(self) -> Discs:
        return self.history.now

    @property
    def children_by_move(self) -> dict[int, Discs]:
        game, state = self.game, self.state
        moves = () if game.is_terminal(state) else game.actions(state)
        return {move: game.canonical(game.result(state, move)) for move in moves}

    @property
    def values(self) -> dict[int, int | None]:
        """What each open column gives the player to move; None if not yet known."""
        sign, known = self.game.player(self.state).sign, self.known
        return {
            move: (sign * known[s] > 0) - (sign * known[s] < 0) if s in known else None
            for move, s in self.children_by_move.items()
        }

    def pick(self, name: str) -> None:
        self.drop(int(name.rpartition(",")[2]) + 1)

    def drop(self, move: int) -> None:
        if move in self.children_by_move:
            self.history.add(self.game.result(self.state, move))
            self.think(QUICK)

    def restart(self) -> None:
        self.history.restart()
        self.think(QUICK)

    def think_longer(self) -> None:
        self.think(self.nodes * LONGER)

    def think(self, nodes: int) -> None:
        """Give each unknown column this many nodes, and show answers as they come."""
        self.nodes, tried = nodes, set()
        try:
            for move, child in self.children_by_move.items():
                if child not in self.known and child not in tried:
                    tried.add(child)
                    self.show(f"Solving column {move}…")
                    with suppress(TooBig):
                        self.known[child] = self.value_of(child)
        finally:  # after an interrupt too
            self.show()

    def value_of(self, state: Discs) -> float:
        if self.solver:
            return self.solver.solve(state, self.nodes)[0]
        is_small = self.game.width * self.game.height <= SMALL
        limit = None if is_small else self.nodes // SLOWER
        return solve(starting_at(self.game, state), max_nodes=limit).value

    def show(self, doing: str = "") -> None:
        game, state, values = self.game, self.state, self.values
        scene = self.scene(values)
        cells = [f"{r},{c}" for move in values for r, c in game.cells(state, move)]
        self.picker.show(scene, cells + [f"mark,{move - 1}" for move in values])
        for move, made in self.drops.items():
            made.disabled = move not in values
        self.think_button.disabled = None not in values.values()
        if not values:
            endings = {1: "X has won.", 0: "A draw.", -1: "O has won."}
            gain = game.utility(state, MAX)
            self.message.say("", endings[(gain > 0) - (gain < 0)])
        else:
            mover = "X" if game.player(state) is MAX else "O"
            self.message.say(doing or self.outlook(mover, values), f"{mover} to move.")

    def outlook(self, mover: str, values: dict[int, int | None]) -> str:
        def columns(value: int | None) -> str:
            moves = [str(move) for move in values if values[move] == value]
            return f"column{'s' * (len(moves) > 1)} {listed(moves, most=20)}"

        found = [v for v in (1, 0, -1) if v in values.values()]
        fates = "; ".join(f"{FATES[value][1]} in {columns(value)}" for value in found)
        said = f"With best play, {mover} {fates}. " if found else ""
        if None in values.values():
            cure = "play on" if IN_BROWSER else "play on, or think longer"
            said += f"No answer yet for {columns(None)}: {cure}. "
            if self.solver is None:
                said += self.plan.advice()
        return said.strip()

    def scene(self, values: dict[int, int | None]) -> Scene:
        """The board, with each open column's mark above it."""
        board, above = board_scene(self.game, self.state), 34
        parts = moved(board.parts, 0, above)
        size = (board.width - 2 * EDGE) / self.game.width
        for move, value in values.items():
            word, _, ink, fill = FATES[value]
            box = Box(0, 0, size - 3, 26, 5, fill, ink, 1.2, dashed=value is None)
            text = Text(0, 0, word if size > 44 else word[0], 14, ink, bold=True)
            label = f"Column {move}: {'not known yet' if value is None else word}"
            key = f"mark,{move - 1}"
            parts[key] = Part(parts[f"0,{move - 1}"].x, 22, (box, text), key, label)
        return replace(board, height=board.height + above, parts=parts)


def solver_board(game: ConnectFour | None = None) -> SolverBoard:
    """Play both sides of Connect Four, and see what each column would lead to.

    A column shows "?" until it is quick to solve, or you ask for a longer think.
    """
    game = ConnectFour() if game is None else game
    if not isinstance(game, ConnectFour):
        raise GameTreeError(
            "solver_board takes a board such as games.ConnectFour(5, 4), not "
            f"{game!r:.60}. For any other game, use gt.play or gt.move_values."
        )
    return SolverBoard(game)
