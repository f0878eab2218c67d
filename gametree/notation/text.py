"""From bytes to tidy text, and from a place in that text to a line and column."""

import re

from gametree.model.errors import GameTreeError, Misread
from gametree.notation.atoms import NUMBER, OPENER, escaped

MAX_TEXT = 50_000_000  # bytes
MAX_SAVED = 500_000_000  # a saved tree spells out every node, so it needs more room
SAVED = '{"format": "gametree-tree"'

_SEMICOLON = rf"""[ \t]*+ ;++  # a comment, unless more of a tree follows
    (?! [ \t]*+ (?: {OPENER} | {NUMBER}(?!\ ++[^\W\d]) | \w++(?:\(|\ *+[=:]\ *+\S*\d)
                  | \w++\ *+(?:->|--|\[) | $ | [\])}}] | ["'] ) ) .*"""
# These hold in every notation, beside its own comments: code fences, rules, % and ;.
MARGIN_COMMENT = rf"""(?mx:
    ^[ \t]*+ (?: ``` | %(?=[%\s]) | [-=_*]{{3,}}+[ \t]*+$ ) .*
    | ^%(?!\w*+\ *+[:=]) .* | ^{_SEMICOLON} )"""
_COMMENT = re.compile(
    rf"""
    (?P<quoted> "(?:[^"\\\n]|\\.)*+"? | (?<![^\s,:=(\[{{])'(?!{OPENER})[^'\n]*+'? )
    | (?<![^\s,;\])}}])
      (?: \#(?!\d*+\ *+[:=]|[,;]|N/A|[A-Z]{{3,5}}(?:/0)?[!?]) | // ) .*
    | (?<![^\s,;\])}}]) /\* (?s:.*?) (?: \*/ | (?P<unclosed>\Z) )
    | ^sep=[,;\t]$ | {MARGIN_COMMENT} | (?<=\)) {_SEMICOLON}
    """,
    re.VERBOSE | re.MULTILINE,
)


def placed(refusal: Misread, text: str) -> GameTreeError:
    """The refusal, with its line and column in the text."""
    at, cause = refusal.at, escaped(str(refusal))
    if at is None:
        return GameTreeError(cause)
    line, column = text.count("\n", 0, at) + 1, at - text.rfind("\n", 0, at)
    return GameTreeError(f"Line {line}, column {column}: {cause}")


def check_size(size: int, start: str) -> None:
    most = MAX_SAVED if start.startswith(SAVED) else MAX_TEXT
    if size > most:
        raise GameTreeError(
            f"This text is over the limit of {most // 10**6} MB. Use a smaller one."
        )


def decode(data: bytes) -> str:
    """UTF-8, or what a byte-order mark says, or else Excel's Windows-1252."""
    from bs4 import UnicodeDammit

    check_size(len(data), data[:40].decode("latin-1"))
    if data.startswith((b"PK\3\4", b"%PDF", b"\x89PNG", b"\xff\xd8", b"\xd0\xcf")):
        raise GameTreeError(
            "This is a document, spreadsheet or picture, not plain text. "
            "Copy out what is needed, or save it as text or CSV."
        )
    text = UnicodeDammit(data, user_encodings=["utf-8", "cp1252"]).unicode_markup or ""
    if "\0" in text:
        raise GameTreeError("This is not plain text. Save the file as UTF-8.")
    return text


def tidy(text: str) -> str:
    """One kind of line end and one kind of space, and nothing invisible."""
    text = re.sub("\r\r?\n|[\r\v\f\x85\u2028\u2029]", "\n", text)
    text = re.sub("[\xa0\u1680\u2000-\u200a\u202f\u205f\u3000]", " ", text)
    invisible = "[\ufeff\u200b\u200e\u200f\u202a-\u202e\u2060\u2066-\u2069]"
    return re.sub(invisible, "", text).removesuffix("\x1a")


def blank(text: str) -> str:
    """Spaces in place of a text, so that what follows keeps its line and column."""
    return "\n".join(" " * len(line) for line in text.split("\n"))


def blank_to(end: int, text: str) -> str:
    return blank(text[:end]) + text[end:]


def without_comments(text: str) -> str:
    def replace(match: re.Match[str]) -> str:
        if match["unclosed"] is not None:
            raise Misread(match.start(), "This comment is never closed. Add */.")
        return match[0] if match["quoted"] else blank(match[0])

    return _COMMENT.sub(replace, text)
