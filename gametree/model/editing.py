"""Small changes to a tree. Each gives a new tree, in which nodes keep their names."""

from collections.abc import Callable, Mapping, Sequence
from fractions import Fraction

from gametree.model.drafts import Draft
from gametree.model.errors import GameTreeError
from gametree.model.game import CHANCE, Mover, Player
from gametree.model.tree import Node, Tree
from gametree.model.words import counted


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
    """With a new leaf under a node. A leaf moves down to be the new one's sibling.

    A new outcome of chance gets an equal share, and the others keep their ratios.
    """
    drafts, node = tree.drafts(), tree[name]
    if not node.children:
        leaf = Draft(node.value, name=name, position=node.position)
        drafts[name].children, drafts[name].name = [leaf], None
        drafts[name].player = tree.player(name)
    new = Draft((0,) * tree.numbered_players or 0)
    if node.player is CHANCE:
        new.probability = Fraction(1, len(node.children))
    drafts[name].children.append(new)
    share_out(drafts[name])
    return Tree(drafts[tree.initial])


def without(tree: Tree, name: str) -> Tree:
    """Less a node's subtree, and any ancestors that would be left with no child."""
    drafts = tree.drafts()
    for gone in reversed(tree.path(name)[1:]):
        parent = drafts[str(tree[gone].parent)]
        parent.children.remove(drafts[gone])
        if parent.children:
            share_out(parent)
            return Tree(drafts[tree.initial])
    raise GameTreeError(f"Removing {name} would leave no leaf at all.")


def share_out(parent: Draft) -> None:
    """Scale the probabilities at a chance node, so that they sum to 1 again."""
    if parent.player is CHANCE:
        total = sum(child.probability for child in parent.children)
        for child in parent.children:
            child.probability /= total


def with_mover(tree: Tree, name: str, mover: Mover) -> Tree:
    """A node that is given to chance starts with equally likely outcomes."""
    drafts = tree.drafts()
    if mover is not tree[name].player:
        drafts[name].player = mover
        for child in drafts[name].children:
            child.probability = None
    return Tree(drafts[tree.initial])


def with_probabilities(tree: Tree, given: Mapping[str, Sequence[object]]) -> Tree:
    """With the probabilities of some chance nodes' outcomes, from the left."""
    drafts = tree.drafts()
    for name, probabilities in given.items():
        if tree[name].player is not CHANCE:
            raise GameTreeError(
                f"{name} is not a chance node, so it takes no probabilities. Say who "
                'moves at each depth: players=["max", "chance"].'
            )
        children = drafts[name].children
        if len(probabilities) != len(children):
            raise GameTreeError(
                f"{name} has {counted(len(children), 'outcome')}, but is given "
                f"{counted(len(probabilities), 'probability', 'probabilities')}."
            )
        for child, probability in zip(children, probabilities, strict=True):
            child.probability = probability
    return Tree(drafts[tree.initial])


def with_move(tree: Tree, name: str, move: str) -> Tree:
    """With a name on the edge down to a node."""
    drafts = tree.drafts()
    drafts[name].move = move
    return Tree(drafts[tree.initial])


def with_players_swapped(
    tree: Tree, where: Callable[[Node], bool] = lambda node: True
) -> Tree:
    drafts = tree.drafts()
    for name, draft in drafts.items():
        if isinstance(draft.player, Player) and where(tree[name]):
            draft.player = draft.player.opponent
    return Tree(drafts[tree.initial])


def renamed(tree: Tree) -> Tree:
    """With the usual names: letters from the left, and N1, N2, … by level."""
    drafts = tree.drafts()
    for draft in drafts.values():
        draft.name = None
    return Tree(drafts[tree.initial])


def reordered(tree: Tree, leaves: Sequence[str]) -> Tree:
    """The tree with every node's children in the order of their first leaves here."""
    drafts, place = tree.drafts(), {leaf: i for i, leaf in enumerate(leaves)}
    for node in tree.bottom_up():
        if node.children:
            order = sorted(node.children, key=place.__getitem__)
            drafts[node.name].children = [drafts[child] for child in order]
            place[node.name] = place[order[0]]
    return Tree(drafts[tree.initial])
