"""Small changes to a tree. Each gives a new tree, in which nodes keep their names."""

from gametree.model.errors import GameTreeError
from gametree.model.tree import Draft, Tree


def shifted(tree: Tree, name: str, by: int) -> Tree:
    """With a node moved one place left (−1) or right (+1) among its siblings."""
    drafts, parent = tree.drafts(), tree[name].parent
    siblings = drafts[parent].children if parent else [drafts[name]]
    index = siblings.index(drafts[name])
    if not 0 <= index + by < len(siblings):
        side = "left" if by < 0 else "right"
        raise GameTreeError(f"{name} has no sibling on its {side} to swap with.")
    siblings.insert(index + by, siblings.pop(index))
    return Tree(drafts[tree.initial])


def reversed_at(tree: Tree, name: str) -> Tree:
    drafts = tree.drafts()
    drafts[name].children.reverse()
    return Tree(drafts[tree.initial])


def grown(tree: Tree, name: str) -> Tree:
    """With a new leaf under a node. A leaf moves down to be the new one's sibling."""
    drafts, node = tree.drafts(), tree[name]
    if not node.children:
        leaf = Draft(node.value, name=name, position=node.position)
        drafts[name].children, drafts[name].name = [leaf], None
        drafts[name].player = tree.player(name)
    drafts[name].children.append(Draft(0))
    return Tree(drafts[tree.initial])


def without(tree: Tree, name: str) -> Tree:
    """Less a node's subtree, and any ancestors that would be left with no child."""
    drafts = tree.drafts()
    for gone in reversed(tree.path(name)[1:]):
        siblings = drafts[str(tree[gone].parent)].children
        siblings.remove(drafts[gone])
        if siblings:
            return Tree(drafts[tree.initial])
    raise GameTreeError(f"Removing {name} would leave no leaf at all.")


def with_players_swapped(tree: Tree) -> Tree:
    drafts = tree.drafts()
    for draft in drafts.values():
        draft.player = draft.player and draft.player.opponent
    return Tree(drafts[tree.initial])


def renamed(tree: Tree) -> Tree:
    """With the usual names: letters from the left, and N1, N2, … by level."""
    drafts = tree.drafts()
    for draft in drafts.values():
        draft.name = None
    return Tree(drafts[tree.initial])


def reordered(tree: Tree, leaves: list[str]) -> Tree:
    """The tree with every node's children in the order of their first leaves here."""
    drafts, place = tree.drafts(), {leaf: i for i, leaf in enumerate(leaves)}
    for node in tree.bottom_up():
        if node.children:
            order = sorted(node.children, key=place.__getitem__)
            drafts[node.name].children = [drafts[child] for child in order]
            place[node.name] = place[order[0]]
    return Tree(drafts[tree.initial])


def mirrored(tree: Tree) -> Tree:
    return reordered(tree, list(tree.leaves)[::-1])
