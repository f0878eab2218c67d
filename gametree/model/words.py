"""Numbers and lists, written as people read them."""

import math
from collections.abc import Iterable
from fractions import Fraction


def numeral(value: float | Fraction | tuple[float, ...]) -> str:
    """
    >>> [numeral(x) for x in (3.0, -0.25, 1 / 3, 0.1 + 0.2, math.inf)]
    ['3', '−0.25', '0.3333', '0.3', '+∞']
    """
    if isinstance(value, tuple):
        return f"({', '.join(map(numeral, value))})"
    if value in (math.inf, -math.inf):
        return "+∞" if value > 0 else "−∞"
    if isinstance(value, float):
        text = f"{value + 0.0:.15g}"  # adding zero turns −0 into 0
        # A typed number keeps every digit. One that never ends was computed.
        if abs(value) < 1000 and len(text.strip("-0.")) >= 14:
            text = f"{value:.4g}"
    else:
        text = str(value)
    return text.replace("-", "−")


def reckoned(value: float | Fraction | tuple[float, ...]) -> str:
    """A computed value. It stays a fraction only where that is the easier to read.

    >>> [reckoned(Fraction(*x)) for x in [(3, 2), (-8, 3), (1234, 7776)]]
    ['1.5', '−8/3', '0.1587']
    """
    if isinstance(value, tuple):
        return f"({', '.join(map(reckoned, value))})"
    below = value.denominator if isinstance(value, Fraction) else 1
    if below > 1000 or (below > 1 and 10**6 % below == 0):
        return numeral(float(value))
    return numeral(value)


def listed(items: Iterable[str], joiner: str = "and", most: int = 8) -> str:
    """
    >>> listed("ABC"), listed("ABCDE", most=3), listed("")
    ('A, B and C', 'A, B and 3 more', 'none')
    """
    words = list(items)
    if len(words) > most:
        words[most - 1 :] = [f"{len(words) - most + 1:,} more"]
    if len(words) < 2:
        return words[0] if words else "none"
    return f"{', '.join(words[:-1])} {joiner} {words[-1]}"


def counted(count: int, one: str, many: str = "") -> str:
    """
    >>> counted(1, "leaf", "leaves"), counted(1200, "node")
    ('1 leaf', '1,200 nodes')
    """
    if count >= 10**21:
        return f"about 10^{math.log10(count):.0f} {many or one + 's'}"
    return f"{count:,} {one if count == 1 else many or one + 's'}"


def one_line(text: str) -> str:
    return text.replace("\n", " ")
