"""Exercises for lesson 7, Leaves that matter."""

from itertools import combinations
from math import inf

import gametree as gt
from gametree.model import words
from gametree.questions.answers.nodes import LeafSet
from gametree.questions.marks import Mark
from gametree.study.tree_trials import on_trees
from gametree.study.written import Written, choices, exercise, number, things

TREE = [[[16, 42], [55, 23]], [[37, 10], [61, 29]]]


def _root(tree, **changes):
    return gt.minimax(tree.with_leaves(changes)).value


def _swing(tree, leaf):
    low, high = (words.numeral(_root(tree, **{leaf: x})) for x in (-inf, inf))
    if low == high:
        return f"The root stays at {low} whatever {leaf} is."
    return f"As {leaf} goes from −∞ to +∞, the root goes from {low} to {high}."


@exercise
def raise_a_leaf():
    tree = gt.tree([[7, 12, 9], [15, 4, 11]])
    return number(
        "Leaf E alone is raised to 100. What is the root worth now?",
        _root(tree, E=100),
        {
            _root(tree): "That was the value before. E was what held N2 down.",
            100: "MIN would not go to E any more.",
        },
        picture=tree,
        hints=["Work out N2 again.", "MIN now takes the least of the other two."],
        why=f"{_swing(tree, 'E')} It stops there because MIN turns to another leaf.",
        figure=gt.draw(tree.with_leaves({"E": 100}), filled=True),
    )


@exercise
def two_plies():
    return gt.question("irrelevant", tree=[[8, 13, 10], [5, 14, 2], [12, 6, 17]])


@exercise
def losing_subtree():
    tree = gt.tree(TREE)
    return number(
        "MIN would not move from N1 to N4, so it is tempting to call N4's leaves "
        "dead. Lower leaf C as far as you like, changing nothing else. What is the "
        "least that the root can become?",
        _root(tree, C=-inf),
        {
            _root(tree): "Once N4 falls below N3, MIN does move there.",
            tree.leaves["D"]: "N1 falls that far, but MAX has another first move.",
        },
        picture=tree,
        hints=[
            "Set C to −∞, and back the values up again.",
            "MAX can turn to another child at N4, and again at the root.",
        ],
        why=f"{_swing(tree, 'C')} So a leaf in a subtree that loses at a MIN node "
        "can still matter.",
        figure=gt.draw(tree.with_leaves({"C": -inf}), filled=True),
    )


@exercise
def read_for_nothing():
    tree = gt.tree([[9, 4, 6], [13, 18, 11], [7, 20, 15]])
    run, idle = gt.trace(gt.alphabeta, tree), gt.irrelevant_leaves(tree)

    def reason(leaf):
        fate = "reads" if leaf in run.read else "prunes"
        return f"Alpha-beta {fate} {leaf}. {_swing(tree, leaf)}"

    return things(
        "Which leaves does alpha-beta read although they are irrelevant, so that no "
        "change to one alone moves the root? It goes from left to right, and cuts "
        "when α ≥ β.",
        [leaf for leaf in run.read if leaf in idle],
        tree.leaves,
        reason,
        picture=tree,
        hints=[
            "Find the irrelevant leaves first, then strike out those that are pruned.",
            "Under a move that MAX rejects, a leaf matters only if raising it alone "
            "makes that move the best.",
        ],
        why=f"The irrelevant leaves are {words.listed(idle)}, and alpha-beta prunes "
        f"only {words.listed(run.pruned)}. It met the rest before it knew of a better "
        "move.",
        run=run,
    )


@exercise
def pruned_unread_irrelevant():
    trees = [gt.random_tree("3x3", seed) for seed in range(40)]
    sets = {
        "pruned by alpha-beta": lambda tree: gt.trace(gt.alphabeta, tree).pruned,
        "unread by SSS*": lambda tree: gt.trace(gt.sss_star, tree).pruned,
        "irrelevant": gt.irrelevant_leaves,
    }
    pruned, unread, idle = sets
    proofs = {
        (pruned, idle): "True: the search proves the value without that leaf.",
        (pruned, unread): "True: SSS* reads a subset of what alpha-beta reads.",
    }
    options, keys = {}, []
    for a, b in [(idle, pruned), (pruned, idle), (unread, pruned), (pruned, unread)]:
        claim = f"A leaf that is {a} is always {b}."
        against = ((t, x) for t in trees for x in sets[a](t) if x not in sets[b](t))
        if found := next(against, None):
            tree, leaf = found
            options[claim] = (
                f"False: in the tree {tree.to_nested()}, leaf {leaf} is {a}, but it "
                f"is not {b}."
            )
        else:
            options[claim] = proofs[a, b]
            keys.append(claim)
    return choices(
        "Tick every true statement. Alpha-beta goes from left to right and cuts when "
        "α ≥ β; SSS* gives ties to the leftmost node.",
        options,
        keys,
        hints=[
            "Irrelevance belongs to the game; pruning belongs to one search of it.",
            "The three sets lie one inside another. Which search skips more?",
        ],
    )


