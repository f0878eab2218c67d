"""A slip is named only when it gives exactly the answer, and that is no accident."""

# ruff: noqa: E501  so that each case keeps to one line

import random
from math import inf

import pytest
from benchmarks.diagnosis import SLIPS, wrong_marks
from chance_oracle import Case
from question_oracle import Oracle
from test_marking import EXAM, THREE, ask
from test_questions import RULES, awkward_tree

import gametree as gt
from gametree.questions.rules import Rules
from gametree.questions.slips.by_hand import SOUND
from gametree.questions.slips.mistakes import MISTAKES
from gametree.questions.slips.summary import slipped, summarise

SIGNS = [[[-3, 5], [-8, -1]], [[4, -9], [2, 6]], [[-7, -2], [9, 1]]]
FOUR = [[3, 4], [2, 1]]
LATE = [[3, 12, 8], [2, 4, 6], [1, 5, 2]]
TIED = [[5, 6, 7], [5, 9, 8], [1, 2, 3]]
TWICE = [[[4, 5], [6, 1], [7, 2]], [[3, 0, 2], [9, 8, 10], [11, 12]]]
NO_BETA = dict.fromkeys(["Root", "N1", "N3", "N4", "N5"], "-inf, inf")
NO_BETA |= {"N2": "5, inf", "N6": "5, inf", "N7": "-", "N8": "-"}
CUBE = gt.tree(list(range(27, 0, -1)), "3x3x3").with_leaves({"A": 0, "B": 40, "D": 30})
DICE = "max(chance(1/4: 8, 3/4: 4), chance(1/5: 1, 4/5: 6))"
PAYOFFS = gt.tree([[(1, 5), (6, 1)], [(4, 2), (3, 9)], (2, 2)], payoffs=True)
TALLIES = {"tallies": {"N1": "3/4", "N2": "2/6", "N3": "9/20"}, "c": 2}
PATH = {"tallies": {"N1": "3/7", "A": "1/3"}, "leaf": "A", "winner": "MAX"}


def test_with_no_slip_the_search_by_hand_is_the_real_one():
    rng = random.Random(0)
    settings = []
    for seed in range(120):
        window = {"window": (1, 3)} if seed % 3 else {}
        tree = awkward_tree(rng, [-2, 0.5, 1, 1, 2, 3, 3, inf, -inf])
        settings.append((tree, Rules(**RULES[seed % 4], particulars=window)))
        case = Case(seed)
        if not case.tree.is_two_player:
            settings.append((case.tree, Rules(particulars={"bounds": case.bounds})))
    for tree, rules in settings:
        real, ours = summarise(tree, rules), slipped(tree, rules, SOUND)
        assert ours.read == real.read
        if tree.is_two_player:
            assert (ours.values, ours.entered) == (real.values, real.entered)
            assert ours.left == real.left


# Each answer was worked out from the slip's description, and not by running it.
@pytest.mark.parametrize(
    ("kind", "tree", "typed", "mistake"),
    [
        ("pruned", EXAM, "G,H,O,P", "never cutting at MIN"),
        ("pruned", TWICE, "J-N", "never cutting at MAX"),
        ("pruned", LATE, "F,I", "cutting one child late"),
        ("pruned", THREE, "D,E,F", "the cause counted as pruned"),
        ("pruned", EXAM, "D,G,J,L,M", "only the first leaf of a cut"),
        ("pruned", EXAM, "D,H,J,L,N,P", "cutting only leaves"),
        ("entry-windows", TWICE, NO_BETA, "β not handed down"),
        ("pruned", EXAM, "G,H,J,L,M-P", "one cut missed"),
        ("pruned", EXAM, "D,G,H,M-P", "no deep cuts"),
        ("pruned", EXAM, "D,G,H,O,P", "α not carried across siblings"),
        ("pruned", THREE, "H,I", "players swapped"),
        ("pruned", THREE, "H,I", "the test reversed"),
        ("pruned", [[9, 8, 1], [5, 6, 7], [6, 8, 9]], "A,B,D", "right to left"),
        ("pruned", TIED, "H,I", "the other cut rule"),
        ("pruned", THREE, "A-D,G-I", "read given for pruned"),
        ("inspected", THREE, "E,F", "pruned given for read"),
        ("beta-cuts", EXAM, "D,J,L,M-P", "alpha and beta swapped"),
        ("irrelevant", EXAM, "D,G,H,J,L-P", "pruned given for irrelevant"),
        ("initial-clusters", THREE, "A,B,C", "players swapped"),
        ("sss-solved", EXAM, "ACIK", "initial clusters only"),
        ("best-strategy", CUBE, "G", "a path for a strategy"),
        ("best-strategy", EXAM, "A,B", "a MIN reply uncovered"),
        ("best-strategy", EXAM, "A-F", "two moves at a MAX node"),
        ("best-strategy", CUBE, "A,D,G", "the leftmost child for the best"),
        ("count-strategies", EXAM, "16", "paths counted"),
        ("count-strategies", EXAM, "32", "unreached nodes counted"),
        ("value", "chance(1/4: 8, 3/4: 4)", "6", "weights ignored"),
        ("value", DICE, "12", "a sum for a mean"),
        ("value", DICE, "2.5", "a mean divided again"),
        ("value", DICE, "7", "weights in reverse"),
        ("value", THREE, "7.67", "an average for a minimum"),
    ],
)
def test_a_slip_in_a_short_answer_is_named(kind, tree, typed, mistake):
    mark = ask(kind, tree, level="hard").mark(typed)
    assert mistake in mark.mistakes, mark.feedback
    assert MISTAKES[mistake].partition(":")[0] in mark.feedback


