"""A strategic form's table beside its tree, and what one profile looks like on both."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import product
from math import ceil

from gametree.drawing.nodes import SMALL, TONES, outline, shortened
from gametree.drawing.palette import Palette
from gametree.drawing.scene import Element, Part, Scene, Text, text_width
from gametree.drawing.tree_stage import TreeStage
from gametree.model.game import called
from gametree.model.tree import Tree
from gametree.model.words import listed, reckoned
from gametree.replay.steps import Look, Looks
from gametree.topics.more_players.profiles import Profile, in_play, move_to
from gametree.topics.more_players.strategic_form import StrategicForm

LINE, ROW, GAP, SIZE = 20, 36, 8, 16  # of a heading; of a cell, with its gap; its text
APART = 36  # the tree and the table
LONGEST, TALLEST = 16, 600  # the rows of a block, and the height of a stack of blocks
WIDEST = 8  # columns, beyond which the player with more strategies takes the rows


class FormStage:
    """With more than two players, there is a table for each choice of the others."""

    def __init__(
        self,
        form: StrategicForm,
        looks: Iterable[tuple[str, Look]] = (),
        **style: str,
    ) -> None:
        self.form, self.tree = form, form.tree
        self.stage = TreeStage(self.tree, looks, **style)
        self.cells = form.cells
        # Every cell has room for stars, so that its width gives no best reply away.
        widest = max(text_width(self.paid(p), SIZE) for p in form.profiles)
        headings = [self.move(c) for n in form.nodes for c in self.tree[n].children]
        self.pitch = GAP + max(
            widest + 10 + len(form.players) * text_width("*", SIZE),
            _widest(headings),
        )
        first, second = (len(form.strategies[number]) for number in (1, 2))
        self.down, self.across = (2, 1) if second > max(WIDEST, first) else (1, 2)
        self.places: dict[frozenset[str], tuple[float, float]] = {}
        self.headings: list[Element] = []
        self.width = self.height = self.left = self.top = 0.0  # and of the next block
        rows = form.strategies[self.down]
        size = ceil(len(rows) / ceil(len(rows) / LONGEST))
        for others in product(*list(form.strategies.values())[2:]):
            for start in range(0, len(rows), size):
                self._lay_out(rows[start : start + size], others)

    def paid(self, profile: Profile) -> str:
        return ", ".join(map(reckoned, self.form.payoffs(profile)))

    def move(self, child: str) -> str:
        return shortened(move_to(self.tree, child))

    def _say(self, x: float, y: float, text: str, muted: bool = False) -> None:
        """From x rightwards."""
        ink = "muted" if muted else "ink"
        self.headings.append(Text(x, y, text, SMALL, ink, not muted, "start"))
        self.width = max(self.width, x + 1.1 * text_width(text, SMALL))

    def _lay_out(self, rows: Sequence[Profile], others: Sequence[Profile]) -> None:
        """One block of the table: below the last if there is room, or beside it."""
        if self.top and self.top + ROW * len(rows) > TALLEST:
            self.left, self.top = self.width + APART, 0
        columns, top = self.form.strategies[self.across], self.top + LINE / 2 + 4
        for number, plan in enumerate(others, 3):
            if moves := [f"{self.move(child)} at {at}" for at, child in plan.items()]:
                self._say(
                    self.left,
                    top,
                    f"If Player {number} plays {listed(moves, most=16)}:",
                )
                top += LINE
        foot = top + LINE * max(1, len(columns[0]))  # the last line of the headings
        left = self._head_rows(rows, foot)
        self._head_columns(columns, left, top)
        for (i, row), (j, column) in product(enumerate(rows), enumerate(columns)):
            moves_made = (c for plan in (row, column, *others) for c in plan.values())
            place = left + self.pitch * (j + 0.5), foot + (LINE + GAP) / 2 + ROW * i
            self.places[frozenset(moves_made)] = place
        self.top = foot + LINE / 2 + ROW * len(rows) + GAP
        self.width = max(self.width, left + self.pitch * len(columns))
        self.height = max(self.height, self.top)

    def _head_rows(self, rows: Sequence[Profile], foot: float) -> float:
        """A strategy's heading has a move for each node. Returns where they end."""
        left, title = self.left, called(self.form.players[self.down])
        self._say(left, foot - LINE, title)
        for name in rows[0]:
            moves = [self.move(plan[name]) for plan in rows]
            self._say(left, foot, f"at {name}", muted=True)
            for at, move in enumerate(moves):
                self._say(left, foot + LINE / 2 + ROW * (at + 0.5), move)
            left += GAP + _widest([f"at {name}", *moves])
        return max(left, self.left + GAP + _widest([title]))

    def _head_columns(
        self, columns: Sequence[Profile], left: float, top: float
    ) -> None:
        title, width = called(self.form.players[self.across]), self.pitch * len(columns)
        self._say(left + max(0, width - _widest([title])) / 2, top, title)
        for line, name in enumerate(columns[0], 1):
            y = top + LINE * line
            self._say(left + width, y, f"at {name}", muted=True)
            for at, plan in enumerate(columns):
                x, move = left + self.pitch * (at + 0.5), self.move(plan[name])
                self.headings.append(Text(x, y, move, SMALL, "ink", True))

    def parts(self, name: str, look: Look) -> dict[str, Part]:
        """One node, or one cell."""
        if name not in self.cells:
            return self.stage.parts(name, look)
        profile, height = self.cells[name], ROW - GAP
        text = self.paid(profile) if look.text is None else look.text
        box = outline("square", self.pitch - GAP, height, look)
        elements = (*box, Text(0, height / 2, text, SIZE, TONES[look.tone][1]))
        x, y = self.places[frozenset(profile.values())]
        spoken = f"{self.form.named(profile)}: {text}"
        return {
            name: Part(self.stage.plan.width + APART + x, y, elements, name, spoken)
        }

    def scene(self, looks: Looks) -> Scene:
        tree = self.stage.scene(looks)
        left, cells = tree.width + APART, dict[str, Part]()
        for name in self.cells:
            cells |= self.parts(name, looks.get(name) or Look())
        parts = {**tree.parts, "headings": Part(left, 0, tuple(self.headings)), **cells}
        spoken = listed((f"({part.label})" for part in cells.values()), most=32)
        return replace(
            tree,
            width=left + self.width + GAP,
            height=max(tree.height, self.height),
            parts=parts,
            alt=f"{tree.alt} Beside it, a table of profiles and payoffs: {spoken}.",
            branches=(),
        )

    def dot(self, looks: Looks, palette: Palette) -> str:
        return self.stage.dot(looks, palette)


