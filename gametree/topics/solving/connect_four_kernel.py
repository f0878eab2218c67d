"""The Connect Four search that numba compiles to machine code.

`mine` and `theirs` are the bitboards of the player to move and of the other, as in
`games.ConnectFour`. A value is the mover's: +1, 0 or −1.
"""

from collections.abc import Callable
from typing import Any, TypeVar, cast

from numba import njit

from gametree.games.connect_four import threats

Array = Any  # of 64-bit whole numbers, from numpy
Compilable = TypeVar("Compilable", bound=Callable[..., Any])

# The places in `work`, the array that describes one search and holds its counters.
WIDTH, HEIGHT, BOTTOM, FULL, UPPER, SYMMETRY, SLOT_BITS, VISITED, LIMIT = range(9)
MOVES = 32  # from here on, each ply has this many places for the moves it will try
WORK_SIZE = MOVES * 65

# A table entry is 54 bits of the position's hash, 6 for the effort that it saves, and
# 2 each for the most and the least that it is worth, plus one. The slot's number gives
# the hash's other 10 bits, so one position is never mistaken for another.
TAG, NO_ENTRY = -1 << 10, 0b10_00
SCRAMBLE = 0x2545F4914F6CDD1D  # odd, so that no two positions have the same hash


def compiled(function: Compilable) -> Compilable:
    return cast(Compilable, njit(function))


def recursive(function: Compilable) -> Compilable:
    """Compile at once, and keep the machine code on disk if there is anywhere to."""
    signature = "b1(i8, i8, i8, i8[::1], i8[::1])"
    try:
        return cast(Compilable, njit(signature, nogil=True, cache=True)(function))
    except RuntimeError:
        return cast(Compilable, njit(signature, nogil=True)(function))


@compiled
def count(bits: int) -> int:
    total = 0
    while bits:
        bits &= bits - 1
        total += 1
    return total


@compiled
def has_four(discs: int, height: int) -> bool:
    fours = 0
    for step in (1, height, height + 1, height + 2):
        pairs = discs & discs >> step
        fours |= pairs & pairs >> 2 * step
    return fours != 0


_threats = compiled(threats)


@compiled
def most_against_copycat(mine: int, theirs: int, danger: int, work: Array) -> int:
    """The most that the mover can get if the other player only ever answers on top.

    That pairs off each column from above, and gives the other player the upper cell
    of each pair. A spare cell at the foot of a column is answered with another, and
    to be safe is counted as the mover's. `danger` is the other player's threats: one
    on an upper cell ends the game, so the cells above it are never reached.
    """
    height, bottom, full = work[HEIGHT], work[BOTTOM], work[FULL]
    empty, playable = full ^ (mine | theirs), (mine | theirs) + bottom
    upper = work[UPPER] & ~playable
    ends = danger & upper | full + bottom  # the lowest one in a column is its end
    if count(empty) % 2 == 0:
        reached = (ends ^ ends - bottom) & empty
        if has_four(mine | reached & ~upper, height):
            return 1
        return -1 if danger & upper or has_four(theirs | empty & upper, height) else 0
    # An odd number of cells cannot be paired off, unless a threat on a lower cell ends
    # one column early. That column is then paired from the threat down.
    others = danger & ~upper & ~playable
    while others:
        threat = foot = others & -others
        others ^= threat
        while not foot & bottom:
            foot >>= 1
        reached = ((ends | threat) ^ (ends | threat) - bottom) & empty
        answers = (work[UPPER] ^ 2 * threat - foot) & ~playable
        if reached & threat and not has_four(mine | reached & ~answers, height):
            return -1
    return 1


@compiled
def locate(mine: int, theirs: int, work: Array) -> tuple[int, int]:
    """The first of a position's two slots in the table, and the tag of its entry."""
    key = mine + (mine | theirs) + work[BOTTOM]  # my discs, and a lid on each column
    if work[SYMMETRY]:
        stride, rest, mirrored = work[HEIGHT] + 1, key, 0
        while rest:
            mirrored = mirrored << stride | rest & (1 << stride) - 1
            rest >>= stride
        key = min(key, mirrored)
    code, bits = key * SCRAMBLE, work[SLOT_BITS]
    return 2 * (code >> 64 - bits & (1 << bits) - 1), code << 10


@compiled
def recall(table: Array, slot: int, tag: int) -> tuple[int, int]:
    """The least and the most that a position is known to be worth."""
    entry = NO_ENTRY
    for held in (table[slot + 1], table[slot]):
        if held & TAG == tag:
            entry = held
    return (entry & 3) - 1, (entry >> 2 & 3) - 1


@compiled
def record(
    table: Array, slot: int, tag: int, least: int, most: int, nodes: int
) -> None:
    """The first slot keeps the dearer result, and the second takes any other."""
    effort = 0
    while nodes >> effort:
        effort += 1
    if table[slot] & TAG != tag and table[slot] >> 4 & 63 > effort:
        slot += 1
    table[slot] = tag | effort << 4 | most + 1 << 2 | least + 1


@recursive
def achieves(mine: int, theirs: int, goal: int, table: Array, work: Array) -> bool:
    """Whether the mover, who cannot make four at once, can be sure of `goal`, 0 or 1.

    This is alpha-beta with the narrowest window, so its answer is yes or no. It means
    nothing if the count of nodes has passed the limit.
    """
    start = work[VISITED]
    work[VISITED] += 1
    if start >= work[LIMIT]:
        return False
    width, height, full = work[WIDTH], work[HEIGHT], work[FULL]
    empty, playable = full ^ (mine | theirs), (mine | theirs) + work[BOTTOM] & full

    # Keep the moves that do not lose at once: block a threat, and never play under one.
    danger = _threats(theirs, height) & empty
    forced = playable & danger
    moves = (forced or playable) & ~(danger >> 1)
    if empty and (not moves or count(forced) > 1):
        return False
    if count(empty) <= 2:
        return goal == 0

    slot, tag = locate(mine, theirs, work)
    least, most = recall(table, slot, tag)
    if least >= goal or most < goal:
        return least >= goal

    # Sort the moves: most threats first, then nearest the centre. On the way, look for
    # one that is known to be good enough.
    first = last = MOVES * count(empty)
    for rank in range(width):
        column = (width - 1) // 2 + (rank + 1) // 2 * (1 if rank % 2 else -1)
        disc = moves & (1 << height) - 1 << column * (height + 1)
        if not disc:
            continue
        made = _threats(mine | disc, height) & (empty ^ disc)
        if -most_against_copycat(theirs, mine | disc, made, work) >= goal:
            return True
        move = (count(made) << 5 | 31 - rank) << 6 | count(disc - 1)
        place, last = last, last + 1
        while place > first and work[place - 1] < move:
            work[place] = work[place - 1]
            place -= 1
        work[place] = move
    for place in range(first, last):
        child, child_tag = locate(theirs, mine | 1 << (work[place] & 63), work)
        if -recall(table, child, child_tag)[1] >= goal:
            return True

    for place in range(first, last):
        disc = 1 << (work[place] & 63)
        if not achieves(theirs, mine | disc, 1 - goal, table, work):
            least = goal
            break
    else:
        most = goal - 1
    if work[VISITED] <= work[LIMIT]:
        record(table, slot, tag, least, most, work[VISITED] - start)
    return least >= goal
