"""The strategic form, and the questions on it."""

import random
from fractions import Fraction

import pytest
from theory_oracle import Equilibria, is_right

import gametree as gt
from gametree import games
from gametree.drawing.scene import Text, text_width
from gametree.model.drafts import Draft
from gametree.study.quiz import Quiz
from gametree.topics.more_players.form_explorer import FormExplorer

TOWN = gt.tree(
    "[out -> (0, 2), in -> [fight -> (-1, -1), yield -> (1, 1)]]", payoffs=True
)
DEEPER = gt.tree([[(2, 4), (5, 3)], [(3, 2), [(1, 5), (0, 1)]]], payoffs=True)
PRICES = gt.tree(
    "[high -> [high -> (3, 3), low -> (0, 4)], low -> [high -> (4, 0), low -> (1, 1)]]",
    payoffs=True,
)
SIDES = gt.tree(
    "[L -> [L -> (5, 5), R -> (0, 0)], R -> [L -> (8, 2), R -> (0, 3)]]", payoffs=True
)
CASTS = [
    [gt.MAX, gt.MIN],
    [gt.MAX, gt.MIN, gt.CHANCE],
    [1, 2],
    [1, 2, gt.CHANCE],
    [1, 2, 3, gt.CHANCE],
]


def tied_tree(seed):
    """Anyone may move anywhere, and there are so few payoffs that many tie."""
    dice, cast = random.Random(seed), CASTS[seed % len(CASTS)]
    numbered = sum(isinstance(player, int) for player in cast)
    values = dice.choice([[0, 1], [0, 1, 2], [0.1, 0.2, 0.3]])

    def grow(depth):
        if depth == 3 or (depth and dice.random() < 0.35):
            paid = tuple(dice.choice(values) for _ in range(numbered))
            return Draft(paid or dice.choice(values))
        children = [grow(depth + 1) for _ in range(dice.choice([1, 2, 2, 2, 3]))]
        return Draft(children=children, player=dice.choice(cast))

    while True:
        tree = gt.Tree(grow(0))
        if 4 <= len(Equilibria(tree).profiles) <= 72:
            return tree


def unordered(profiles):
    return sorted(sorted(profile.items()) for profile in profiles)


@pytest.mark.parametrize("seed", range(150))
def test_equilibria_agree_with_every_deviation(seed):
    tree = tied_tree(seed)
    form, brute = gt.strategic_form(tree), Equilibria(tree)
    assert unordered(form.nash) == unordered(brute.nash())
    assert unordered(form.subgame_perfect) == unordered(brute.perfect())
    for player in brute.players:
        assert unordered(form.strategies[player]) == unordered(brute.strategies(player))
        for profile in brute.profiles:
            paid = Fraction(str(form.payoffs(profile)[player - 1]))
            assert paid == brute.gets(player, profile, tree.initial)
    if not tree.numbered_players:
        value = gt.expectiminimax(tree).value
        assert {form.payoffs(profile)[0] for profile in form.nash} == {value}


def test_the_textbook_s_examples():
    town, deeper = gt.strategic_form(TOWN), gt.strategic_form(DEEPER)
    assert list(map(town.payoffs, town.nash)) == [(0, 2), (1, 1)]
    assert town.subgame_perfect == [{"Root": "N1", "N1": "C"}]
    assert [len(deeper.strategies[player]) for player in (1, 2)] == [4, 4]
    assert len(deeper.nash) == 3
    assert list(map(deeper.payoffs, deeper.subgame_perfect)) == [(2, 4)]
    assert repr(town).split("\n")[1].split() == ["out", "0*,", "2*", "0,", "2*"]


def test_a_game_is_unfolded():
    form = gt.strategic_form(games.TakeAway(4, 3))
    assert {form.payoffs(profile) for profile in form.nash} == {(1, -1)}


