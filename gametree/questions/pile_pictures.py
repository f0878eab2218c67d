"""The pictures of questions on take-away games, which have no tree."""

from gametree.drawing.nodes import SMALL, TONES, outline
from gametree.drawing.scene import Part, Scene, Text
from gametree.games.nim import Nim
from gametree.questions.answers.heaps import counter_name
from gametree.replay.steps import PLAIN, Look, Looks

PITCH, BOX, COUNTER, IN_A_ROW = 42, 34, 22, 17


def piles_scene(up_to: int, looks: Looks) -> Scene:
    """A box for each size of pile, which is clicked by its number."""
    rows = up_to // IN_A_ROW + 1
    across, parts = up_to // rows + 1, {}
    for pile in range(up_to + 1):
        look, (row, place) = looks.get(str(pile), PLAIN), divmod(pile, across)
        elements = (
            *outline("leaf", BOX, BOX, look),
            Text(0, BOX / 2, str(pile), 17, TONES[look.tone][1]),
            Text(0, BOX + 13, look.note, SMALL, "muted"),
        )
        x, y = PITCH * (place + 0.5) + 4, 8 + (BOX + 28) * row
        parts[f"node:{pile}"] = Part(x, y, elements, str(pile), f"Pile {pile}")
    alt = f"The numbers from 0 to {up_to}, one for each size of pile."
    return Scene(PITCH * across + 8, (BOX + 28) * rows + 8, parts, alt)


def heaps_scene(game: Nim, looks: Looks) -> Scene | None:
    """A row for each heap. The counters to the right of one share its look."""
    if not game.board(game.initial):
        return None
    pitch, parts = COUNTER + 8, {}
    for at, heap in enumerate(game.heaps):
        y, look = 8 + (COUNTER + 14) * at, Look(tone="done")
        size = Text(0, COUNTER / 2, str(heap), 17, bold=True, anchor="end")
        parts[f"heap {at}"] = Part(30, y, (size,))
        for place in range(heap):
            name = counter_name(at, place)
            look = looks.get(name, look)
            elements = tuple(outline("circle", COUNTER, COUNTER, look))
            spoken = f"Take {heap - place} from the heap of {heap}"
            parts[f"node:{name}"] = Part(56 + pitch * place, y, elements, name, spoken)
    width, height = 50 + pitch * max(game.heaps), (COUNTER + 14) * len(game.heaps) + 4
    return Scene(width, height, parts, f"Heaps: {game.show(game.initial)}.")
