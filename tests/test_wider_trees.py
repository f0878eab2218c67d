"""Chance, payoffs and moves' names: in every notation, picture, widget and command."""

import json
from fractions import Fraction
from functools import partial
from pathlib import Path
from xml.etree import ElementTree

import networkx
import pytest
from chance_oracle import Case
from test_chance import BERKELEY, Coin
from test_maxn import THREE, Sharing

import gametree as gt
from gametree import cli, games
from gametree.drawing.scene import Box, Line, Text
from gametree.model import editing
from gametree.notation.writing import write

SAMPLES = Path(__file__).parent / "samples"
GAMBLE = gt.tree("max(chance(1/4: 8, 3/4: 2), min(4, 5))")
NAMED = gt.tree('max(bet -> chance(1/4: "<a> & \\"b" -> P=8, 3/4: 2), 5% -> 3)')


def odds(tree):
    return [str(tree[name].probability) for name in tree if tree[name].probability]


def movers(tree):
    return [tree[name].player for name in tree if tree[name].children]


@pytest.mark.parametrize(
    "text",
    [
        "max(chance(0.25: 8, 0.75: 2), min(4, 5))",
        "MAX(Chance(25%:8,75%:2),MIN(4,5))",
        "(max (chance 1/4: 8 3/4: 2) (min 4 5))",
        "[chance(.25: 8, .75: 2), [4, 5]]",
        "max(chance(1/4: A=8, 3/4: B=2), min(4, 5))",
        "An expectiminimax tree\nmax(chance(1/4: 8, 3/4: 2),\n    min(4, 5))",
        "max\n  chance\n    1/4: 8\n    3/4: 2\n  min\n    4\n    5",
        "Root\n- N1 (chance)\n  - 0.25: A = 8\n  - 75%: B = 2\n- N2: 4 5",
        "Root\n  chance(1/4: 8, 3/4: 2)\n  min(4, 5)",
        """digraph { Root -> N1; Root -> N2; N1 [label="chance"]; N2 -> {C D}
        N1 -> A [label="1/4"]; N1 -> B [label=0.75]
        A [label=8]; B [label=2]; C [label=4]; D [label=5] }""",
        """digraph { Root -> {N1 N2}; N2 -> {4 5}
        N1 -> 8 [label="p=0.25"]; N1 -> 2 [label="P = 3/4"] }""",
        """digraph { Root -> {N1 N2}; N2 -> {4 5}
        N1 -> 8 [xlabel="25 %"]; N1 -> 2 [taillabel="3/4"] }""",
        "Root\n  chance\n    1/4: 8 (A)\n    3/4: B: 2\n  min 4 5",
        """digraph { Root [shape=triangle]; N1 [shape=circle]; N2 [shape=invtriangle]
        Root -> {N1 N2}; N1 -> 8 [label="25%"]; N1 -> 2 [label="75%"]; N2 -> {4 5} }""",
    ],
)
def test_ways_to_type_chance(text):
    assert gt.tree(text) == GAMBLE


def test_an_outcome_in_an_outline_may_list_its_leaves():
    assert gt.tree("chance\n  0.25: 3 5\n  0.75: 2") == gt.tree(
        "chance(1/4: [3, 5], 3/4: 2)"
    )


def test_ways_to_give_chance_in_python():
    outcomes = [{"value": 8, "probability": 0.25}, {"value": 2, "probability": "3/4"}]
    records = {"children": [{"player": "chance", "children": outcomes}, [4, 5]]}
    assert gt.tree(records) == GAMBLE
    given = {"N1": [0.25, "3/4"]}
    tree = gt.tree([[8, 2], [4, 5, 6]], players=["max", "chance"], probabilities=given)
    assert odds(tree) == ["1/4", "3/4", "1/3", "1/3", "1/3"]
    assert odds(gt.tree(tree, probabilities={"N2": [0.1, 0.2, 0.7]}))[2] == "1/10"
    assert odds(gt.tree(tree, players=["max", "min"])) == []


