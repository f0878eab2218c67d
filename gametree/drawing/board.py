"""The board of a game, small inside a node or large to play on.

The rows decide the style: chess pieces make a chequered board, and X and O on a board
bigger than 3 × 3 are discs.
"""

from collections.abc import Collection, Mapping, Sequence
from string import ascii_lowercase

from gametree.drawing.scene import (
    Box,
    Element,
    Line,
    Part,
    Scene,
    Text,
    moved,
    text_width,
)
from gametree.model.game import Action, Game, State
from gametree.model.words import listed

BoardRows = Sequence[str]
Cell = tuple[int, int]
EDGE, LABEL_MARGIN = 10, 20  # round a large board; more on a side that has labels

WHITE, BLACK = "♔♕♖♗♘♙", "♚♛♜♝♞♟"
CHESSMEN = frozenset(WHITE + BLACK)

# Chess pieces are outlines, so that they need no font and keep their colours.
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


def board_elements(
    rows: BoardRows, size: float, y: float = 0, ink: str = ""
) -> list[Element]:
    """A board with cells of this size, centred on 0, y.

    `ink` makes a plain board one colour, to go on a coloured node.
    """
    style, elements = _style(rows), list[Element]()
    if style != "plain":  # one plate for all the cells, which keeps a big tree light
        plate = "light_square" if style == "chess" else "paper"
        width, height = size * max(map(len, rows)), size * len(rows)
        elements.append(Box(0, y, width, height, 0, plate, "line", 0.6))
    for row, cells in enumerate(rows):
        for column, cell in enumerate(cells):
            x = (column - (len(cells) - 1) / 2) * size
            centre = y + (row - (len(rows) - 1) / 2) * size
            if style == "plain":
                elements += _plain(cell, x, centre, size, ink)
            elif style == "discs":
                elements += _disc(cell, x, centre, size)
            else:
                if (row + column) % 2:
                    elements.append(Box(x, centre, size, size, 0, "dark_square"))
                elements += _chessman(cell, x, centre, size)
    return elements


def _style(rows: BoardRows) -> str:
    cells = set("".join(rows))
    if cells & CHESSMEN:
        return "chess"
    big = max(len(rows), *map(len, rows)) > 3
    return "discs" if big and cells <= set("XO.") else "plain"


def _plain(
    cell: str, x: float, y: float, size: float, ink: str = "", fill: str = ""
) -> list[Element]:
    if cell == " ":
        return []
    if cell == "●":
        return [Box(x, y, 0.74 * size, 0.74 * size, size, ink or "path")]
    square = Box(x, y, size, size, 0, fill, ink or "line", min(1, size / 30))
    return [square, *_sign(cell, x, y, size, ink)]


def _sign(cell: str, x: float, y: float, size: float, ink: str) -> list[Element]:
    weight, arm = max(1.4, size / 10), 0.26 * size
    if cell == "X":
        strokes = (((x - arm, y - up), (x + arm, y + up)) for up in (arm, -arm))
        return [Line(ends, "", ink or "path", weight) for ends in strokes]
    if cell == "O":
        return [Box(x, y, 2.2 * arm, 2.2 * arm, size, "", ink or "bad", weight)]
    return [] if cell in ". " else [Text(x, y, cell, 0.8 * size, ink or "ink")]


def _disc(cell: str, x: float, y: float, size: float) -> list[Element]:
    wide, large = 0.84 * size, size > 15
    if cell == ".":
        hole = Box(x, y, wide, wide, size, "paper", "line", 1)
        return [hole if large else Box(x, y, 1.2, 1.2, 1, "line")]
    side = "MAX" if cell == "X" else "MIN"
    disc = Box(x, y, wide, wide, size, side, "ink", min(1.3, size / 14))
    return [disc, *(_sign(cell, x, y, 0.6 * size, f"on_{side}") if large else [])]


def _chessman(cell: str, x: float, y: float, size: float) -> list[Element]:
    if cell in CHESSMEN:
        return [piece(cell, x, y, size)]
    return _sign(cell, x, y, size, "black")


def _large(style: str, cell: str, at: Cell, size: float, lit: bool) -> list[Element]:
    if style == "plain":
        return _plain(cell, 0, 0, size, fill="good_fill" if lit else "paper")
    if style == "discs":
        elements = [
            Box(0, 0, size, size, 0, "done", "done", 0.6),
            *_disc(cell, 0, 0, size),
        ]
        ring = Box(0, 0, 0.8 * size, 0.8 * size, size, "good_fill", "good", 3)
        return [*elements, ring] if lit else elements
    shade = "dark_square" if sum(at) % 2 else "light_square"
    ring = Box(0, 0, size - 3, size - 3, 0, "current", "black", 2)
    elements = [Box(0, 0, size, size, 0, shade)]
    if lit:
        elements.append(ring)
    return elements + _chessman(cell, 0, 0, size)


