"""Pieces of a web page that needs no other file. Text goes in through `tag` alone."""

from base64 import b64encode
from collections.abc import Iterable, Sequence
from html import escape

from gametree.drawing.palette import LIGHT
from gametree.drawing.scene import Scene, printable
from gametree.drawing.svg import to_svg
from gametree.exams.grading.marked import Answered

VERDICT_TONES = ("chosen", "wrong")
TONES_MEAN = (
    "The answer as given: solid green is right, and dashed orange is wrong. The ring "
    "is where it first goes wrong."
)
AS_TYPED = "white-space: pre-wrap"  # since an answer may be code
LEFT = f"text-align: left; {AS_TYPED}"  # on each cell, or a notebook would go right
PAGE_STYLE = """
body { font: 16px/1.45 system-ui, sans-serif; color: #1a1a1a; background: white;
  max-width: 54em; margin: 2em auto; padding: 0 1em; overflow-wrap: anywhere }
h2 { border-top: 1px solid #999; padding-top: 0.7em; margin-top: 1.4em }
h2, h3 { break-after: avoid }
section, tr { break-inside: avoid }
table { border-collapse: collapse; overflow-wrap: break-word }
th, td { border-bottom: 1px solid #ccc; padding: 0.2em 0.7em; vertical-align: top }
pre { white-space: pre-wrap }
@page { margin: 1.5cm }
@media print { body { font-size: 12px } img { max-height: 7cm } }
"""


def tag(name: str, text: object, style: str = "") -> str:
    opening = f'{name} style="{style}"' if style else name
    lines = (escape(printable(line)) for line in str(text).splitlines())
    return f"<{opening}>{'<br>'.join(lines)}</{name}>"


def html_table(headings: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    head = "".join(tag("th", heading, LEFT) for heading in headings)
    body = ("".join(tag("td", cell, LEFT) for cell in row) for row in rows)
    return "\n".join(["<table>", *(f"<tr>{r}</tr>" for r in [head, *body]), "</table>"])


def html_picture(scene: Scene | None) -> str:
    if scene is None:
        return ""
    data = b64encode(to_svg(scene, LIGHT).encode()).decode()
    return (
        f'<p><img alt="{escape(printable(scene.alt))}" style="max-width: 100%" '
        f'src="data:image/svg+xml;base64,{data}"></p>'
    )


def marked_picture(answered: Answered) -> str:
    scene = answered.question.scene(answered.mark.looks)
    has_tones = any(look.tone in VERDICT_TONES for look in answered.mark.looks.values())
    return html_picture(scene) + (tag("small", TONES_MEAN) if has_tones else "")


def whole_page(title: str, body: str) -> bytes:
    return (
        '<!doctype html>\n<html lang="en-GB">\n<meta charset="utf-8">\n'
        '<meta name="viewport" content="width=device-width">\n'
        f"{tag('title', printable(title))}\n<style>{PAGE_STYLE}</style>\n"
        f"{body}\n</html>\n"
    ).encode()
