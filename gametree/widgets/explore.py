"""Sliders on any function that gives something to draw."""

import inspect
from collections.abc import Callable, Iterable
from typing import Any

from gametree.drawing.picture import Picture, draw
from gametree.model.errors import GameTreeError
from gametree.widgets.card import Card
from gametree.widgets.parts import Message, Picker, Slider, full_screen_button, row


class Explorer(Card):
    def __init__(
        self, function: Callable[..., Any], ranges: dict[str, Iterable[Any]]
    ) -> None:
        self.function = function
        try:
            signature = inspect.signature(function)
            signature.bind(**ranges)
        except TypeError as error:
            raise GameTreeError(
                f"The sliders must match the function's arguments: {error}."
            ) from None
        for name, values in ranges.items():
            if not isinstance(values, Iterable):
                raise GameTreeError(
                    f"Give a slider its values, such as {name}=range(9)."
                )
        defaults = {name: p.default for name, p in signature.parameters.items()}
        self.sliders = {
            name: Slider(name, values, self.update, defaults.get(name))
            for name, values in ranges.items()
        }
        self.picker, self.message = Picker(folds=True), Message()
        full = full_screen_button()
        super().__init__(row(*self.sliders.values(), full), self.picker, self.message)
        self.picker.add_class("gt-steady")
        self.redraw()

    def update(self) -> None:
        with self.message.refusals():
            self.redraw()

    def redraw(self) -> None:
        shown = self.function(**{name: s.value for name, s in self.sliders.items()})
        subject, caption = shown if isinstance(shown, tuple) else (shown, "")
        picture = subject if isinstance(subject, Picture) else draw(subject)
        self.picker.show(picture.scene)
        self.message.say(str(caption))


def explore(function: Callable[..., Any], **ranges: Iterable[Any]) -> Explorer:
    """A slider for each argument, such as `m=range(1, 9)`, starting at its default.

    The function returns anything that `gt.draw` takes, or that and a caption.
    """
    return Explorer(function, ranges)
