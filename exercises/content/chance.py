"""Exercises for lesson 14, Chance."""

from fractions import Fraction
from itertools import product
from math import inf

import gametree as gt
from gametree.model.words import reckoned
from gametree.replay.steps import Look
from gametree.search.values import exact_values
from gametree.study.coding import coding
from gametree.study.tree_trials import on_trees
from gametree.study.written import choice, exercise, number, things


@exercise
def one_chance_node():
    tree = gt.tree("chance(1/2: 4, 1/3: 12, 1/6: -6)")
    run, leaves = gt.trace(gt.expectiminimax, tree), tree.leaves.values()
    return number(
        "What is this chance node worth?",
        run.value,
        {
            min(leaves): "Chance is not an opponent. It does not pick the worst.",
            max(leaves): "Chance is not on your side. It does not pick the best.",
            sum(leaves): "Multiply each leaf by its probability before you add.",
        },
        picture=tree,
        hints=[
            "A chance node is worth the mean of its children, but not the plain mean.",
            "Multiply each leaf by the probability above it, and add the three.",
        ],
        why=run.steps[-2].sentence,
        run=run,
    )


@exercise
def three_levels():
    tree = gt.tree(
        [[[9, 4], [12, 20]], [[7, 8], [16, 2]]],
        players=["max", "chance", "min"],
        probabilities={"N1": ["3/4", "1/4"], "N2": [0.6, 0.4]},
    )
    run, values = gt.trace(gt.expectiminimax, tree), exact_values(tree)
    unweighted = gt.tree(tree.to_nested(), players=["max", "chance", "min"])
    return number(
        "MAX moves, then chance, then MIN. What is the root worth?",
        run.value,
        {
            gt.expectiminimax(unweighted).value: "That is with plain means. Weight "
            "each child of a chance node by its probability.",
            values["N2"]: "That is N2's value, and MAX can do better.",
        },
        picture=tree,
        hints=[
            "Work upwards: first the four MIN nodes, then the two chance nodes.",
            f"N3 is worth {values['N3']}, and N4 {values['N4']}.",
        ],
        why=f"N1 is worth {reckoned(values['N1'])} and N2 {reckoned(values['N2'])}, "
        "and MAX takes the greater.",
        figure=run,
        run=run,
    )


@exercise
def break_even():
    win, loss, sure = 10, -2, 1
    key = Fraction(sure - loss, win - loss)
    return number(
        f"MAX can take {sure} for sure, or bet. The bet pays {win} with probability p, "
        f"and otherwise {reckoned(loss)}. For which p do the two moves tie?",
        float(key),
        {sure / win: f"That leaves out the {reckoned(loss)} that a lost bet pays."},
        hints=[
            f"The bet is worth p × {win} + (1 − p) × ({reckoned(loss)}).",
            f"Set that equal to {sure}, and solve for p.",
        ],
        why=f"{win}p − {-loss}(1 − p) = {sure} gives p = {key}. Above that, MAX bets.",
    )


@exercise
def change_of_scale():
    tree = gt.tree("max(chance(1/2: 1, 1/2: 9), chance(1/2: 5, 1/2: 6))")
    scales = {
        "add 100": lambda v: v + 100,
        "multiply by 3": lambda v: 3 * v,
        "square it": lambda v: v * v,
        "take its square root": lambda v: v**0.5,
    }
    reasons, moves = {}, {}
    for words, scale in scales.items():
        scaled = tree.with_leaves({k: scale(v) for k, v in tree.leaves.items()})
        left, right = (reckoned(exact_values(scaled)[name]) for name in ("N1", "N2"))
        moves[words] = gt.expectiminimax(scaled).move
        reasons[words] = f"Then N1 is worth {left}, and N2 {right}."
    (key,) = (k for k, move in moves.items() if move != gt.expectiminimax(tree).move)
    return choice(
        "Each of these changes, made to every leaf, keeps the leaves in the same "
        "order. Which one changes MAX's best move here?",
        reasons,
        key,
        picture=tree,
        hints=[
            "Adding to every leaf, or multiplying each, does the same to a mean.",
            "Which of the other two rewards a very high leaf?",
        ],
    )


@exercise
def interval():
    tree, high = gt.tree("chance(1/2: 2, 1/4: 8, 1/4: 5)"), 12
    at_best = gt.expectiminimax(tree.with_leaves({"B": high, "C": high})).value
    return number(
        f"Every leaf lies between 0 and {high}. A search has read A, and neither B nor "
        "C. From that, what is the most that this chance node can be worth?",
        at_best,
        {
            tree.leaves["A"]: "That would be right at a MIN node. Here B and C can "
            "pull the mean up.",
            high: "A is known, and it holds the mean down.",
        },
        picture=tree,
        looks=dict.fromkeys("BC", Look("?", "unread")),
        hints=[
            "What is the best that B and C could be?",
            f"Put {high} in place of each, and take the weighted mean.",
        ],
        why=f"With B and C as high as they can be, it is 1/2 × 2 + 1/2 × {high}.",
    )


