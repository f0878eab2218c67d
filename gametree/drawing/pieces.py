"""Chess pieces as outlines, so that they need no font and keep their colours."""

from gametree.drawing.scene import Element, Line

WHITE, BLACK = "♔♕♖♗♘♙", "♚♛♜♝♞♟"

# On a square of side 40 centred on 0, 0. All but the knight give their right half.
_FOOT = " 12,12 12,16"
_HALVES = (
    "1.7,-18 1.7,-15 5,-15 5,-12 1.7,-12 1.7,-7 7,-9 12,-7 14,-2 12,4 8,9" + _FOOT,
    "0,-17 3,-3 8,-14 9,-2 16,-10 11,5 8,9" + _FOOT,
    "2.5,-14 2.5,-10 6,-10 6,-14 11,-14 11,-6 7,-3 8,9" + _FOOT,
    "0,-18 2.5,-16 1.5,-13 6,-8 8,-3 7,2 4,5 7,7 4,9 11,13 11,16",
    "",
    "0,-11 3.5,-10 5,-7 4.5,-4 3,-2 6,0 3,2 4.5,8 9,12 9,16",
)
_KNIGHT = "-9,16 -8,10 -1,2 -1,-2 -7,1 -10,4 -14,2 -14,-2 -7,-11 -6,-17 -2,-13 4,-12 "
_KNIGHT += "10,-6 13,4 13,16"


def piece(glyph: str, x: float, y: float, size: float) -> Element:
    half = _HALVES[(WHITE + BLACK).index(glyph) % 6]
    pairs = [pair.split(",") for pair in (half or _KNIGHT).split()]
    points = [(float(across), float(down)) for across, down in pairs]
    if half:
        points += [(-across, down) for across, down in reversed(points)]
    placed = tuple((x + a * size / 40, y + d * size / 40) for a, d in points)
    fill = "white" if glyph in WHITE else "black"
    return Line(placed, fill, "black", max(0.55, size / 30))
