"""From bytes to tidy text, and from a place in that text to a line and column."""

import codecs
import re

from gametree.model.errors import GameTreeError
from gametree.model.notation.atoms import (
    NUMBER,
    OPENER,
    could_be_thousands,
    escaped,
    not_a_number,
    number_in,
)

MAX_TEXT = 50_000_000  # bytes
MAX_SAVED = 500_000_000  # a saved tree spells out every node, so it needs more room
SAVED = '{"format": "gametree-tree"'

_COMMENT = re.compile(
    rf"""
    (?P<quoted> "(?:[^"\\\n]|\\.)*+"? | (?<![^\s,:=(\[{{])'(?!{OPENER})[^'\n]*+'? )
    | (?<![^\s,;\])}}]) (?: \#(?!\d*+\ *+[:=]|N/A|[A-Z]{{3,5}}(?:/0)?[!?]) | // ) .*
    | (?<![^\s,;\])}}]) /\* (?s:.*?) (?: \*/ | (?P<unclosed>\Z) )
    | ^[ \t]*+ (?: ``` | %(?=[%\s]) | [-=_*]{{3,}}+[ \t]*+$ ) .*
    | ^%(?!\w*+\ *+[:=]) .* | ^sep=[,;\t]$
    | (?: ^ | (?<=\)) ) [ \t]*+ ;++
      (?! [ \t]*+ (?: {OPENER} | {NUMBER}(?!\ ++[^\W\d]) | \w++(?:\(|\ *+[=:]\ *+\S*\d)
                    | \w++\ *+(?:->|--|\[) | $ | [\])}}] | ["'] ) ) .*
    """,
    re.VERBOSE | re.MULTILINE,
)


class Misread(GameTreeError):
    """A refusal. `at` is an offset in the text, if the tree came from a text."""

    def __init__(self, at: int | None, cause: str) -> None:
        super().__init__(cause)
        self.at = at

    def placed(self, text: str) -> GameTreeError:
        if self.at is None:
            return GameTreeError(escaped(str(self)))
        line = text.count("\n", 0, self.at) + 1
        column = self.at - text.rfind("\n", 0, self.at)
        return GameTreeError(f"Line {line}, column {column}: {escaped(str(self))}")


def check_size(size: int, start: str) -> None:
    most = MAX_SAVED if start.startswith(SAVED) else MAX_TEXT
    if size > most:
        raise GameTreeError(
            f"This text is over the limit of {most // 10**6} MB. Use a smaller tree."
        )


def decode(data: bytes) -> str:
    """Text from UTF-8, UTF-16 or UTF-32, with or without a byte-order mark."""
    check_size(len(data), data[:40].decode("latin-1"))
    if data.startswith((b"PK\3\4", b"%PDF", b"\x89PNG", b"\xff\xd8", b"\xd0\xcf")):
        raise GameTreeError(
            "This is a document, spreadsheet or picture, not plain text. "
            "Copy the tree out of it, or save it as text or CSV."
        )
    encoding = "utf-8-sig"
    if data.startswith((codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE)):
        encoding = "utf-32"
    elif data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        encoding = "utf-16"
    elif b"\0" in data:  # in UTF-16, half of each digit or bracket is a zero byte
        big = data[::2].count(0) > data[1::2].count(0)
        encoding = "utf-16-be" if big else "utf-16-le"
    try:
        return data.decode(encoding)
    except UnicodeDecodeError as error:
        # Guessing an older encoding could turn a name or a minus sign into another.
        before = tidy(error.object[: error.start].decode(encoding, "replace"))
        cause = "This is not UTF-8 or UTF-16 text. Save the file as UTF-8."
        raise Misread(len(before), cause).placed(before) from None


def tidy(text: str) -> str:
    """One kind of line end and one kind of space, and nothing invisible."""
    text = re.sub("\r\r?\n|[\r\v\f\x85\u2028\u2029]", "\n", text)
    text = re.sub("[\xa0\u1680\u2000-\u200a\u202f\u205f\u3000]", " ", text)
    invisible = "[\ufeff\u200b\u200e\u200f\u202a-\u202e\u2060\u2066-\u2069]"
    return re.sub(invisible, "", text).removesuffix("\x1a")


def blank(text: str) -> str:
    """Spaces in place of a text, so that what follows keeps its line and column."""
    return "\n".join(" " * len(line) for line in text.split("\n"))


def without_comments(text: str) -> str:
    def replace(match: re.Match[str]) -> str:
        if match["unclosed"] is not None:
            raise Misread(match.start(), "This comment is never closed. Add */.")
        return match[0] if match["quoted"] else blank(match[0])

    return _COMMENT.sub(replace, text)


def read_number(text: str) -> float:
    """One number. A comma in it is a decimal comma, unless it could mark thousands.

    >>> [read_number(text) for text in ("−3", "2,5", "1/4", "-INF", "+∞")]
    [-3, 2.5, 0.25, -inf, inf]
    """
    text = tidy(str(text)).strip()
    if could_be_thousands(text):
        raise GameTreeError(
            f"{text} could be {text.replace(',', '')} or {text.replace(',', '.')}. "
            "Write it one of those ways."
        )
    value: float | None = number_in(re.sub(r"(?<=\d),(?=\d)", ".", text))
    if value is None:
        raise GameTreeError(not_a_number(text))
    return value
