"""Playing any game against the computer."""

from collections.abc import Sequence
from functools import partial
from random import Random

from gametree.drawing.board import board_scene, moves_by_cell
from gametree.drawing.tree_stage import TreeStage
from gametree.model.game import (
    CHANCE,
    MAX,
    MIN,
    Action,
    Player,
    State,
)
from gametree.model.tree import Tree
from gametree.model.walk import random_action
from gametree.model.words import listed
from gametree.replay.steps import Look
from gametree.widgets.card import Card
from gametree.widgets.opponent import Opponent, signed
from gametree.widgets.parts import (
    History,
    Message,
    Picker,
    Slider,
    button,
    column,
    dropdown,
    row,
    set_class,
    visible,
)


class Play(Card):
    def __init__(self, opponent: Opponent, you: Player, dice: Random) -> None:
        self.game, self.opponent, self.dice = opponent.game, opponent, dice
        game, limited = self.game, opponent.effort is not None
        sides = {"MAX": MAX, "MIN": MIN}
        if isinstance(first := game.player(game.initial), Player):
            second = first.opponent
            sides = {f"{first} (first)": first, f"{second} (second)": second}
        self.side = dropdown("You play", sides, self.restart, you)
        self.slider = Slider(
            opponent.dial, opponent.efforts, self.retune, opponent.effort
        )
        shown = {"shown": True, "hidden": False}
        self.scoring = dropdown("Scores", shown, self.reply, limited)
        self.picker, self.message = Picker(self.pick), Message(lines=3)
        self.picker.add_class("gt-once")
        self.moves = row()
        self.history = History(game.initial, self.undone, self.is_yours)
        self.hint_button = button("Hint", self.hint)
        controls = row(
            self.history.button, self.hint_button, button("New game", self.restart)
        )
        for option in (self.scoring, self.slider):
            visible(option, limited)
        options = row(self.side, self.scoring, self.slider)
        panel = column(options, controls, self.message, self.moves)
        super().__init__(row(column(self.picker), panel))
        self.add_class("gt-keyed")
        self.offered: list[Action] = []
        self.clickable: dict[str, list[Action]] = {}
        self.scores: dict[Action, float] = {}  # for you
        self.held: tuple[str, list[Action]] = "", []  # a click that left a choice
        self.restart()

    @property
    def state(self) -> State:
        return self.history.now

    @property
    def your_turn(self) -> bool:
        return not self.game.is_terminal(self.state) and self.is_yours(self.state)

    def is_yours(self, state: State) -> bool:
        return self.game.player(state) is self.side.value

    def restart(self) -> None:
        self.history.restart()
        self.reply()

    def retune(self) -> None:
        self.opponent.effort = self.slider.value
        self.reply()

    def move(self, action: Action) -> None:
        with self.message.refusals():
            if self.your_turn and action in self.game.actions(self.state):
                self.history.add(self.game.result(self.state, action))
                self.reply()

    def reply(self) -> None:
        """Throw any dice, make any moves of the computer's, and then score yours."""
        game, sign = self.game, self.side.value.sign
        thrown, played, scored, self.scores = list[str](), list[str](), "", {}
        with self.message.refusals():
            while not (self.your_turn or game.is_terminal(self.state)):
                if len(thrown) + len(played) == 1000:
                    self.show("The computer can keep the move, and has made 1,000.")
                    return
                if game.player(self.state) is CHANCE:
                    action = random_action(game, self.state, self.dice)
                    if played:
                        played[-1] += f" → {self.named(action)}"
                    else:
                        thrown.append(self.named(action))
                    scored = ""  # that was before the throw
                else:
                    self.show("The computer is thinking…")
                    action, value = self.opponent.choose(self.state)
                    played.append(self.named(action))
                    if self.scoring.value:
                        scored = f", which it scores {signed(sign * value)} for you"
                self.history.add(game.result(self.state, action))
            news = f"Chance gave {listed(thrown)}. " if thrown else ""
            if played:
                news += f"The computer played {listed(played, most=12)}{scored}. "
            self.score(news)

    def score(self, news: str) -> None:
        self.scores = {}
        self.show(news)  # the board need not wait for the scores
        if self.your_turn and self.scoring.value:
            sign, scores = self.side.value.sign, self.opponent.scores(self.state)
            self.scores = {move: sign * value for move, value in scores.items()}
            self.show(news)

    def undone(self) -> None:
        with self.message.refusals():
            self.score("Move taken back. ")

    def hint(self) -> None:
        if not self.your_turn:  # a click that was on its way as the game ended
            return
        with self.message.refusals():
            self.message.say("The computer is thinking…")
            action, outlook = self.opponent.hint(self.state, self.side.value)
            self.show(f"Hint: try {self.named(action)}; {outlook}. ", lit=[action])

    def named(self, action: Action) -> str:
        """A move as it reads in a sentence."""
        name = self.game.show_action(self.state, action)
        return f"“{name}”" if " " in name or name.isalpha() else name

    def pick(self, name: str) -> None:
        """Make the move that a click means. In chess that takes a second click."""
        moves, (first, held) = self.clickable.get(name, []), self.held
        both = [move for move in moves if move in held]
        moves = both or moves
        plain = all(len(there) == 1 for there in self.clickable.values())
        if name == first:  # a second click on a piece puts it down
            self.show("")
        elif len(moves) == 1 and (both or plain):
            self.move(moves[0])
        elif moves:
            names = [self.named(move) for move in moves]
            said = f"Choose {listed(names, 'or')}. "
            if len(moves) == 1:
                said = f"Now click its other square to play {names[0]}. "
            self.show(said, lit=moves)
            self.held = name, moves

    def show(self, news: str, lit: Sequence[Action] = ()) -> None:
        game, state = self.game, self.state
        self.held = "", []
        actions = list(game.actions(state)) if self.your_turn else []
        notes = {move: signed(score) for move, score in self.scores.items()}
        if isinstance(game, Tree):
            self.clickable = {game.result(state, move): [move] for move in actions}
            looks = {name: Look(tone="done", edge="path") for name in self.history}
            looks[state] = Look(tone="done", edge="path", ring="current")
            looks |= {game.result(state, move): Look(tone="chosen") for move in lit}
            scene = TreeStage(game).scene(looks)
        else:
            cells = moves_by_cell(game, state) if actions else {}
            self.clickable = {f"{r},{c}": moves for (r, c), moves in cells.items()}
            scene = board_scene(game, state, lit, notes)
        thinking = not (self.your_turn or game.is_terminal(state))
        set_class(self, "gt-thinking", thinking)
        self.picker.show(scene, self.clickable)
        if not thinking:
            self.offer(actions, lit, notes)
        self.hint_button.disabled = not self.your_turn
        if game.is_terminal(state):
            news += game.why_over(state)
            self.message.say(news, *self.opponent.ending(state, self.side.value))
        else:
            if self.your_turn:
                news += "Your move."
            if notes:
                news += f" Each score is for you, {self.opponent.basis}."
            self.message.say(news)

    def offer(
        self, actions: list[Action], lit: Sequence[Action], notes: dict[Action, str]
    ) -> None:
        """A button for each move. They are reused, so the keyboard keeps its place."""
        self.offered = actions
        buttons = list(self.moves.children)
        for index in range(len(buttons), len(actions)):
            buttons.append(button("", partial(self.press, index), once=True))
        for made, action in zip(buttons, actions, strict=False):
            name = self.game.show_action(self.state, action)
            made.description = f"{name} ({notes[action]})" if action in notes else name
            set_class(made, "gt-primary", action in lit)
        for index, made in enumerate(buttons):
            visible(made, index < len(actions))
        self.moves.children = buttons

    def press(self, index: int) -> None:
        if index < len(self.offered):
            self.move(self.offered[index])

    def key(self, key: str) -> None:
        """Where every move is named by one letter or digit, typing it plays it."""
        if not self.your_turn:
            return
        moves = {self.game.show_action(self.state, a).lower(): a for a in self.offered}
        if any(len(name) != 1 for name in moves) or len(moves) < len(self.offered):
            return
        if key.lower() in moves:
            self.move(moves[key.lower()])
        else:
            self.show(f"“{key}” is not one of the moves on offer. ")
