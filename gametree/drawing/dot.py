"""A tree and its looks as a diagram, for Graphviz itself to draw."""

import json

from gametree.drawing.diagram import Diagram
from gametree.drawing.nodes import EDGES, TONES, Pen, edge_labels
from gametree.drawing.palette import LIGHT, Palette
from gametree.model.game import CHANCE, MIN, called
from gametree.model.tree import Node, Tree
from gametree.model.words import numeral
from gametree.notation.atoms import write_number
from gametree.replay.steps import Look, Looks

FONT = "DejaVu Sans,Helvetica,Arial,sans-serif"
DotAttributes = dict[str, object]


def tree_diagram(
    tree: Tree, looks: Looks | None = None, palette: Palette = LIGHT
) -> Diagram:
    """MAX is a square, MIN a circle and chance a diamond. `gt.tree` reads it back."""
    diagram = Diagram(
        graph_attr={"ordering": "out"},
        node_attr={"fontname": FONT, "width": "0.8"},
        edge_attr={"fontname": FONT, "arrowsize": "0.6"},
    )
    labels = edge_labels(tree)
    for node in tree.nodes.values():
        said = _described(node)
        facts = {"probability": node.probability, "move": node.own_move}
        edge: DotAttributes = {key: fact for key, fact in facts.items() if fact}
        if labels[node.name]:
            edge["label"] = f" {labels[node.name]}"
        if look := (looks or {}).get(node.name):
            if node.children and node.position is None:
                said |= node_style(look, palette, "label", node.name, look.text)
            else:  # its label is taken, by a value or a board
                said |= node_style(look, palette, "xlabel", node.player and look.text)
            edge |= edge_style(look, palette)
        diagram.add(node.name, **said)
        if node.parent is not None:
            diagram.add(node.parent, node.name, **edge)
    return diagram


def node_style(
    look: Look, palette: Palette, label: str, *words: str | None
) -> DotAttributes:
    """`label` names the attribute that is to hold the words."""
    fill, ink, pen = TONES["pruned" if look.tone == "hidden" else look.tone]
    style = _drawn(pen, palette, "filled")
    style |= {"fillcolor": palette[fill], "fontcolor": palette[ink]}
    if text := "\n".join(filter(None, [*words, look.tag or look.note])):
        style[label] = text
    return style


def edge_style(look: Look, palette: Palette) -> DotAttributes:
    style = _drawn(EDGES[look.edge], palette)
    if look.badge:
        style["xlabel"] = look.badge  # a label would be read back as a move
    return style


def _drawn(pen: Pen, palette: Palette, *styles: str) -> DotAttributes:
    style = ",".join([*styles, "dashed" if pen.dashed else "solid"])
    return {"color": palette[pen.stroke], "penwidth": pen.weight, "style": style}


def _described(node: Node) -> DotAttributes:
    lines = [node.name]
    attributes: DotAttributes = {"shape": "plaintext", "width": "0.3"}
    if node.player:
        shape = {MIN: "circle", CHANCE: "diamond"}.get(node.player, "square")
        attributes = {"shape": shape, "player": str(node.player)}
        if isinstance(node.player, int):
            attributes["xlabel"] = called(node.player)
    if position := node.position:
        lines = [] if node.children else lines
        lines += position.board or [position.text]
        attributes["position"] = json.dumps(position._asdict())
        if position.board:
            attributes["fontname"] = "Courier"
    if node.value is not None:
        lines.append(numeral(node.value))
        attributes["value"] = write_number(node.value)
    return {"label": "\n".join(filter(str.strip, lines)) or node.name, **attributes}
