"""Ghost, the game of not finishing a word."""

import os
import re
import unicodedata
import warnings
from collections.abc import Iterable
from pathlib import Path

from gametree.model.errors import GameTreeError, about, check_count
from gametree.model.files import as_path
from gametree.model.game import MAX, MIN, Game, Player, as_player
from gametree.model.words import counted, listed
from gametree.notation.text import MAX_TEXT, decode, tidy

SHIPPED = Path(__file__).parent / "ghost_words" / "words.txt"
ROUND_A_WORD = " \t\r\n\ufeff\"'‘’“”[]"


class Ghost(Game):
    """Players add a letter in turn. You lose by finishing a word of `min_length`
    letters or more, or by making a string that begins no such word.

    `words` is a list of words, or the path of a text file of them. The default is
    an American English list. A state is the letters so far, and an action is a
    lower-case letter. `actions` lists only those that lead towards a word, since any
    other loses at once, but `result` takes any letter. A vowel sign or a tone mark,
    as in Hindi or Thai, is a letter like any other.
    """

    utility_range = (-1, 1)  # the least and the most that the game pays

    def __init__(
        self,
        words: Iterable[str] | str | os.PathLike[str] | None = None,
        min_length: int = 3,
    ) -> None:
        check_count("min_length", min_length, 1)
        given = read_words(SHIPPED if words is None else words)
        self.words = frozenset(word for word in given if len(word) >= min_length)
        if not self.words:
            raise GameTreeError(
                f"None of the words has {counted(min_length, 'letter')} or more. "
                "Add longer words, or lower min_length."
            )
        self.min_length, self.initial = min_length, ""
        self._next: dict[str, str] = {}  # the letters that can follow each beginning
        for word in sorted(self.words):
            for end, letter in enumerate(word):
                if word[:end] in self.words:  # play stops there
                    break
                letters = self._next.get(word[:end], "")
                if letter not in letters:
                    self._next[word[:end]] = letters + letter

    def player(self, state: str) -> Player:
        return MIN if len(state) % 2 else MAX

    def actions(self, state: str) -> list[str]:
        return list(self._next.get(state, ""))

    def result(self, state: str, action: str) -> str:
        if not (isinstance(action, str) and len(action) == 1 and _is_spelt(action)):
            raise GameTreeError(f"A move in Ghost is one letter, not {action!r}.")
        return state + action.lower()

    def is_terminal(self, state: str) -> bool:
        return state not in self._next

    def utility(self, state: str, player: Player) -> int:
        last_mover = self.player(state).opponent
        return -1 if as_player(player) is last_mover else 1

    def show(self, state: str) -> str:
        if not state:
            return "no letters"
        return state if self.is_terminal(state) else state + "…"

    def __repr__(self) -> str:
        words = counted(len(self.words), "word")
        return f"Ghost({words}, min_length={self.min_length})"

    def why_over(self, state: str) -> str:
        if state in self.words:
            return f"That finishes the word “{state}”."
        return f"No word begins with “{state}”."


def read_words(source: object) -> set[str]:
    """The words in an iterable or a file, in lower case.

    An entry with anything but letters in it is left out, with a warning. In a list
    that is mostly in lower case so is one with a capital, which is taken for a name.
    """
    if isinstance(source, str | os.PathLike):
        source = _entries(_read(source))
    if not isinstance(source, Iterable) or isinstance(source, bytes):
        raise GameTreeError(
            f"words must be a list of words or a file's path, not {source!r:.60}."
        )
    entries = []
    for place, entry in enumerate(source, 1):
        if not isinstance(entry, str):
            raise GameTreeError(f"Word {place} is {entry!r:.60}. Put it in quotes.")
        if entry := _as_typed(entry.strip(ROUND_A_WORD)):
            entries.append(entry)
    spelled = [entry for entry in entries if entry[0].isalpha() and _is_spelt(entry)]
    plain = [entry for entry in spelled if entry == entry.lower()]
    kept = set(plain if 2 * len(plain) > len(spelled) else spelled)
    if not kept:
        found = f"Its first entry is {entries[0]!r:.40}" if entries else "It is empty"
        raise GameTreeError(f"The list has no words made of letters alone. {found}.")
    words = {word.lower() for word in kept}
    if lost := [repr(entry) for entry in entries if entry.lower() not in words]:
        warnings.warn(
            f"Ghost left out {counted(len(lost), 'entry', 'entries')} with a capital "
            f"(taken for a name) or with more than letters: {listed(lost, most=4)}.",
            stacklevel=3,
        )
    return words


def _is_spelt(text: str) -> bool:
    """Whether it has only letters, and the marks that are written on them."""
    return text.isalpha() or all(unicodedata.category(c)[0] in "LM" for c in text)


def _as_typed(word: str) -> str:
    """One spelling for each word. Normalising splits the Thai and Lao vowel am."""
    word = unicodedata.normalize("NFKC", word)
    return word.replace("\u0e4d\u0e32", "\u0e33").replace("\u0ecd\u0eb2", "\u0eb3")


def _read(path: str | os.PathLike[str]) -> str:
    try:
        with as_path(path).open("rb") as file:
            data = file.read(MAX_TEXT + 1)
    except OSError as error:
        raise GameTreeError(
            f"Cannot read the word list {str(path)!r:.200}: {error.strerror}. Give a "
            "text file's path, or a list such as ['cat', 'dog']."
        ) from None
    if len(data) > MAX_TEXT or data.startswith((b"PK\3\4", b"%PDF", b"\x1f\x8b")):
        raise GameTreeError(
            f"{path} is not a plain text file of at most {MAX_TEXT // 10**6} MB. "
            "Save the words as text, one on each line."
        )
    with about(path):
        return tidy(decode(data))


def _entries(text: str) -> list[str]:
    """Spaces part words too, unless they are rare: then they mark a title or phrase."""
    cells = re.split(r"[\n\t,;|]", re.sub("#.*", "", text))
    entries = [cell.strip() for cell in cells if cell.strip()]
    if 2 * sum(" " in entry for entry in entries) >= len(entries):
        return " ".join(entries).split()
    return entries
