"""Exercises for lesson 5, Strategies."""

from itertools import islice
from math import prod

import gametree as gt
from gametree.model.words import listed
from gametree.questions.answers.nodes import LeafSet
from gametree.questions.kinds.strategies import stepped_check
from gametree.questions.marks import Mark
from gametree.search.strategy_check import strategy_looks
from gametree.study.tree_trials import on_trees
from gametree.study.written import Written, exercise, number

TREE = [[[12, 35], [48, 20]], [[27, 41], [9, 33]], [[56, 15], [24, 6]]]


@exercise
def spot_the_strategies():
    sets = ["A,C", "A,B,C", "A,D", "C,D,G,H,I,J", "C"]
    return gt.question("is-strategy", tree=TREE, sets=sets)


@exercise
def guaranteed_value():
    tree = gt.tree(TREE)
    strategy = gt.check_strategy(tree, "F,H")
    values = [tree.leaves[leaf] for leaf in strategy.leaves]
    return number(
        f"MAX follows the strategy whose leaves are {listed(strategy.leaves)}. What "
        "is its value: the result that it guarantees?",
        strategy.value,
        {
            max(values): "MAX gets that only if MIN helps. MIN picks among the leaves.",
            gt.minimax(tree).value: "That is the tree's value. This strategy is not "
            "the best one.",
        },
        picture=tree,
        looks=strategy_looks(strategy),
        hints=[
            "MAX's choices are all made. Who decides where the game ends?",
            "MIN steers to the leaf of the strategy that is worst for MAX.",
        ],
        why=f"A strategy is worth its least leaf: the least of "
        f"{listed(map(str, values))} is {strategy.value}.",
    )


def _build(prompt, tree, player, leaf, **rest):
    """Any strategy of this player that holds this leaf is right."""

    def judge(answer):
        check = gt.check_strategy(tree, answer, player)
        looks = strategy_looks(check)
        if not check.valid:
            reason, node, step, run = stepped_check(tree, answer, player)
            return Mark("wrong", 0, reason, node, run, step, looks)
        if leaf not in check.leaves:
            return Mark("wrong", 0, f"That is a strategy, but without {leaf}.")
        return Mark("right", 1, check.reason, looks=looks)

    every = list(gt.strategies(tree, player))
    key = next(each for each in every if leaf in each.leaves)
    wrong = [leaf, *(str(each) for each in every if leaf not in each.leaves)]
    return Written(
        f"{prompt} Click its leaves, or type them.",
        str(key),
        judge,
        wrong,
        picture=tree,
        figure=key,
        form=LeafSet(tree),
        **rest,
    )


@exercise
def complete_a_strategy():
    return _build(
        "Give any strategy for MAX that holds leaf K.",
        gt.random_tree("2x2x2x2", seed=5),
        gt.MAX,
        "K",
        hints=[
            "Trace the path from the root to K. That fixes MAX's choices along it.",
            "At each MIN node on the path, the other child must be covered too.",
        ],
        why="Keep one child of each MAX node and every child of each MIN node. Off "
        "the path to K, MAX may choose freely, so other answers are right too.",
    )


@exercise
def strategy_for_min():
    return _build(
        "MIN has strategies too. Give any strategy for MIN that holds leaf G.",
        gt.tree(TREE),
        gt.MIN,
        "G",
        hints=[
            "Swap the roles: one child at each MIN node, every child at each MAX node.",
            "MIN needs a reply to each of MAX's three first moves.",
        ],
        why="MIN picks one child under each of MAX's first moves, and must then allow "
        "both of MAX's last moves. Other answers are right too.",
    )


@exercise
def count_strategies():
    tree = [[[4, 9, 2], [7, 5]], [8, [3, 6]], [[1, 11], [10, 13], [12, 14]]]
    return gt.question("count-strategies", tree=tree)


@exercise
def best_strategy():
    return gt.question("best-strategy", tree=gt.random_tree("2x2x2x2", seed=11))