def test_chance_takes_nobodys_turn():
    assert movers(gt.tree("[chance([[1], 2], 3)]")) == [
        gt.MAX,
        gt.CHANCE,
        gt.MIN,
        gt.MAX,
    ]
    assert movers(gt.tree("chance([1], [2])", root="min")) == [
        gt.CHANCE,
        gt.MIN,
        gt.MIN,
    ]
    assert movers(gt.tree([[1], [2]], root="chance")) == [gt.CHANCE, gt.MAX, gt.MAX]
    assert movers(gt.tree(GAMBLE, root="min")) == [gt.MIN, gt.CHANCE, gt.MAX]


def test_a_number_is_a_probability_only_before_a_colon():
    assert list(gt.tree("chance(1=8, 2=3)").leaves) == ["1", "2"]
    assert list(gt.tree("{S: {1: 8, 2: 3}}").leaves) == ["1", "2"]
    assert list(gt.tree("chance\n  heads: 8\n  tails: 3").leaves) == ["heads", "tails"]


@pytest.mark.parametrize(
    ("source", "options"),
    [
        ([[(2, 2), (0, 1)], [(1, 5)]], {"payoffs": True}),
        ("[[(2,2),(0,1)],[(1,5)]]", {"payoffs": True}),
        ("[[[2, 2], [0, 1]], [[1, 5]]]", {"payoffs": True, "players": [1, 2]}),
        ("payoffs: yes\nplayer1(player2((2, 2), (0, 1)), player2((1, 5)))", {}),
        (
            "Player 1\n Player 2\n  (2, 2)\n  (0, 1)\n Player 2\n  C: 1, 5",
            {"payoffs": True},
        ),
    ],
)
def test_ways_to_type_payoffs(source, options):
    tree = gt.tree(source, **options)
    assert tree.leaves == {"A": (2, 2), "B": (0, 1), "C": (1, 5)}
    assert (movers(tree), tree.numbered_players) == ([1, 2, 2], 2)


def test_among_payoffs_nature_is_chance():
    assert movers(gt.tree("Nature\n  (3, 1)\n  (0, 2)", payoffs=True)) == [gt.CHANCE]


def test_a_row_of_payoffs_takes_a_shape():
    row = list(THREE.leaves.values())
    assert gt.tree(row, shape="2x2x2", payoffs=True) == THREE