@pytest.mark.parametrize(
    ("make", "words"),
    [
        (lambda: gt.strategic_form(gt.random_tree("3x3x3")), "1,594,323 profiles"),
        (lambda: gt.strategic_form(games.ConnectFour()), "more than 1,000 nodes"),
        (lambda: gt.strategic_form(games.Nim(10**5)), "more than 1,000 nodes"),
        (lambda: gt.strategic_form([[1, 2]]), "gt.tree"),
        (lambda: gt.draw(gt.strategic_form(gt.random_tree("3x2x2"))), "1,536 profiles"),
        (lambda: gt.strategic_form(TOWN).payoffs({"Root": "A"}), "At N1 .* B or C"),
        (lambda: gt.strategic_form(TOWN).payoffs(["A", "B"]), "one dict"),
        (lambda: gt.question("nash", shape="3x2x2"), "1,536 profiles.* at most 128"),
        (lambda: gt.question("nash", tree="chance(1, 2)"), "No player has a choice"),
        (lambda: gt.question("nash", player=2), "It is for is-strategy"),
        (lambda: gt.question("full-strategies", tree=TOWN, player="min"), "1 or 2"),
        (lambda: gt.question("full-strategies", player=3), "MAX or MIN"),
    ],
)
def test_refusals(make, words):
    with pytest.raises(gt.GameTreeError, match=words):
        make()


def test_a_click_shows_the_profile_who_would_leave_it_and_an_empty_threat():
    explorer = FormExplorer(gt.strategic_form(TOWN))

    def after(cell):
        explorer.pick(f"cell:{cell}")
        words = [
            e.text for *_, e in explorer.picker.scene.elements() if type(e) is Text
        ]
        return explorer.message.text, "empty threat" in words

    said, badge = after(0)
    assert badge and "Player 2 would get 1 by yield, and only −1 by fight" in said
    said, badge = after(1)
    assert not badge and "Player 1 gains by changing to in at Root: it gets 1" in said
    assert after(3)[0].startswith("Subgame perfect. Play ends at C")
    assert after(3)[0].startswith("Click a cell")


@pytest.mark.parametrize("seed", range(40))
def test_each_cell_stands_under_its_own_moves_and_says_what_is_true(seed):
    tree = tied_tree(seed)
    explorer, brute = FormExplorer(form := gt.strategic_form(tree)), Equilibria(tree)
    scene = explorer.picker.scene
    headings = scene.parts["headings"]
    places = {(scene.parts[cell].x, scene.parts[cell].y) for cell in form.cells}
    assert len(places) == len(form.profiles)
    for x, _, text in scene.elements():
        if type(text) is Text and text.anchor == "start":
            assert x + text.x + text_width(text.text, text.size) <= scene.width
    for cell, profile in form.cells.items():
        part = scene.parts[cell]
        in_line = {
            text.text
            for text in headings.elements
            if abs(headings.x + text.x - part.x) < 1 or abs(text.y - part.y - 14) < 1
        }
        assert {profile[n] for n in profile if brute.owner[n] < 3} <= in_line
        explorer.pick(cell)
        said = explorer.message.text
        assert ("gains by changing to" in said) != brute.is_stable(
            profile, tree.initial
        )
        assert said.startswith("Subgame perfect.") == brute.is_perfect(profile)


@pytest.mark.parametrize("seed", range(60))
def test_questions_on_own_trees_mark_every_profile_rightly(seed):
    tree = tied_tree(seed)
    brute = Equilibria(tree)
    one, every = (gt.question(kind, tree=tree) for kind in ("subgame-perfect", "nash"))
    for profile in brute.profiles:
        mark = one.mark(", ".join(profile.values()))
        assert (mark.status == "right") == brute.is_perfect(profile), mark.feedback
        assert mark.status != "malformed" and one.scene(mark.looks)
        mark = every.mark([*brute.nash(), profile])
        assert (mark.status == "right") == (profile in brute.nash())
    for player in brute.players:
        count = gt.question("full-strategies", tree=tree, player=player)
        assert count.answer == str(len(brute.strategies(player)))
    for asked in (one, every, count):
        assert is_right(asked, asked.answer)
        assert len(set(asked.hints)) == 3 and asked.solution.scene().parts


@pytest.mark.parametrize("players", [None, "max, min", "1, 2, 3", "1, 2, chance"])
@pytest.mark.parametrize("level", ["easy", "medium", "hard"])
@pytest.mark.parametrize("kind", ["nash", "subgame-perfect"])
def test_generated_questions_are_right(kind, level, players):
    for seed in range(3):
        asked = gt.question(kind, seed, level=level, players=players)
        assert is_right(asked, asked.answer)
        for _, answer in asked.slips:
            text = asked.form.write(answer)
            assert (asked.mark(text).status == "right") == is_right(asked, text)
        if kind == "nash":
            brute = Equilibria(asked.tree)
            assert len(brute.nash()) > len(brute.perfect())


