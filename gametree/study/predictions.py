"""`gt.stepper`: a stepper that keeps its predictions from day to day."""

from os import PathLike
from typing import Any

from gametree.drawing.film import Runs
from gametree.model.tree import Tree
from gametree.replay.trace import Trace
from gametree.study.record import FILE, Record, lesson_record, name_for
from gametree.widgets.stepper import Stepper


class KeptStepper(Stepper):
    """Its entry in the record is named after its run and its questions."""

    def __init__(
        self, run: Runs, predict: bool, step: int, record: Record, **style: str
    ) -> None:
        super().__init__(run, predict, step, **style)
        self.record, self.news = record, record.news
        asks = {str(at): s.ask for at, s in enumerate(self.film.steps) if s.ask}
        questions = [(at, str(k.about), k.options, k.answer) for at, k in asks.items()]
        self.name = name_for("stepper/", [questions, _subject(run)])
        self.answers = {
            at: row[0]
            for at, row in record.rows(self.name).items()
            if at in asks and row and row[0] in asks[at].options
        }
        if predict and not step and self.answers:
            self.step = max(map(int, self.answers))
        self.observe(self.keep, "answers")

    def keep(self, change: Any) -> None:
        """Only what is new is written, so as to undo nothing from another notebook."""
        before = change.old.items()
        if not before <= change.new.items():  # Try again was pressed
            self.record.note_work(self.name, {"draft": ""})
            before = set()
        if fresh := {at: [given] for at, given in change.new.items() - before}:
            self.record.add_rows(self.name, fresh)
        self.news = self.record.news


def _subject(run: Runs) -> str:
    """What is searched, as text that a change of wording leaves alone."""
    if not isinstance(run, Trace) or not isinstance(run.tree, Tree):
        return ""
    strategy = [str(getattr(run.result, name, "")) for name in ("leaves", "player")]
    return f"{[(n.depth, str(n.value)) for n in run.tree.nodes.values()]} {strategy}"


def stepper(
    run: Runs,
    predict: bool = False,
    *,
    step: int = 0,
    layout: str = "tidy",
    shapes: str = "squares",
    file: str | PathLike[str] | None = FILE,
) -> Stepper:
    """Step through a run from `gt.trace`, or a list of runs side by side.

    With `predict`, it asks before each decision and keeps a score. Your answers are
    kept in `file`, unless that is None.
    """
    record = lesson_record(file)
    return KeptStepper(run, predict, step, record, layout=layout, shapes=shapes)
