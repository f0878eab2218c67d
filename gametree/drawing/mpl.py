"""A scene through matplotlib: as PNG or PDF, or on the user's own Axes."""

import io
import math
from collections.abc import Iterable
from contextlib import suppress
from functools import cache, lru_cache

from matplotlib import font_manager
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.backend_bases import RendererBase
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.backends.backend_pdf import PdfPages
from matplotlib.colors import to_rgba
from matplotlib.figure import Figure
from matplotlib.font_manager import FontProperties
from matplotlib.path import Path
from matplotlib.textpath import text_to_path
from matplotlib.transforms import Affine2D
from PIL import Image

from gametree.drawing.bundle import Bundle, png_bundle
from gametree.drawing.palette import Palette
from gametree.drawing.scene import BASELINE, Box, Line, Scene, Text, printable
from gametree.drawing.svg import to_svg
from gametree.model.errors import GameTreeError

MAX_PIXELS, MAX_SIDE = 40_000_000, 60_000
ANCHORS = {"start": 0, "middle": 0.5, "end": 1}  # how much of a text is left of its x


def to_image(scene: Scene, palette: Palette, scale: float = 2) -> Image.Image:
    fits = math.sqrt(MAX_PIXELS / (scene.width * scene.height))
    scale = min(scale, fits, MAX_SIDE / max(scene.width, scene.height))
    canvas = FigureCanvasAgg(_figure(scene, palette, 72 * scale))
    pixels, size = canvas.print_to_buffer()  # type: ignore[no-untyped-call]
    return Image.frombytes("RGBA", size, pixels).convert("RGB")


def to_png(scene: Scene, palette: Palette) -> bytes:
    file = io.BytesIO()
    to_image(scene, palette).save(file, "png")
    return file.getvalue()


def to_small_png(scene: Scene, palette: Palette, scale: float) -> bytes:
    """In few colours, for where there are hundreds of pictures."""
    file = io.BytesIO()
    image = to_image(scene, palette, scale)
    image.quantize(32, Image.Quantize.FASTOCTREE).save(file, "png")
    return file.getvalue()


def scene_as_png(scene: Scene, palette: Palette) -> Bundle:
    png = to_png(scene, palette)
    return png_bundle(png, scene.width, scene.alt, to_svg(scene, palette))


def to_pdf(scenes: Iterable[Scene], palette: Palette) -> bytes:
    file = io.BytesIO()
    with PdfPages(file, metadata={"CreationDate": None}) as pages:
        for scene in scenes:
            pages.savefig(_figure(scene, palette, 72, real_text=True))
    return file.getvalue()


def onto_axes(scene: Scene, palette: Palette, axes: Axes) -> Axes:
    """The data coordinates become the scene's, so the user can draw on top."""
    if not isinstance(axes, Axes):
        raise GameTreeError(
            f"ax must be one matplotlib Axes, not a {type(axes).__name__}. Make them "
            "with figure, ax = plt.subplots()."
        )
    axes.set(xlim=(0, scene.width), ylim=(scene.height, 0), aspect="equal")
    axes.set_axis_off()
    axes.add_artist(_Painter(scene, palette, real_text=False))
    return axes


def _figure(
    scene: Scene, palette: Palette, dpi: float, real_text: bool = False
) -> Figure:
    size = (scene.width / 72, scene.height / 72)
    figure = Figure(size, dpi, facecolor=palette["paper"])
    painter = _Painter(scene, palette, real_text)
    to_inches = Affine2D().translate(0, -scene.height).scale(1 / 72, -1 / 72)
    painter.set_transform(to_inches + figure.dpi_scale_trans)
    figure.add_artist(painter)
    return figure