@pytest.mark.parametrize(
    ("source", "options", "said"),
    [
        ("max(1, chance(0.5: 8, 0.4: 2))", {}, "column 8: At N1, .* sum to 0.9"),
        ("chance(0.33: 1, 0.33: 2, 0.33: 3)", {}, "At Root, .* write 1/3"),
        ("chance(-0.5: 1, 1.5: 2)", {}, "At Root, one probability is −0.5"),
        ("chance(-0.5: P=1, 1.5: Q=2)", {}, "At Root, one probability is −0.5"),
        ("chance(0: 1, 1: 2)", {}, "is 0. Leave out"),
        ("chance(1/2: 1, 2)", {}, "At Root, B has no probability"),
        ("max(1/2: P=1, 1/2: Q=2)", {}, "P has a probability, but no chance node"),
        ("chance(1/2: 1, 1/2: x)", {}, "“x” is not a number"),
        ("max(go -> )", {}, "lacks a name or a value"),
        ("max(chance(p: 3, 1-p: 9), 4)", {}, "“p” is not a probability"),
        ("chance(a: 3, b: 9)", {}, "“a” is not a probability"),
        ("[[p: 3, q: 9], 4]", {"players": "max, chance"}, "probabilit"),
        ("chance\n  p: 3\n  q: 9", {}, "probabilit"),
        ("chance(q -> 3, 1-q -> 9)", {}, "probabilit"),
        ({"chance": {"x": 3, "1 - x": 9}}, {}, "probabilit"),
        ("graph TD; C[chance] -->|p| 3; C -->|q| 9", {}, "probabilit"),
        ("graph TD; C[chance] -->|0,9| 3; C --> 9", {}, "probabilit"),
        ("digraph { chance -> 3 [weight=2]; chance -> 9 }", {}, "probabilit"),
        ("id,parent,type,odds,value\nc,,chance\na,c,,0.9,3\nb,c,,0.1,9", {}, "probab"),
        ({"C": {0.25: 8, 0.75: 2}}, {}, "probabilit"),
        ("[[0.25: 8, 0.75: 2], 3]", {}, "no chance node leads to it"),
        ("chance(0.25 -> 8, 0.75 -> 2)", {}, "probabilit"),
        ("chance((0.25, 8), (0.75, 2))", {}, "probabilit"),
        ({"chance": [[8, 0.25], [2, 0.75]]}, {}, "probabilit"),
        ("chance([0.25, 8], [0.75, 2])", {}, "probabilit"),
        ("chance(¼: 8, ¾: 2)", {}, "probabilit"),
        ("chance\n heads (0.25): 8\n tails (0.75): 2", {}, "probabilit"),
        ("chance\n 0.25 -> 8\n 0.75 -> 2", {}, "probabilit"),
        (
            'digraph { r -> 8 [label="1/4 heads"]; r -> 2 [label="3/4 tails"] }',
            {},
            "probabilit",
        ),
        (BERKELEY, {"probabilities": {"N2": [0.5, 0.5]}}, "N2 has 3 outcomes"),
        (BERKELEY, {"probabilities": {"N3": [1, 1, -1]}}, "At N3, one probability"),
        (BERKELEY, {"probabilities": {"Root": [1]}}, "Root is not a chance node"),
        (BERKELEY, {"probabilities": {"N9": [1]}}, "no node called 'N9'"),
        (BERKELEY, {"probabilities": [0.5, 0.5]}, "must list each chance node's"),
        ([(1, 2), (1, 2, 3)], {"payoffs": True}, "Leaf B has 3 payoffs, but A has 2"),
        ([(1, 2), 3], {"payoffs": True}, "Leaf B has 1 payoff, but A has 2"),
        ([(1, "x"), (1, 2)], {"payoffs": True}, "“x” is not a number"),
        ([(1, 2), (3, 4)], {"payoffs": True, "players": [3]}, "Player 3 moves at Root"),
        ("max((1, 2), (3, 4))", {"payoffs": True}, "MAX moves at Root, but the leaves"),
        ("chance(1, 2)", {"payoffs": True}, "has no payoffs"),
        ([[1, 2], [3, 4]], {"players": [1, 2]}, "Player 1 moves at Root, so each leaf"),
        ([[1, 2], [3, 4]], {"root": 2}, "Player 2 moves at Root, so each leaf"),
        (THREE, {"root": "min"}, "Player 1 moves first"),
    ],
)
def test_refusals_name_the_node(source, options, said):
    with pytest.raises(gt.GameTreeError, match=said):
        gt.tree(source, **options)


@pytest.mark.parametrize(
    "text",
    [
        "Expectimax tree\n[[1, 2], [3, 4]]",
        "Root\n Take a chance\n  1\n  2\n 3",
        'digraph { r -> {c 3}; c -> {1 2}; c [label="Last chance"] }',
        "digraph { r -> {c 3}; c -> {1 2}; c [shape=diamond] }",
    ],
)
def test_what_may_be_chance_is_refused_until_it_is_said_who_moves(text, capsys):
    Path("tree.txt").write_text(text)
    assert cli.main(["solve", "tree.txt"]) != 0
    assert "who moves is in doubt" in capsys.readouterr().err
    assert gt.tree(f"root: max\n{text}").is_two_player
    assert gt.tree(text, players="max, chance").movers.keys() == {gt.MAX, gt.CHANCE}


def test_small_leaves_are_not_taken_for_probabilities():
    assert gt.expectiminimax(gt.tree("chance(0.25, 0.75)")).value == 0.5
    assert gt.tree([[0.25, 8], [0.75, 2]], players=["chance", "min"]).height == 2
    assert gt.tree("digraph { chance -> {p q}; p [label=1]; q [label=2] }").height == 1
    assert gt.tree("chance([0.1, 0.2], [0.3, 0.4])").height == 2


@pytest.mark.parametrize(
    "text",
    [
        "Player 2 moves first\n[(1, 5), (3, 4)]",
        "root: 2\n[(1, 5), (3, 4)]",
        "Root (Player 2)\n  (1, 5)\n  (3, 4)",
    ],
)
def test_a_numbered_player_who_is_said_to_move_does(text):
    assert gt.tree(text, payoffs=True) == gt.tree(
        [(1, 5), (3, 4)], root=2, payoffs=True
    )
    assert gt.maxn(gt.tree(text, payoffs=True)).value == (1, 5)


