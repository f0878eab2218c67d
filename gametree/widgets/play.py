"""`play`, and its cards for the two games that are beyond any search."""

from fractions import Fraction
from random import Random

from gametree.drawing.scene import Box, Element, Line, Part, Scene, Text
from gametree.games.real_take_away import RealPile, RealTakeAway, exact
from gametree.games.supergame import Hypergame
from gametree.model.checks import WITH_CHANCE, check_movers
from gametree.model.errors import GameTreeError
from gametree.model.game import (
    MAX,
    MIN,
    Evaluator,
    Game,
    Player,
    as_player,
)
from gametree.model.words import counted
from gametree.model.wrappers import starting_at
from gametree.notation.random_tree import check_seed
from gametree.search.solve import solve
from gametree.widgets.boxes import TextLine
from gametree.widgets.card import Card
from gametree.widgets.opponent import MonteCarloOpponent, Opponent
from gametree.widgets.parts import History, Message, Picker, button, dropdown, row
from gametree.widgets.play_card import Play


class RealPlay(Card):
    def __init__(self, game: RealTakeAway, you: Player) -> None:
        self.game, self.picker, self.message = game, Picker(), Message(lines=2)
        sides = {"MAX (first)": MAX, "MIN (second)": MIN}
        self.side = dropdown("You play", sides, self.restart, you)
        self.amount = TextLine("Take", lambda _: self.take(), "such as 2/3, then Enter")
        self.history: History[RealPile] = History(
            game.initial, lambda: self.show("Move taken back. "), self.is_yours
        )
        self.take_button = button("Take it", self.take, primary=True, once=True)
        self.hint_button = button("Hint", self.hint)
        controls = self.amount, self.take_button, self.history.button, self.hint_button
        again = button("New game", self.restart)
        super().__init__(
            row(self.side), self.picker, self.message, row(*controls, again)
        )
        self.restart()

    def is_yours(self, state: RealPile) -> bool:
        return self.game.player(state) is self.side.value

    def restart(self) -> None:
        self.history.restart()
        self.reply("")

    def take(self) -> None:
        state, typed = self.history.now, self.amount.text
        with self.message.refusals():
            if typed.strip() and not self.game.is_terminal(state):
                self.history.add(self.game.result(state, typed))
                self.amount.text = ""
                self.reply(f"You took {exact(typed)}. ")

    def reply(self, news: str) -> None:
        game, state = self.game, self.history.now
        if not game.is_terminal(state) and not self.is_yours(state):
            self.history.add(game.result(state, taken := game.best_action(state)))
            news += f"The computer took {taken}. "
        self.show(news)

    def hint(self) -> None:
        game, state = self.game, self.history.now
        why = f"it leaves a multiple of {game.n}, and so you can force a win"
        if game.misere:
            why = "nobody can force a win, but you need never take the last of it"
        elif state[0] % game.n == 0:
            why = f"but from a multiple of {game.n} every move loses against best play"
        self.show(f"Hint: try {game.best_action(state)}; {why}. ")

    def show(self, news: str) -> None:
        game, state = self.game, self.history.now
        over = game.is_terminal(state)
        self.picker.show(self.scene())
        self.take_button.disabled = self.hint_button.disabled = over
        if not over:
            self.message.say(f"{news}Your move: take {game.actions(state)}.")
        elif game.utility(state, self.side.value) > 0:
            self.message.say(news, "You win.", "good")
        else:
            self.message.say(news, "You lose.", "bad")

    def scene(self) -> Scene:
        """The pile as a bar, with the pieces taken, over a scale of multiples of n."""
        game, piles = self.game, [pile for pile, _ in self.history]

        def x(amount: Fraction) -> float:
            return float(700 * amount / game.m)

        rule = "loses" if game.misere else "wins"
        said = f"{game.show(self.history.now)}. Whoever takes the last of it {rule}."
        elements: list[Element] = [Text(350, 18, said, min(20, 1150 / len(said)))]
        for (before, mover), after in zip(self.history, piles[1:], strict=False):
            middle, width = x((before + after) / 2), x(before - after)
            elements.append(Box(middle, 62, width, 40, 0, "paper", "line", 1, True))
            who = "you" if mover is self.side.value else "computer"
            if width > 8 * len(who):
                elements.append(Text(middle, 62, who, 14, "muted"))
        elements.append(Box(x(piles[-1]) / 2, 62, x(piles[-1]), 40, 0, "MAX"))
        step = game.n * (game.m / game.n // 12 + 1)
        for tick in (step * i for i in range(game.m // step + 1)):
            elements.append(Line(((x(tick), 82), (x(tick), 92)), "", "ink"))
            elements.append(Text(x(tick), 104, str(tick), 15))
        return Scene(760, 120, {"pile": Part(30, 0, tuple(elements))}, said)


class HyperPlay(Play):
    """Once an ordinary game is named, play goes on as in any other."""

    game: Hypergame

    def __init__(self, game: Hypergame, you: Player) -> None:
        moods = {"names Hypergame back": True, "plays to win": False}
        self.echo = dropdown("The computer", moods, lambda: None)
        super().__init__(Opponent(game, None, None), you, Random(0))
        self.children = (row(self.echo), *self.children)

    def best_name(self) -> str:
        """A game that its starter loses. Failing that, Hypergame puts off losing."""
        for name in self.game.library:
            rest = starting_at(self.game, self.game.result(self.state, name))
            if solve(rest).value == self.game.player(self.state).sign:
                return name
        return "Hypergame"

    def reply(self) -> None:
        if self.your_turn or self.state[0] is not None:
            return super().reply()
        name = "Hypergame" if self.echo.value else self.best_name()
        self.history.add(self.game.result(self.state, name))
        said = f"The computer named {name}, and you start it. "
        if name == "Hypergame":
            said += f"After {counted(len(self.history) - 1, 'move')}, the game is no "
            said += "nearer its end. "
        self.show(said)

    def hint(self) -> None:
        if self.state[0] is not None:
            return super().hint()
        why = "whoever starts it loses against best play"
        if (name := self.best_name()) == "Hypergame":
            why = "any other game is won by whoever starts it"
        self.show(f"Hint: name {name}; {why}. ", lit=[name])


def play(
    game: Game,
    depth: int | None = None,
    evaluate: Evaluator | None = None,
    *,
    you: Player | str = MAX,
    iterations: int | None = None,
    seed: int | str | None = None,
) -> Card:
    """Play against the computer, which is perfect unless you give it a `depth`.

    Then a slider changes the depth, and each of your moves shows its score. With
    `iterations`, it plays by `mcts`. A `seed` makes its luck and the dice repeat.
    """
    if isinstance(game, RealTakeAway):  # these two are beyond any search
        return RealPlay(game, as_player(you))
    if isinstance(game, Hypergame):
        return HyperPlay(game, as_player(you))
    check_movers(game, WITH_CHANCE)
    if seed is not None:
        check_seed(seed)
    dice = Random(seed)
    if iterations is None:
        if depth is None and (usual := game.look_ahead()):
            depth, its_own = usual
            evaluate = evaluate or its_own
        opponent = Opponent(game, depth, evaluate)
    elif depth is None and evaluate is None:
        opponent = MonteCarloOpponent(game, iterations, str(dice.random()))
    else:
        raise GameTreeError(
            "Give iterations= for Monte Carlo tree search, or else depth= and "
            "evaluate=, but not both."
        )
    return Play(opponent, as_player(you), dice)
