"""`gt.ask`: a lesson's question, whose answer is hidden until the reader commits."""

from collections.abc import Callable, Collection, Iterable
from contextlib import suppress
from dataclasses import dataclass
from os import PathLike
from typing import Any

from gametree.model.editing import renamed
from gametree.model.errors import GameTreeError
from gametree.model.tree import Tree
from gametree.notation.reading import tree as read_tree
from gametree.notation.storage import write_json
from gametree.questions.answers.answer_type import AsGiven
from gametree.questions.marks import Mark, scene_of
from gametree.replay.steps import Look, Looks, looks_at
from gametree.replay.trace import Trace
from gametree.study.exercise import Exercise
from gametree.study.progress_file import MARKED
from gametree.study.quiz import VERDICTS
from gametree.study.record import FILE, Record, lesson_record
from gametree.study.written import IN_LESSONS, Written, choice, find
from gametree.widgets.parts import full_screen_button, visible
from gametree.widgets.tree_editor import TreeEditor

EDITS = {
    "values": "a leaf to change its value",
    "order": "a node to move it",
    "shape": "a node to add a child or remove it",
}


@dataclass(frozen=True)
class Task(Written):
    """Something to build, which is marked at every change."""

    edits: Collection[str] = ()  # of the EDITS, if the answer is a tree


def guess(prompt: str, options: Iterable[str], key: str, **rest: Any) -> Written:
    """A `choice` whose `why` serves for every option."""
    return choice(prompt, dict.fromkeys(options, ""), key, **rest)


def verdict(done: bool, said: str, run: Trace | None = None) -> Mark:
    """A task's mark, with its picture drawn as this run ends."""
    looks = looks_at(run.steps) if run else {}
    return Mark("right" if done else "wrong", int(done), said, looks=looks)


def tree_task(
    prompt: str,
    start: Tree,
    model: Tree,
    check: Callable[[Tree], Mark],
    why: str,
    edits: Collection[str] = ("values",),
) -> Task:
    """`start` is to be edited until it passes `check`, as `model` does."""

    def judge(answer: str) -> Mark:
        if not _could_come_from(start, tree := read_tree(answer), edits):
            raise GameTreeError("That is not this task's tree. Edit the one shown.")
        return check(tree)

    answer = write_json(model)
    figure = scene_of(model, judge(answer).looks)
    rest: dict[str, Any] = {"picture": start, "figure": figure, "edits": edits}
    form = AsGiven(entry="tree")
    return Task(prompt, answer, judge, [write_json(start)], why, form=form, **rest)


def _could_come_from(start: Tree, tree: Tree, edits: Collection[str]) -> bool:
    same_players = tree.numbered_players == start.numbered_players
    if "shape" in edits or not same_players:
        return same_players
    return set(tree) == set(start) and (
        "values" in edits or tree.leaves == start.leaves
    )


class Ask(Exercise):
    """An exercise that gives its solution with the mark, right or wrong."""

    heading = "Predict."

    def __init__(self, name: str, question: Written, record: Record) -> None:
        self.written = question
        super().__init__(name, question, record)
        self.prompt.say(self.stem, self.heading)
        self.controls.children = [*self.controls.children, full_screen_button()]
        self.add_class("gt-ask")

    def show_last_mark(self) -> None:
        super().show_last_mark()
        visible(self.last, False)  # so that Clear leaves no trace for the next class

    def show_mark(self, mark: Mark) -> None:
        super().show_mark(mark)
        if mark.status in MARKED:
            words, mood = VERDICTS[mark.status]
            self.explain(words.format(mark.score), mood, mark.looks)

    def reveal(self) -> None:
        self.marked = None
        self.explain("Solution.", "", {})

    def explain(self, lead: str, mood: str, marked: Looks) -> None:
        """The solution's picture takes the place of the question's."""
        solution = self.question.solution
        self.reply.say(solution.text, lead, mood, self.written.working)
        self.reply.attach(None, solution.run, 0, "Step through it")
        key = self.question.form.picked(self.question.answer)
        self.paint({**marked, **dict.fromkeys(key, Look(tone="chosen"))})
        if scene := solution.scene():
            self.picker.show(scene)
            visible(self.picker, True)
        visible(self.reply, True)
        self.solution_button.shown = True