def wider_trees():
    yield from (GAMBLE, NAMED, THREE, gt.unfold(Coin()), gt.unfold(Sharing()))
    yield editing.with_move(gt.unfold(games.Pig(4, 2), depth=3), "N1", "dare")
    for seed in range(25):
        for case in (Case(seed), Case(seed, [1, 2, 3, "chance"], 3)):
            yield case.tree
            yield editing.with_move(case.tree.mirrored(), "A", "a -> b, (c)")


def test_every_conversion_comes_back_the_same():
    for tree in wider_trees():
        tree.save("tree.json")
        assert gt.load("tree.json") == tree
        assert gt.tree(write(tree)) == tree, write(tree)
        assert gt.tree(tree.to_networkx()) == tree
        assert gt.tree(tree.to_graphviz().source) == tree
    for subject in (
        gt.trace(gt.star1, BERKELEY, bounds=(0, 15)),
        gt.trace(gt.maxn, THREE),
    ):
        assert gt.tree(gt.draw(subject).render(".dot")) == subject.tree


def test_edges_in_networkx_and_dot():
    graph = networkx.DiGraph([("r", "a", {"move": "up", "probability": 1})])
    graph.nodes["r"]["player"], graph.nodes["a"]["value"] = gt.CHANCE, 3
    assert gt.tree(graph) == gt.tree("r=chance(1: up -> a=3)")
    dot = (
        'digraph { chance -> 1 [label="heads (0.2)"]; chance -> 2 [label="tails 0.8"] }'
    )
    assert [gt.tree(dot)[leaf][-2:] for leaf in "AB"] == [
        (Fraction(1, 5), "heads"),
        (Fraction(4, 5), "tails"),
    ]
    assert gt.tree('digraph { r -> 1 [label="0.5"] }').show_action("r", 0) == "0.5"


@pytest.mark.parametrize(
    ("tree", "version"),
    [
        *[(gt.tree([1, 2]), 1), (gt.unfold(games.TakeAway(3, 3)), 1)],
        *[(GAMBLE, 2), (THREE, 2), (gt.tree("[left -> 1, 2]"), 2)],
    ],
)
def test_only_a_tree_that_needs_version_2_is_saved_in_it(tree, version):
    tree.save("tree.json")
    assert json.loads(Path("tree.json").read_text())["version"] == version


def test_the_sample_of_version_2_opens():
    tree = gt.load(SAMPLES / "tree-v2.json")
    assert gt.maxn(tree).value == (Fraction(7, 3), 1)
    assert (tree["N1"].move, tree["N2"].probability) == ("bet", Fraction(2, 3))


TWO_PLAYER_WORK = [
    *(gt.colour, gt.minimax, gt.alphabeta, gt.sss_star, gt.solve, gt.best_moves),
    *(gt.move_values, gt.irrelevant_leaves, gt.initial_clusters, gt.strategies),
    *(gt.optimal_strategies, gt.count_strategies, gt.best_strategy, gt.classify),
    *(gt.position_graph, gt.leaf_explorer, gt.strategy_checker, gt.conspiracy_explorer),
    partial(gt.check_strategy, leaves="A"),
    partial(gt.conspiracy_number, x=1),
    partial(gt.iterative_deepening, evaluate=lambda _: 0, max_depth=4),
    partial(gt.conspiracy_search, evaluate=lambda _: 0),
    partial(gt.ccns, evaluate=lambda _: 0),
    partial(gt.trace, gt.alphabeta),
    partial(gt.trace, gt.sss_star),
]


@pytest.mark.parametrize("work", TWO_PLAYER_WORK)
def test_two_player_work_refuses_them_and_names_the_search_that_fits(work):
    pruned_away = gt.tree("max(5, min(1, chance(2, 9)))")
    for game in (pruned_away, games.Pig(9)):
        with pytest.raises(gt.GameTreeError, match=r"Use gt\.expectiminimax"):
            work(game)
    for game in (THREE, Sharing(), gt.tree((1, 2), payoffs=True)):
        with pytest.raises(gt.GameTreeError, match=r"Use gt\.maxn"):
            work(game)


