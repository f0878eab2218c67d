"""One number, one name or one player, as people type them."""

import math
import re
import unicodedata
from fractions import Fraction
from numbers import Integral
from typing import Any

from gametree.model.errors import GameTreeError, Misread
from gametree.model.game import CHANCE, MAX, MIN, Mover, Value
from gametree.notation.text import tidy

MINUS = "-−‐‑‒–—﹣－"
BREAKS = r"\s,;=:()\[\]{}"  # what ends a word

INFINITY = r"(?:∞|\$?\\infty\$?|(?ai:infinity|(?:math\.|np\.)?inf))"
DIGITS = rf"(?:\d++/\d++|(?:\d++\.?+\d*+|\.\d++)(?:[eE][{MINUS}+]?\d++)?)"
NUMBER = rf"[{MINUS}+]?(?:{DIGITS}|{INFINITY})(?![^{BREAKS}])"
ODDS = rf"[{MINUS}]?{DIGITS}%?"
DECIMAL = rf"[{MINUS}+]?\d++,\d++(?![^{BREAKS}])"  # with a decimal comma
QUOTED = r""""(?:[^"\\\n]|\\.)*+"|“[^“”\n]*+”|‘[^‘’\n]*+’|'(?:[^'\\\n]|\\.)*+\'"""
ATOM = rf"""(?>{QUOTED}|[^{BREAKS}"'“‘][^{BREAKS}]*+)"""
MOVER = r"(?i:max|min|chance|player\ ?[1-9]\d?)"

_NUMBER = re.compile(rf"([{MINUS}+]?)\s*+(?:({DIGITS})|{INFINITY})")
_UNPRINTABLE = re.compile("[\0-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")
_ASCII_MINUS = str.maketrans(dict.fromkeys(MINUS, "-"))
_PLAYERS = {"max": MAX, "min": MIN, "▲": MAX, "△": MAX, "▼": MIN, "▽": MIN}
for _ending in ("imiser", "imizer", "imum", " node", " player"):
    _PLAYERS |= {"max" + _ending: MAX, "min" + _ending: MIN}


def number_in(text: str) -> Any:
    """The number that this text is. None if it is none, or too extreme to hold."""
    if len(text) > 300:
        return None
    if text.isdecimal():
        return int(text)
    if not (match := _NUMBER.fullmatch(text.strip())):
        return None
    sign = -1 if match[1] not in ("", "+") else 1
    if match[2] is None:
        return sign * math.inf
    digits = match[2].translate(_ASCII_MINUS)
    if digits.isdecimal():
        return sign * int(digits)
    if "/" in digits:
        above, below = map(int, digits.split("/"))
        if not below:
            return None
        exact = Fraction(sign * above, below)
        return float(exact) if float(exact) == exact else exact
    value = float(digits)
    vanished = value == 0 and float(digits.lower().partition("e")[0]) != 0
    return None if vanished or value == math.inf else sign * value


def read_number(text: str) -> float:
    """One number. A comma in it is a decimal comma, unless it could mark thousands.

    >>> [read_number(text) for text in ("−3", "2,5", "1/4", "-INF", "+∞")]
    [-3, 2.5, 0.25, -inf, inf]
    """
    text = tidy(str(text)).strip()
    if re.fullmatch(rf"[{MINUS}+]?[1-9]\d?\d?,\d\d\d", text):
        readings = f"{text.replace(',', '')} or {text.replace(',', '.')}"
        raise GameTreeError(f"{text} could be {readings}. Write it one of those ways.")
    value: float | None = number_in(text.replace(",", "."))
    if value is None:
        raise GameTreeError(not_a_number(text))
    return value


def plain_figures(text: str) -> str:
    """Normalising alone would turn 3½ into 31/2, and 2³ into 23.

    >>> plain_figures("3½, 2³, ７")
    '3 1/2, 2^3, 7'
    """
    text = re.sub(r"(?<=[0-9])(?=[¼-¾⅐-⅞])", " ", text)
    text = re.sub(r"(?<=[0-9])(?=[⁰¹²³⁴-⁹])", "^", text)
    return unicodedata.normalize("NFKC", text).replace("⁄", "/")