class Build(Ask):
    """It has no Check, and keeps its solution back until that is asked for."""

    heading = "Build."

    def __init__(self, name: str, question: Written, record: Record) -> None:
        super().__init__(name, question, record)
        visible(self.check_button, False)
        self.clear_button.description = "Start again"

    def changed(self) -> None:
        self.mark_answer()  # with no scrolling, or the next click would miss

    def keep_marked(self, mark: Mark) -> None:
        super().keep_marked(mark)
        self.keep_draft()  # even a blank one

    def conceal(self) -> None:
        self.show_mark(self.question.mark(self.form.answer))

    def show_last_mark(self) -> None:
        self.conceal()

    def show_mark(self, mark: Mark) -> None:
        lead = ("✓ Done.", "good") if mark.status == "right" else ("Not yet.", "")
        self.reply.say(mark.feedback, *lead)
        self.reply.attach(mark.figure)
        visible(self.reply, mark.status != "unanswered")
        self.solution_button.shown = False
        self.paint(mark.looks)


class BuildTree(Build):
    """The form is out of sight, and holds the editor's tree as it would be saved."""

    def __init__(self, name: str, question: Task, record: Record) -> None:
        self.start, self.edits = read_tree(question.picture), question.edits
        self.editor = TreeEditor(self.start, self.edited)
        for kind, tools in self.editor.edits.items():
            visible(tools, kind in question.edits)
        ways = ", or ".join(EDITS[kind] for kind in question.edits)
        self.editor.invitation = f"Click {ways}."
        super().__init__(name, question, record)
        self.children = [self.editor if c is self.form else c for c in self.children]
        self.controls.children = [self.editor.history.button, *self.controls.children]
        self.conceal()

    def edited(self) -> None:
        self.editor.message.say("")
        tidy = renamed(self.editor.tree)  # a new shape must keep its letters in order
        if "shape" in self.edits and tidy != self.editor.tree:
            names: dict[str | None, str] = dict(
                zip(self.editor.tree, tidy, strict=True)
            )
            self.editor.history[-1] = tidy
            self.editor.selected = names.get(self.editor.selected)
        self.form.fill([write_json(self.editor.tree)])
        self.changed()

    def clear(self) -> None:
        self.editor.adopt(self.start)

    def conceal(self) -> None:
        with suppress(GameTreeError):  # a blank, or a file that was changed by hand
            kept = read_tree(self.form.answer)
            # It may have been kept before the teacher changed the task.
            fits = _could_come_from(self.start, kept, self.edits)
            if fits and kept != self.editor.tree:
                self.editor.history[0] = kept  # or one Undo would take back all of it
                self.editor.history.restart()
        self.show_mark(self.question.mark(write_json(self.editor.tree)))

    def paint(self, marked: Looks | None = None) -> None:
        self.editor.show(self.editor.tree, marked or {})
        visible(self.editor, True)
        visible(self.picker, False)

    def reveal(self) -> None:
        super().reveal()
        self.reply.say(self.written.why, "One solution.")
        visible(self.editor, False)

    def close(self) -> None:
        super().close()
        self.form.close()


def ask(name: str, *, file: str | PathLike[str] | None = FILE) -> Ask:
    """The question in a lesson with a name such as "minimax/the-biggest-prize".

    Your answer is kept as an exercise's is, and by default in the same file.
    """
    question, record = find(name, IN_LESSONS), lesson_record(file)
    assert isinstance(question, Written)
    if not isinstance(question, Task):
        return Ask(name, question, record)
    if question.edits:
        return BuildTree(name, question, record)
    return Build(name, question, record)
