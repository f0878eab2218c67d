"""Take-away games: the lost piles, and a winning move. They work on positions."""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache, partial
from itertools import combinations
from math import prod
from typing import Any

from gametree.games.nim import Heaps, Nim
from gametree.model.errors import GameTreeError, check_count
from gametree.model.words import counted, listed
from gametree.notation.random_tree import shuffled
from gametree.questions.answers.heaps import Change, NimMove, counter_name
from gametree.questions.answers.sets import NameSet
from gametree.questions.marks import Fault, joined
from gametree.questions.pile_pictures import heaps_scene, piles_scene
from gametree.questions.tree_question import Kind, Mistakes, TreeQuestion
from gametree.replay.steps import Look, Looks
from gametree.topics.winning_positions.nim_values import heap_values, nim_sum

Amounts = tuple[int, ...] | None  # that a move may take, if not any
# By level: how many amounts, the greatest of them, and the last pile.
PILES = {"easy": (2, 5, 12), "medium": (3, 6, 16), "hard": (3, 8, 24)}
# By level: how many heaps, and the largest.
HEAPS = {"easy": (2, 9), "medium": (3, 15), "hard": (4, 20)}
LAST_PILE, MOST_HEAPS, LARGEST_HEAP, ATTEMPTS = 100, 8, 1_000, 200
MOST_COUNTERS, MOST_POSITIONS = 150, 200_000  # where no formula gives the winner


def values_of(heaps: Heaps, take: Amounts) -> list[int]:
    return [heap_values(take, LARGEST_HEAP)[heap] for heap in heaps]


@lru_cache(maxsize=2**17)
def is_lost(heaps: Heaps, take: Amounts, misere: bool) -> bool:
    """For the player to move."""
    if not misere:
        return nim_sum(values_of(heaps, take)) == 0
    if take is None:
        return nim_sum(heaps) == (1 if max(heaps) <= 1 else 0)
    game = Nim(*heaps, take=take)
    for move in (moves := game.actions(game.initial)):
        if is_lost(game.canonical(game.result(game.initial, move))[0], take, misere):
            return False
    return bool(moves)


def given_numbers(q: TreeQuestion, name: str) -> Any:
    """A text is as it comes from the command line."""
    given = q.rules.particulars.get(name)
    if isinstance(given, str) and re.fullmatch(
        r"[{(\[]?\d{1,9}([, ]+\d{1,9})*[})\]]?", given
    ):
        return list(map(int, re.findall(r"\d+", given)))
    return given


def game_of(q: TreeQuestion) -> Nim:
    heaps = q.drawn.get("heaps") or [q.drawn["up_to"]]
    misere = q.rules.particulars.get("misere", False)
    return Nim(*heaps, take=q.drawn.get("take"), misere=misere)


def the_rules(q: TreeQuestion) -> str:
    game = game_of(q)
    source = " from one heap" if game.heaps[1:] else ""
    fate = "wins (misère play)" if game.misere else "loses"
    return (
        f"Two players take turns, and a move takes {game.in_words()}{source}. A player "
        f"who cannot move {fate}."
    )


on_heaps = partial(Kind, topics=("Take-away games",), has_tree=False, run=None)


# Which piles are lost


def lost_piles(take: Amounts, up_to: int, misere: bool = False) -> list[int]:
    return [pile for pile in range(up_to + 1) if is_lost((pile,), take, misere)]


def draw_piles(q: TreeQuestion) -> dict[str, Any]:
    count, greatest, last = PILES[q.level]
    up_to, take = q.rules.particulars.get("up_to", last), given_numbers(q, "take")
    check_count("up_to", up_to, 1)
    if up_to > LAST_PILE:
        raise GameTreeError(f"up_to may be at most {LAST_PILE}, not {up_to:,}.")
    if take is None:  # if all are odd, the answer is just the even piles
        every = combinations(range(1, greatest + 1), count)
        good = [t for t in every if 2 * len(lost_piles(t, last)) <= last]
        take = shuffled(good, q.dice())[0]
    return {"take": list(Nim(0, take=take).take or ()), "up_to": int(up_to)}


def piles_key(q: TreeQuestion) -> list[int]:
    game = game_of(q)
    return lost_piles(game.take, q.drawn["up_to"], game.misere)


def pile_told(q: TreeQuestion, name: str) -> Fault:
    pile, amounts = int(name), list(game_of(q).amounts(int(name)))
    label = "lost" if name in q.key else "won"
    if not amounts:
        why = "the player there cannot move"
    elif name not in q.key:
        taken = next(amount for amount in amounts if str(pile - amount) in q.key)
        why = f"take {taken}, to leave {pile - taken}, which is lost"
    else:
        left = listed((str(pile - amount) for amount in amounts), "or", LAST_PILE)
        why = f"a move must leave {left}, and the opponent wins from there"
    return Fault(f"A pile of {pile} is {label}: {why}.", name)


