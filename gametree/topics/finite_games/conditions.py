"""Whether a game is totally finite, in William Zwicker's sense."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal, NamedTuple

from gametree.games.survey import MAX_POSITIONS, Survey, Witness
from gametree.model.errors import check_option
from gametree.model.game import Game
from gametree.model.words import counted, listed

FINITE_CONDITIONS = {
    1: "Two players alternate, with full information",
    2: "There is no chance",
    3: "There are no ties",
    4: "Every play ends",
    5: "Each turn has finitely many options",
}
Standing = Literal["holds", "fails", "declared", "unknown"]


class Condition(NamedTuple):
    number: int
    status: Standing
    met: bool | None  # None if unknown; a game can declare either way
    evidence: str
    witness: Witness | None = None

    def __repr__(self) -> str:
        verdict: str = self.status
        if verdict == "declared":
            verdict = f"{'holds' if self.met else 'fails'}, as declared"
        sign = {True: "✓", False: "✗", None: "?"}[self.met]
        head = f"{sign} {self.number}. {FINITE_CONDITIONS[self.number]}: {verdict}."
        return f"{head}\n     {self.evidence}"


@dataclass(frozen=True, repr=False)
class Finiteness:
    """`check[3]` is condition 3."""

    conditions: tuple[Condition, ...]

    def __getitem__(self, number: int) -> Condition:
        check_option("A condition's number", number, FINITE_CONDITIONS)
        return self.conditions[number - 1]

    def __iter__(self) -> Iterator[Condition]:
        return iter(self.conditions)

    @property
    def failed(self) -> tuple[int, ...]:
        return tuple(c.number for c in self if c.met is False)

    @property
    def totally_finite(self) -> bool | None:
        """Taking declarations on trust. None if that does not settle it."""
        return False if self.failed else all(c.met for c in self) or None

    def __repr__(self) -> str:
        verdict = {
            True: "Totally finite, if what is declared is true.",
            False: f"Not totally finite: it fails {listed(map(str, self.failed))}.",
            None: "Not settled. A larger max_positions= looks further.",
        }[self.totally_finite]
        return "\n".join([*map(repr, self), verdict])


def check_finite(game: Game, *, max_positions: int = MAX_POSITIONS) -> Finiteness:
    """The five conditions, each with its evidence.

    One "fails" with a witness, and "holds" only if every position was seen. What no
    program can observe is "declared". A game may declare more, with a reason:
    `declared = {1: (False, "Hands are hidden.")}`. The rest is "unknown".
    """
    survey = Survey(game, max_positions)
    seen = counted(survey.positions, "position")
    observed = {
        1: "Turns alternate throughout. A Game shows both players the whole state.",
        2: "No chance node was met, and no move was seen to have two results.",
        3: f"The game has {seen}, and none is a tie.",
        4: f"No play can repeat a position, and the game has only {seen}.",
        5: f"No turn has more than {counted(survey.most_moves, 'option')}.",
    }

    def judge(n: int) -> Condition:
        if witness := survey.witnesses.get(n):
            return Condition(n, "fails", False, witness.reason, witness)
        if survey.complete and n > 2:
            return Condition(n, "holds", True, observed[n])
        if n in survey.declared:
            return Condition(n, "declared", *survey.declared[n])
        if survey.complete or n == 2:
            return Condition(n, "declared", True, observed[n])
        said = f"No witness was found in {seen}, but there may be more."
        return Condition(n, "unknown", None, said)

    return Finiteness(tuple(map(judge, FINITE_CONDITIONS)))
