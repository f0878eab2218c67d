"""An answer that is a move in Nim."""

import re
from contextlib import suppress
from itertools import count

from gametree.games.nim import Heaps, Nim, Take
from gametree.model.errors import GameTreeError
from gametree.notation.atoms import shown
from gametree.notation.names import NOTHING
from gametree.questions.answers.answer_type import AnswerType, amid_words, folded

Change = tuple[int, ...]  # a heap's size before and after; or nothing, for no move
NUMBER = r"(\d{1,7})"
SIZES = r"(\d{1,7}(?:(?:, ?| and | )\d{1,7})*)"
COUNTERS = r"(?: (?:counters?|stones?|matches|match|sticks?|coins?))?"
NOUN = "(?:heap|pile|row)"
HEAP = rf"(?:the |a )?((?:{NOUN} (?:of |with )?)?\d{{1,7}}|\w+[ -]{NOUN}){COUNTERS}"
TAKE, TO = "(?:i )?(?:take|remove):? ", r" ?(?:(?:down )?to|-+>|=>|→) ?"
NO_MOVE = r"(?:there is )?no (?:winning )?moves?(?: wins)?"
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
        size = next(size for size in count(25) if size not in self.heaps)  # so no key
        self.example = (
            f"{size} to {size - 3}" if self.heaps[1:] else "how many you take"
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
        return self.left_by((self.heaps.index(change[0]), change[0] - change[1]))

    def left_by(self, move: Take) -> Heaps:
        return self.game.result(self.game.initial, move)[0]

    def read(self, typed: object) -> Change:
        move = self.move_in(typed)
        return self.change(move) if move else ()

    def move_in(self, typed: object) -> Take | None:
        """Only a number with nothing round it is what is taken from a single pile."""
        bare = re.fullmatch(rf"(?:answer:? )?{NUMBER}{COUNTERS}", folded(typed))
        if bare and not self.heaps[1:]:
            return self._move(f"take {bare[1]}")
        return amid_words(self._move, typed)

    def _move(self, typed: object) -> Take | None:
        text = folded(typed)
        if text in NOTHING or re.fullmatch(NO_MOVE, text):
            return None
        said, _, left = text.partition(", leaving ")
        meant = [move for move in self._readings(said) if move in self.moves]
        if left:
            whole = self._leaving(left)
            meant = [m for m in meant if m in whole or str(self.change(m)[1]) == left]
        changes = sorted(set(map(self.change, meant)))
        if len(changes) > 1:
            either = " or ".join(map(self.write, changes))
            raise GameTreeError(f"That could mean {either}. Write one of those.")
        if not changes:
            raise GameTreeError(
                f"{shown(text)} is not a move at {self.game.show(self.game.initial)}, "
                f"where a move takes {self.game.in_words()}."
            )
        return meant[0]

    def _readings(self, text: str) -> list[Take]:
        """The moves that it could mean, be they legal or not."""
        heaps, position = self.heaps, rf"[(\[]?{SIZES}[)\]]?"
        if found := re.fullmatch(rf"(?:reduce |from )?{HEAP}{TO}{NUMBER}", text):
            return [(at, heaps[at] - int(found[2])) for at in self._called(found[1])]
        if found := re.fullmatch(rf"(?:{TAKE})?{NUMBER}{COUNTERS} from {HEAP}", text):
            return [(at, int(found[1])) for at in self._called(found[2])]
        if not heaps[1:] and (found := re.fullmatch(TAKE + NUMBER + COUNTERS, text)):
            return [(0, int(found[1]))]
        if found := re.fullmatch(rf"(?:leave|leaving|left):? {position}", text):
            return self._leaving(found[1])
        if found := re.fullmatch(position + TO + position, text):
            return self._leaving(found[2]) if _sizes(found[1]) == heaps else []
        if (
            heaps[1:]
            and len(sizes := _sizes(text)) > 1
            and re.fullmatch(position, text)
        ):
            is_pair = len(sizes) == 2 and text[0].isdigit()  # perhaps before and after
            pair = self._readings(f"{sizes[0]} to {sizes[1]}") if is_pair else []
            return self._leaving(text) + pair
        like = self.example if heaps[1:] else f"take {self.moves[0][1]}"
        raise GameTreeError(f"Write a move in the form “{like}”, or write “none”.")

    def _leaving(self, text: str) -> list[Take]:
        left = _sizes(text)
        same = [move for move in self.moves if self.left_by(move) == left]
        return same or [
            m for m in self.moves if sorted(self.left_by(m)) == sorted(left)
        ]

    def _called(self, name: str) -> list[int]:
        """“Heap 2” could be the second heap, or a heap of two."""
        found = []
        for at, heap in enumerate(self.heaps):
            by_size = rf"(?:{NOUN} (?:of |with )?)?{heap}|{heap}[ -]{NOUN}"
            by_place = rf"{NOUN} {at + 1}|(?:{PLACES[at]}|{at + 1}[a-z]{{2}}) {NOUN}"
            found += [at] if re.fullmatch(f"{by_size}|{by_place}", name) else []
        return found

    def write(self, answer: Change) -> str:
        if not answer:
            return "none"
        heap, left = answer
        return f"{heap} to {left}" if self.heaps[1:] else f"take {heap - left}"

    def guesses(self, given: Change) -> float:
        return len(self.moves) if given else 1

    def picked(self, text: str) -> list[str]:
        with suppress(GameTreeError):
            move = self.move_in(text)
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


def _sizes(text: str) -> Heaps:
    return tuple(map(int, re.findall(r"\d{1,7}", text)))
