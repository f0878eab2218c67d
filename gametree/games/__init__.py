"""Games to search and to play. Each documents its states and actions."""

from gametree.catalogue import GAMES, fetch

__all__ = sorted(GAMES)


def __getattr__(name: str) -> object:
    if name not in GAMES:
        raise AttributeError(f"module 'gametree.games' has no attribute {name!r}")
    return fetch(GAMES[name])


def __dir__() -> list[str]:
    return __all__