@exercise
def star1_prunes():
    tree = gt.tree([[8, 6, 10], [1, 2, 9], [9, 3, 7]], players=["max", "chance"])
    run = gt.trace(gt.star1, tree, bounds=(0, 10))
    lost = {leaf: cut for cut in run.cuts for leaf in cut.leaves}

    def reason(leaf):
        if cut := lost.get(leaf):
            return (
                f"By then {cut.node} is at most {reckoned(cut.value)}, and MAX already "
                f"has {reckoned(cut.bound)}."
            )
        return f"When {leaf} is reached, {tree[leaf].parent} could still be the best."

    return things(
        "Every leaf lies between 0 and 10. Star1 goes from left to right, and leaves a "
        "node once it cannot beat α. Which leaves does it prune?",
        run.pruned,
        tree.leaves,
        reason,
        picture=tree,
        hints=[
            f"N1 is worth {run.value}. That is α for the other two.",
            "After each leaf, put 10 for those to come. Is the mean still above α?",
        ],
        why=" ".join(reason(cut.leaves[0]) for cut in run.cuts),
        figure=run,
        run=run,
    )


def expectiminimax(game, state):
    if game.is_terminal(state):
        return game.utility(state, gt.MAX)
    actions = game.actions(state)
    values = [expectiminimax(game, game.result(state, a)) for a in actions]
    if game.player(state) == gt.CHANCE:
        odds = [game.probability(state, a) for a in actions]
        return sum(p * value for p, value in zip(odds, values, strict=True))
    return max(values) if game.player(state) == gt.MAX else min(values)


WEIGHTED = "sum(p * value for p, value in zip(odds, values, strict=True))"
UNWEIGHTED = (WEIGHTED, "sum(values) / len(odds)")
# On these it is wrong to hand α, or β, through a chance node unchanged.
PAST_CHANCE = [
    gt.tree("max(5, chance(1/2: min(4, -9), 1/2: 9))"),
    gt.tree("max(min(-5, chance(1/2: max(-4, 9), 1/2: -9)))"),
]
WITH_DICE = {"chance": True, "trees": 200, "also_on": PAST_CHANCE}


@exercise
def write_expectiminimax():
    return on_trees(
        "Write expectiminimax(game, state), which returns the value for MAX. "
        "game.player(state) is gt.MAX, gt.MIN or gt.CHANCE, and at a chance node "
        "game.probability(state, action) says how likely each outcome is.",
        expectiminimax,
        search=gt.expectiminimax,
        bugs=[UNWEIGHTED, (WEIGHTED, "min(values)"), ("else min(", "else max(")],
        hints=[
            "Start from minimax, with the children's values in a list.",
            "Add one case: for gt.CHANCE, sum each value times its probability.",
        ],
        why="It is minimax with one more case.",
        **WITH_DICE,
    )


def chance_range(odds, seen, low, high):
    done = sum(p * value for p, value in zip(odds, seen, strict=False))
    rest = sum(odds[len(seen) :])
    return done + rest * low, done + rest * high


@exercise
def write_the_interval():
    lotteries = [[0.5, 0.5], [0.25, 0.75], [0.5, 0.25, 0.25], [0.125, 0.5, 0.375]]
    return coding(
        "Write chance_range(odds, seen, low, high), the heart of Star1. odds lists the "
        "probabilities at a chance node, and seen the values of its first few "
        "children. Every leaf lies between low and high. Return the least and the "
        "most that the node can be worth, as a pair.",
        chance_range,
        [
            (odds, [4, 0, 7][:read], *bounds)
            for bounds, odds in product([(0, 8), (-4, 12)], lotteries)
            for read in [1, *range(len(odds) + 1)]
        ],
        bugs=[
            ("rest * low", "0"),
            ("odds[len(seen) :]", "odds"),
            ("p * value", "value"),
        ],
        hints=[
            "The children that have been seen give a weighted sum that is certain.",
            "The rest of the probability goes all to low, or all to high.",
        ],
        why="The node is cut once this range lies outside its window.",
    )


@exercise
def hunt_fair_dice():
    return on_trees(
        "This expectiminimax(game, state) is right with a fair die, and wrong with a "
        "loaded one. Mend it.",
        expectiminimax,
        planted=UNWEIGHTED,
        search=gt.expectiminimax,
        called="fair_dice_search",
        hints=[
            "It works out the probabilities. What does it then do with them?",
            "A likely outcome should count for more than an unlikely one.",
        ],
        why="It took the plain mean. Each value must be weighted by its probability.",
        **WITH_DICE,
    )


def pruning_search(game, state, alpha=-inf):
    if game.is_terminal(state):
        return game.utility(state, gt.MAX)
    player, values, mean = game.player(state), [], 0
    for action in game.actions(state):
        passed = -inf if player == gt.CHANCE else alpha
        values.append(pruning_search(game, game.result(state, action), passed))
        if player == gt.CHANCE:
            mean += game.probability(state, action) * values[-1]
        if player == gt.MAX:
            alpha = max(alpha, values[-1])
        elif player == gt.MIN and values[-1] <= alpha:
            return values[-1]
    return mean if player == gt.CHANCE else (max if player == gt.MAX else min)(values)


@exercise
def hunt_one_bad_throw():
    return on_trees(
        "This pruning_search(game, state) should return expectiminimax's value, and "
        "makes alpha cuts to save work. It knows no bounds on the leaves. Sometimes it "
        "turns down a good gamble. Mend it.",
        pruning_search,
        planted=("player == gt.MIN and values", "values"),
        bugs=[("-inf if player == gt.CHANCE else alpha", "alpha")],
        search=gt.expectiminimax,
        hints=[
            "At which kinds of node does it cut?",
            "One low child holds a MIN node down. Does it hold a mean down?",
        ],
        why="It cut at a chance node as if that were MIN. The outcomes still to come "
        "can lift a mean, so without bounds only a MIN node can be left early.",
        **WITH_DICE,
    )
