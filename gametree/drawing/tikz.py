"""A scene as plain TikZ, for a document that loads only the tikz package."""

import unicodedata

from gametree.drawing.palette import Palette
from gametree.drawing.scene import BASELINE, Box, Element, Scene, Text, printable

UNIT = 0.6  # points to a pixel
TEXT_WIDTH = 345  # points, in LaTeX's article class

_MATHS = {"≤": r"\leq", "≥": r"\geq", "∞": r"\infty", "−": "-", "→": r"\to", "<": "<"}
_MATHS |= {">": ">", "|": "|", "×": r"\times", "●": r"\bullet", "\\": r"\backslash"}
_GREEK = "alpha beta gamma delta epsilon zeta eta theta iota kappa lambda mu nu xi"
_GREEK += " o pi rho varsigma sigma tau upsilon phi chi psi omega"
_MATHS |= {
    chr(ord("α") + i): n if n == "o" else f"\\{n}" for i, n in enumerate(_GREEK.split())
}
_ESCAPES = {c: rf"\ensuremath{{{code}}}" for c, code in _MATHS.items()}
_ESCAPES |= {c: "\\" + c for c in "&%$#_{} "}
_ESCAPES |= {"^": r"\^{}", "~": r"\~{}", '"': r"\texttt{\char34}", "…": r"\dots{}"}
_ESCAPES |= {"-": "-{}", "`": r"\`{}", "'": "'{}"}  # or TeX would join them into others


def to_tikz(scene: Scene, palette: Palette) -> str:
    unit = min(UNIT, TEXT_WIDTH / scene.width)
    elements = list(scene.elements())
    lines = [r"% Use with \usepackage{tikz}, and \input this file."]
    if any(_beyond_pdflatex(m.text) for _, _, m in elements if isinstance(m, Text)):
        lines.append("% Some names need lualatex or xelatex, and a font that has them.")
    lines.append(r"\begin{tikzpicture}[x=1pt, y=-1pt, line join=round, inner sep=0]")
    lines += [
        rf"\definecolor{{gt{job.replace('_', '')}}}{{HTML}}{{{colour[1:].upper()}}}"
        for job, colour in palette.items()
    ]
    lines += [_command(x, y, element, unit) for x, y, element in elements]
    return "\n".join([*lines, r"\end{tikzpicture}", ""])


def _beyond_pdflatex(text: str) -> bool:
    letters = unicodedata.normalize("NFD", text)
    return any(c.isalpha() and not c.isascii() and c not in _ESCAPES for c in letters)


def _command(x: float, y: float, element: Element, unit: float) -> str:
    def point(dx: float, dy: float) -> str:
        return f"({(x + dx) * unit:.2f},{(y + dy) * unit:.2f})"

    fill = "gt" + element.fill.replace("_", "")
    if isinstance(element, Text):
        anchor = {"start": "base west", "middle": "base", "end": "base east"}
        weight = r"\bfseries" if element.bold else ""
        text = "".join(_ESCAPES.get(c, c) for c in printable(element.text))
        return (
            rf"\node[anchor={anchor[element.anchor]}, "
            rf"scale={element.size * unit / 10:.3f}, "
            rf"text={fill}, font=\fontsize{{10}}{{12}}\sffamily{weight}] "
            rf"at {point(element.x, element.y + BASELINE * element.size)} {{{text}}};"
        )
    style = [f"fill={fill}"] if element.fill else []
    if element.dashed:
        style.append("densely dashed")
    if element.stroke:
        style.append(f"draw=gt{element.stroke.replace('_', '')}")
        style.append(f"line width={element.weight * unit:.2f}pt")
    if isinstance(element, Box):
        across, down = element.width / 2, element.height / 2
        style.append(
            f"rounded corners={min(element.radius, across, down) * unit:.2f}pt"
        )
        corner = point(element.x - across, element.y - down)
        path = f"{corner} rectangle {point(element.x + across, element.y + down)}"
    else:
        path = " -- ".join(point(*p) for p in element.points)
        if element.fill:
            path += " -- cycle"
    return rf"\path[{', '.join(style)}] {path};"
