"""A tree as a networkx graph, or as a Graphviz diagram."""

import json
import subprocess
import sys
from collections.abc import Collection
from pathlib import Path
from typing import Any

import graphviz

from gametree.model.errors import GameTreeError
from gametree.model.files import write_atomically
from gametree.model.game import MAX
from gametree.model.notation.atoms import write_number
from gametree.model.tree import Node, Tree
from gametree.model.words import numeral

FONT = "DejaVu Sans,Helvetica,Arial,sans-serif"
MAX_SHOWN = 2_000  # statements; Graphviz is slow on more, and the picture unreadable

# pygraphviz's wheels hold all of Graphviz. Like `dot`, it runs in a process of its
# own, so a long layout can be interrupted and its font warnings are not printed.
DOT = """
import sys, pygraphviz
graph = pygraphviz.AGraph(string=sys.stdin.buffer.read().decode())
sys.stdout.buffer.write(graph.draw(prog=sys.argv[1], format=sys.argv[2]))
"""


class Diagram(graphviz.Digraph):
    """A `graphviz.Digraph` that pipes, renders and shows itself with no `dot`."""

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
    ) -> Any:
        """Lay the graph out. Returns bytes, or text if given an encoding."""
        engine = engine or self.engine
        if neato_no_op:
            engine = "nop2" if neato_no_op == 2 else "nop"
        kind = [format or self.format, renderer or self.renderer]
        kind.append(formatter or self.formatter)
        command = [
            sys.executable,
            "-P",
            "-c",
            DOT,
            engine,
            ":".join(filter(None, kind)),
        ]
        done = subprocess.run(command, input=self.source.encode(), capture_output=True)
        if done.returncode:
            lines = done.stderr.decode(errors="replace").splitlines()
            causes = [line for line in lines if line.startswith(("Error", "Format"))]
            cause = (causes or lines or ["it stopped"])[-1].partition(" Use one of")[0]
            raise GameTreeError(f"Graphviz could not make the {kind[0]} file: {cause}")
        return done.stdout.decode(encoding) if encoding else done.stdout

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
        write_atomically(target, data)
        return str(target)

    def _repr_mimebundle_(
        self,
        include: Collection[str] | None = None,
        exclude: Collection[str] | None = None,
        **_: Any,
    ) -> Any:
        if len(self.body) > MAX_SHOWN:
            return {"text/plain": "This graph is too big to show. Use .render() on it."}
        # An untrusted notebook hides SVG, so there is always a PNG.
        return super()._repr_mimebundle_(include or ["image/png"], exclude)


def quoted(text: str) -> str:
    """A DOT string that Graphviz shows as this very text."""
    text = text.replace("\\", "\\\\").replace('"', '\\"').replace("&", "&amp;")
    text = text.replace("\n", "\\n")
    if not text.isprintable():
        text = "".join(c if c.isprintable() else f"&#{ord(c)};" for c in text)
    return f'"{text}"'


def to_graphviz(tree: Tree) -> Diagram:
    """MAX is a square and MIN a circle. `gt.tree` reads the source back."""
    diagram = Diagram(
        graph_attr={"ordering": "out"},
        node_attr={"fontname": FONT, "width": "0.8"},
        edge_attr={"fontname": FONT, "arrowsize": "0.6"},
    )
    # Digraph.node and .edge would take <b> for HTML, and a:b for a port.
    for node in tree.nodes.values():
        said = " ".join(f"{k}={quoted(v)}" for k, v in _attributes(node).items())
        diagram.body.append(f"\t{quoted(node.name)} [{said}]\n")
        if node.parent is not None:
            move = (
                f" [label={quoted(' ' + node.position.move)}]" if node.position else ""
            )
            diagram.body.append(
                f"\t{quoted(node.parent)} -> {quoted(node.name)}{move}\n"
            )
    return diagram


def _attributes(node: Node) -> dict[str, str]:
    lines, attributes = [node.name], {"shape": "plaintext", "width": "0.3"}
    if node.player:
        shape = "square" if node.player is MAX else "circle"
        attributes = {"shape": shape, "player": node.player.value}
    if position := node.position:
        lines = [*lines[: not node.children], *(position.board or [position.text])]
        attributes["position"] = json.dumps(position._asdict())
        if position.board:
            attributes["fontname"] = "Courier"
    if node.value is not None:
        lines.append(numeral(node.value))
        attributes["value"] = write_number(node.value)
    return {"label": "\n".join(filter(str.strip, lines)) or node.name, **attributes}


def to_networkx(tree: Tree) -> Any:
    """Nodes are names, with a `player` or a `value`. Successors are in order."""
    import networkx

    graph = networkx.DiGraph()
    for node in tree.nodes.values():
        said = {"player": node.player, "value": node.value, "position": node.position}
        graph.add_node(node.name, **{k: v for k, v in said.items() if v is not None})
        if node.parent is not None:
            graph.add_edge(node.parent, node.name)
    return graph