@pytest.mark.parametrize(
    "work", [gt.expectiminimax, gt.star1, gt.play, gt.check_finite]
)
def test_work_with_chance_refuses_payoffs(work):
    for game in (THREE, Sharing()):
        with pytest.raises(gt.GameTreeError, match=r"Use gt\.maxn"):
            work(game)


def test_a_question_of_two_players_refuses_chance():
    with pytest.raises(gt.GameTreeError, match="minimax-values"):
        gt.question("sss-solved", tree=GAMBLE)


def texts(part):
    return [element.text for element in part.elements if isinstance(element, Text)]


def test_chance_has_its_own_shape_and_edges_have_their_labels():
    squares = gt.draw(NAMED, filled=True).scene.parts
    outline = squares["node:N1"].elements[0]
    assert isinstance(outline, Line) and len(outline.points) == 4
    assert texts(squares["node:N1"]) == ["3.5", "N1"]
    assert texts(squares["label:P"]) == ['<a> & "b', "1/4"]
    assert texts(squares["levels"]) == ["MAX", "Chance"]
    circle = gt.draw(NAMED, shapes="triangles").scene.parts["node:N1"].elements[0]
    assert isinstance(circle, Box) and circle.width == circle.height <= circle.radius
    assert "N1 (1/4, 3/4)" in repr(gt.draw(NAMED))


def test_a_cut_hides_no_probability():
    parts = gt.draw(gt.trace(gt.star1, BERKELEY, bounds=(0, 15))).scene.parts
    assert texts(parts["label:F"]) == ["α cut", "1/3"]


def test_numbered_players_who_share_a_level_are_told_apart():
    tree = gt.tree("player1(player2((1, 2)), player1((3, 4)))", payoffs=True)
    assert texts(gt.draw(tree).scene.parts["node:N2"]) == ["N2 (P1)"]


@pytest.mark.parametrize("suffix", [".svg", ".png", ".pdf", ".tex", ".dot"])
def test_every_format(suffix):
    for tree, words in [(NAMED, b"3/4"), (THREE, b"(5,")]:
        data = gt.draw(tree, filled=True).render(suffix)
        assert words in data if suffix in (".svg", ".tex", ".dot") else len(data) > 2000
        if suffix == ".svg":
            ElementTree.fromstring(data)


def test_the_workbench_edits_chance():
    bench = gt.workbench([[8, 2], [4, 5]])
    bench.select("N1")
    bench.details.mover.value = gt.CHANCE
    assert (bench.search.value, bench.run.value) == (gt.expectiminimax, 5)
    bench.details.set_odds("0.3, 0.3")
    assert "At N1" in bench.message.text and odds(bench.tree) == ["1/2", "1/2"]
    bench.details.set_odds("25% 3/4")
    assert (bench.tree, bench.run.value) == (GAMBLE, 4)
    bench.change(lambda: editing.grown(bench.tree, "N1"))
    assert odds(bench.tree) == ["1/6", "1/2", "1/3"]
    bench.change(lambda: editing.without(bench.tree, "B"))
    assert odds(bench.tree) == ["1/3", "2/3"]
    bench.details.set_move(" bet ")
    bench.root.value = gt.MIN
    assert write(bench.tree).startswith("min(bet -> chance(1/3: A=8, 2/3: E=0), max(")
    for _ in range(6):
        bench.history.undo()
    assert (bench.search.value, bench.run.value) == (gt.alphabeta, 4)


def test_the_workbench_takes_bounds_and_explains_a_search_that_does_not_fit():
    bench = gt.workbench(BERKELEY, gt.star1)
    assert bench.run.pruned == ()
    bench.set_bounds("0, 15")
    assert bench.run.pruned == ("F",)
    bench.set_bounds("9")
    assert "two numbers" in bench.message.text and bench.run.pruned == ("F",)
    bench.search.value = gt.minimax
    assert bench.run is None and "Search ▸ Expectiminimax" in bench.message.text


