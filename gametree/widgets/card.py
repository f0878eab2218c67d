"""The frame of a widget that is made of several parts."""

from collections.abc import Sequence

import ipywidgets

from gametree.drawing.bundle import Bundle
from gametree.drawing.scene import Scene
from gametree.drawing.web import stylesheet
from gametree.widgets.component import Component, script, with_poster
from gametree.widgets.parts import Column, Picker


class _CardScript(Component):
    _esm, _css = script("card"), stylesheet()


class Card(Column):
    """js/card.js heeds these classes, on the card or on a part of it.

    gt-once: a double click counts as one. gt-thinking: those parts are deaf for now.
    gt-keyed: letters and digits go to `key`. gt-delivers: it asks for a download.
    gt-uploads: it lets the user choose a file, which goes to `upload`.
    gt-types-ahead: keys go to `key` while a click or an Enter awaits its reply.
    gt-receives: the boxes that those keys are meant for.
    gt-enlarges: it switches the card to full screen, or back.
    """

    picker: Picker
    children: Sequence[ipywidgets.Widget]

    def __init__(self, *children: ipywidgets.Widget) -> None:
        self._script = _CardScript()
        self._script.on_msg(lambda _, said, buffers: self._hear(buffers, **said))
        super().__init__([*children, self._script])
        for name in ("gametree", "gt-card", "tex2jax_ignore", "mathjax_ignore"):
            self.add_class(name)

    def poster(self) -> Scene | str:
        """What stands in for the widget where there is no kernel."""
        return self.picker.scene

    def key(self, key: str) -> None:
        """Hears what is typed outside any box."""

    def upload(self, name: str, content: bytes) -> None:
        """Hears of a file that the user has chosen."""

    def download(self, name: str, content: bytes) -> None:
        self._script.send({"delivery": {"name": name}}, [content])

    def copy(self, text: str) -> None:
        self._script.send({"delivery": {"text": text}})

    def _hear(
        self, buffers: Sequence[bytes], ping: float = 0, key: str = "", upload: str = ""
    ) -> None:
        if key:
            self.key(key)
        elif upload:
            self.upload(upload, bytes(buffers[0]))
        else:
            self._script.send({"ping": ping})

    def _repr_mimebundle_(self, **options: object) -> Bundle:
        return with_poster(self, self.poster())
