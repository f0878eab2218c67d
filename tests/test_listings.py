"""The code that is shown is the code that runs, and each step lights its line."""

import ast
import builtins
import linecache
import re
from math import inf

import pytest
from oracle import FIRST_EXAM, cases

import gametree as gt
from gametree import games
from gametree.drawing.film import film
from gametree.drawing.web import film_data
from gametree.search import minimax

LISTED = [name for name in gt.__all__ if hasattr(getattr(gt, name), "shown")]


def pasted(search, **options):
    """The names in a new notebook, once the listing has been run there."""
    names = {"gt": gt}
    exec(gt.source(search, **options).text, names)
    return names


@pytest.mark.parametrize("name", LISTED)
def test_a_listing_imports_each_name_or_says_that_it_needs_it(name):
    text, names = gt.source(getattr(gt, name)).text, pasted(getattr(gt, name))
    nodes = list(ast.walk(ast.parse(text)))
    words = [node for node in nodes if isinstance(node, ast.Name)]
    bound = {node.id for node in words if isinstance(node.ctx, ast.Store)}
    bound |= {node.arg for node in nodes if isinstance(node, ast.arg)}
    missing = {node.id for node in words} - bound - {*names, *vars(builtins)}
    said = " ".join(re.findall("^#.*", text, re.M))
    assert missing <= set(re.findall(r"\w+", said))
    assert "watch" not in text and "gametree." not in text


def test_the_first_listings_need_nothing_more():
    for case in cases(40):
        tree, root = case.tree, case.tree.initial
        assert pasted(gt.minimax)["minimax"](tree, root) == case.value()
        for options in ({}, {"cut": ">"}, {"fail": "hard"}):
            alphabeta = pasted(gt.alphabeta, **options)["alphabeta"]
            assert alphabeta(tree, root, -inf, inf) == case.value()
    game = games.TakeAway(6, 3)
    assert pasted(gt.colour)["colour"](game, game.initial, {}) is gt.MIN
    assert "MeritQueue" in gt.source(gt.sss_star).preamble
    assert len(gt.source(gt.minimax).code.splitlines()) == 7


def test_your_own_function_is_shown_as_you_wrote_it():
    def timed(stopwatch, watch: int):
        """Mine."""
        stopwatch.start()
        watch.stop()

    assert gt.source(timed).text.splitlines() == [
        "def timed(stopwatch, watch: int):",
        '    """Mine."""',
        "    stopwatch.start()",
        "    watch.stop()",
    ]


def lit(run):
    """The text of the lines that the stepper lights, for each kind of step."""
    data, found = film_data(film(run)), {}
    for step in data["steps"]:
        found.setdefault(step["kind"], set()).add(data["listing"][step["line"]].strip())
    return found


EXAM = gt.tree(FIRST_EXAM)
GROWING = {"evaluate": len, "budget": 99}


@pytest.mark.parametrize(
    ("search", "game", "options", "expected"),
    [
        (
            gt.minimax,
            EXAM,
            {},
            {
                "start": ["def "],
                "enter": ["game.actions"],
                "read": ["game.utility"],
                "back_up": ["max(values)"],
                "finish": ["max(values)"],
            },
        ),
        (
            gt.alphabeta,
            EXAM,
            {},
            {
                "back_up": ["> alpha", "< beta"],
                "cut": ["if alpha >= beta:"],
                "finish": ["return best"],
            },
        ),
        (gt.alphabeta, EXAM, {"cut": ">"}, {"cut": ["if alpha > beta:"]}),
        (gt.alphabeta, EXAM, {"fail": "hard"}, {"return": ["return min(alpha, beta)"]}),
        (
            gt.colour,
            games.TakeAway(4, 3),
            {},
            {"read": ["game.utility"], "back_up": ["= mover.opponent", "= mover"]},
        ),
        (
            gt.sss_star,
            EXAM,
            {},
            {
                "read": ["min(h, value)"],
                "enter": ["for child", "children[0]"],
                "sibling": ["add(sibling"],
                "close": ["add(node.parent"],
                "finish": ["return h"],
            },
        ),
        (
            gt.solve,
            games.TakeAway(5, 3),
            {},
            {"miss": ["table.recall"], "recall": ["if known"]},
        ),
        (
            gt.classify,
            {"a": "b", "b": "c"},
            {},
            {"enter": ["for state"], "back_up": ['"won", round', '"lost", round']},
        ),
        (
            gt.conspiracy_search,
            EXAM,
            GROWING,
            {"read": ["tree.expand"], "attack": ["x = low"]},
        ),
        (
            gt.ccns,
            EXAM,
            GROWING,
            {
                "read": ["expand(root)", "expand(node)"],
                "met": ["return True"],
                "split": ["split("],
            },
        ),
        (
            gt.iterative_deepening,
            EXAM,
            {"evaluate": len, "max_depth": 3},
            {"read": ["run(game, 1)", "run(hurried"]},
        ),
    ],
)
def test_each_step_lights_the_line_that_does_it(search, game, options, expected):
    found = lit(gt.trace(search, game, **options))
    for kind, pieces in expected.items():
        assert len(found[kind]) == len(pieces), (kind, found[kind])
        assert all(any(piece in line for line in found[kind]) for piece in pieces), kind


def test_a_harmless_edit_moves_the_light_with_the_line(tmp_path):
    text = "".join(linecache.getlines(minimax.__file__))
    text = text.replace("action", "move").replace("game.moves", "game.actions")
    text = text.replace("    values = []\n", "    # A new comment.\n    values = []\n")
    (path := tmp_path / "edited.py").write_text(text, encoding="utf-8")
    names = {"__name__": "edited"}
    exec(compile(text, str(path), "exec"), names)
    found = lit(gt.trace(names["minimax"], EXAM))
    assert found["enter"] == {"for move in game.actions(state):"}