def not_a_number(text: str) -> str:
    if re.fullmatch(NUMBER, text):
        return f"{shown(text)} is out of range. Use a number of ordinary size, or ∞."
    return f"{shown(text)} is not a number. Write one like 3, −2.5, inf or -inf."


def write_number(value: Value) -> str:
    """Text that `number_in` reads back exactly, or a bracket of such payoffs."""
    if isinstance(value, tuple):
        return f"({', '.join(map(write_number, value))})"
    if isinstance(value, Integral):
        return str(int(value))
    if float(value) == value:
        return repr(float(value))
    return str(Fraction(value))


def mover_in(given: object) -> Mover | None:
    """MAX, MIN, chance, or a numbered player: "Player 2" or just 2."""
    word = str(given).strip().lower()
    if numbered := re.fullmatch(r"(?:player ?)?([1-9]\d?)", word):
        return int(numbered[1])
    return CHANCE if word in ("chance", "chance node") else _PLAYERS.get(word)


def is_mover_word(given: object) -> bool:
    """MAX, MIN or chance. A number could as well be a name."""
    return mover_in(given) in (MAX, MIN, CHANCE)


def mover_named(name: str | None) -> Mover | None:
    """The mover in a name such as MIN1 or max_2."""
    found = re.fullmatch(r"(?i)(max|min|chance)[ _-]?\d[\d_.]*+", name or "")
    return mover_in(found[1]) if found else None


def movers_mentioned(text: str) -> set[Mover | None]:
    """As in "minLeft" or "a maximiser", but not "minimum", "min-max" or "10 min"."""
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", text).lower()
    spaced = re.sub(r"min\W?max|max\W?min|\d\s?min\b", "", spaced)
    spaced = re.sub(r"expecti-?(?:mini)?max", "chance", spaced)
    word = r"(?<![a-z])(max|min|chance|[▲△▼▽])(?:imi[sz]\w+|node)?(?![a-z])"
    return set(map(mover_in, re.findall(word, spaced)))


def probability_in(text: str) -> Any:
    """Such as 1/3, 0.25 or 25%."""
    number = number_in(text.strip().removesuffix("%"))
    return number / 100 if number and text.strip().endswith("%") else number


def check_name(name: str | None, at: int | None = None) -> None:
    if name is not None and (not name.strip() or _UNPRINTABLE.search(name)):
        raise Misread(at, f"{shown(name)} cannot be a name. Use characters that show.")


def unquote(atom: str) -> str:
    r"""A name without its quotes. Only \\, \", \' and \u0000 are escapes."""
    if not re.fullmatch(QUOTED, atom):
        return atom
    name = re.sub(
        r"""\\(?:([\\"'])|u([0-9a-fA-F]{4}))""",
        lambda escape: escape[1] or chr(int(escape[2], 16)),
        atom[1:-1],
    )
    return name.encode("utf-16", "surrogatepass").decode("utf-16", "surrogatepass")


def quote(name: str) -> str:
    if (
        re.fullmatch(r"(?i)(?!shape|root$|players?$)[^\W\d]\w*", name)
        and number_in(name) is None
    ):
        return name
    return '"' + escaped(name.replace("\\", "\\\\").replace('"', '\\"')) + '"'


def escaped(text: str) -> str:
    """With escapes for the characters that tidying a text would change."""
    if text.isprintable():
        return text
    return "".join(
        c if c.isprintable() or ord(c) > 0xFFFF else f"\\u{ord(c):04x}" for c in text
    )


def shown(text: str) -> str:
    """A piece of the user's text, fit for a message."""
    start = escaped(text[:40].replace("\n", " "))
    return f"“{start}{'…' if len(text) > 40 else ''}”"


def read_numbers(text: str) -> tuple[float, ...]:
    return tuple(map(read_number, words_in(text)))


def words_in(text: str) -> list[str]:
    """Of a short list that is typed in a box, such as 0, 10 or (1/4 3/4)."""
    return re.findall(r"[^\s,;()\[\]]+", text)
