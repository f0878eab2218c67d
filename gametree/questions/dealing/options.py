"""The options of a question. Python, exam files and the command all use this list."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field, fields
from difflib import get_close_matches
from functools import cached_property
from typing import Any

from gametree.model.errors import GameTreeError, about, check_option
from gametree.model.tree import Tree, cut_rule_for
from gametree.model.words import listed
from gametree.notation.atoms import shown
from gametree.notation.reading import tree as read_tree
from gametree.questions.rules import Rules

GENERATOR = 2  # the version of all that a seed draws
LEVELS = ("easy", "medium", "hard")
# What an option is for.
READING = "reading your own tree"
OUTLINE = "reading your own tree, or generating one"
STEERING = "generating a tree"
FOR_TREES = READING, OUTLINE, STEERING
PARTICULAR = "the kinds that take it"


def _option(default: object, about: str = "", use: str = "") -> Any:
    """The command takes those that have something said `about` them."""
    return field(default=default, metadata={"about": about, "use": use})


@dataclass
class Options:
    level: str = _option("medium", "easy, medium or hard")
    multiple_choice: bool = _option(False, "offer options to tick")
    version: int = _option(GENERATOR, f"of the generator, to pin it ({GENERATOR})")

    cut: str | None = _option(None, "when alpha-beta cuts: '>=' or '>', in quotes")
    fail: str = _option("soft", "soft or hard, in alpha-beta")
    ties: str = _option("leftmost", "leftmost or deepest, in SSS*")
    shapes: str = _option("squares", "squares or triangles")

    tree: object = _option(None, "a file with your own tree to ask about", READING)
    root: object = _option(None, "who moves first in your tree", READING)
    payoffs: bool = _option(False, "your tree's innermost groups are payoffs", READING)
    probabilities: Mapping[str, Any] | None = _option(None, use=READING)
    shape: object = _option(None, "the tree's shape, such as 3x2x2", OUTLINE)
    players: object = _option(None, "who moves at each depth: max,chance,min", OUTLINE)
    deep: bool = _option(False, "insist on a deep cut", STEERING)
    equal_leaves: bool = _option(False, "make a tie decide the answer", STEERING)

    bounds: object = _option(None, "every leaf lies within these", PARTICULAR)
    window: object = _option(None, "alpha and beta at the root", PARTICULAR)
    player: object = _option(
        None, "whose strategies: max, min, or a number", PARTICULAR
    )
    sets: object = _option(None, "for is-strategy to offer: A,B B,C", PARTICULAR)
    heaps: object = _option(None, "for winning-move, such as 9,7,12", PARTICULAR)
    take: object = _option(None, "what a move may take, such as 1,3,4", PARTICULAR)
    up_to: object = _option(None, "the last pile in losing-piles", PARTICULAR)
    misere: bool = _option(False, "the last move loses", PARTICULAR)
    leaf: object = _option(None, use=PARTICULAR)
    branch: object = _option(None, use=PARTICULAR)
    tallies: object = _option(None, use=PARTICULAR)
    c: object = _option(None, use=PARTICULAR)
    winner: object = _option(None, use=PARTICULAR)

    def __post_init__(self) -> None:
        """Refuses what is wrong whatever the kind of question."""
        self.level = as_level(self.level)
        check_generator(self.version)
        for option in fields(self):
            given = getattr(self, option.name)
            if option.default is False and given not in (True, False):
                raise GameTreeError(
                    f"{option.name} must be true or false, with no quotes, not "
                    f"{given!r}."
                )
        if self.tree is None and (unused := self.given(READING)):
            raise GameTreeError(
                f"{min(unused)}= says how to read your own tree, so give it beside "
                "the tree. For a generated tree, give players=."
            )
        if self.tree is not None and (unused := self.given(STEERING)):
            raise GameTreeError(
                f"{min(unused)}= steers how a tree is generated. With your own tree, "
                "leave it out."
            )
        self.rules(takes=())

    def given(self, *uses: str) -> dict[str, Any]:
        """Those with these uses that are not left as they usually are."""
        pairs = ((name, getattr(self, name)) for name in options_used_in(*uses))
        return {name: v for name, v in pairs if v is not None and v is not False}

    @cached_property
    def own_tree(self) -> Tree | None:
        if self.tree is None:
            return None
        with about("tree"):
            return read_tree(
                self.tree,
                self.shape,
                self.root,
                self.players,
                probabilities=self.probabilities,
                payoffs=self.payoffs,
            )

    def rules(self, takes: Collection[str]) -> Rules:
        taken = {name: v for name, v in self.given(PARTICULAR).items() if name in takes}
        cut = cut_rule_for(self.own_tree, self.cut)
        return Rules(cut, self.fail, self.ties, self.shapes, taken)


OPTIONS = tuple(option.name for option in fields(Options))


def options_used_in(*uses: str) -> list[str]:
    return [each.name for each in fields(Options) if each.metadata["use"] in uses]


def checked_options(given: Mapping[str, Any]) -> Options:
    check_names(given, OPTIONS, "for a question")
    return Options(**given)


def check_names(given: Collection[str], known: Collection[str], where: str) -> None:
    for name in given:
        if name not in known:
            cure = f"There are {listed(dict.fromkeys(known), most=40)}."
            if near := get_close_matches(str(name).lower(), known, 1, cutoff=0.7):
                cure = f"Did you mean {near[0]}?"
            raise GameTreeError(
                f"There is no option {shown(str(name))} {where}. {cure}"
            )


def as_level(level: object) -> str:
    name = "medium" if level is None else str(level).lower()
    name = dict(zip("123", LEVELS, strict=True)).get(name, name)
    check_option("level", name, LEVELS)
    return name


def check_generator(version: object) -> None:
    if version == 1:
        raise GameTreeError(
            "Generator version 1 is gone, since its answers were easy to guess. Leave "
            "the version out. To mark papers that it printed, see CHANGELOG.md."
        )
    check_option("version", version, [GENERATOR])
