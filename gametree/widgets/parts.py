"""The pieces that widgets are put together from, beside ipywidgets' own."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any, TypeVar

import ipywidgets
import traitlets

from gametree.drawing.bundle import Bundle
from gametree.drawing.scene import Scene
from gametree.drawing.web import scene_data, stylesheet
from gametree.model.errors import GameTreeError
from gametree.model.words import numeral
from gametree.widgets.component import Component, Whole, script, with_poster

Held = TypeVar("Held")


class Picker(Component):
    """A picture. `on_pick` gets the name of each part that is clicked."""

    _esm, _css = script("picker"), stylesheet()

    def __init__(
        self, on_pick: Callable[[str], object] | None = None, folds: bool = False
    ) -> None:
        """A big picture starts zoomed in or, if it `folds`, with its top levels."""
        super().__init__()
        self.folds = folds
        if on_pick:
            self.on_msg(lambda _, pick, __: on_pick(pick))

    def show(
        self,
        scene: Scene,
        pickable: Iterable[str] = (),
        pressed: Iterable[str] | None = None,
    ) -> None:
        self.scene = scene
        self.data = {
            "scene": scene_data(scene),
            "folds": self.folds,
            "pickable": list(pickable),
            "pressed": None if pressed is None else list(pressed),
        }

    def _repr_mimebundle_(self, **options: object) -> Bundle:
        return with_poster(self, self.scene)


class Message(Component):
    """Plain text, which a screen reader reads out whenever it changes."""

    _esm = script("message")

    def __init__(self, text: str = "", lines: int = 1) -> None:
        """Room is kept for `lines` lines, so that what is below does not jump."""
        super().__init__()
        self.lines = lines
        self.say(text)

    def say(self, text: str, verdict: str = "", mood: str = "") -> None:
        """`verdict` leads in bold; its `mood` is "good", "bad" or neither."""
        self.text = f"{verdict} {text}".strip()
        self.data = {
            "text": text,
            "verdict": verdict,
            "mood": mood,
            "lines": self.lines,
        }

    def come_into_view(self) -> None:
        """For the reply to a button. Only the view that is being used scrolls."""
        self.send("look")

    @contextmanager
    def refusals(self) -> Iterator[None]:
        """Show a refusal here. Raised in a callback, it would go to a hidden log."""
        try:
            yield
        except GameTreeError as error:
            self.say(str(error), "✗", "bad")


class Slider(Component):
    """Chooses one of `values`. ipywidgets' sliders have no name for screen readers."""

    _esm = script("slider")
    label = traitlets.Unicode().tag(sync=True)
    texts: Any = traitlets.List().tag(sync=True)
    index = traitlets.Int().tag(sync=True)

    def __init__(
        self,
        label: str,
        values: Iterable[Any],
        on_change: Callable[[], object],
        value: object = None,
    ) -> None:
        super().__init__(label=label)
        self.offer(values, value)
        self.observe(lambda _: on_change(), "index")

    def offer(self, values: Iterable[Any], value: object = None) -> None:
        self.values = list(values)
        if not self.values:
            raise GameTreeError(f"The slider for {self.label} has no values.")
        with self.hold_sync():
            self.texts = [
                numeral(v) if type(v) in (int, float) else str(v) for v in self.values
            ]
            self.index = self.values.index(value) if value in self.values else 0

    @property
    def value(self) -> Any:
        return self.values[min(self.index, len(self.values) - 1)]


class Rows(Component):
    """A table. `on_pick` gets the index of each row that is clicked."""

    _esm = script("rows")

    def __init__(self, on_pick: Callable[[int], object] | None = None) -> None:
        super().__init__()
        self.pickable = on_pick is not None
        self.show("", [], [])
        if on_pick:
            self.on_msg(lambda _, index, __: on_pick(index))

    def show(
        self,
        title: str,
        header: Sequence[str],
        rows: Sequence[Sequence[str]],
        lit: int | None = None,
    ) -> None:
        table = {"title": title, "header": header, "rows": rows}
        self.data = table | {"lit": lit, "pickable": self.pickable}


