"""A scene as SVG."""

from collections.abc import Iterable
from html import escape

from gametree.drawing.palette import DARK, LIGHT, THEMED, Palette, css_variables
from gametree.drawing.scene import BASELINE, Box, Element, Line, Scene, printable

STYLE = {
    "font-family": "Helvetica, Arial, 'DejaVu Sans', sans-serif",
    "stroke-linejoin": "round",
    "style": "white-space:pre",
}


def to_svg(scene: Scene, palette: Palette) -> str:
    width, height = f"{scene.width:.0f}", f"{scene.height:.0f}"
    style = " ".join(f'{name}="{value}"' for name, value in STYLE.items())
    lines = [
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
        f'viewBox="0 0 {width} {height}" role="img" {style}>',
        f"<title>{escape(printable(scene.alt))}</title>",
        f'<rect width="100%" height="100%" fill="{palette["paper"]}"/>',
    ]
    for part in scene.parts.values():
        if drawing := fragment(part.elements, palette):
            place = f"translate({part.x:.1f} {part.y:.1f})"
            lines.append(f'<g transform="{place}">{drawing}</g>')
    return "\n".join([*lines, "</svg>", ""])


def to_themed_svg(scene: Scene) -> str:
    """Its colours are light, or dark if its address ends in #dark."""
    light, dark = css_variables(LIGHT), css_variables(DARK)
    style = f"<style>svg {{{light}}} svg:target {{{dark}}}</style></svg>"
    svg = to_svg(scene, THEMED).replace("<svg ", '<svg id="dark" ', 1)
    return svg.replace("</svg>", style)


def fragment(elements: Iterable[Element], palette: Palette) -> str:
    return "".join(_element(element, palette) for element in elements)


def _element(element: Element, palette: Palette) -> str:
    paint = f'fill="{palette[element.fill] if element.fill else "none"}"'
    if isinstance(element, Box | Line) and element.stroke:
        paint += (
            f' stroke="{palette[element.stroke]}" stroke-width="{element.weight:.3g}"'
        )
        if element.dashed:
            paint += ' stroke-dasharray="5 3"'
    if isinstance(element, Box):
        x, y, width, height, radius = element[:5]
        return (
            f'<rect x="{x - width / 2:.1f}" y="{y - height / 2:.1f}" '
            f'width="{width:.1f}" height="{height:.1f}" '
            f'rx="{min(radius, width / 2, height / 2):.1f}" {paint}/>'
        )
    if isinstance(element, Line):
        points = " ".join(f"{x:.1f},{y:.1f}" for x, y in element.points)
        return (
            f'<{"polygon" if element.fill else "polyline"} points="{points}" {paint}/>'
        )
    if element.bold:
        paint += ' font-weight="bold"'
    return (
        f'<text x="{element.x:.1f}" y="{element.y + BASELINE * element.size:.1f}" '
        f'font-size="{element.size:.3g}" text-anchor="{element.anchor}" {paint}>'
        f"{escape(printable(element.text), quote=False)}</text>"
    )
