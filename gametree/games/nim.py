"""Nim: several heaps of counters, and a move takes from one of them."""

from collections.abc import Iterable
from itertools import islice

from gametree.model.errors import GameTreeError, check_count, check_option
from gametree.model.game import MAX, Game, Player, as_player
from gametree.model.words import counted, listed

Heaps = tuple[int, ...]
Turn = tuple[Heaps, Player]
Take = tuple[int, int]
LARGEST, MOST_AMOUNTS = 1_000_000, 1_000  # counters in a heap; numbers in `take`
LONGEST_ROW, MOST_ROWS = 25, 8  # of a board


class Nim(Game):
    """A move takes counters from one heap: any number, or one of those in `take`.

    A player who cannot move loses, or in misère play wins. A state is (the heaps,
    player to move). An action is (a heap's index, the number taken).
    """

    utility_range = (-1, 1)

    def __init__(
        self, *heaps: int, take: Iterable[int] | None = None, misere: bool = False
    ) -> None:
        if not heaps or isinstance(heaps[0], Iterable):
            raise GameTreeError("Give the size of each heap in turn: Nim(3, 4, 5).")
        for heap in heaps:
            check_count("The size of a heap", heap, 0)
            if heap > LARGEST:
                raise GameTreeError(f"A heap holds at most {LARGEST:,} counters.")
        check_option("misere", misere, [True, False])
        self.heaps, self.misere = tuple(map(int, heaps)), misere
        self.take = None if take is None else _checked(take)
        self.initial = (self.heaps, MAX)

    def amounts(self, heap: int) -> Iterable[int]:
        """What a move may take from a heap of this size."""
        if self.take is None:
            return range(1, heap + 1)
        return [amount for amount in self.take if amount <= heap]

    def player(self, state: Turn) -> Player:
        return state[1]

    def actions(self, state: Turn) -> list[Take]:
        heaps = enumerate(state[0])
        return [(at, amount) for at, heap in heaps for amount in self.amounts(heap)]

    def result(self, state: Turn, action: Take) -> Turn:
        heaps, player = state
        match action:
            case (at, amount) if at in range(len(heaps)):
                if amount in self.amounts(heaps[at]):
                    after = (*heaps[:at], heaps[at] - amount, *heaps[at + 1 :])
                    return after, player.opponent
        raise GameTreeError(
            f"{action!r} is not a move at {self.show(state)}. Give a heap's index, "
            f"from 0, and how many to take: {self.in_words()}."
        )

    def is_terminal(self, state: Turn) -> bool:
        return not self.amounts(max(state[0]))

    def utility(self, state: Turn, player: Player) -> int:
        winner = state[1] if self.misere else state[1].opponent
        return 1 if as_player(player) is winner else -1

    def canonical(self, state: Turn) -> Turn:
        return tuple(sorted(state[0])), state[1]

    def show(self, state: Turn) -> str:
        heaps = state[0]
        return ", ".join(map(str, heaps)) if heaps[1:] else counted(heaps[0], "counter")

    def show_action(self, state: Turn, action: Take) -> str:
        heap, amount = state[0][action[0]], action[1]
        return f"{heap}→{heap - amount}" if self.heaps[1:] else f"take {amount}"

    def board(self, state: Turn) -> list[str] | None:
        width = max(self.heaps)
        if not 0 < width <= LONGEST_ROW or len(self.heaps) > MOST_ROWS:
            return None
        return [("●" * heap).ljust(width) for heap in state[0]]

    def cells(self, state: Turn, action: Take) -> list[tuple[int, int]]:
        """A click takes that counter, and those to its right."""
        at, amount = action
        return [(at, state[0][at] - amount)]

    def why_over(self, state: Turn) -> str:
        return "No move is left. " if any(state[0]) else ""

    def in_words(self) -> str:
        """How many a move takes."""
        if self.take is None:
            return "one or more counters"
        noun = "counter" if self.take == (1,) else "counters"
        return f"{listed(map(str, self.take), 'or', 100)} {noun}"

    def __repr__(self) -> str:
        given = list(map(str, self.heaps))
        given += [f"take={{{', '.join(map(str, self.take))}}}"] if self.take else []
        given += ["misere=True"] if self.misere else []
        return f"Nim({', '.join(given)})"


def _checked(take: object) -> tuple[int, ...]:
    amounts = list(islice(take, MOST_AMOUNTS + 1)) if isinstance(take, Iterable) else []
    if not amounts or isinstance(take, str):
        raise GameTreeError(
            f"take lists every number that a move may take, such as {{1, 2, 3}}, and "
            f"is not {take!r}."
        )
    if len(amounts) > MOST_AMOUNTS:
        raise GameTreeError(
            f"take lists at most {MOST_AMOUNTS:,}. For any, leave it out."
        )
    for amount in amounts:
        check_count("Each number in take", amount, 1)
    return tuple(sorted(set(map(int, amounts))))
