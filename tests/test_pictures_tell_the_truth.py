"""What moves in a step, where the ring is, and how a finished game looks."""

import random
import re
from itertools import product

import pytest

import gametree as gt
from gametree import games
from gametree.drawing.board import board_scene
from gametree.drawing.film import film
from gametree.drawing.scene import BASELINE, Line, Text, text_width
from gametree.search.minimax import node_values

TREE = gt.random_tree("2x2x2x2", 3)
DICE = gt.tree(gt.random_tree("2x3x2", 1), players=["max", "chance", "min"])
WINS = TREE.with_leaves({k: v % 2 for k, v in TREE.leaves.items()})
RUNS = [
    gt.trace(gt.colour, WINS),
    gt.trace(gt.minimax, TREE),
    gt.trace(gt.alphabeta, TREE),
    gt.trace(gt.alphabeta, TREE, fail="hard"),
    gt.trace(gt.sss_star, TREE),
    gt.trace(gt.solve, games.TakeAway(5, 3)),
    gt.trace(gt.expectiminimax, DICE),
    gt.trace(gt.star1, DICE, bounds=(0, 100)),
    gt.trace(gt.maxn, TREE),
    gt.trace(gt.mcts, WINS, iterations=12),
    gt.trace(gt.conspiracy_search, TREE, evaluate=len),
    gt.trace(gt.ccns, TREE, evaluate=len),
]
each_run = pytest.mark.parametrize("run", RUNS, ids=lambda run: run.title)


@each_run
def test_the_ring_is_on_the_node_that_a_prediction_is_about(run):
    shown = film(run)
    questions = [(i, step.ask) for i, step in enumerate(run.steps) if step.ask]
    assert questions
    for index, ask in questions:
        scene = shown.scene_at(index - 1).changed(shown.while_asking[index])
        ringed = [
            part.pick
            for part in scene.parts.values()
            if any(element.fill == "current" for element in part.elements)
        ]
        named = re.findall(r"\b(?:Root|N\d+)\b|(?<=Leaf )\w+|\w+(?= has )", ask.prompt)
        assert ask.answer not in ringed
        if ask.prompt == "Which entry is taken next?":
            assert ringed == []
        else:
            assert len(ringed) == 1
            assert ringed[0] in (named or ["Root"]), ask.prompt


def test_alpha_and_beta_go_down_and_what_a_node_returns_goes_up():
    run = gt.trace(gt.alphabeta, gt.tree([[3, 5], [2, 9]]))
    assert [tuple(each) for step in run.steps for each in step.journeys] == [
        ("α=−∞, β=+∞", "Root", "N1"),
        ("3", "A", "N1"),
        ("5", "B", "N1"),
        ("3", "N1", "Root"),
        ("α=3, β=+∞", "Root", "N2"),
        ("2", "C", "N2"),
        ("2", "N2", "Root"),
    ]


def test_in_minimax_only_the_chosen_value_goes_up():
    run = gt.trace(gt.minimax, TREE)
    journeys = [each for step in run.steps for each in step.journeys]
    assert len(journeys) == len(TREE) - len(TREE.leaves)
    for text, source, target in journeys:
        assert TREE[source].parent == target
        assert int(text) == node_values(TREE)[source] == node_values(TREE)[target]


@pytest.mark.parametrize("run", RUNS[:3], ids=lambda run: run.title)
def test_text_keeps_inside_a_triangle(run):
    checked = 0
    for part in gt.draw(run, shapes="triangles").scene.parts.values():
        outline = next(iter(part.elements), None)
        if not isinstance(outline, Line) or len(outline.points) != 3:
            continue
        (_, tip), (half, base), _ = outline.points
        for text in part.elements:
            if isinstance(text, Text) and text.x == 0:
                checked += 1
                for y in (text.y - BASELINE * text.size, text.y + BASELINE * text.size):
                    share = (y - tip) / (base - tip)
                    assert share < 0.97
                    assert text_width(text.text, text.size) / 2 + 2 < half * share
    assert checked > 5


def test_the_winning_four_is_every_disc_in_a_line():
    dice = random.Random(0)
    for _ in range(100):
        game = games.ConnectFour(dice.randint(4, 8), dice.randint(4, 7))
        state = game.initial
        while not game.is_terminal(state):
            assert game.winning_line(state) == []
            state = game.result(state, dice.choice(game.actions(state)))
        rows = game.board(state)
        discs = {(r, c): d for r, row in enumerate(rows) for c, d in enumerate(row)}
        expected = set()
        for (r, c), (down, across) in product(discs, [(0, 1), (1, 0), (1, 1), (1, -1)]):
            line = [(r + i * down, c + i * across) for i in range(4)]
            if {discs.get(cell) for cell in line} in ({"X"}, {"O"}):
                expected.update(line)
        marked = {
            tuple(map(int, key.split(",")))
            for key, part in board_scene(game, state).parts.items()
            if any(element.fill == "good" for element in part.elements)
        }
        assert marked == expected


def words_in(widget):
    elements = widget.picker.scene.elements()
    return [element.text for *_, element in elements if isinstance(element, Text)]


def test_a_finished_game_says_what_it_was_and_how_it_ended():
    pile = gt.play(games.TakeAway(2, 3))
    pile.move(2)
    assert words_in(pile) == ["0 counters"]
    supergame = gt.play(games.Supergame())
    supergame.move("G(4, 3)")
    assert words_in(supergame) == ["G(4, 3): 3 counters"]
    ghost = gt.play(games.Ghost(["bear"]))
    ghost.move("b")
    ghost.move("a")
    assert ghost.message.text.endswith("That finishes the word “bear”.")


def test_the_leaf_explorers_words_follow_its_picture():
    explorer = gt.leaf_explorer(gt.tree([[99, 49], [21, 62]]), "B")
    assert "B = 49," in explorer.picker.scene.alt
    explorer.slider.index = explorer.slider.values.index(21)
    assert "B = 21," in explorer.picker.scene.alt
