"""Reading a list of words, however it was typed or saved."""

import os
import re
import unicodedata
import warnings
from collections.abc import Iterable
from typing import Any

from gametree.model.errors import GameTreeError
from gametree.model.files import as_path
from gametree.model.notation.text import MAX_TEXT, decode, tidy
from gametree.model.words import counted, listed

ROUND_A_WORD = " \t\r\n\ufeff\"'‘’“”[]"


def read_words(source: Any) -> set[str]:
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
        if entry := unicodedata.normalize("NFKC", entry.strip(ROUND_A_WORD)):
            entries.append(entry)
    spelled = [entry for entry in entries if entry.isalpha()]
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
    try:
        return tidy(decode(data))
    except GameTreeError as error:
        raise GameTreeError(f"{path}: {error}") from None


def _entries(text: str) -> list[str]:
    """Spaces part words too, unless they are rare: then they mark a title or phrase."""
    cells = re.split(r"[\n\t,;|]", re.sub("#.*", "", text))
    entries = [cell.strip() for cell in cells if cell.strip()]
    if 2 * sum(" " in entry for entry in entries) >= len(entries):
        return " ".join(entries).split()
    return entries
