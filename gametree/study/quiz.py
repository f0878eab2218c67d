"""The quiz: one widget for generated questions, exercises and practice."""

import textwrap
from collections.abc import Callable, Sequence
from dataclasses import replace

from gametree.drawing.film import Runs
from gametree.drawing.scene import Part, Scene, Text, moved
from gametree.questions.marks import Mark
from gametree.questions.question import Question
from gametree.replay.steps import Looks
from gametree.study.quiz_form import Form, FormAnswer
from gametree.widgets.card import Card
from gametree.widgets.parts import (
    Message,
    Picker,
    SolutionButton,
    button,
    column,
    row,
    visible,
)
from gametree.widgets.stepper import Stepper

VERDICTS = {
    "right": ("✓ Right.", "good"),
    "partial": ("Partly right ({:.0%}).", ""),
    "wrong": ("✗ Not right.", "bad"),
    "malformed": ("Not marked.", ""),
    "unanswered": ("Not answered yet.", ""),
}


def plain_verdict(status: str) -> str:
    """As it stands in a table, such as "Partly right"."""
    return VERDICTS[status][0].partition(" (")[0].rstrip(".").removesuffix(" yet")


def hint_lines(hints: Sequence[str]) -> str:
    return "\n".join(f"Hint {i}: {hint}" for i, hint in enumerate(hints, 1))


class Reply(Card):
    """Words, and perhaps some code, a picture and a stepper to go with them."""

    def __init__(self) -> None:
        self.message, self.code = Message(), Message().add_class("gt-source")
        self.offer, self.below = button("", self.toggle, once=True), column()
        words = row(self.message, self.offer).add_class("gt-beside")
        super().__init__(words, self.code, self.below)
        self.add_class("gt-reply")
        self.shapes = "squares"
        self.say("")

    def say(self, text: str, verdict: str = "", mood: str = "", code: str = "") -> None:
        self.message.say(text, verdict, mood)
        self.code.say(code)
        visible(self.code, bool(code))
        self.attach()

    def attach(
        self,
        figure: Scene | None = None,
        run: Runs | None = None,
        step: int = 0,
        at: str = "",
    ) -> None:
        self.figure, self.run, self.step, self.at = figure, run, step, at
        visible(self.offer, run is not None)
        self.display(stepping=False)

    def toggle(self) -> None:
        self.display(not self.stepping)

    def display(self, stepping: bool) -> None:
        self.stepping, old = stepping, self.below.children
        shown: list[Stepper | Picker] = []
        if stepping and self.run is not None:
            shown = [Stepper(self.run, step=self.step, shapes=self.shapes)]
        elif self.figure:
            shown = [picker := Picker()]
            picker.show(self.figure)
        self.below.children = shown
        visible(self.below, bool(shown))
        self.offer.description = "Hide the steps" if stepping else self.at
        for widget in old:
            widget.close()

    def show_mark(self, mark: Mark) -> None:
        verdict, mood = VERDICTS[mark.status]
        said = mark.feedback.removeprefix(verdict.lstrip("✓ ")).strip()
        self.say(said, verdict.format(mark.score), mood)
        at = "Step through it" + " from the mistake" * bool(mark.step and mark.step > 0)
        self.attach(mark.figure, mark.run, mark.step or 0, at)

    def show_solution(self, question: Question) -> None:
        solution = question.solution
        self.say(solution.text, "Solution.", code=solution.source)
        self.attach(solution.scene(), solution.run, 0, "Step through it")

    def __str__(self) -> str:
        return f"{self.message.text}\n{self.code.text}".strip()

    def poster(self) -> str:
        return str(self)


