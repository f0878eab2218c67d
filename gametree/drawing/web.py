"""Scenes and films as data for the browser, and the scripts that show them."""

import base64
import hashlib
import json
import re
from collections.abc import Hashable, Mapping
from dataclasses import replace
from functools import cache
from html import escape
from pathlib import Path

from gametree.drawing.film import Film
from gametree.drawing.palette import DARK, LIGHT, THEMED, css_variables
from gametree.drawing.scene import Element, Part, Scene
from gametree.drawing.svg import STYLE, fragment

SCRIPTS = Path(__file__).parent / "js"


@cache
def module(path: Path) -> str:
    """An ES module with its imports inside it, so that it needs no server."""

    def inline(match: re.Match[str]) -> str:
        code = base64.b64encode(module((path.parent / match[2]).resolve()).encode())
        return f'{match[1]} "data:text/javascript;base64,{code.decode()}"'

    source = path.read_text(encoding="utf-8")
    return re.sub(r'(from|import) "(\.[^"]+)"', inline, source)


@cache
def stylesheet() -> str:
    light, dark = css_variables(LIGHT), css_variables(DARK)
    return (
        f".gametree {{{light}}}\n"
        f'[data-jp-theme-light="false"] .gametree, .vscode-dark .gametree {{{dark}}}\n'
        f"@media (prefers-color-scheme: dark) {{.gametree-page .gametree {{{dark}}}}}\n"
        + (SCRIPTS / "gametree.css").read_text(encoding="utf-8")
    )


def scene_data(scene: Scene) -> dict[str, object]:
    return {
        "width": scene.width,
        "height": scene.height,
        "alt": scene.alt,
        "style": STYLE,
        "parts": [
            [
                key,
                round(p.x, 1),
                round(p.y, 1),
                fragment(p.elements, THEMED),
                p.pick,
                p.label,
            ]
            for key, p in scene.parts.items()
        ],
        "branches": scene.branches,
    }


def film_data(film: Film) -> dict[str, object]:
    # Many elements are alike, so each is sent once and steps refer to it by number.
    elements: dict[Element, int] = {}

    def numbered(parts: Mapping[str, Part]) -> list[tuple[str, list[int]]]:
        return [
            (key, [elements.setdefault(each, len(elements)) for each in part.elements])
            for key, part in parts.items()
        ]

    steps = [
        {
            "kind": step.kind,
            "node": _named(step.node),
            "sentence": step.sentence,
            "status": step.status,
            "line": film.listing and film.listing.lit_by.get(step.line, 0),
            "ask": step.ask and step.ask._asdict() | {"about": _named(step.ask.about)},
            "panel": step.panel and step.panel._asdict(),
            "blindPanel": step.blind_panel and step.blind_panel._asdict(),
            "changes": numbered(film.changes[index]),
            "whileAsking": numbered(film.while_asking.get(index, {})),
            "journeys": step.journeys,
            "pruned": [n for n, look in step.changes.items() if look.tone == "pruned"],
        }
        for index, step in enumerate(film.steps)
    ]
    return {
        "title": film.title,
        "scene": scene_data(film.scene),
        "listing": film.listing.code.splitlines() if film.listing else [],
        "elements": [fragment([element], THEMED) for element in elements],
        "steps": steps,
    }


def _named(node: Hashable) -> str | None:
    return None if node is None else str(node)


def to_html(film: Film, predict: bool, title: str = "") -> str:
    film = replace(film, title=f"{title}: {film.title}") if title else film
    data = json.dumps({"film": film_data(film), "predict": predict})
    data = data.replace("<", "\\u003c")  # so that no name can close the script
    digest = hashlib.sha256(data.encode()).hexdigest()[:16]
    return f"""<!doctype html>
<html lang="en-GB">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<link rel="icon" href="data:,">
<title>{escape(film.title)}</title>
<style>{stylesheet()}</style>
<body class="gametree-page">
<main><noscript><p class="gametree">This page needs JavaScript. In JupyterLab, press
<strong>Trust HTML</strong>, just above.</p></noscript></main>
<script type="application/json" id="run" data-digest="{digest}">{data}</script>
<script type="module">
{module(SCRIPTS / "page.js")}
</script>
</html>
"""
