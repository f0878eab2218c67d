"""Graphviz by Viz.js, which is Graphviz compiled for a browser."""

from gametree_site import viz

from gametree.browser.pictures import svg_bundle, typeset_pdf, typeset_png
from gametree.drawing.bundle import Bundle
from gametree.drawing.diagram import Diagram
from gametree.model.errors import GameTreeError

FROM_SVG = {"png": typeset_png, "pdf": lambda svg: typeset_pdf([svg])}


def run_viz(source: str, engine: str, kind: str) -> bytes:
    name = kind.partition(":")[0]
    made = viz(source, engine, "svg" if name in FROM_SVG else kind).to_py()
    if made["status"] != "success":
        causes = [error["message"] for error in made["errors"]] or ["it stopped"]
        cause = causes[-1].partition(" Use one of")[0]
        raise GameTreeError(f"Graphviz could not make the {name} file: {cause}")
    text: str = made["output"]
    return FROM_SVG[name](text) if name in FROM_SVG else text.encode()


def diagram_as_svg(diagram: Diagram) -> Bundle:
    svg = str(diagram.pipe("svg", encoding="utf-8"))
    return svg_bundle(svg, "A graph, as Graphviz draws it.")
