"""Teach and learn game trees. Start with `gametree lab`."""

from importlib import import_module

from gametree.catalogue import PUBLIC, fetch

__all__ = ["games", *PUBLIC]


def __getattr__(name: str) -> object:
    if name == "games":
        return import_module("gametree.games")
    if name not in PUBLIC:
        raise AttributeError(f"module 'gametree' has no attribute {name!r}")
    globals()[name] = fetch(PUBLIC[name])
    return globals()[name]


def __dir__() -> list[str]:
    return sorted(__all__)
