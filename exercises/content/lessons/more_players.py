"""The questions in lesson 15, More players."""

import gametree as gt
from gametree.model.words import numeral
from gametree.questions.marks import Mark
from gametree.study.ask import guess, tree_task, verdict
from gametree.study.written import exercise
from gametree.topics.more_players.form_stage import profile_looks
from gametree.topics.more_players.profiles import regrets

PRICES = (
    "[high -> [high -> (3, 3), low -> (0, 4)], low -> [high -> (4, 0), low -> (1, 1)]]"
)


def _where_it_ends(prompt, tree, why):
    run = gt.trace(gt.maxn, tree)
    end = run.line_nodes[-1]
    return guess(prompt, tree.leaves, end, picture=tree, figure=run, run=run, why=why)


@exercise
def not_an_enemy():
    return _where_it_ends(
        "Each player wants the most for itself. At which leaf does this game end?",
        gt.tree([[(5, 4), (0, 1)], [(2, 3), (3, 0)]], payoffs=True),
        "Minimax would fear the 0 on the left, and go right for a sure 2. But player 2 "
        "is not an enemy. At N1 it takes the 4 at A, which pays player 1 a 5.",
    )


@exercise
def two_firms():
    return _where_it_ends(
        "At which leaf does this end?",
        gt.tree(PRICES, payoffs=True),
        "Both would rather have (3, 3) than (1, 1), and neither has made a mistake. "
        "After a high price, player 2 would undercut; player 1 knows that, and goes "
        "low first. Player 2 would gladly promise not to undercut, but nothing in the "
        "tree holds it to a promise. In a zero-sum game this cannot happen, since no "
        "outcome is better for both.",
    )


@exercise
def a_welcome_fine():
    start = gt.tree(PRICES, payoffs=True)
    before = gt.maxn(start).value[1]

    def check(tree):
        run = gt.trace(gt.maxn, tree)
        for leaf, (first, second) in start.leaves.items():
            if tree.leaves[leaf][0] != first or tree.leaves[leaf][1] > second:
                said = f"At {leaf}, keep player 1's {first}, and give player 2 no more "
                return verdict(False, f"{said}than {second}.", run)
        gets = run.value[1]
        said = (
            f"Play ends at {run.line_nodes[-1]}, where player 2 gets {numeral(gets)}."
        )
        return verdict(gets > before, said, run)

    return tree_task(
        "Fine player 2: lower its payoff at a leaf, so that it ends up better off. "
        "Type both payoffs, with a comma between.",
        start,
        start.with_leaves({"B": (0, 2)}),
        check,
        "With a fine for undercutting, player 2 would answer a high price with a high "
        "one. Player 1 can now trust it, and both get 3.",
    )


@exercise
def a_threat():
    moves = "[out -> (0, 2), in -> [fight -> (-1, -1), yield -> (1, 1)]]"
    tree, plans = gt.tree(moves, payoffs=True), {"Root": "A", "N1": "B"}
    options = {(2,): "the newcomer", (1,): "the old shop", (1, 2): "neither"}
    return guess(
        "The newcomer plans to stay out, and the old shop to fight if it comes in. Who "
        "would gain by changing its plan, if the other's stays as it is?",
        options.values(),
        options[tuple(gt.strategic_form(tree).content(plans))],
        picture=tree,
        why="Against a fight, coming in pays −1 in place of 0. And while the newcomer "
        "stays out, the old shop gets 2 whatever it plans. Yet if the newcomer did "
        "come in, fighting would pay the old shop −1, and yielding 1.",
    )


@exercise
def build_a_threat():
    start = gt.tree([[(4, 1), (5, 0)], [(3, 5), (1, 2)]], payoffs=True)

    def check(tree):
        form = gt.strategic_form(tree)

        def gets(profile):
            return form.payoffs(profile)[1]

        honest, best = max(map(gets, form.subgame_perfect)), max(form.nash, key=gets)
        if gets(best) <= honest:
            said = f"By backward induction player 2 can get {numeral(honest)}, and no "
            return verdict(False, f"{said}Nash equilibrium gives it more.")
        said = (
            f"({form.named(best)}) is a Nash equilibrium, where player 2 gets "
            f"{numeral(gets(best))} in place of {numeral(honest)}. "
            f"{regrets(tree, best)[0].words}: that threat is empty."
        )
        return Mark("right", 1, said, looks=profile_looks(tree, best))

    return tree_task(
        "Give player 2 an empty threat that pays: change a leaf, so that some Nash "
        "equilibrium gives it more than backward induction does. Type both payoffs, "
        "with a comma between.",
        start,
        start.with_leaves({"B": (2, 0)}),
        check,
        "Player 2 would like C. With B worth only 2 to player 1, the threat to take B "
        "sends player 1 to N2. It is empty, since at N1 player 2 does better at A.",
    )