def pile_slips(q: TreeQuestion) -> Mistakes:
    game, piles = game_of(q), range(q.drawn["up_to"] + 1)
    yield "won piles for lost", set(q.form.among) - q.key
    yield "the other ending", lost_piles(game.take, piles[-1], not game.misere)
    yield "the empty pile forgotten", q.key - {"0"}
    up_to_the_most = tuple(range(1, min(max(q.drawn["take"]), len(piles)) + 1))
    yield (
        "every smaller move allowed",
        lost_piles(up_to_the_most, piles[-1], game.misere),
    )


def first_lost_piles(q: TreeQuestion) -> str:
    first = q.form.in_order(q.key)[: min(3, len(q.key) // 2)]
    if not first:
        return pile_told(q, "0").reason
    return f"The lost piles begin with {listed(first)}."


LOSING_PILES: Kind = on_heaps(
    name="losing-piles",
    title="Losing piles",
    task=lambda q: (
        f"There is one pile of counters. {the_rules(q)} Which sizes of pile, from 0 to "
        f"{q.drawn['up_to']}, are lost for the player to move?"
    ),
    conventions="Both sides play perfectly.",
    form=lambda q: NameSet(piles := [*map(str, range(q.drawn["up_to"] + 1))], piles),
    key=piles_key,
    hints=(
        "Start at 0, and work upwards.",
        "A pile is won if some move leaves a lost pile, and lost if every move leaves "
        "a won one.",
        first_lost_piles,
    ),
    working=lambda q: [
        *(pile_told(q, name).reason for name in q.form.among),
        f"So the lost piles are {q.form.in_words(q.key)}.",
    ],
    marks=3,
    takes=("take", "up_to", "misere"),
    why=lambda q, given: pile_told(q, min(given ^ q.key, key=int)),
    slips=pile_slips,
    picture=lambda q, looks: piles_scene(q.drawn["up_to"], looks),
    figure=lambda q: dict.fromkeys(q.key, Look(tone="chosen", note="lost")),
    draw=draw_piles,
)


# A winning move


def winning(game: Nim) -> Iterator[Change]:
    form = NimMove(game)
    for change in dict.fromkeys(map(form.change, form.moves)):
        if is_lost(tuple(sorted(form.after(change))), game.take, game.misere):
            yield change


def checked_game(heaps: Any, take: Any, misere: bool) -> Nim:
    several = isinstance(heaps, Iterable) and not isinstance(heaps, str)
    game = Nim(*(heaps if several else [heaps]), take=take, misere=misere)
    if len(game.heaps) > MOST_HEAPS or max(game.heaps) > LARGEST_HEAP:
        raise GameTreeError(
            f"A question has at most {MOST_HEAPS} heaps, of {LARGEST_HEAP:,} each."
        )
    positions = prod(heap + 1 for heap in game.heaps)
    is_big = sum(game.heaps) > MOST_COUNTERS or positions > MOST_POSITIONS
    if misere and game.take and is_big:
        raise GameTreeError(
            f"Misère play with take= is solved position by position, for up to "
            f"{MOST_COUNTERS} counters and {MOST_POSITIONS:,} positions. These heaps "
            f"have {sum(game.heaps):,} and {positions:,}."
        )
    return game


def draw_heaps(q: TreeQuestion) -> dict[str, Any]:
    """Heaps that are drawn differ in size, and have a winning move and a losing one."""
    take, misere = given_numbers(q, "take"), q.rules.particulars.get("misere", False)
    if "heaps" in q.rules.particulars:
        game = checked_game(given_numbers(q, "heaps"), take, misere)
        if game.is_terminal(game.initial):
            raise GameTreeError(f"{game} has no move to ask about.")
    else:
        dice, (count, largest) = q.dice(), HEAPS[q.level]
        for _ in range(ATTEMPTS):
            heaps = shuffled(range(1, largest + 1), dice)[:count]
            game = checked_game(heaps, take, misere)
            if 0 < len(list(winning(game))) < len(game.actions(game.initial)):
                break
        else:
            raise GameTreeError("No small heaps suit that take=. Give heaps= as well.")
    return {"heaps": list(game.heaps)} | ({"take": [*game.take]} if game.take else {})


def position_told(game: Nim) -> str:
    if game.heaps[1:]:
        return f"heaps of {listed(map(str, game.heaps))} counters"
    return f"a pile of {counted(game.heaps[0], 'counter')}"


def the_idea(q: TreeQuestion) -> str:
    game = game_of(q)
    if not game.heaps[1:] or (game.misere and game.take):
        return (
            "Work up from the smallest positions: one is won if some move leaves a "
            "lost one."
        )
    if game.misere:
        return (
            "A position is lost when the nim-sum of its heaps is 0; but if no heap has "
            "more than one counter, it is lost when an odd number are left."
        )
    values = "heaps' Grundy values" if game.take else "heaps"
    return (
        f"A position is lost just when the nim-sum of its {values} is 0. To find that, "
        "add them in binary, with no carrying."
    )


def the_sum(q: TreeQuestion) -> str:
    game = game_of(q)
    if not game.heaps[1:]:
        lost = lost_piles(game.take, game.heaps[0], game.misere)
        lead = "The greatest lost piles" if lost[10:] else "The lost piles"
        return f"{lead} up to {game.heaps[0]}: {listed(map(str, lost[-10:]), most=10)}."
    if game.misere and game.take:
        return f"This position has {counted(len(list(winning(game))), 'winning move')}."
    if game.misere and sum(heap > 1 for heap in game.heaps) < 2:
        return "At most one heap has more than one counter, so count the heaps of 1."
    values = values_of(game.heaps, game.take)
    width, total = max(values).bit_length(), nim_sum(values)
    binary = listed(f"{value:0{width}b}" for value in values)
    lead = "In binary the heaps are"
    if game.take:
        lead = f"The heaps' Grundy values are {listed(map(str, values))}, or in binary"
    return f"{lead} {binary}. Their nim-sum is {total:0{width}b}, which is {total}."


def outcome_of(q: TreeQuestion, change: Change) -> str:
    game, left = game_of(q), q.form.after(change)
    rest = Nim(*left, take=game.take, misere=game.misere)
    said = f"“{q.form.write(change)}” leaves {rest.show(rest.initial)}"
    if reply := next(winning(rest), None):
        return f"{said}, and the opponent then wins by “{q.form.write(reply)}”."
    if rest.is_terminal(rest.initial):
        fate = "wins" if game.misere else "loses"
        return f"{said}, so the opponent cannot move, and {fate}."
    if game.misere or not game.heaps[1:]:
        return f"{said}, which is lost."
    return f"{said}, with a nim-sum of 0."


def how_to_win(q: TreeQuestion) -> list[str]:
    wins = [outcome_of(q, change) for change in winning(game_of(q))]
    none = ["So this position is lost, and no move wins."]
    return [the_idea(q), the_sum(q), *(wins or none)]


def taken(q: TreeQuestion, change: Change) -> Looks:
    if not change:
        return {}
    at, wins = q.form.heaps.index(change[0]), change in (q.key, *q.others)
    return {counter_name(at, change[1]): Look(tone="chosen" if wins else "wrong")}


def move_slips(q: TreeQuestion) -> Mistakes:
    game = game_of(q)
    if game.take:
        for heap, left in winning(Nim(*game.heaps, misere=game.misere)):
            if heap - left in game.take and game.heaps[1:]:
                yield "sizes for Grundy values", (heap, left)
    elif total := nim_sum(game.heaps):
        for heap in (heap for heap in game.heaps if heap >= total):
            yield "the nim-sum taken", (heap, heap - total)
    if game.misere:
        for change in winning(Nim(*game.heaps, take=game.take)):
            yield "the other ending", change


WINNING_MOVE: Kind = on_heaps(
    name="winning-move",
    title="A winning move",
    task=lambda q: (
        f"You are to move, with {position_told(game_of(q))}. {the_rules(q)} Give a "
        "winning move."
    ),
    conventions=lambda q: joined(
        f"A move is written as a heap's size before and after, like “{q.form.example}”."
        if game_of(q).heaps[1:]
        else "A move is written as the number that you take.",
        "Any winning move is right. If no move wins, the answer is “none”.",
    ),
    form=lambda q: NimMove(game_of(q)),
    key=lambda q: next(winning(game_of(q)), ()),
    others=lambda q: winning(game_of(q)),
    hints=(
        "A move wins if it leaves a position that is lost for the player to move.",
        the_idea,
        the_sum,
    ),
    working=how_to_win,
    takes=("heaps", "take", "misere"),
    why=lambda q, given: Fault(
        outcome_of(q, given) if given else f"There is a winning move. {the_sum(q)}"
    ),
    slips=move_slips,
    picture=lambda q, looks: heaps_scene(game_of(q), looks),
    figure=lambda q: taken(q, q.key),
    shown=taken,
    draw=draw_heaps,
    # "None" is always offered, or being offered would give it away.
    lookalikes=lambda q, dice: [(), *shuffled(map(q.form.change, q.form.moves), dice)],
)
