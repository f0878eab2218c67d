"""Pictures with no matplotlib: SVG to show, and Typst to turn that into PNG or PDF."""

import base64
import json
from collections.abc import Iterable
from html import escape
from typing import Any

from gametree.drawing.bundle import Bundle
from gametree.drawing.palette import Palette
from gametree.drawing.scene import Scene
from gametree.drawing.svg import to_svg

A_PAGE_EACH = b"""
#set page(width: auto, height: auto, margin: 0pt)
#for svg in json(bytes(sys.inputs.pictures)) { page(image(bytes(svg), format: "svg")) }
"""


def svg_bundle(svg: str, alt: str) -> Bundle:
    """Inside <img>, since a notebook that is opened again hides bare SVG."""
    source = f"data:image/svg+xml;base64,{base64.b64encode(svg.encode()).decode()}"
    html = f'<img src="{source}" alt="{escape(alt)}">'
    return {"text/plain": alt, "text/html": html}, {}


def scene_as_svg(scene: Scene, palette: Palette) -> Bundle:
    return svg_bundle(to_svg(scene, palette), scene.alt)


def png_by_typst(scene: Scene, palette: Palette, scale: float = 2) -> bytes:
    return typeset_png(to_svg(scene, palette), scale)


def pdf_by_typst(scenes: Iterable[Scene], palette: Palette) -> bytes:
    return typeset_pdf([to_svg(scene, palette) for scene in scenes])


def typeset_png(svg: str, scale: float = 1) -> bytes:
    return _compile([svg], format="png", ppi=96 * scale)  # as SVG counts its pixels


def typeset_pdf(svgs: list[str]) -> bytes:
    return _compile(svgs)


def _compile(svgs: list[str], **options: Any) -> bytes:
    import typst  # a big download, so only for those who save a file

    from gametree.exams.printing.typeset import typst_fonts

    inputs, fonts = {"pictures": json.dumps(svgs)}, typst_fonts()
    made = typst.compile(A_PAGE_EACH, font_paths=fonts, sys_inputs=inputs, **options)
    return bytes(made[0] if isinstance(made, list) else made)