@pytest.mark.parametrize(
    ("tree", "typed"),
    [
        *((TOWN, t) for t in ["in, yield", "(In; Yield)", "yield in", "N1, C", "N1C"]),
        (TOWN, "Player 1: in; Player 2: yield"),
        (TOWN, "The equilibrium is (in, yield)."),
        (TOWN, {"Root": "N1", "N1": "C"}),
        *((PRICES, t) for t in ["low, low, low", "(low, (low, low))", "N2, B, D"]),
        (PRICES, "N2: low, N1 = low, low at Root"),
        *((SIDES, t) for t in ["P2: L, R; P1: L", "(L, LR)", "LLR", "(1: L, 2: LR)"]),
        (PRICES, "Root -> N2, N1 -> B, N2 -> D"),
        ("[l -> [L -> 3, R -> 5], r -> [L -> 2, R -> 9]]", "l, L, L"),
    ],
)
def test_a_profile_is_read_as_it_is_typed(tree, typed):
    mark = gt.question("subgame-perfect", tree=tree).mark(typed)
    assert mark.status == "right", mark.feedback


@pytest.mark.parametrize(
    ("kind", "tree", "typed", "words"),
    [
        ("subgame-perfect", PRICES, "low, low", "could be the move to N2, B or D"),
        ("subgame-perfect", TOWN, "in, out", "one move at each node"),
        ("subgame-perfect", TOWN, "(1, 1)", "not a list of moves"),
        ("nash", TOWN, "out; in, yield", "Each profile has 2 moves"),
        ("subgame-perfect", SIDES, "P1: L, L; P2: R", "could be the move"),
        ("subgame-perfect", TOWN, "Player 1: yield", "another player's move"),
        ("nash", SIDES, "(L, L), (R, R), (R, R)", "Each profile has 3 moves"),
        ("nash", DEEPER, "N1, A; N2, C", "Each profile has 4 moves"),
    ],
)
def test_what_is_no_profile_is_handed_back(kind, tree, typed, words):
    mark = gt.question(kind, tree=tree).mark(typed)
    assert mark.status == "malformed" and words in mark.feedback


@pytest.mark.parametrize(
    "typed",
    [
        "(out, fight), (in, yield)",
        "in, yield; out, fight",
        "A B and N1 C",
        "{(A, B), (N1, C)}",
        "NE: (A, B), (N1, C).",
    ],
)
def test_several_profiles_are_read(typed):
    assert gt.question("nash", tree=TOWN).mark(typed).status == "right"


def test_a_player_s_label_is_obeyed():
    assert gt.question("subgame-perfect", tree=SIDES).mark("P2: L, L; P1: R").score < 1
    assert gt.question("nash", tree=SIDES).mark("(L, LR), (R, RR)").status == "right"


def test_the_common_slips_are_named():
    def slip(kind, typed):
        return gt.question(kind, tree=DEEPER).mark(typed).mistake

    assert slip("full-strategies", "3") == "reduced strategies counted"
    assert slip("subgame-perfect", "N1, A") == "only the play"
    threat = gt.question("subgame-perfect", tree=TOWN).mark("out, fight")
    assert threat.node == "N1" and "never comes there" in threat.feedback


def test_a_click_on_a_move_replaces_the_other_at_its_node():
    quiz = Quiz(gt.question("subgame-perfect", tree=PRICES))
    for name, text in [
        ("A", "N1: high"),
        ("B", "N1: low"),
        ("D", "N1: low, N2: low"),
        ("N2", "low, low, low"),
        ("B", "Root: low, N2: low"),
    ]:
        quiz.form.pick(name)
        assert quiz.form.answer == text


def test_a_question_s_table_gives_nothing_away():
    for level, has_payoffs in [("medium", True), ("hard", False)]:
        asked = gt.question("nash", tree=DEEPER, level=level)
        for looks in ({}, asked.mark("N1, D, A, C").looks):
            scene = asked.scene(looks)
            assert "*" not in scene.alt
            assert bool(scene.parts["cell:0"].elements[-1].text) == has_payoffs
        assert "2*, 4*" in asked.solution.scene().alt


def test_a_paper_s_two_kinds_of_equilibrium_share_a_tree_of_their_own():
    paper = gt.paper(3, 1, kinds="nash, pruned, subgame-perfect, full-strategies")
    for nash, pruned, perfect, count in paper.variants:
        assert nash.tree == perfect.tree != pruned.tree == count.tree
    assert gt.paper(1, 1, kinds="pruned, nash", deep=True, shape="ragged").variants
    alone = gt.paper(3, 1, kinds="pruned, full-strategies")
    assert [row[1] for row in paper.variants] == [row[0] for row in alone.variants]
