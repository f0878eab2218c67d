"""A question for MIN is the question for MAX on the tree turned upside down."""

import random
import re

import pytest
from question_oracle import Oracle
from test_questions import awkward_tree

import gametree as gt
from gametree import cli
from gametree.model.editing import with_players_swapped

KINDS = ["is-strategy", "best-strategy", "count-strategies"]


def negated(tree):
    leaves = {leaf: -value for leaf, value in tree.leaves.items()}
    return with_players_swapped(tree.with_leaves(leaves))


def in_turn(text):
    """With the players' names exchanged, except where they are said to be."""
    other = {"MAX": "MIN", "MIN": "MAX"}
    return re.sub(
        "MAX for MIN and MIN for MAX|MAX|MIN", lambda m: other.get(m[0], m[0]), text
    )


@pytest.mark.parametrize("kind", KINDS)
def test_marks_agree_with_brute_force(kind):
    dice = random.Random(kind)
    for seed in range(30):
        own = {"tree": awkward_tree(dice, [1, 2, 2, 3, 5])} if seed % 2 else {}
        asked = gt.question(kind, seed, player="min", **own)
        oracle = Oracle(negated(asked.tree))
        assert "MIN" in asked.task() and "MAX" not in asked.task()
        for guess in [asked.answer, *oracle.guesses(asked, dice)]:
            assert (asked.mark(guess).score == 1) == oracle.is_right(asked, guess)


@pytest.mark.parametrize("kind", ["is-strategy", "count-strategies"])
def test_every_sentence_has_the_players_exchanged(kind):
    for seed in range(10):
        tree = gt.question(kind, seed).tree
        tree = tree.with_leaves(dict.fromkeys(tree.leaves, 0))
        for_max = gt.question(kind, seed, tree=tree)
        for_min = gt.question(kind, seed, tree=negated(tree), player="min")
        for words in (
            lambda q: q.prompt.replace(q.legend, ""),
            lambda q: " ".join([*q.hints, q.solution.text]),
            lambda q: [q.mark(q.form.write(answer)).feedback for _, answer in q.slips],
        ):
            assert in_turn(str(words(for_max))) == str(words(for_min))


def test_a_poor_strategy_for_min_is_explained_from_its_side():
    asked = gt.question("best-strategy", tree=[[3, 5], [2, 9]], player=gt.MIN)
    assert asked.answer == "A,C" and "the greatest is 3" in asked.solution.text
    said = asked.mark("B,C").feedback
    assert "moves to B, worth 5, where MIN could get 3" in said
    assert "At Root, MAX may open with N2" in asked.mark("A").feedback
    assert "is worth more" in asked.hints[-1]


@pytest.mark.slow
def test_the_command_takes_a_teacher_s_sets(tmp_path):
    (tmp_path / "tree.txt").write_text("[[3, 5], [2, 9]]")
    options = "--kinds is-strategy --player min --sets A,B {B,C} AD"
    tree = ["--tree", str(tmp_path / "tree.txt")]
    cli.main(["paper", *options.split(), *tree, "-o", str(tmp_path / "out")])
    [[asked]] = gt.exam(tmp_path / "out").variants
    assert asked.answer == "2,3"
