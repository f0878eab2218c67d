"""The bad habits that a search can have. Their sentences are in `mistakes.py`."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from fractions import Fraction
from itertools import pairwise

from gametree.model.editing import with_players_swapped
from gametree.model.game import CHANCE, MAX, MIN, Mover, Value
from gametree.model.tree import Node, Tree
from gametree.questions.rules import WIDE_OPEN, Rules, Window
from gametree.questions.slips.by_hand import (
    Slip,
    Working,
    back_up,
    narrowed,
    returns,
    stops,
    weighted,
)

Slips = Iterator[tuple[str, Slip]]
Where = Callable[[Node], bool]


def moved_by(mover: Mover) -> Where:
    return lambda node: node.player is mover


def just(one: Node) -> Where:
    return lambda node: node.name == one.name


def on_level(depth: int) -> Where:
    return lambda node: node.depth == depth


def inner_nodes(tree: Tree) -> list[Node]:
    return [node for node in tree.nodes.values() if node.children]


def flipped(where: Where) -> Slip:
    """MAX is taken for MIN at these nodes, and MIN for MAX."""
    return Slip(tree=lambda tree: with_players_swapped(tree, where))


def given_to(mover: Mover, where: Where) -> Slip:
    def misread(tree: Tree) -> Tree:
        drafts = tree.drafts()
        for node in filter(where, inner_nodes(tree)):
            drafts[node.name].player = mover
            for child in node.children:
                drafts[child].probability = None
        return Tree(drafts[tree.initial])

    return Slip(tree=misread)


def _chooses(node: Node) -> bool:
    return node.player is not CHANCE


def _overlooking(place: int, node: Node) -> Slip:
    def best_of_the_rest(at: Working) -> Value:
        rest = at.below[:place] + at.below[place + 1 :]
        return back_up(replace(at, below=rest or at.below))

    return Slip(back_up=best_of_the_rest, where=just(node))


def _negatives_by_size(at: Working) -> Value:
    pick = max if at.node.player is MAX else min
    return pick(at.values, key=lambda value: (value >= 0, abs(value)))


def _without_signs(tree: Tree) -> Tree:
    return tree.with_leaves({leaf: abs(value) for leaf, value in tree.leaves.items()})


def _plain_mean(at: Working) -> Value:
    return weighted(at.values, [Fraction(1, len(at.moves))] * len(at.moves))


def _likeliest(at: Working) -> Value:
    return at.values[max(range(len(at.below)), key=at.odds.__getitem__)]


def _best_by(worth: Callable[[Value, int], Value]) -> Slip:
    """`worth` is given some payoffs, and the place among them of the mover's."""

    def best(at: Working) -> Value:
        own = int(at.node.player or 0) - 1
        return max(at.values, key=lambda payoffs: worth(payoffs, own))

    return Slip(back_up=best, where=_chooses)


def _best_of_each(at: Working) -> Value:
    return tuple(map(max, zip(*at.values, strict=True)))


def _never(at: Working) -> bool:
    return False


def _only_leaves_left(at: Working) -> bool:
    waiting = at.node.children[len(at.below) :]
    return at.closes(at.window) and all(map(at.tree.is_terminal, waiting))


def _wrong_side(at: Working) -> bool:
    """It cuts where it has a bound to test, and should go on."""
    bound = 1 if at.node.player is MAX else 0
    return at.window[bound] != WIDE_OPEN[bound] and not at.closes(at.window)


def _by_the_other_rule(at: Working) -> bool:
    return stops(replace(at, rules=at.rules.other_cut()))


def _one_late(at: Working) -> bool:
    """Even at a node that is handed a window which has closed already."""
    return len(at.below) > 1 and at.closes(at.before)


def _last_open_window(at: Working) -> Window:
    return at.before if at.closes(at.window) else at.window


def _bound_at_a_cut(at: Working) -> Value:
    return at.window[at.node.player is MAX] if at.closes(at.window) else returns(at)


def _own_end(at: Working) -> Value:
    return at.window[at.node.player is MIN]


def _copied_up(at: Working) -> Window:
    return narrowed(at.node, at.below[-1].window, at.value)


def _both_narrowed(at: Working) -> Window:
    return at.value, at.value


def _other_end_narrowed(at: Working) -> Window:
    other = at.node._replace(player=MIN if at.node.player is MAX else MAX)
    return narrowed(other, at.window, at.values[-1])


def _overwritten(at: Working) -> Window:
    alpha, beta = at.window
    return (at.value, beta) if at.node.player is MAX else (alpha, at.value)


SWAPPED = Slip(tree=with_players_swapped)
PARENT_ONLY = Slip(hand_down=lambda at: narrowed(at.node, WIDE_OPEN, at.value))
_FORGETS = Slip(hand_down=lambda at: at.given, where=moved_by(MAX))
_AT_CHANCE = moved_by(CHANCE)
_TAKES_THE_LAST = Slip(back_up=lambda at: at.values[-1], where=_chooses)


def value_slips(tree: Tree) -> Slips:
    """In backing up a value from every child."""
    yield "players swapped", SWAPPED
    yield (
        "the leftmost child for the best",
        Slip(back_up=lambda at: at.values[0], where=_chooses),
    )
    yield "the last child backed up", _TAKES_THE_LAST
    if tree.numbered_players:
        yield "the root's payoff for all", _best_by(lambda v, own: v[0])
        yield "all against the root", _best_by(lambda v, own: -v[0] if own else v[0])
        yield "the greatest total", _best_by(lambda v, own: sum(v))
        yield "the best of each payoff", Slip(back_up=_best_of_each)
        yield "ties to the right", Slip(tree=Tree.mirrored)
    else:
        first = MIN if tree.player(tree.initial) is MIN else MAX
        yield "opponent ignored", given_to(first, _chooses)
        yield "the opponent at every level", given_to(first.opponent, _chooses)
        yield "minus signs dropped", Slip(tree=_without_signs)
        yield "an average for a minimum", Slip(back_up=_plain_mean, where=moved_by(MIN))
        yield "negatives by size", Slip(back_up=_negatives_by_size, where=_chooses)
        yield from _flips(tree)
    yield from _misreadings(tree)
    if CHANCE in tree.movers:
        yield from _chance_slips(tree)
    for node in filter(_chooses, inner_nodes(tree)):
        for place in range(len(node.children)):
            yield "one child overlooked", _overlooking(place, node)