class History(list[Held]):
    """What a widget has been through, the latest last, and its Undo `button`."""

    def __init__(
        self,
        first: Held,
        on_undo: Callable[[], object],
        rests_at: Callable[[Held], bool] = lambda _: True,
    ) -> None:
        """Undo goes back to the last item that `rests_at` is true of."""
        super().__init__([first])
        self.on_undo, self.rests_at = on_undo, rests_at
        self.button = button("Undo", self.undo)
        self.restart()

    @property
    def now(self) -> Held:
        return self[-1]

    def add(self, item: Held) -> None:
        self.append(item)
        self._keep(len(self))

    def restart(self) -> None:
        self._keep(1)

    def undo(self) -> None:
        if rests := self._rests():
            self._keep(rests[-1] + 1)
            self.on_undo()

    def _rests(self) -> list[int]:
        return [index for index, item in enumerate(self[:-1]) if self.rests_at(item)]

    def _keep(self, count: int) -> None:
        del self[count:]
        self.button.disabled = not self._rests()


class SolutionButton(ipywidgets.Button):
    """The one way to see an answer before giving it. A second press hides it again."""

    def __init__(
        self, on_show: Callable[[], object], on_hide: Callable[[], object]
    ) -> None:
        super().__init__()
        self.on_show, self.on_hide, self.shown = on_show, on_hide, False
        self.add_class("gt-once").on_click(lambda _: self.toggle())

    @property
    def shown(self) -> bool:
        return bool(self.description != "Solution")

    @shown.setter
    def shown(self, shown: bool) -> None:
        self.description = "Hide solution" if shown else "Solution"

    def toggle(self) -> None:
        self.shown = not self.shown
        (self.on_show if self.shown else self.on_hide)()


class Row(Whole, ipywidgets.HBox):
    pass


class Column(Whole, ipywidgets.VBox):
    pass


class Confirm(Row):
    """A second, deliberate step, before something that cannot be undone."""

    def __init__(self, yes: str, on_yes: Callable[[], object], no: str) -> None:
        self.on_yes, self.message = on_yes, Message()
        agree = button(yes, self.agree, primary=True, once=True)
        super().__init__([self.message, agree, button(no, self.dismiss, once=True)])
        self.add_class("gt-row").add_class("gt-confirm")
        self.dismiss()

    def ask(self, question: str, text: str = "") -> None:
        self.asked = True
        self.message.say(text, question)
        visible(self, True)

    def dismiss(self) -> None:
        self.asked = False
        visible(self, False)

    def agree(self) -> None:
        if self.asked:
            self.dismiss()
            self.on_yes()


def row(*children: ipywidgets.Widget) -> ipywidgets.HBox:
    return Row(children).add_class("gt-row")


def column(*children: ipywidgets.Widget) -> ipywidgets.VBox:
    return Column(children).add_class("gt-column")


def button(
    text: str, on_click: Callable[[], object], primary: bool = False, once: bool = False
) -> ipywidgets.Button:
    """With `once`, a double click counts as one."""
    made = ipywidgets.Button(description=text)
    made.on_click(lambda _: on_click())
    set_class(made, "gt-primary", primary)
    set_class(made, "gt-once", once)
    return made


def full_screen_button() -> ipywidgets.Button:
    """For the card that holds it. The browser does the work."""
    return button("Full screen", lambda: None).add_class("gt-enlarges")


def dropdown(
    label: str,
    options: Mapping[str, object] | Sequence[str],
    on_change: Callable[[], object],
    value: object = None,
) -> ipywidgets.Dropdown:
    """A drop-down list. `options` is a list, or a dict from text to value."""
    pairs = list(options.items()) if isinstance(options, Mapping) else options
    made = ipywidgets.Dropdown(description=label, options=pairs)
    if value is not None:
        made.value = value
    made.observe(lambda _: on_change(), "value")
    return made


def set_class(widget: ipywidgets.Widget, name: str, on: bool) -> None:
    (widget.add_class if on else widget.remove_class)(name)


def visible(widget: ipywidgets.Widget, shown: bool) -> None:
    widget.layout.display = None if shown else "none"