def moves_by_cell(game: Game, state: State) -> dict[Cell, list[Action]]:
    moves: dict[Cell, list[Action]] = {}
    for action in [] if game.is_terminal(state) else game.actions(state):
        for row, column in game.cells(state, action):
            moves.setdefault((row, column), []).append(action)
    return moves


def _names_cells(game: Game, height: int) -> bool:
    """Whether a move is named after its cell, as "a1" is at the bottom left."""
    return any(
        game.show_action(game.initial, moves[0]) == f"{chr(97 + column)}{height - row}"
        for (row, column), moves in moves_by_cell(game, game.initial).items()
    )


def board_scene(
    game: Game,
    state: State,
    lit: Collection[Action] = (),
    notes: Mapping[Action, str] | None = None,
) -> Scene:
    """One state, large. The cell at row r and column c is picked as "r,c".

    The cells of the moves in `lit` are highlighted. A move's note is written in its
    lowest empty cell, unless other moves share that.
    """
    rows, words = game.board(state), game.show(state)
    if not rows:
        lines = words.splitlines() or [""]
        width = max(text_width(line, 24) for line in lines) + 40
        texts = tuple(Text(0, 32 * i, line, 24) for i, line in enumerate(lines))
        return Scene(
            width, 32 * len(lines) + 48, {"": Part(width / 2, 40, texts)}, words
        )
    style, columns = _style(rows), max(1, *map(len, rows))
    size = min(72, 340 / max(len(rows), columns))
    lettered = style == "chess" or _names_cells(game, len(rows))
    moves, left = moves_by_cell(game, state), EDGE + LABEL_MARGIN * lettered
    sole = {at: there[0] for at, there in sorted(moves.items()) if len(there) == 1}
    lowest = {action: (r, c) for (r, c), action in sole.items() if rows[r][c] == "."}
    won = (game.is_terminal(state) and game.winning_line(state)) or ()
    parts, names = {}, list[Element]()
    if set("".join(rows)) <= set("● "):  # a tray, which still shows when it is empty
        wide, tall = columns * size, len(rows) * size
        tray = Box(wide / 2, tall / 2, wide + EDGE, tall + EDGE, 12, "faint", "line", 1)
        parts["tray"] = Part(left, EDGE, (tray,))
    for row, cells in enumerate(rows):
        for column, cell in enumerate(cells):
            at, key = (row, column), f"{row},{column}"
            there = moves.get(at, [])
            shown = listed([game.show_action(state, move) for move in there], "or")
            lands = style != "chess" and at in sole and lowest.get(sole[at]) == at
            bright = any(move in lit for move in there) and (lands or style != "discs")
            elements = _large(style, cell, at, size, bright)
            if at in won:
                elements.insert(1, Box(0, 0, size - 4, size - 4, 8, "good", "ink", 2))
            if notes and lands:
                note = notes.get(sole[at], "")
                fits = 7.4 * size / max(text_width(note, 10), 26)
                elements.append(Text(0, 0, note, round(fits, 1)))
            x, y = left + (column + 0.5) * size, EDGE + (row + 0.5) * size
            label = f"Play {shown}" if there else ""
            parts[key] = Part(x, y, tuple(elements), key, label)
    bottom = EDGE + len(rows) * size
    for column in range(columns if lettered or style == "discs" else 0):
        name = ascii_lowercase[column % 26] if lettered else str(column + 1)
        names.append(Text(left + (column + 0.5) * size, bottom + 13, name, 14, "muted"))
    for row in range(len(rows) if lettered else 0):
        y = EDGE + (row + 0.5) * size
        names.append(Text(left - 12, y, str(len(rows) - row), 14, "muted"))
    parts["names"] = Part(0, 0, tuple(names))
    height = bottom + EDGE + LABEL_MARGIN * bool(names)
    scene = Scene(left + columns * size + EDGE, height, parts, words)
    only_the_board = style == "chess" or words in ("/".join(rows), str(state))
    return scene if only_the_board or "\n" in words else _captioned(scene)


def _captioned(board: Scene) -> Scene:
    """With its words below it."""
    width = max(board.width, text_width(board.alt, 18) + 2 * EDGE)
    parts = moved(board.parts, (width - board.width) / 2, 0)
    parts["caption"] = Part(width / 2, board.height + 12, (Text(0, 0, board.alt, 18),))
    return Scene(width, board.height + 28, parts, board.alt)


def piece(glyph: str, x: float, y: float, size: float) -> Element:
    half = _HALVES[(WHITE + BLACK).index(glyph) % 6]
    pairs = [pair.split(",") for pair in (half or _KNIGHT).split()]
    points = [(float(across), float(down)) for across, down in pairs]
    if half:
        points += [(-across, down) for across, down in reversed(points)]
    placed = tuple((x + a * size / 40, y + d * size / 40) for a, d in points)
    fill = "white" if glyph in WHITE else "black"
    return Line(placed, fill, "black", max(0.55, size / 30))