def _flips(tree: Tree) -> Slips:
    choosers = list(filter(_chooses, inner_nodes(tree)))
    for depth in sorted({node.depth for node in choosers}):
        here = {node.player for node in choosers if node.depth == depth}
        # Or else it is one player choosing at every level, which has its own name.
        if any(node.player in here and node.depth != depth for node in choosers):
            yield "one level flipped", flipped(on_level(depth))
    for node in choosers:
        yield "one node flipped", flipped(just(node))


def _misreadings(tree: Tree) -> Slips:
    leaves = tree.leaves
    pairs = [*pairwise(leaves), *pairwise(reversed(leaves))]
    misread = [{leaf: leaves[neighbour]} for leaf, neighbour in pairs]
    if not tree.numbered_players:
        misread += [{leaf: -value} for leaf, value in leaves.items() if value < 0]
    for change in misread:
        yield "one leaf misread", Slip(leaves=change)


def _chance_slips(tree: Tree) -> Slips:
    def total(at: Working) -> Value:
        return weighted(at.values, [1] * len(at.moves))

    def divided_again(at: Working) -> Value:
        return weighted(at.values, [p / len(at.moves) for p in at.odds])

    def crossed(at: Working) -> Value:
        return weighted(at.values, at.odds[::-1])

    yield "weights ignored", Slip(back_up=_plain_mean, where=_AT_CHANCE)
    yield "a sum for a mean", Slip(back_up=total, where=_AT_CHANCE)
    yield "a mean divided again", Slip(back_up=divided_again, where=_AT_CHANCE)
    yield "weights in reverse", Slip(back_up=crossed, where=_AT_CHANCE)
    for node in filter(_AT_CHANCE, inner_nodes(tree)):
        yield "weights in reverse", Slip(back_up=crossed, where=just(node))
    yield "the likeliest outcome", Slip(back_up=_likeliest, where=_AT_CHANCE)
    if not tree.numbered_players:
        yield "chance taken for MIN", given_to(MIN, _AT_CHANCE)
        yield "chance taken for MAX", given_to(MAX, _AT_CHANCE)


def pruning_slips(tree: Tree) -> Slips:
    """In alpha-beta or Star1."""
    if tree.numbered_players:
        return
    at_root = just(tree[tree.initial])
    forgetful_root = replace(_FORGETS, where=lambda n: at_root(n) and n.player is MAX)
    yield "the other cut rule", Slip(stops=_by_the_other_rule)
    yield "no deep cuts", PARENT_ONLY
    yield "α not carried across siblings", forgetful_root
    yield "α not carried across siblings", _FORGETS
    yield "players swapped", SWAPPED
    yield "right to left", Slip(tree=Tree.mirrored)
    yield "the other fail rule", Slip(rules=Rules.other_fail)
    yield "the root's window ignored", Slip(rules=lambda rules: rules.with_only(()))
    yield "never cutting", Slip(stops=_never)
    yield "never cutting at MIN", Slip(stops=_never, where=moved_by(MIN))
    yield "never cutting at MAX", Slip(stops=_never, where=moved_by(MAX))
    yield "cutting one child late", Slip(stops=lambda at: at.closes(at.before))
    yield "minus signs dropped", Slip(tree=_without_signs)
    if CHANCE in tree.movers:
        yield "never cutting at chance", Slip(stops=_never, where=_AT_CHANCE)
        yield "chance taken for MIN", given_to(MIN, _AT_CHANCE)
        yield "weights ignored", given_to(CHANCE, _AT_CHANCE)
    else:
        yield from _alpha_beta_slips()
    yield from _flips(tree)
    yield from _misreadings(tree)
    for node in inner_nodes(tree):
        yield "one cut missed", Slip(stops=_never, where=just(node))
        for seen in range(1, len(node.children)):
            yield "one cut too many", _stopping_after(seen, node)


def _stopping_after(seen: int, node: Node) -> Slip:
    return Slip(stops=lambda at: len(at.below) == seen or stops(at), where=just(node))


def _alpha_beta_slips() -> Slips:
    low, high = WIDE_OPEN
    yield "cutting only leaves", Slip(stops=_only_leaves_left)
    yield "the test reversed", Slip(stops=lambda at: at.window[0] < at.window[1])
    yield "the test reversed", Slip(stops=_wrong_side)
    yield "α not handed down", Slip(hand_down=lambda at: (low, at.window[1]))
    yield "β not handed down", Slip(hand_down=lambda at: (at.window[0], high))
    yield "a child's α and β copied up", Slip(update=_copied_up)
    yield "cutting one child late", Slip(stops=_one_late)
    yield "cutting one child late", Slip(stops=_one_late, hand_down=_last_open_window)
    yield "the bound returned", Slip(returns=_bound_at_a_cut)
    yield "the bound returned", Slip(returns=_own_end)
    yield "the wrong end updated", Slip(update=_other_end_narrowed)
    yield "both ends updated", Slip(update=_both_narrowed)
    yield "α or β overwritten", Slip(update=_overwritten)
    yield "the last child backed up", _TAKES_THE_LAST
