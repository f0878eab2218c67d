"""The errors that the package raises for bad input, and checks of common options."""

import inspect
import warnings
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from decimal import Decimal
from itertools import takewhile
from numbers import Integral, Real
from traceback import walk_stack

from gametree.model.words import listed


class GameTreeError(ValueError):
    """Input was refused. The message names the place, the cause and the cure."""


class TooBig(GameTreeError):
    """Work stopped for the size of the game, and not for a fault in it."""


class MetChance(GameTreeError):
    """Work that is for two players alone has come to a chance node."""


class Misread(GameTreeError):
    """A tree was refused. `at` is an offset in the text, if it came from a text."""

    def __init__(self, at: int | None, cause: str) -> None:
        super().__init__(cause)
        self.at = at


class Doubtful(UserWarning):
    """A tree has been read in a way that is allowed, but may not be what was meant."""


def doubt(cause: str) -> None:
    """Warn, at the line of the user's own that led here."""
    frames = walk_stack(inspect.currentframe())
    modules = (frame.f_globals.get("__name__", "") for frame, _ in frames)
    ours = takewhile(lambda module: module.startswith("gametree."), modules)
    warnings.warn(cause, Doubtful, stacklevel=len(list(ours)) + 1)


@contextmanager
def doubts() -> Iterator[list[warnings.WarningMessage]]:
    """Gathers them, for a command or a widget to show."""
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always", Doubtful)
        yield caught


@contextmanager
def about(place: object) -> Iterator[None]:
    """Puts the place in front of any refusal."""
    try:
        yield
    except GameTreeError as error:
        raise GameTreeError(f"{place}: {error}") from None


def is_number(value: object) -> bool:
    quick = type(value) in (int, float)
    return (quick or isinstance(value, Real | Decimal)) and bool(value == value)


def is_value(value: object) -> bool:
    """A number, or a tuple of payoffs."""
    parts = value if isinstance(value, tuple) and value else [value]
    return all(map(is_number, parts))


def check_option(name: str, given: object, allowed: Collection[object]) -> None:
    if given not in list(allowed):
        choices = listed([repr(choice) for choice in allowed], "or", most=30)
        raise GameTreeError(f"{name} must be {choices}, not {given!r}.")


def check_count(name: str, given: object, least: int) -> None:
    if isinstance(given, bool) or not isinstance(given, Integral) or int(given) < least:
        raise GameTreeError(
            f"{name} must be a whole number, {least} or more, not {given!r}."
        )