class _Painter(Artist):
    """Draws straight on the renderer: an artist for each element is far slower.

    Text is drawn as outlines, which scale with the rest and are kept between frames.
    `real_text` is for a PDF at full size, where it can then be searched.
    """

    def __init__(self, scene: Scene, palette: Palette, real_text: bool) -> None:
        super().__init__()
        self.scene, self.real_text = scene, real_text
        self.colours = {job: to_rgba(colour) for job, colour in palette.items()}

    def draw(self, renderer: RendererBase) -> None:
        matrix = self.get_transform().get_affine().get_matrix()
        (across, _, left), (_, down, top), _ = matrix.tolist()
        zoom = abs(across) / renderer.points_to_pixels(1)

        def paint(path: Path, x: float, y: float, flip: int, fill: str) -> None:
            where = left + x * across, top + y * down
            place = Affine2D.from_values(across, 0, 0, flip * down, *where)
            renderer.draw_path(pen, path, place, self.colours.get(fill))

        for x, y, element in self.scene.elements():
            if not -400 < x < self.scene.width + 400 and not isinstance(element, Line):
                continue  # cropped away
            pen = renderer.new_gc()
            pen.set_clip_rectangle(self.axes.bbox if self.axes else None)
            pen.set_joinstyle("round")
            pen.set_snap(False)
            pen.set_linewidth(0)
            if not isinstance(element, Text):
                if element.stroke:
                    pen.set_linewidth(element.weight * zoom)
                    pen.set_foreground(self.colours[element.stroke])
                    pen.set_dashes(0, [5 * zoom, 3 * zoom] if element.dashed else None)
                paint(_path(element), x, y, 1, element.fill)
            elif (text := printable(element.text)).strip():
                font, glyphs, width = _typeset(text, element.size, element.bold)
                x += element.x - width * ANCHORS[element.anchor]
                y += element.y + BASELINE * element.size
                if self.real_text:
                    pen.set_foreground(self.colours[element.fill])
                    renderer.draw_text(pen, left + x, top - y, text, font, 0)
                else:
                    paint(glyphs, x, y, -1, element.fill)
            pen.restore()


def _path(element: Box | Line) -> Path:
    if isinstance(element, Line):
        if element.fill:
            return Path([*element.points, element.points[0]], closed=True)
        return Path(element.points)
    return _rounded(*element[:5])


@lru_cache(maxsize=1024)
def _rounded(x: float, y: float, width: float, height: float, radius: float) -> Path:
    radius = min(radius, width / 2, height / 2)
    points = [
        (
            x + across * (width / 2 - radius) + radius * math.cos(angle),
            y + down * (height / 2 - radius) + radius * math.sin(angle),
        )
        for corner, (across, down) in enumerate([(1, 1), (-1, 1), (-1, -1), (1, -1)])
        for angle in [(corner + step / 12) * math.pi / 2 for step in range(13)]
    ]
    return Path([*points, points[0]], closed=True)


@lru_cache(maxsize=4096)
def _typeset(text: str, size: float, bold: bool) -> tuple[FontProperties, Path, float]:
    """The font for some text, its outlines, and its width."""
    families = list(dict.fromkeys(["DejaVu Sans", *map(_family_with, text)]))
    font = FontProperties(
        family=families, weight="bold" if bold else "normal", size=size
    )
    points, codes = text_to_path.get_text_path(font, text)
    glyphs = (
        Affine2D()
        .scale(size / text_to_path.FONT_SCALE)
        .transform_path(Path(points, codes))
    )
    return (
        font,
        glyphs,
        text_to_path.get_text_width_height_descent(text, font, False)[0],
    )


@cache
def _family_with(character: str) -> str:
    """An installed font that has this character, as DejaVu lacks some scripts."""
    fonts = font_manager.fontManager.ttflist
    for font in sorted(
        fonts, key=lambda f: (f.name != "DejaVu Sans", "Sans" not in f.name)
    ):
        if "Last Resort" not in font.name:
            with suppress(OSError, RuntimeError):  # a font file that is damaged or gone
                if font_manager.get_font(font.fname).get_char_index(ord(character)):
                    return font.name
    return "DejaVu Sans"
