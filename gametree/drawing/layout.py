"""Where the nodes of a tree go, from left to right."""

from collections.abc import Mapping

from gametree.model.tree import Tree

Room = Mapping[str, tuple[float, float]]  # each node's reach, left and right


def tidy_layout(tree: Tree, room: Room) -> dict[str, float]:
    """Each subtree gets a strip of its own, and each parent is centred."""
    reach: dict[str, tuple[float, float]] = {}
    offset = {tree.initial: 0.0}  # from the parent
    for node in tree.bottom_up():
        left, right = room[node.name]
        if node.children:
            edge = 0.0
            for child in node.children:
                offset[child] = edge + reach[child][0]
                edge = offset[child] + reach[child][1]
            centre = (offset[node.children[0]] + offset[node.children[-1]]) / 2
            for child in node.children:
                offset[child] -= centre
            left, right = max(left, centre), max(right, edge - centre)
        reach[node.name] = left, right
    xs = {tree.initial: reach[tree.initial][0]}
    for node in tree.nodes.values():
        xs.update((child, xs[node.name] + offset[child]) for child in node.children)
    return xs


def graphviz_layout(tree: Tree, room: Room) -> dict[str, float]:
    from gametree.drawing.diagram import Diagram  # which loads graphviz

    ids = {name: str(index) for index, name in enumerate(tree)}
    diagram = Diagram(graph_attr={"ordering": "out", "nodesep": "0.02"})
    for node in tree.nodes.values():
        inches = 2 * max(room[node.name]) / 72
        diagram.add(ids[node.name], label="", width=inches, fixedsize="true")
        for child in node.children:
            diagram.add(ids[node.name], ids[child])
    placed = diagram.laid_out()["objects"]
    xs = {item["name"]: float(item["pos"].split(",")[0]) for item in placed}
    return {name: xs[ids[name]] for name in tree}


LAYOUTS = {"tidy": tidy_layout, "graphviz": graphviz_layout}
