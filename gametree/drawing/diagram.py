"""Writing DOT, and running Graphviz on it."""

import json
import subprocess
import sys
from collections.abc import Collection
from functools import lru_cache
from pathlib import Path
from typing import Any

import graphviz

from gametree.model.errors import GameTreeError
from gametree.model.files import write_atomically

MAX_SHOWN = 2_000  # statements; Graphviz is slow on more, and the picture unreadable

# pygraphviz's wheels hold all of Graphviz. Like `dot`, it runs in a process of its
# own, so a long layout can be interrupted and its font warnings are not printed.
DOT = """
import sys, pygraphviz
graph = pygraphviz.AGraph(string=sys.stdin.buffer.read().decode())
sys.stdout.buffer.write(graph.draw(prog=sys.argv[1], format=sys.argv[2]))
"""


class Html(str):
    """The value of an attribute that Graphviz is to read as markup."""


class Diagram(graphviz.Digraph):
    """A `graphviz.Digraph` that pipes, renders and shows itself with no `dot`."""

    def add(self, *ends: object, **attributes: object) -> None:
        """A node, or the edge between two. Text stays text.

        Digraph's own `node` and `edge` would take <b> for HTML, and a:b for a port.
        """
        said = " ".join(f"{name}={_quoted(v)}" for name, v in attributes.items())
        statement = " -> ".join(map(_quoted, ends))
        self.body.append(f"\t{statement} [{said}]\n" if said else f"\t{statement}\n")

    def pipe(
        self,
        format: str | None = None,
        renderer: str | None = None,
        formatter: str | None = None,
        neato_no_op: bool | int | None = None,
        quiet: bool = False,
        *,
        engine: str | None = None,
        encoding: str | None = None,
    ) -> bytes | str:
        """Lay the graph out. Returns bytes, or text if given an encoding."""
        engine = engine or self.engine
        if neato_no_op:
            engine = "nop2" if neato_no_op == 2 else "nop"
        kind = [format or self.format, renderer or self.renderer]
        kind.append(formatter or self.formatter)
        data = run_graphviz(self.source, engine, ":".join(filter(None, kind)))
        return data.decode(encoding) if encoding else data

    def laid_out(self) -> dict[str, Any]:
        """Where Graphviz puts everything, in its JSON format."""
        return _layout_of(self.source)

    def _render(self, engine: str, format: str, source: str, **options: Any) -> str:
        """What `render` and `view` call, where they would run `dot`."""
        how: dict[str, Any] = {
            key: options.get(key) for key in ("renderer", "formatter")
        }
        parts = [source, how["formatter"], how["renderer"], format]
        target = Path(options.get("outfile") or ".".join(filter(None, parts)))
        if options.get("raise_if_result_exists") and target.exists():
            raise graphviz.FileExistsError(f"{target} exists already.")
        data = self.pipe(
            format, engine=engine, neato_no_op=options.get("neato_no_op"), **how
        )
        assert isinstance(data, bytes)
        write_atomically(target, data)
        return str(target)

    def _repr_mimebundle_(
        self,
        include: Collection[str] | None = None,
        exclude: Collection[str] | None = None,
        **_: object,
    ) -> object:
        if len(self.body) > MAX_SHOWN:
            return {"text/plain": "This graph is too big to show. Use .render() on it."}
        if include:
            return super()._repr_mimebundle_(include, exclude)
        if sys.platform == "emscripten":
            from gametree.browser.graphs import diagram_as_svg

            return diagram_as_svg(self)
        # An untrusted notebook hides SVG.
        return super()._repr_mimebundle_(["image/png"])


def _quoted(given: object) -> str:
    """A DOT string that Graphviz shows as this very text."""
    if isinstance(given, Html):
        return f"<{given}>"
    text = str(given).replace("\\", "\\\\").replace('"', '\\"').replace("&", "&amp;")
    text = text.replace("\n", "\\n")
    if not text.isprintable():
        text = "".join(c if c.isprintable() else f"&#{ord(c)};" for c in text)
    return f'"{text}"'


def run_graphviz(source: str, engine: str, kind: str) -> bytes:
    if sys.platform == "emscripten":
        from gametree.browser.graphs import run_viz

        return run_viz(source, engine, kind)
    command = [sys.executable, "-P", "-c", DOT, engine, kind]
    done = subprocess.run(command, input=source.encode(), capture_output=True)
    if done.returncode:
        lines = done.stderr.decode(errors="replace").splitlines()
        causes = [line for line in lines if line.startswith(("Error", "Format"))]
        cause = (causes or lines or ["it stopped"])[-1].partition(" Use one of")[0]
        name = kind.partition(":")[0]
        raise GameTreeError(f"Graphviz could not make the {name} file: {cause}")
    return done.stdout


@lru_cache(maxsize=32)  # a widget draws the same shape again and again
def _layout_of(source: str) -> dict[str, Any]:
    return dict(json.loads(run_graphviz(source, "dot", "json0")))