def test_the_workbench_edits_payoffs():
    bench = gt.workbench(THREE)
    bench.select("H")
    bench.set_value("1, 2")
    assert "Leaf H has 2 payoffs" in bench.message.text
    bench.set_value("(5, 2, 0)")
    assert bench.run.value == (7, 7, 1)
    bench.change(lambda: editing.grown(bench.tree, "H"))
    assert (bench.tree.leaves["I"], bench.tree["N7"].player) == ((0, 0, 0), 1)
    bench.tree_drawer.take_text()
    assert len(bench.history) == 3


def test_pig_is_played_to_its_end_with_dice_that_a_seed_repeats():
    def played(**options):
        board = gt.play(games.Pig(12), **options)
        while board.your_turn:
            board.move(board.offered[board.state[2] > 6 and -1])
        assert board.message.text.startswith(("You win", "You lose"))
        return list(board.history)

    assert played(seed=1) == played(seed=1) != played(seed=2)
    assert played(seed=1, iterations=20, you="MIN")[0] == games.Pig().initial


def test_a_tree_with_chance_is_played_by_its_means():
    board = gt.play(gt.tree("max(chance(1/4: 8, 3/4: 4), min(4, 5))"), seed=0)
    board.hint()
    assert "“to N1”; with best play it gets you 5 on average" in board.message.text
    board.move(0)
    assert "Chance gave “to " in board.message.text
    assert gt.play(gt.tree("chance(max(1), max(2))")).state in ("N1", "N2")


def test_monte_carlo_is_an_opponent():
    board = gt.play(games.TicTacToe(), iterations=1000, seed=0)
    board.move(0)
    assert board.state == "X...O...." and "from 1,000 in all" in board.message.text
    board.slider.index = 0
    board.hint()
    assert "of 10 roll-outs" in board.message.text
    with pytest.raises(gt.GameTreeError, match="not both"):
        gt.play(games.TicTacToe(), 2, iterations=5)


def solve(capsys, text, *options):
    Path("tree.txt").write_text(text)
    status = cli.main(["solve", "tree.txt", *options])
    printed = capsys.readouterr()
    return " ".join((printed.err if status else printed.out).split())


def test_solve_with_chance(capsys):
    text, players = "[[[2,2],[1,2]],[[0,2],[-1,0]]]", ["--players", "max,chance,min"]
    said = solve(capsys, text, *players, "--bounds", "-2", "2")
    assert "Value 1.5 Inner nodes Root=1.5 N1=1.5" in said
    assert "Star1 prunes F,G,H" in said and "strategy" not in said
    found = json.loads(solve(capsys, text, *players, "--json"))
    assert (found["value"], found["values"]["N2"], found["pruned"]) == (
        1.5,
        -0.5,
        ["H"],
    )
    assert "takes no --window" in solve(capsys, text, *players, "--window", "0", "1")
    assert "Leave --cut out" in solve(capsys, text, *players, "--cut", ">")


def test_solve_with_payoffs_or_a_window(capsys):
    text = str(THREE.to_nested())
    assert "Value (5, 2, 5)" in solve(capsys, text, "--payoffs")
    found = json.loads(solve(capsys, write(THREE), "--json"))
    assert (found["value"], found["line"]) == ([5, 2, 5], ["Root", "N2", "N6", "H"])
    said = solve(capsys, "[[3, 5], [2, 9]]", "--window", "-inf", "2")
    assert "Value 3" in said and "Alpha-beta returns 3 (only a bound)" in said


@pytest.mark.parametrize(
    ("tree", "options", "title"),
    [
        (GAMBLE, [], "Expectiminimax"),
        (GAMBLE, ["--bounds", "0", "8"], "Star1 (leaves in [0, 8])"),
        (THREE, [], "Max-n"),
    ],
)
def test_draw_picks_the_search_that_fits(tree, options, title):
    tree.save("tree.json")
    assert cli.main(["draw", "tree.json", "-o", "run.html", *options]) == 0
    assert f"<title>{title}</title>" in Path("run.html").read_text(encoding="utf-8")
    assert cli.main(["draw", "tree.json", "-o", "a.svg", "--algorithm", "minimax"]) == 2