@exercise
def spot_them_for_min():
    sets = ["A,C", "A,B,E,F,I,J", "A,B,G,H", "C,D,E,F,K,L", "A,E,I"]
    return gt.question("is-strategy", tree=TREE, sets=sets, player="min")


@exercise
def best_for_min():
    return gt.question("best-strategy", tree=TREE, player="min")


@exercise
def full_strategies():
    return gt.question("full-strategies", tree=[[[4, 9], [7, 5, 2]], [8, [3, 6]]])


@exercise
def write_count():
    def count(game, state):
        if game.is_terminal(state):
            return 1
        counts = [count(game, game.result(state, a)) for a in game.actions(state)]
        return sum(counts) if game.player(state) == gt.MAX else prod(counts)

    return on_trees(
        "Write count(game, state): how many strategies MAX has from this state. Do "
        "not list them. Ask game.player(state) who moves.",
        count,
        bugs=[("prod", "sum"), ("== gt.MAX", "== gt.MIN"), ("prod", "min")],
        hints=[
            "A leaf has one strategy. At a MAX node, a strategy goes into one child.",
            "At a MIN node it needs a strategy for every child, in any combination: "
            "multiply. math.prod does that.",
        ],
        why="Choices add at a MAX node and multiply at a MIN node.",
    )


def is_strategy(game, state, chosen):
    def children(state):
        return [game.result(state, action) for action in game.actions(state)]

    def touched(state):
        return state in chosen or any(map(touched, children(state)))

    if game.is_terminal(state):
        return state in chosen
    kept = [child for child in children(state) if touched(child)]
    if game.player(state) == gt.MAX and len(kept) != 1:
        return False
    if game.player(state) == gt.MIN and kept != children(state):
        return False
    return all(is_strategy(game, child, chosen) for child in kept)


def _sets(tree):
    """Some strategies, and the sets that are one leaf away from them."""
    near = [set(each.leaves) for each in islice(gt.strategies(tree), 2)]
    near += [near[0] ^ {leaf} for leaf in tree.leaves]
    empty = [set()] * (tree[tree.initial].player is gt.MAX)
    return [(chosen,) for chosen in [*filter(None, near), *empty]]


def _explain(tree, chosen):
    check = gt.check_strategy(tree, chosen)
    return check.reason, strategy_looks(check)


VALIDITY = {"extras": _sets, "explain": _explain, "trees": 60}
MAX_ALONE = (
    "    if game.player(state) == gt.MIN and kept != children(state):\n"
    "        return False\n",
    "",
)


@exercise
def write_is_strategy():
    return on_trees(
        "Write is_strategy(game, state, chosen): True if the set of leaves `chosen` "
        "holds, below this state, exactly the leaves of one strategy for MAX, and "
        "else False. A leaf's state is its name, so you can ask `state in chosen`.",
        is_strategy,
        bugs=[MAX_ALONE, ("!= 1", "< 1"), ("!= 1", "> 1"), ("all(", "any(")],
        hints=[
            "Call a node touched if a chosen leaf lies under it. Write that first.",
            "A MAX node needs exactly one touched child; a MIN node needs them all.",
            "Then each touched child must pass the same test. A leaf passes if chosen.",
        ],
        why="Both conditions are needed, at every touched node.",
        **VALIDITY,
    )


@exercise
def hunt_too_lenient():
    return on_trees(
        "This is_strategy(game, state, chosen) accepts every strategy for MAX, and "
        "many sets of leaves that are none. Mend it.",
        is_strategy,
        planted=MAX_ALONE,
        called="lenient_check",
        hints=[
            "Does it accept a single leaf of a 2×2 tree? Should it?",
            "A strategy must be ready for every reply. Where is that tested?",
        ],
        why="It tested only MAX's nodes, and so took a path for a strategy. Every "
        "child of a touched MIN node must be touched too.",
        **VALIDITY,
    )
