"""`animate`: a whole run as a GIF, as slides, or as one web page."""

import base64
import io
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from html import escape

from gametree.drawing.bundle import Bundle, scene_bundle
from gametree.drawing.film import Film, Runs, film
from gametree.drawing.palette import GREY, LIGHT, Palette, blends
from gametree.drawing.picture import Saveable
from gametree.drawing.scene import Scene
from gametree.drawing.web import to_html
from gametree.model.errors import GameTreeError
from gametree.model.progress import Progress

MAX_FRAMES = 1_000


@dataclass(frozen=True, repr=False)
class Animation(Saveable):
    FORMATS = (".gif", ".pdf", ".html")

    film: Film
    palette: Palette
    predict: bool

    def render(self, suffix: str) -> bytes:
        if suffix == ".html":
            return to_html(self.film, self.predict).encode()
        if suffix == ".pdf":
            from gametree.drawing.native import to_pdf

            return to_pdf(self._slides(), self.palette)
        return self._gif()

    def _slides(self) -> Iterator[Scene]:
        count = len(self.film.steps)
        if count > MAX_FRAMES:
            raise GameTreeError(
                f"This run has {count:,} steps, and a GIF or a PDF holds at most "
                f"{MAX_FRAMES:,}. Save it as .html."
            )
        with Progress() as progress:
            for index, slide in enumerate(self.film.slides(range(count))):
                progress.say(f"Drawing step {index} of {count - 1}")
                yield slide

    def _gif(self) -> bytes:
        from PIL import Image

        from gametree.drawing.mpl import to_image

        scale = min(1.25, 1600 / self.film.scene.width)
        colours = Image.new("P", (1, 1))
        colours.putpalette(blends(self.palette))
        first, *rest = (
            to_image(slide, self.palette, scale).quantize(
                palette=colours, dither=Image.Dither.NONE
            )
            for slide in self._slides()
        )
        # Time enough to read each sentence, at about 25 characters a second.
        durations = [600 + 40 * len(step.sentence) for step in self.film.steps]
        file = io.BytesIO()
        first.save(
            file,
            "gif",
            save_all=True,
            append_images=rest,
            duration=durations,
            loop=0,
            optimize=False,
        )
        return file.getvalue()

    def __repr__(self) -> str:
        return f"<Animation of {self.film.title}: {len(self.film.steps)} steps>"

    def _repr_mimebundle_(self, **options: object) -> Bundle:
        last = next(self.film.slides([len(self.film.steps) - 1]))
        data, metadata = scene_bundle(last, self.palette)
        if len(self.film.steps) <= 200:
            with suppress(ImportError):  # with no Pillow, the last step stands still
                gif = f"data:image/gif;base64,{base64.b64encode(self._gif()).decode()}"
                data["text/html"] = f'<img src="{gif}" alt="{escape(last.alt)}">'
        return data, metadata


def animate(
    run: Runs,
    *,
    predict: bool = False,
    grey: bool = False,
    layout: str = "tidy",
    shapes: str = "squares",
) -> Animation:
    """A run, to save as .gif, as .pdf with a page a step, or as .html.

    The page holds the stepper, and opens in predict mode if `predict` is true.
    """
    palette = GREY if grey else LIGHT
    return Animation(film(run, layout=layout, shapes=shapes), palette, predict)