@pytest.mark.parametrize(
    ("kind", "tree", "rows", "mistake"),
    [
        ("minimax-values", THREE, "6; 12; 6; 14", "players swapped"),
        ("minimax-values", THREE, "14; 12; 6; 14", "opponent ignored"),
        ("minimax-values", THREE, "3; 3; 2; 14", "the leftmost child for the best"),
        ("minimax-values", THREE, "2; 8; 6; 2", "the last child backed up"),
        ("minimax-values", SIGNS, "7; 5; 6; 7; 5; 8; 9; 6; 7; 9", "minus signs dropped"),
        ("minimax-values", SIGNS, "-7; -8; -9; -7; -3; -8; -9; 2; -7; 1", "one level flipped"),
        ("minimax-values", DICE, "6; 4; 6", "the likeliest outcome"),
        ("minimax-values", DICE, "4; 4; 1", "chance taken for MIN"),
        ("minimax-values", PAYOFFS, "6 1; 6 1; 4 2", "the root's payoff for all"),
        ("minimax-values", PAYOFFS, "6 9; 6 5; 4 9", "the best of each payoff"),
        ("node-values", THREE, "3 -inf inf; 3 -inf inf; 2 3 inf; 2 3 inf", "the window on entry"),
        ("node-values", THREE, "3 inf 3; 3 3 -inf; 2 2 3; 2 2 3", "α and β swapped"),
        ("node-values", THREE, "3 3 inf; 3 -inf 3; 3 3 2; 3 3 2", "the other fail rule"),
        ("node-values", FOUR, "3 3 inf; 3 -inf 3; 1 3 2", "true values for bounds"),
        ("node-values", FOUR, "3 3 3; 3 -inf 3; -", "a child's α and β copied up"),
        ("entry-windows", THREE, "3 inf; -inf 3; 3 2; 3 2", "the window on return"),
        ("node-bounds", FOUR, "3; 3; 2", "bounds taken as exact"),
        ("node-bounds", THREE, "3; 3; >= 2; 2", "bounds reversed"),
        ("node-bounds", THREE, "3; 3; <= 2; <= 2", "bounds by the window"),
        ("ucb", THREE, "0.750; 0.333; 0.450; N1; N3", "no exploration"),
        ("ucb", THREE, "1.965; 1.326; 0.994; N1; N3", "log base 10"),
        ("mcts-update", THREE, "4/8; 2/4", "the root player's view"),
        ("mcts-update", THREE, "3/8; 2/4", "the view of the player to move"),
    ],
)  # fmt: skip
def test_a_slip_in_a_table_is_named(kind, tree, rows, mistake):
    options = {"ucb": TALLIES, "mcts-update": PATH}.get(kind, {})
    question = ask(kind, tree, **options)
    mark = question.mark(
        dict(zip(question.form.columns, rows.split("; "), strict=True))
    )
    assert mistake in mark.mistakes, mark.feedback


def test_where_several_fit_it_says_so():
    mark = ask("pruned", THREE).mark("H,I")
    assert (mark.mistake, len(mark.mistakes)) == ("", 2)
    assert "More than one slip gives that answer" in mark.feedback
    assert ask("pruned", THREE).mark("A-D,G-I").mistake == "read given for pruned"


def test_a_shrug_is_blamed_on_nothing():
    for seed in range(20):
        question = gt.question("pruned", seed)
        for shrug in ("none", question.pickable):
            assert question.mark(shrug).mistakes == ()


@pytest.mark.parametrize(
    ("kind", "typed"), [("best-strategy", "A,E,H"), ("value", "6"), ("best-move", "N2")]
)
def test_an_answer_that_a_guess_could_give_is_only_explained(kind, typed):
    mark = ask(kind, THREE).mark(typed)
    assert mark.mistakes == () and "if you" not in mark.feedback
    assert mark.node


def test_few_guesses_are_told_of_a_slip():
    rng, told = random.Random(0), 0
    for seed in range(20):
        question = gt.question("pruned", seed)
        for _ in range(20):
            guess = rng.sample(question.pickable, rng.randint(1, 6))
            told += bool(question.mark(guess).mistakes)
    assert told < 0.03 * 400


def test_a_wrong_count_is_answered_for_what_it_is():
    question = ask("count-strategies")
    assert len(set(Oracle(question.tree).strategies("Root"))) == 8
    assert len({question.mark(count).feedback for count in (7, 16, 32)}) == 3


@pytest.mark.parametrize("slip", SLIPS)
def test_the_commonest_slips_are_named(slip):
    marks = list(wrong_marks(slip, seeds=range(6)))
    assert len(marks) >= 6
    assert sum(SLIPS[slip][0] in mark.mistakes for mark in marks) >= 0.9 * len(marks)


@pytest.mark.parametrize(
    ("tree", "idea"),
    [
        ([[5, 7], [5, 9]], "There α = β = 5, and a tie cuts."),
        ([5, [[[3, 8], 6]]], "come down from every ancestor"),
        ([[4, [6, 9]]], "A MAX node cuts"),
    ],
)
def test_a_slip_that_cannot_be_named_is_still_taught(tree, idea):
    mark = ask("pruned", tree).mark("none")
    assert mark.mistakes == () and idea in mark.feedback


def test_the_other_cut_rule_keeps_the_fail_rule():
    mark = ask("value", THREE, window=(5, 10), fail="hard").mark("3")
    assert "the other cut rule" not in mark.mistakes
