"""A position graph laid out once by Graphviz, and drawn with our own elements."""

import math
from collections.abc import Iterable

import networkx

from gametree.drawing.board import board_elements
from gametree.drawing.diagram import Diagram, Html
from gametree.drawing.dot import DotAttributes, edge_style, node_style
from gametree.drawing.nodes import EDGES, TONES, outline, pill, pill_width, shortened
from gametree.drawing.palette import Palette
from gametree.drawing.scene import Box, Line, Part, Point, Scene, Text, text_width
from gametree.model.errors import GameTreeError
from gametree.model.game import MAX, State
from gametree.model.words import listed, numeral
from gametree.replay.steps import Look, Looks
from gametree.topics.winning_positions.position_graph import (
    Move,
    PositionGraph,
    mover,
    names,
    position,
    position_graph,
)

# Beyond these Graphviz is slow, and nothing is legible.
MAX_STATES, MAX_MOVES = 300, 800
MARGIN, CAPTION_SIZE, CELL = 12, 13, 11


class GraphStage:
    """Looks are keyed by state, or by `Move` for an edge.

    MAX moves at a square, a terminal state has two outlines, and an arrow from nowhere
    points to each of `starts`.
    """

    def __init__(
        self,
        graph: networkx.DiGraph,
        looks: Iterable[tuple[object, Look]] = (),
        starts: Iterable[State] = (),
        **style: str,
    ) -> None:
        """`style` is for trees. A graph is drawn in just one way."""
        self.graph = graph = position_graph(graph)
        if len(graph) > MAX_STATES or graph.number_of_edges() > MAX_MOVES:
            raise GameTreeError(
                f"{graph!r} is too big to draw. A picture holds {MAX_STATES} states "
                f"and {MAX_MOVES} moves: start the game from a later position."
            )
        self.names, self.index = names(graph), {s: i for i, s in enumerate(graph)}
        first = {str(state): state for state in reversed(self.index)}
        self.picks = {  # 1 and "1" are different states
            s: str(s) + f"#{i}" * (first[str(s)] is not s)
            for s, i in self.index.items()
        }
        texts = {look.text or "" for _, look in looks} | {
            _value(graph, s) for s in graph
        }
        self.caption = max(text_width(text, CAPTION_SIZE) for text in texts)
        self.sizes = {state: self._size(state) for state in graph}
        starts = list(starts) or [s for s in [graph.graph.get("initial")] if s in graph]
        plan = self._outline(starts).laid_out()
        self.width, self.height = (
            float(side) + 2 * MARGIN for side in plan["bb"].split(",")[2:]
        )
        objects = plan["objects"]
        self.places = {o["name"]: self._point(o["pos"]) for o in objects}
        self.routes = {
            (objects[e["tail"]]["name"], objects[e["head"]]["name"]): e
            for e in plan.get("edges", ())
        }

    def _words(self, state: State) -> str:
        return shortened(position(self.graph, state).text)

    def _size(self, state: State) -> Point:
        width, height = text_width(self._words(state), 16), 16.0
        if board := position(self.graph, state).board:
            width, height = CELL * max(map(len, board)), CELL * len(board)
        width, height = max(width, self.caption), height + 16 * bool(self.caption)
        if mover(self.graph, state) is MAX:
            return max(44, width + 18, height + 18), max(44, height + 18)
        across = max(44, math.hypot(width, height) + 10)
        return across, min(across, 1.42 * height + 22)

    def _outline(self, starts: list[State]) -> Diagram:
        """The graph with sizes in place of words, so that no font can move anything."""
        graph, index = self.graph, self.index
        layers = networkx.topological_generations(networkx.condensation(graph))
        direction = "TB" if max(map(len, layers)) > 4 else "LR"
        diagram = Diagram(
            graph_attr={"rankdir": direction, "ranksep": "0.4"},
            node_attr={"fixedsize": "true", "label": ""},
            edge_attr={"arrowsize": "1.1"},
        )
        if graph.number_of_edges() > 100:  # polishing a dense graph takes minutes
            diagram.graph_attr.update(nslimit="1", mclimit="0.2")
        for state, size in self.sizes.items():
            width, height = (f"{(side + 4) / 72:.3f}" for side in size)
            diagram.add(
                index[state], shape=self._shape(state), width=width, height=height
            )
        for i in sorted(index[state] for state in starts):
            diagram.add(f"start{i}", shape="point", width=0.01)
            diagram.add(f"start{i}", i)
        for state, child, move in graph.edges(data="move"):
            room = f'width="{pill_width(str(move), 12) + 6:.0f}" height="23"'
            label = Html(f'<table border="0" {room}><tr><td></td></tr></table>')
            diagram.add(
                index[state], index[child], **({"label": label} if move else {})
            )
        return diagram

    def _shape(self, state: State) -> str:
        return "box" if mover(self.graph, state) is MAX else "ellipse"

    def dot(self, looks: Looks, palette: Palette) -> str:
        """The graph with its words, for Graphviz itself to draw."""
        graph, font = self.graph, {"fontname": "Helvetica"}
        diagram = Diagram(node_attr=font, edge_attr=font)
        for state, i in self.index.items():
            shown = position(graph, state)
            lines = filter(None, [*(shown.board or [shown.text]), _value(graph, state)])
            said: DotAttributes = {
                "label": "\n".join(lines),
                "shape": self._shape(state),
            }
            if not graph[state]:
                said["peripheries"] = 2
            if shown.board:
                said["fontname"] = "Courier"
            if look := looks.get(state):
                said |= node_style(look, palette, "xlabel", look.text)
            diagram.add(i, **said)
        for state, child, move in graph.edges(data="move"):
            said = {"label": f" {move}"} if move else {}
            if look := looks.get(Move(state, child)):
                said |= edge_style(look, palette)
            diagram.add(self.index[state], self.index[child], **said)
        return str(diagram.source)

    def _point(self, text: str) -> Point:
        x, y = map(float, text.split(",")[-2:])
        return x + MARGIN, self.height - MARGIN - y

    def scene(self, looks: Looks) -> Scene:
        parts: dict[str, Part] = {}
        for key in [*self.graph, *(Move(*edge) for edge in self.graph.edges)]:
            parts |= self.parts(key, looks.get(key) or Look())
        for (tail, _), route in self.routes.items():
            if tail.startswith("start"):
                parts[tail] = self._arrow(route["pos"], Look(edge="best"))
        labels = {key: part for key, part in parts.items() if key.startswith("label:")}
        parts = {key: parts[key] for key in parts if key not in labels} | labels
        moves = [f"{self.names[a]} to {self.names[b]}" for a, b in self.graph.edges]
        alt = f"{self.graph!r}. Moves: {listed(moves, most=20)}."
        return Scene(self.width, self.height, parts, alt)

    def parts(self, node: State | Move, look: Look) -> dict[str, Part]:
        """One state, or one `Move`."""
        if not isinstance(node, Move):
            return {f"node:{self.picks[node]}": self._node(node, look)}
        ends = str(self.index[node.state]), str(self.index[node.to])
        route, key = self.routes[ends], "-".join(ends)
        parts = {f"edge:{key}": self._arrow(route["pos"], look)}
        if move := self.graph[node.state][node.to].get("move"):
            elements = tuple(pill(0, str(move), 12, "paper", "ink", ""))
            parts[f"label:{key}"] = Part(*self._point(route["lp"]), elements)
        return parts

    def _node(self, state: State, look: Look) -> Part:
        (width, height), (_, ink, _) = self.sizes[state], TONES[look.tone]
        shape = "square" if mover(self.graph, state) is MAX else "circle"
        elements = outline(shape, width, height, look)
        if not self.graph[state]:
            radius = height * (shape == "circle")
            elements.append(
                Box(0, height / 2, width - 8, height - 8, radius, "", ink, 1)
            )
        text = _value(self.graph, state) if look.text is None else look.text
        middle, tall = height / 2 - 8 * bool(text), 16
        if board := position(self.graph, state).board:
            plain = ink if look.tone in ("MAX", "MIN") else ""
            elements += board_elements(board, CELL, middle, plain)
            tall = CELL * len(board)
        else:
            elements.append(Text(0, middle, self._words(state), 16, ink, True))
        if text:
            elements.append(Text(0, middle + tall / 2 + 8, text, CAPTION_SIZE, ink))
        x, y = self.places[str(self.index[state])]
        spoken = f"{self.names[state]} {text}".strip()
        return Part(x, y - height / 2, tuple(elements), self.picks[state], spoken)

    def _arrow(self, route: str, look: Look) -> Part:
        """Graphviz gives the tip, and then the control points of cubic curves."""
        tip, *controls = (complex(*self._point(point)) for point in route.split())
        curve = [controls[0]]
        for i in range(1, len(controls), 3):
            a, b, c, d = controls[i - 1 : i + 3]
            for t in (step / 12 for step in range(1, 13)):
                u = 1 - t
                curve.append(u**3 * a + 3 * u * t * (u * b + t * c) + t**3 * d)
        pen, base = EDGES[look.edge], controls[-1]
        wing = (tip - base) * 1j * (0.3 + pen.weight / 16)
        shaft, head = (
            tuple((z.real, z.imag) for z in points)
            for points in (curve, (tip, base + wing, base - wing))
        )
        return Part(0, 0, (Line(shaft, "", *pen), Line(head, pen.stroke, "")))


def _value(graph: PositionGraph, state: State) -> str:
    value = graph.nodes[state].get("value")
    over = mover(graph, state) and not graph[state]
    return numeral(value) if over and value is not None else ""
