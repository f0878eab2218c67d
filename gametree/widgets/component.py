"""A widget with a script of its own, and what it takes for one to reach the page."""

from pathlib import Path
from typing import Any

import ipywidgets
import traitlets
from anywidget import AnyWidget
from anywidget._util import get_repr_metadata

from gametree.drawing.bundle import Bundle, scene_bundle
from gametree.drawing.scene import Scene
from gametree.drawing.web import module

VIEW = "application/vnd.jupyter.widget-view+json"


def script(name: str) -> str:
    return module(Path(__file__).parent / "js" / f"{name}.js")


def with_poster(widget: ipywidgets.Widget, poster: Scene | str) -> Bundle:
    """The widget, and a picture or some words for wherever it cannot run."""
    data: dict[str, Any] = {"text/plain": poster}
    data, metadata = scene_bundle(poster) if isinstance(poster, Scene) else (data, {})
    view = {"version_major": 2, "version_minor": 1, "model_id": widget.model_id}
    metadata |= get_repr_metadata()  # without which Colab shows no custom widget
    # By this our JupyterLab extension knows the output, even without its view.
    return data | {VIEW: view}, metadata | {"gametree": {"widget": widget.model_id}}


class Whole(ipywidgets.Widget):
    """Goes to the browser with its data in it, and is closed with all its parts.

    An ordinary widget goes as soon as it is made, before anything has filled it. This
    one waits until it is first shown.
    """

    wanted = False

    def open(self) -> None:
        if self.wanted:
            super().open()

    def arrive(self) -> None:
        if not self.wanted:
            self.wanted = True
            self.open()

    @property
    def model_id(self) -> str:
        self.arrive()
        return str(super().model_id)

    def close(self) -> None:
        self.wanted = True  # so that it never opens
        super().close()
        _close_parts(self)


def _close_parts(widget: ipywidgets.Widget) -> None:
    for name in ("layout", "style"):
        if widget.trait_has_value(name):
            getattr(widget, name).close()
    for child in getattr(widget, "children", ()):
        child.close()
        _close_parts(child)


class Component(Whole, AnyWidget):
    """A script in js/ that shows `data`."""

    data: Any = traitlets.Dict().tag(sync=True)
