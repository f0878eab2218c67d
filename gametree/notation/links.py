"""From a list of edges to a tree, for every notation that is one."""

from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING

from gametree.model.errors import Misread
from gametree.model.words import listed
from gametree.notation.drafts import Typed

if TYPE_CHECKING:
    import networkx

Link = tuple[Typed, Typed, int | None]  # parent, child, and where that was said


def link(nodes: Iterable[Typed], links: Iterable[Link]) -> Typed:
    """Join named drafts into one tree, and return its root."""
    import networkx  # slow to load, and brackets have no need of it

    graph, places = networkx.DiGraph(), dict[Typed, int | None]()
    graph.add_nodes_from(nodes)
    for parent, child, at in links:
        graph.add_edge(parent, child)
        if child in places:
            _refuse_cycle(graph, places | {child: at})
            raise _second_parent(child, next(graph.predecessors(child)), parent, at)
        places[child] = at
        parent.children.append(child)
    _refuse_cycle(graph, places)
    roots: list[Typed] = [node for node, parents in graph.in_degree if not parents]
    if not roots:
        raise Misread(None, "This tree has no nodes. It needs at least one leaf.")
    if len(roots) > 1:
        names = listed([str(root.name) for root in roots])
        cause = f"{names} have no parent, but a tree has one root. Join them up."
        raise Misread(roots[1].at, cause)
    return roots[0]


def _second_parent(
    child: Typed, first: Typed, second: Typed, at: int | None
) -> Misread:
    if first is second:
        cause = f"{child.name} is listed twice under {first.name}."
        return Misread(at, f"{cause} Give each child its own name.")
    return Misread(
        at,
        f"{child.name} has two parents, {first.name} and {second.name}. "
        "In a tree it has one: give each its own copy, with its own name.",
    )


def _refuse_cycle(
    graph: "networkx.DiGraph", places: Mapping[Typed, int | None]
) -> None:
    import networkx

    if networkx.is_directed_acyclic_graph(graph):  # far quicker than find_cycle
        return
    loop = [parent for parent, _ in networkx.find_cycle(graph)]
    names = [str(draft.name) for draft in [*loop, loop[0]]]
    if len(names) > 9:
        names[4:-4] = ["…"]
    at = max((places[draft] for draft in loop), key=lambda at: at or 0)
    cause = f"{' → '.join(names)} is a cycle. A tree has none: remove one link."
    raise Misread(at, cause)
