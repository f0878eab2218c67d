"""What a game is: the textbook's six parts."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Sequence
from enum import StrEnum
from types import MethodType
from typing import Any

from gametree.model.errors import GameTreeError

State = Any  # immutable and hashable
Action = Any
Evaluator = Callable[[State], float]  # an estimate, from MAX's point of view


class Player(StrEnum):
    MAX = "MAX"
    MIN = "MIN"

    @property
    def opponent(self) -> "Player":
        return MIN if self is MAX else MAX

    @property
    def sign(self) -> int:
        """Turns a value from MAX's point of view into this player's, and back."""
        return 1 if self is MAX else -1

    def __repr__(self) -> str:
        return self.name


MAX, MIN = Player.MAX, Player.MIN


def as_player(name: object) -> Player:
    if name is MAX or name is MIN:
        return name
    for player in (MAX, MIN):
        if str(name).strip().upper() == player:
            return player
    raise GameTreeError(f"A player is MAX or MIN, not {name!r}.")


class Game(ABC):
    """Subclass this, and give `initial` and the five abstract methods."""

    initial: State

    @abstractmethod
    def player(self, state: State) -> Player:
        """Whose turn it is. Turns need not alternate."""

    @abstractmethod
    def actions(self, state: State) -> Iterable[Action]:
        """The legal moves, in the order that searches try them."""

    @abstractmethod
    def result(self, state: State, action: Action) -> State:
        """The state that a move leads to."""

    @abstractmethod
    def is_terminal(self, state: State) -> bool:
        """Whether the game is over."""

    @abstractmethod
    def utility(self, state: State, player: Player) -> float:
        """What a finished game pays this player."""

    def show(self, state: State) -> str:
        """A state in a few words, for pictures and messages."""
        return str(state)

    def show_action(self, state: State, action: Action) -> str:
        """A move in a word, for edges and buttons."""
        return str(action)

    def board(self, state: State) -> Sequence[str] | None:
        """Rows to draw in place of `show`: a character a cell, "." if it is empty."""
        return None

    def cells(self, state: State, action: Action) -> Iterable[tuple[int, int]]:
        """The (row, column) cells of the board that make this move when clicked."""
        return ()

    def canonical(self, state: State) -> State:
        """One state that stands for all those symmetric to this one."""
        return state

    def noisy_actions(self, state: State) -> Iterable[Action]:
        """The moves that quiescence search follows past the depth limit."""
        return ()

    def must_move(self, state: State) -> bool:
        """Whether quiescence may not stand on the evaluation here, as in check."""
        return False


def check_game(game: object) -> None:
    if isinstance(game, type) and issubclass(game, Game):
        name = game.__name__
        raise GameTreeError(f"{name} is a class. Make a game from it: {name}(...).")
    if not isinstance(game, Game):
        kind = type(game).__name__
        article = "an" if kind[0].lower() in "aeio" else "a"
        raise GameTreeError(
            f"Expected a game or a tree, not {article} {kind}. "
            "gt.tree(...) makes a tree from a list or from text."
        )
    if not hasattr(game, "initial"):
        raise GameTreeError(
            f"{type(game).__name__} has no `initial`: set it to the first state."
        )
    if isinstance(game.initial, MethodType):
        raise GameTreeError(
            f"{type(game).__name__}.initial is a method. Make it the first state "
            "itself: initial = ..."
        )
    check_hashable("state", game.initial)


def check_hashable(what: str, given: object) -> None:
    try:
        hash(given)
    except TypeError:
        raise GameTreeError(
            f"The {what} {given!r} can be changed in place. {what.title()}s must be "
            "hashable: use tuples, strings and numbers, not lists, sets or dicts."
        ) from None
