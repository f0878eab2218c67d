"""The arithmetic of Nim, kept apart so that questions need not load networkx."""

from collections.abc import Iterable, Sequence
from functools import lru_cache, reduce
from itertools import count
from operator import xor

from gametree.model.errors import TooBig

MOST_STEPS = 5_000_000


def least_missing(values: Iterable[int]) -> int:
    """
    >>> least_missing([0, 1, 3]), least_missing([])
    (2, 0)
    """
    present = set(values)
    return next(value for value in count() if value not in present)


def nim_sum(values: Iterable[int]) -> int:
    """
    >>> nim_sum([8, 13, 5]), nim_sum([9, 7, 12])
    (0, 2)
    """
    return reduce(xor, values, 0)


@lru_cache(maxsize=64)
def heap_values(take: tuple[int, ...] | None, largest: int) -> Sequence[int]:
    """Of one heap of Nim on its own, for each size from 0 to the largest."""
    if take is None:
        return range(largest + 1)
    if largest * len(take) > MOST_STEPS:
        raise TooBig(
            f"That is {len(take):,} moves to try on each of {largest:,} heaps, and the "
            f"limit is {MOST_STEPS:,} in all. Use smaller heaps."
        )
    values: list[int] = []
    for size in range(largest + 1):
        values.append(least_missing(values[size - x] for x in take if x <= size))
    return values