@exercise
def four_plies():
    return gt.question("irrelevant", tree=gt.random_tree("2x2x2x2", seed=8))


@exercise
def two_together():
    tree = gt.tree([[10, 14, 12], [3, 16, 5], [2, 7, 4]])
    idle, before = gt.irrelevant_leaves(tree), _root(tree)

    def raised(pair):
        return _root(tree, **dict.fromkeys(pair, inf))

    def judge(answer):
        pair = sorted(answer)
        if len(pair) != 2:
            raise gt.GameTreeError("Name exactly two leaves.")
        for leaf in pair:
            if leaf not in idle:
                return Mark("wrong", 0, f"{leaf} matters alone. {_swing(tree, leaf)}")
        if raised(pair) == before:
            said = (
                f"Each is irrelevant, but with both at +∞ the root is still {before}."
            )
            return Mark("wrong", 0, f"{said} Which leaves hold a MIN node down?")
        return Mark("right", 1, f"Raising both lifts the root to {raised(pair)}.")

    pairs = [",".join(pair) for pair in combinations(tree.leaves, 2)]
    key = next(pair for pair in combinations(idle, 2) if raised(pair) != before)
    return Written(
        "Find two leaves that are each irrelevant, yet which change the root's value "
        "if both are raised.",
        ",".join(key),
        judge,
        [pair for pair in pairs if pair != ",".join(key)],
        picture=tree,
        form=LeafSet(tree),
        hints=[
            "Irrelevance is about changing one leaf while all the others stay.",
            f"Look for a MIN node with exactly two leaves at or below {before}.",
        ],
        why=f"Either one alone keeps their parent below {before}. With both raised, "
        f"the root becomes {raised(key)}.",
    )


@exercise
def write_matters():
    def matters(game, state, leaf):
        def value(state, x):
            if game.is_terminal(state):
                return x if state == leaf else game.utility(state, gt.MAX)
            values = [value(game.result(state, a), x) for a in game.actions(state)]
            return max(values) if game.player(state) == gt.MAX else min(values)

        return value(state, -inf) != value(state, inf)

    return on_trees(
        "Write matters(game, state, leaf): True if some change to this leaf alone "
        "moves the value of the state, and else False. A leaf's state is its name.",
        matters,
        extras=lambda tree: [(leaf,) for leaf in tree.leaves],
        explain=lambda tree, leaf: (_swing(tree, leaf), {}),
        trees=50,
        bugs=[
            ("value(state, -inf)", "value(state, game.utility(leaf, gt.MAX))"),
            ("value(state, inf)", "value(state, game.utility(leaf, gt.MAX))"),
        ],
        hints=[
            "Write a minimax that pretends the leaf is worth x.",
            "The root never falls as x rises, so two values of x are enough to try.",
        ],
        why="If the root is the same at −∞ and at +∞, it is the same in between.",
    )


@exercise
def hunt_missing_leaves():
    def relevant(game, state, low=-inf, high=inf):
        def children(state):
            return [game.result(state, action) for action in game.actions(state)]

        def value(state):
            if game.is_terminal(state):
                return game.utility(state, gt.MAX)
            pick = max if game.player(state) == gt.MAX else min
            return pick(map(value, children(state)))

        # Only between low and high does this state's value reach the root.
        if game.is_terminal(state):
            return [state] if low < high else []
        found = []
        for child in children(state):
            others = [value(other) for other in children(state) if other != child]
            if game.player(state) == gt.MAX:
                found += relevant(game, child, max([low, *others]), high)
            else:
                found += relevant(game, child, low, min([high, *others]))
        return found

    return on_trees(
        "This relevant(game, state) should list, from left to right, the leaves that "
        "can each move the root's value alone. It leaves some out. Mend it.",
        relevant,
        planted=("else:", "elif value(child) == value(state):"),
        explain=lambda tree: (" ".join(_swing(tree, x) for x in tree.leaves), {}),
        trees=100,
        hints=[
            "Which children of a MIN node does it never look into?",
            "MIN would not choose such a child now. Could one leaf change its mind?",
        ],
        why="It took a subtree that loses at a MIN node for dead. Lowering a leaf "
        "there can make it MIN's best move, so every child must be searched.",
    )
