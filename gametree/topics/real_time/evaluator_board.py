"""The tic-tac-toe evaluators, on a board to click."""

from gametree.drawing.board import board_scene
from gametree.games.tic_tac_toe import WEIGHTS, TicTacToe
from gametree.model.game import MAX, Evaluator
from gametree.model.words import listed, numeral
from gametree.model.wrappers import limited
from gametree.search.moves import best_moves, best_of, move_values
from gametree.search.solve import solve
from gametree.widgets.card import Card
from gametree.widgets.parts import (
    History,
    Message,
    Picker,
    button,
    column,
    dropdown,
    row,
)

OUTCOMES = {1: "a win for X", 0: "a draw", -1: "a win for O"}


class EvaluatorBoard(Card):
    def __init__(self, board: str, evaluate: Evaluator | None) -> None:
        game = TicTacToe(board)
        limited(game, 1, evaluate)  # refuses a bad evaluator
        self.history = History(game.initial, self.update)
        ours = {"cell weights": game.cell_weights, "open lines": game.open_lines}
        yours = {"yours": evaluate} if evaluate not in (None, *ours.values()) else {}
        self.evaluator = dropdown("Evaluator", yours | ours, self.update, evaluate)
        self.picker = Picker(self.pick).add_class("gt-once")
        self.estimate, self.advice = Message(lines=2), Message(lines=4)
        controls = row(self.evaluator, self.history.button, button("Clear", self.clear))
        panel = column(controls, self.estimate, self.advice)
        super().__init__(row(column(self.picker), panel))
        self.update()

    def pick(self, name: str) -> None:
        state, cell = self.history.now, 3 * int(name[0]) + int(name[-1])
        if state[cell] == "." and not TicTacToe.is_terminal(state):
            self.history.add(TicTacToe.result(state, cell))
            self.update()

    def clear(self) -> None:
        if self.history.now != "." * 9:
            self.history.add("." * 9)
        self.update()

    def update(self) -> None:
        game, scores = TicTacToe(self.history.now), {}
        state = game.initial
        self.advice.say("")
        if game.is_terminal(state):
            paid = game.utility(state, MAX)
            said = (
                f"The game is over, so no estimate is needed: it pays {numeral(paid)}."
            )
            self.estimate.say(said, f"It is {OUTCOMES[paid]}.")
        else:
            with self.estimate.refusals():
                scores = move_values(game, 1, self.evaluator.value)
                self.explain(game, best_of(game, scores))
        notes = {cell: numeral(round(score, 2)) for cell, score in scores.items()}
        scene = board_scene(TicTacToe(), state, best_of(game, scores), notes)
        self.picker.show(scene, [f"{cell // 3},{cell % 3}" for cell in scores])

    def explain(self, game: TicTacToe, liked: list[int]) -> None:
        state, evaluate = game.initial, self.evaluator.value
        self.estimate.say(
            _working(state, evaluate), f"Estimate: {numeral(evaluate(state))}."
        )
        sound = best_moves(game)
        names = [game.show_action(state, cell) for cell in liked]
        slips = [n for n, cell in zip(names, liked, strict=True) if cell not in sound]
        mover = "X" if game.player(state) is MAX else "O"
        end = "highest" if mover == "X" else "lowest"
        verdict = f"{listed(slips, 'or', 9)} would throw that away"
        self.advice.say(
            f"Each empty cell shows the score after {mover} plays there. Looking one "
            f"ply ahead, {mover} takes the {end}: {listed(names, 'or', 9)}.\n"
            f"With perfect play this position is {OUTCOMES[int(solve(game).value)]}, "
            f"and {verdict if slips else 'the choice keeps it so'}."
        )


def _working(state: str, evaluate: Evaluator) -> str:
    if evaluate is TicTacToe.cell_weights:
        x, o = (
            sum(w for w, cell in zip(WEIGHTS, state, strict=True) if cell == mark)
            for mark in "XO"
        )
        return f"X's cells weigh {x} and O's weigh {o}.\n({x} − {o}) / 20"
    if evaluate is TicTacToe.open_lines:
        # With one side's marks rubbed out, all eight lines are open to the other.
        x = 8 + round(10 * evaluate(state.replace("X", ".")))
        o = 8 - round(10 * evaluate(state.replace("O", ".")))
        return f"Lines still open: {x} to X and {o} to O.\n({x} − {o}) / 10"
    return ""


def evaluator_board(
    board: str = ".........", evaluate: Evaluator | None = None
) -> EvaluatorBoard:
    """Click to play both sides, and see what each evaluator makes of the board.

    `evaluate` adds your own, a function of nine characters such as "XX.O..O..".
    """
    return EvaluatorBoard(board, evaluate)
