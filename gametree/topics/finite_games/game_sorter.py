"""Sorting familiar games: which are totally finite, and what do the rest fail?"""

from collections.abc import Callable
from functools import cache
from typing import NamedTuple

import ipywidgets

from gametree import games
from gametree.games.connect_four import ConnectFour
from gametree.games.real_take_away import RealTakeAway
from gametree.games.take_away import TakeAway
from gametree.games.tic_tac_toe import TicTacToe
from gametree.model.game import Game
from gametree.model.words import listed
from gametree.topics.finite_games.conditions import FINITE_CONDITIONS, check_finite
from gametree.widgets.card import Card
from gametree.widgets.parts import Message, Rows, button, column, row


class Familiar(NamedTuple):
    rules: str
    ends: str  # why it meets condition 4, if it does
    fails: Callable[[], Game] | dict[int, str]  # a game to check, or our own reasons


FAMILIAR = {
    "G(6, 3)": Familiar(
        "Take 1 or 2 of 6 counters in turn. Whoever takes the last one wins.",
        "Every move takes a counter.",
        lambda: TakeAway(6, 3),
    ),
    "Tic-tac-toe": Familiar(
        "Mark the cells of a 3 × 3 grid in turn. Three in a line wins.",
        "Every move fills a cell.",
        TicTacToe,
    ),
    "Whist for two": Familiar(
        "Each is dealt a hand of 13 cards. The winner of most tricks wins.",
        "Every move uses up a card.",
        {1: "You cannot see the other hand.", 2: "The pack is shuffled."},
    ),
    "Connect Four": Familiar(
        "Drop discs into a 7 × 6 grid in turn. Four in a line wins.",
        "Every move fills a cell.",
        ConnectFour,
    ),
    "Ghost": Familiar(
        "Add a letter in turn. You lose by ending a word, or by beginning none.",
        "No play outlasts the longest word.",
        lambda: games.Ghost(),
    ),
    "Snakes and ladders": Familiar(
        "Two players throw a die in turn, once each. The first to the top wins.",
        "",
        {2: "A die decides each move.", 4: "Both can slide down snakes for ever."},
    ),
    "Rock-paper-scissors": Familiar(
        "One round: both show a hand at the same moment.",
        "There is one round.",
        {1: "Neither sees the other's choice first.", 3: "Rock against rock is a tie."},
    ),
    "Chess": Familiar(
        "With the rule that a position met five times ends the game.",
        "There are finitely many positions, and none comes more than five times.",
        {3: "Stalemate is a tie."},
    ),
    "The larger number": Familiar(
        "One player names a whole number, then the other a different one. Larger wins.",
        "It lasts two moves.",
        {5: "There are infinitely many numbers to name."},
    ),
    "Real-valued G(6, 3)": Familiar(
        "Take any amount x, 0 < x < 3, from a pile of 6 in turn. Emptying it wins.",
        "",
        lambda: RealTakeAway(6, 3),
    ),
}
MET = {
    1: "Turns alternate, and nothing is hidden.",
    2: "Nothing in the rules is left to luck.",
    3: "Every play that ends has a winner.",
    5: "The options at each turn make a finite list.",
}


@cache
def failures(name: str) -> dict[int, str]:
    if isinstance(fails := FAMILIAR[name].fails, dict):
        return fails
    check = check_finite(fails())
    return {number: check[number].evidence for number in check.failed}


class GameSorter(Card):
    def __init__(self) -> None:
        self.names = list(FAMILIAR)
        self.sorted: dict[str, tuple[bool, str]] = {}  # right first time, and where
        self.rows, self.rules = Rows(self.pick), Message(lines=3)
        self.boxes = {
            n: ipywidgets.Checkbox(description=f"Fails {n}: “{text}”", indent=False)
            for n, text in FINITE_CONDITIONS.items()
        }
        for box in self.boxes.values():
            box.layout.width = "auto"
        self.feedback = Message(lines=4)
        check = button("Check", self.check, primary=True)
        buttons = row(check, button("Next game", self.next, once=True))
        ask = Message("Tick none if it is totally finite.")
        panel = column(self.rules, ask, *self.boxes.values(), buttons)
        super().__init__(row(column(self.rows), panel), self.feedback)
        self.add_class("gt-tall")
        self.choose(0)

    def pick(self, index: int) -> None:
        if index != self.index:  # else the ticks would be wiped
            self.choose(index)

    def choose(self, index: int) -> None:
        self.index, name = index, self.names[index]
        for box in self.boxes.values():
            box.value = False
        self.rules.say(FAMILIAR[name].rules, f"{name}.")
        self.feedback.say("")
        self.show()

    def next(self) -> None:
        self.choose((self.index + 1) % len(self.names))

    def check(self) -> None:
        name = self.names[self.index]
        fails, met = failures(name), MET | {4: FAMILIAR[name].ends}
        ticked = {n for n, box in self.boxes.items() if box.value}
        place = (
            f"fails {listed(map(str, sorted(fails)))}" if fails else "totally finite"
        )
        right = ticked == set(fails)
        self.sorted.setdefault(name, (right, place))
        lines = [f"{name} {place if fails else 'is ' + place}."]
        for n in sorted({*ticked, *fails} or {3, 4}):
            lines.append(
                f"Condition {n} fails. {fails[n]}"
                if n in fails
                else f"Condition {n} holds. {met[n]}"
            )
        verdict = ("✓ Right.", "good") if right else ("✗ Not quite.", "bad")
        self.feedback.say("\n".join(lines), *verdict)
        self.show()

    def show(self) -> None:
        done = {
            name: (place, "right" if right else "wrong")
            for name, (right, place) in self.sorted.items()
        }
        score = sum(right for right, _ in self.sorted.values())
        title = f"Right first time: {score} of {len(done)}"
        rows = [(name, *done.get(name, ("", ""))) for name in self.names]
        self.rows.show(title, ("Game", "Verdict", "You were"), rows, self.index)

    def poster(self) -> str:
        return f"Which are totally finite? {listed(self.names, most=len(self.names))}."


def game_sorter() -> GameSorter:
    """Say which of the five conditions each of some familiar games fails."""
    return GameSorter()