def _widest(texts: Iterable[str]) -> float:
    """In bold."""
    return 1.1 * max((text_width(text, SMALL) for text in texts), default=0)


def profile_looks(tree: Tree, profile: Profile) -> dict[str, Look]:
    """Every planned move is a thick edge, and those of the play are blue."""
    looks = dict.fromkeys(profile.values(), Look(edge="best"))
    return looks | dict.fromkeys(in_play(tree, profile), Look(tone="done", edge="path"))


def verdict_on(form: StrategicForm, profile: Profile) -> tuple[str, dict[str, Look]]:
    """Who would gain by leaving it, in words, and as dashed edges on its looks."""
    tree, paid, said = form.tree, form.payoffs(profile), []
    looks, play = profile_looks(tree, profile), in_play(tree, profile)
    for number, player in form.players.items():
        if (better := form.best_reply(number, profile)) is profile:
            continue
        way = (name for name in in_play(tree, better) if name in profile)
        changed = {name: better[name] for name in way if better[name] != profile[name]}
        looks |= dict.fromkeys(changed.values(), Look(edge="trial"))
        changes = (f"{move_to(tree, child)} at {at}" for at, child in changed.items())
        said.append(
            f"{called(player)} gains by changing to {listed(changes)}: it gets "
            f"{reckoned(form.payoffs(better)[number - 1])}, not "
            f"{reckoned(paid[number - 1])}."
        )
    ends = listed((name for name in play if tree.is_terminal(name)), "or")
    opening = f"Play ends at {ends}, and the payoffs are {reckoned(paid)}."
    return " ".join([opening, *(said or ["Nobody gains by changing alone."])]), looks
