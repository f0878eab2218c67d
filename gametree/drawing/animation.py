"""`animate`: a whole run as a GIF, as slides, or as one web page."""

import base64
import io
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from html import escape

from gametree.drawing.bundle import Bundle, scene_bundle
from gametree.drawing.film import Film, Runs, film
from gametree.drawing.palette import GREY, LIGHT, Palette, blends
from gametree.drawing.picture import Saveable
from gametree.drawing.scene import Scene
from gametree.drawing.slides import LONGEST_TITLE, WIDTH, chosen_steps, slides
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
    steps: Sequence[int]
    title: str

    def render(self, suffix: str) -> bytes:
        if suffix == ".html":
            if list(self.steps) != chosen_steps(self.film, None):
                raise GameTreeError(
                    "A web page holds every step. For fewer, save a .pdf or a .gif."
                )
            return to_html(self.film, self.predict, self.title).encode()
        if suffix == ".pdf":
            from gametree.drawing.native import to_pdf

            return to_pdf(self._slides(), self.palette)
        return self._gif()

    def _slides(self) -> Iterator[Scene]:
        count = len(self.steps)
        if count > MAX_FRAMES:
            raise GameTreeError(
                f"That is {count:,} steps, and a GIF or a PDF holds at most "
                f"{MAX_FRAMES:,}. Choose fewer, or save it as .html."
            )
        with Progress() as progress:
            for at, slide in enumerate(slides(self.film, self.steps, self.title), 1):
                progress.say(f"Drawing slide {at} of {count}")
                yield slide

    def _gif(self) -> bytes:
        from PIL import Image

        from gametree.drawing.mpl import to_image

        scale = min(max(self.film.scene.width, 1280), 1600) / WIDTH
        colours = Image.new("P", (1, 1))
        colours.putpalette(blends(self.palette))
        first, *rest = (
            to_image(slide, self.palette, scale).quantize(
                palette=colours, dither=Image.Dither.NONE
            )
            for slide in self._slides()
        )
        # Time enough to read each sentence, at about 25 characters a second.
        durations = [600 + 40 * len(self.film.steps[i].sentence) for i in self.steps]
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
        return f"<Animation of {self.film.title}: {len(self.steps)} steps>"

    def _repr_mimebundle_(self, **options: object) -> Bundle:
        last = next(slides(self.film, self.steps[-1:], self.title))
        data, metadata = scene_bundle(last, self.palette)
        if len(self.steps) <= 200:
            with suppress(ImportError):  # with no Pillow, the last step stands still
                gif = f"data:image/gif;base64,{base64.b64encode(self._gif()).decode()}"
                data["text/html"] = f'<img src="{gif}" alt="{escape(last.alt)}">'
        return data, metadata


def animate(
    run: Runs,
    *,
    predict: bool = False,
    steps: str | Iterable[int] | None = None,
    title: str = "",
    grey: bool = False,
    layout: str = "tidy",
    shapes: str = "squares",
) -> Animation:
    """A run, to save as .gif, as .pdf with a slide a step, or as .html.

    `steps` may be "cuts", or numbers such as range(10, 21). The web page holds the
    whole stepper, and opens in predict mode if `predict` is true.
    """
    if not isinstance(title, str) or len(title) > LONGEST_TITLE:
        raise GameTreeError(f"A title is text of up to {LONGEST_TITLE} characters.")
    made, palette = film(run, layout=layout, shapes=shapes), GREY if grey else LIGHT
    return Animation(made, palette, predict, chosen_steps(made, steps), title)