class Quiz(Card):
    def __init__(
        self,
        question: Question,
        on_mark: Callable[[Mark], object] = lambda mark: None,
        on_edit: Callable[[], object] = lambda: None,
        on_reveal: Callable[[], object] = lambda: None,
    ) -> None:
        """`on_mark` hears of each check, and `on_reveal` of a look at the solution.

        `on_edit` hears whenever the answer in the form may have changed.
        """
        self.on_mark, self.on_edit, self.on_reveal = on_mark, on_edit, on_reveal
        self.prompt, self.hints, self.reply = Message(), Message(), Reply()
        self.prompt.add_class("gt-prompt")
        self.hints.add_class("gt-hints")
        self.code = Message().add_class("gt-source")
        self.form = Form(self.changed, self.submit)
        self.form.add_class("gt-receives")
        self.picker = Picker(self.form.pick)
        self.check_button = button("Check", self.submit, primary=True)
        self.clear_button = button("Clear", self.clear)
        self.hint_button = button("", self.next_hint, once=True)
        self.solution_button = SolutionButton(self.reveal, self.conceal)
        self.solution_button.on_click(lambda _: self.reply.message.come_into_view())
        self.hint_button.on_click(lambda _: self.hints.come_into_view())
        self.controls = row(
            self.check_button, self.clear_button, self.hint_button, self.solution_button
        )
        parts = self.prompt, self.code, self.picker, self.form, self.controls
        super().__init__(*parts, self.hints, self.reply)
        self.add_class("gt-quiz")
        self.load(question)

    def load(self, question: Question, answer: FormAnswer = "") -> None:
        self.question, title = question, question.title
        self.stem = question.stem
        self.stem += f" {question.form.typing}" if question.form.typing else ""
        self.reply.shapes = question.shapes
        self.prompt.say(self.stem, title and f"{title}.")
        self.code.say(question.code.strip("\n"))
        visible(self.code, bool(question.code))
        self.form.load(question, answer)
        for part in (self.form, self.check_button, self.clear_button):
            visible(part, question.entry != "code")
        self.show_hints(0)
        self.reply.say("")
        self.hide_reply()

    def hide_reply(self) -> None:
        self.marked: FormAnswer | None = None
        self.solution_button.shown = False
        visible(self.reply, False)
        self.paint()

    def paint(self, marked: Looks | None = None) -> None:
        if self.question.fields:  # the form has the picture
            self.form.paint(marked or {})
            visible(self.picker, False)
            return
        looks = self.form.looks()
        for name, look in (marked or {}).items():
            if self.form.entry == "order" and name in looks:
                look = replace(looks[name], tone=look.tone, ring=look.ring)  # as typed
            looks[name] = look
        scene = self.question.scene(looks)
        visible(self.picker, scene is not None)
        if scene is not None:
            self.picker.show(scene, self.form.pickable, self.form.picked)

    def changed(self) -> None:
        """A verdict stays only while the answer that it is about does."""
        if self.marked not in (None, self.form.answer):
            self.hide_reply()
        elif self.marked is None and self.form.pickable:
            self.paint()
        self.on_edit()

    def clear(self) -> None:
        self.form.load(self.question)
        self.hide_reply()
        self.changed()

    def submit(self) -> None:
        self.mark_answer()
        self.reply.message.come_into_view()

    def mark_answer(self) -> None:
        mark = self.question.mark(self.form.answer)
        self.on_mark(mark)  # first, so that a mark that shows has been saved
        self.show_mark(mark)

    def show_mark(self, mark: Mark) -> None:
        self.marked = self.form.answer
        self.solution_button.shown = False
        self.reply.show_mark(mark)
        visible(self.reply, True)
        self.paint(mark.looks)

    def next_hint(self) -> None:
        self.show_hints(self.hinted + 1)

    def show_hints(self, count: int) -> None:
        hints = self.question.hints
        self.hinted = count = min(count, len(hints))
        self.hints.say(hint_lines(hints[:count]))
        visible(self.hints, count > 0)
        visible(self.hint_button, bool(hints))
        self.hint_button.description = f"Hint ({len(hints) - count} left)"

    def reveal(self) -> None:
        self.marked = None
        self.paint()
        self.reply.show_solution(self.question)
        visible(self.reply, True)
        self.on_reveal()

    def conceal(self) -> None:
        self.hide_reply()

    def poster(self) -> Scene | str:
        """The prompt, the picture and the options: enough to answer on paper."""
        options = [name for name, _ in self.form.rows if self.question.options]
        paragraphs = [*self.prompt.text.splitlines(), *(f"○ {o}" for o in options)]
        picture = self.question.scene()
        width = max(760, picture.width if picture else 0)
        lines = [
            line
            for paragraph in paragraphs
            for line in textwrap.wrap(paragraph, int(width / 9))
        ]
        if picture is None:
            return "\n".join(lines)
        top, left = 16 + 21 * len(lines), (width - picture.width) / 2
        words = (
            Text(8, 16 + 21 * i, line, 15, anchor="start")
            for i, line in enumerate(lines)
        )
        parts = moved(picture.parts, left, top)
        parts["prompt"] = Part(0, 0, tuple(words))
        alt = "\n".join([*paragraphs, picture.alt])
        return Scene(width, top + picture.height, parts, alt)
