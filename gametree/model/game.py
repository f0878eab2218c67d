"""What a game is: the textbook's six parts."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Iterable, Sequence
from enum import StrEnum
from fractions import Fraction
from functools import wraps
from inspect import getattr_static, isfunction
from numbers import Integral
from types import MethodType
from typing import Any

from gametree.model.errors import GameTreeError, check_count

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


class Chance(StrEnum):
    """What moves where a die is thrown. It is no player: it wants nothing."""

    CHANCE = "CHANCE"

    def __repr__(self) -> str:
        return self.name


MAX, MIN, CHANCE = Player.MAX, Player.MIN, Chance.CHANCE
Mover = Player | Any  # or CHANCE, or the number of a player
Value = Any  # a number or, where the players are numbered, a tuple of their payoffs


def as_player(name: object) -> Player:
    if name is MAX or name is MIN:
        return name
    for player in (MAX, MIN):
        if str(name).strip().upper() == player:
            return player
    raise GameTreeError(f"A player is MAX or MIN, not {name!r}.")


def next_player(player: Mover, numbered_players: int) -> Mover:
    """Whose turn would usually follow."""
    if isinstance(player, Player):
        return player.opponent
    return player % numbered_players + 1 if numbered_players else player


def called(mover: Mover) -> str:
    """
    >>> [called(mover) for mover in (MAX, CHANCE, 2)]
    ['MAX', 'Chance', 'Player 2']
    """
    if mover is CHANCE:
        return "Chance"
    return f"Player {mover}" if isinstance(mover, int) else str(mover)


def is_ours(thing: object) -> bool:
    """Whether a class or a function is the package's, and not a user's."""
    return str(thing.__module__).startswith("gametree.")


def _spelt_our_way(player: Callable[..., Mover]) -> Callable[..., Mover]:
    movers = {mover.name: mover for mover in (MAX, MIN, CHANCE)}

    @wraps(player)
    def spelt(self: "Game", *state: State, **named: State) -> Mover:
        mover = player(self, *state, **named)
        if isinstance(mover, str):
            return movers.get(mover, mover)
        numpy_s = isinstance(mover, Integral) and not isinstance(mover, int)
        return int(mover) if numpy_s else mover

    return spelt


class Game(ABC):
    """Subclass this, and give `initial` and the five abstract methods."""

    initial: State
    numbered_players = 0  # how many, if they are 1, 2, … and each has its own payoff

    def __init_subclass__(cls, **options: Any) -> None:
        """Searches compare movers with `is`, so other spellings become ours."""
        super().__init_subclass__(**options)
        player = getattr_static(cls, "player")
        if not is_ours(cls) and isfunction(player) and not is_ours(player):
            cls.player = _spelt_our_way(player)  # type: ignore[method-assign]

    @abstractmethod
    def player(self, state: State) -> Mover:
        """Whose turn it is, or CHANCE. Turns need not alternate."""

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
    def utility(self, state: State, player: Mover) -> float:
        """What a finished game pays this player."""

    def probability(self, state: State, action: Action) -> float | Fraction:
        """How likely CHANCE is to make this move. By default, all are alike."""
        return Fraction(1, len(list(self.actions(state))))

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

    def winning_line(self, state: State) -> Collection[tuple[int, int]]:
        """The (row, column) cells of a finished board that are to stand out."""
        return ()

    def why_over(self, state: State) -> str:
        """A sentence for `play` to say of a finished game."""
        return ""

    def look_ahead(self) -> "tuple[int, Evaluator] | None":
        """A depth and an evaluation for `play`, if no search could finish the game."""
        return None


def players_of(game: Game) -> Sequence[Mover]:
    return range(1, game.numbered_players + 1) or (MAX, MIN)


def movers_of(game: Game) -> Sequence[Mover]:
    return (*players_of(game), CHANCE)


def value_at(game: Game, state: State) -> Value:
    """What a finished game pays MAX, or else each of its numbered players."""
    if game.numbered_players:
        return tuple([game.utility(state, player) for player in players_of(game)])
    return game.utility(state, MAX)


def check_game(game: object) -> None:
    if isinstance(game, type) and issubclass(game, Game):
        name = game.__name__
        raise GameTreeError(f"{name} is a class. Make a game from it: {name}(...).")
    if not isinstance(game, Game):
        kind = type(game).__name__
        if hasattr(game, "actions"):
            raise GameTreeError(
                f"{kind} must be a subclass of gt.Game: write class {kind}(gt.Game)."
            )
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
    if game.numbered_players != 0:
        check_count("numbered_players", game.numbered_players, 2)


def check_hashable(what: str, given: object) -> None:
    try:
        hash(given)
    except TypeError:
        raise GameTreeError(
            f"The {what} {given!r} can be changed in place. {what.title()}s must be "
            "hashable: use tuples, strings and numbers, not lists, sets or dicts."
        ) from None
