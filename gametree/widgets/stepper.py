"""The stepper, which walks through any run."""

import json
from typing import Any

import traitlets

from gametree.drawing.bundle import WIDEST, Bundle
from gametree.drawing.film import Runs, film
from gametree.drawing.scene import Scene
from gametree.drawing.slides import still
from gametree.drawing.web import film_data, stylesheet
from gametree.widgets.component import Component, script, with_poster


class Stepper(Component):
    _esm, _css = script("stepper"), stylesheet()
    step = traitlets.Int().tag(sync=True)
    predict = traitlets.Bool().tag(sync=True)
    # Kept here for a reload, and for other views: whether a prediction is being asked
    # for, and the option that was chosen at each step so far.
    asking = traitlets.Bool().tag(sync=True)
    answers: Any = traitlets.Dict().tag(sync=True)
    news = traitlets.Unicode().tag(sync=True)  # of any trouble in keeping those

    def __init__(
        self, run: Runs, predict: bool = False, step: int = 0, **style: str
    ) -> None:
        super().__init__(predict=predict)
        self.run = run
        self.show(run, step, **style)
        self.arrive()  # so that a page made with ipywidgets.embed has it

    def show(self, run: Runs, step: int = 0, **style: str) -> None:
        self.film = film(run, **style)
        with self.hold_sync():
            if run is not self.run:
                self.run, self.asking, self.answers = run, False, {}
            self.step = self.film.index(step)
            # As one string, which ipywidgets need not search for binary buffers.
            self.data = {"json": json.dumps(film_data(self.film), ensure_ascii=False)}

    def poster(self) -> Scene:
        """The run as it ends, unless that would give predictions away."""
        if self.film.scene.width > WIDEST:
            return self.film.scene
        last = len(self.film.steps) - 1
        return still(self.film, self.step if self.predict else self.step or last)

    def _repr_mimebundle_(self, **options: object) -> Bundle:
        return with_poster(self, self.poster())
