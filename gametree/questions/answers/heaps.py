"""An answer that is a move in Nim."""

import re
from contextlib import suppress

from gametree.games.nim import Heaps, Nim, Take
from gametree.model.errors import GameTreeError
from gametree.notation.atoms import shown
from gametree.notation.names import NOTHING
from gametree.questions.answers.answer_type import AnswerType, amid_words, folded

Change = tuple[int, ...]  # a heap's size before and after; or nothing, for no move
NUMBER, HEAP = r"(\d{1,7})", r"(?:the |a )?(?:(?:heap|pile|row) (?:of |with )?)?"
COUNTERS = r"(?: (?:counters?|stones?|matches|match|sticks?|coins?))?"
TAKE = rf"(?:take |remove )?{NUMBER}{COUNTERS}"
TO = r" ?(?:(?:down )?to|-+>|=>|→) ?"
REDUCING = rf"(?:reduce |from )?{HEAP}{NUMBER}{TO}{NUMBER}"
BY_SIZE = rf"{TAKE} from {HEAP}{NUMBER}{COUNTERS}"
BY_PLACE = rf"{TAKE} from (?:the )?(\w+) (?:heap|pile|row)"
LEAVING = r"(?:leave )?[(\[]?(\d{1,7}(?:(?:, ?| and | )\d{1,7})*)[)\]]?"
PLACES = ["first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth"]


def counter_name(at: int, place: int) -> str:
    return f"{at},{place}"


class NimMove(AnswerType):
    """Moves on equal heaps are the same answer.

    >>> move = NimMove(Nim(9, 7, 12))
    >>> {move.read(t) for t in ["7 to 5", "take 2 from the 7", "9, 5, 12"]}
    {(7, 5)}
    """

    entry = "move"

    def __init__(self, game: Nim) -> None:
        self.game, self.heaps = game, game.heaps
        self.moves = game.actions(game.initial)
        self.example = "25 to 22" if self.heaps[1:] else "the number that you take"
        self.advice = (
            "a heap's size before and after" if self.heaps[1:] else self.example
        )
        self.counters = {
            counter_name(*cell): move
            for move in self.moves
            for cell in game.cells(game.initial, move)
        }
        self.pickable = tuple(self.counters) if game.board(game.initial) else ()

    def change(self, move: Take) -> Change:
        return self.heaps[move[0]], self.heaps[move[0]] - move[1]

    def after(self, change: Change) -> Heaps:
        move = self.heaps.index(change[0]), change[0] - change[1]
        return self.game.result(self.game.initial, move)[0]

    def read(self, typed: object) -> Change:
        if folded(typed) in NOTHING | {"no move", "no winning move"}:
            return ()
        return self.change(amid_words(self._move, typed))

    def _move(self, typed: object) -> Take:
        meant = [move for move in self._readings(typed) if move in self.moves]
        changes = sorted(set(map(self.change, meant)))
        if len(changes) > 1:
            either = " or ".join(map(self.write, changes))
            raise GameTreeError(f"That could mean {either}. Write one of those.")
        if not changes:
            raise GameTreeError(
                f"{shown(folded(typed))} is not a move at "
                f"{self.game.show(self.game.initial)}. A move takes "
                f"{self.game.in_words()}. Give {self.advice}, or none."
            )
        return meant[0]

    def _readings(self, typed: object) -> list[Take]:
        text, heaps = folded(typed), list(enumerate(self.heaps))
        if len(heaps) == 1 and (found := re.fullmatch(TAKE, text)):
            return [(0, int(found[1]))]
        if found := re.fullmatch(REDUCING, text):
            return [
                (at, h - int(found[2])) for at, h in heaps if self._is(at, found, 1)
            ]
        if found := re.fullmatch(BY_SIZE, text):
            return [(at, int(found[1])) for at, _ in heaps if self._is(at, found, 2)]
        if (found := re.fullmatch(BY_PLACE, text)) and found[2] in PLACES:
            return [(PLACES.index(found[2]), int(found[1]))]
        if found := re.fullmatch(LEAVING, text):
            left = list(map(int, re.findall(r"\d+", found[1])))
            after = {m: self.game.result(self.game.initial, m)[0] for m in self.moves}
            same = [move for move in after if list(after[move]) == left]
            return same or [m for m in after if sorted(after[m]) == sorted(left)]
        return []

    def _is(self, at: int, found: re.Match[str], group: int) -> bool:
        """“Heap 2” could be the second heap, or a heap of two."""
        number, before = int(found[group]), found.string[: found.start(group)]
        by_place = before.endswith(("heap ", "pile ", "row ")) and number == at + 1
        return by_place or number == self.heaps[at]

    def write(self, answer: Change) -> str:
        if not answer:
            return "none"
        heap, left = answer
        return f"{heap} to {left}" if self.heaps[1:] else f"take {heap - left}"

    def guesses(self, given: Change) -> float:
        return len(self.moves) if given else 1

    def picked(self, text: str) -> list[str]:
        with suppress(GameTreeError):
            move = amid_words(self._move, text)
            return [name for name in self.pickable if self.counters[name] == move]
        return []

    def after_pick(self, picked: list[str], name: str) -> str:
        """Of equal heaps, only the heaps that are left can say which was clicked."""
        move = self.counters[name]
        if name in picked:
            return ""
        if self.heaps.index(self.heaps[move[0]]) == move[0]:
            return self.write(self.change(move))
        return self.game.show(self.game.result(self.game.initial, move))
