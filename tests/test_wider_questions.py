"""Questions on chance, payoffs, windows and real games, and on chosen topics."""

import random
from fractions import Fraction
from math import inf

import pytest
from chance_oracle import Case
from question_oracle import Oracle
from test_marking import EXAM, THREE, ask
from test_practice import after_a_restart, saved
from test_questions import RULES, awkward_tree, check_against_brute_force
from test_quiz import fill_in_the_key

import gametree as gt
from gametree import games
from gametree.study.practice import TOPICS

GAMBLE = "max(chance(1/3: 1, 2/3: 0), chance(1/2: 0, 1/4: 1, 1/4: 0))"


def usable(cases):
    return [c for c in cases if 2 <= len(c.leaves) <= 10 and not c.tree.is_two_player]


def test_values_with_chance_agree_with_every_plan():
    for case in usable(Case(seed) for seed in range(60)):
        table = ask("minimax-values", case.tree)
        values = {name: case.value(case.node(name)) for name in table.form.columns}
        assert table.mark({n: str(v) for n, v in values.items()}).status == "right"
        root = ask("value", case.tree)
        assert root.mark(str(values["Root"])).status == "right"
        assert root.mark(str(values["Root"] + Fraction(1, 7))).status == "wrong"
        if case.root[0] != "chance":
            question = ask("best-move", case.tree)
            for move in question.pickable:
                best = case.value(case.node(move)) == values["Root"]
                assert question.mark(move).score == best


def test_payoffs_agree_with_every_plan():
    for case in usable(Case(s, (1, 2, 3, "chance"), players=3) for s in range(40)):
        payoffs = list(map(str, case.equilibrium()))
        assert ask("value", case.tree).mark(payoffs).status == "right"
        assert ask("value", case.tree).mark([*payoffs[:2], "99"]).status == "wrong"
        assert ask("pruned", case.tree).answer == "none"


def test_with_bounds_no_pruned_leaf_could_change_the_value():
    pruning = 0
    for case in usable(Case(seed) for seed in range(80)):
        pruned = ask("pruned", case.tree, bounds=case.bounds).key
        read = ask("inspected", case.tree, bounds=case.bounds).key
        assert read == set(gt.trace(gt.star1, case.tree, bounds=case.bounds).read)
        assert pruned == case.tree.leaves.keys() - read
        for extreme in case.bounds:
            assert case.value(changed=dict.fromkeys(pruned, extreme)) == case.value()
        pruning += bool(pruned)
    assert pruning > 10


@pytest.mark.parametrize(
    "kind", ["pruned", "inspected", "node-values", "entry-windows", "node-bounds"]
)
def test_a_root_window_agrees_with_brute_force(kind):
    rng = random.Random(kind)
    for seed in range(30):
        options = RULES[seed % 4] | {"window": rng.choice([(2, 4), (-inf, 3), (3, 9)])}
        tree = awkward_tree(rng, range(7))
        oracle = Oracle(tree, **options)
        check_against_brute_force(ask(kind, tree, **options), oracle, rng)
        returned = oracle.alphabeta()["Root"][0]
        assert ask("value", tree, **options).mark(returned).status == "right"


@pytest.mark.parametrize("level", ["easy", "hard"])
@pytest.mark.parametrize(
    ("kind", "options"),
    [
        *((kind, TOPICS["Chance"]) for kind in ["value", "pruned", "minimax-values"]),
        *((kind, TOPICS["More players"]) for kind in ["best-move", "line", "value"]),
        ("inspected", {"window": (5, 15)}),
    ],
)
def test_wider_trees_are_generated(kind, options, level):
    question = gt.question(kind, 3, level=level, **options)
    assert question.tree.is_two_player == ("window" in options)
    assert len(set(question.hints)) == 3 and question.solution.text
    assert question.mark(question.answer).status == "right"


def test_the_teacher_chooses_the_unknown_leaf_and_the_branch():
    question = ask("unknown-leaf", THREE, leaf="D", branch="E")
    assert question.answer == "x <= 3"
    question = ask("unknown-leaf", leaf="B", branch="D")
    assert Oracle(question.tree).is_right(question, question.answer)
    with pytest.raises(gt.GameTreeError, match="Try leaf="):
        ask("unknown-leaf", THREE, leaf="I", branch="A")


def test_a_real_game_is_asked_about_by_its_moves():
    tree = gt.unfold(games.TakeAway(5, 3))
    question, [best] = ask("best-move", tree), gt.best_moves(tree)
    for place, child in enumerate(tree["Root"].children):
        assert tree[child].move in question.prompt
        assert question.mark(tree[child].move).score == (place == best)
    line = ask("line", tree)
    moves = [tree[name].move for name in line.answer.split(",")[1:]]
    assert line.mark(" → ".join(moves)).status == "right"


def test_shapes_reach_questions_practice_and_papers():
    asked = [
        gt.question("pruned", shapes="triangles"),
        gt.practice("pruned", shapes="triangles", file=None).quiz.question,
        gt.paper(kinds=["pruned"], shapes="triangles").variants[0][0],
    ]
    for question in asked:
        assert "MAX nodes are triangles" in question.prompt
        for scene in question.scene(), question.solution.scene():
            assert len(scene.parts["node:Root"].elements[0].points) == 3
    assert asked[0].tree == gt.question("pruned").tree


@pytest.mark.parametrize(
    ("kind", "options", "words"),
    [
        ("reorder", {"window": (1, 2)}, "window= has no meaning in reorder"),
        ("pruned", {"windows": (1, 2)}, "no option “windows”.*Did you mean window"),
        ("pruned", {"window": (2, 1)}, "the lower first"),
        ("pruned", {"tree": THREE, "bounds": (0, 10)}, "B is worth 12, outside"),
        ("pruned", {"tree": GAMBLE, "window": (0, 1)}, "give bounds="),
        ("value", {"tree": GAMBLE, "window": (0, 1)}, "give bounds="),
        ("value", {"players": "max, chance", "window": (0, 1)}, "give bounds="),
        ("value", {"players": "1, 2", "window": (0, 1)}, "window= have no meaning"),
        ("line", {"tree": "chance(1/2: 1, 1/2: 2)"}, "Chance moves first"),
        ("ucb", {"tree": THREE, "tallies": {"N1": "5/4"}}, "w is from 0 to n"),
        ("ucb", {"tree": THREE, "tallies": {"N1": "3/4"}}, "needs w/n for N2 and N3"),
        ("mcts-update", {"winner": "me"}, "winner must be"),
    ],
)
def test_an_option_with_no_meaning_is_refused(kind, options, words):
    with pytest.raises(gt.GameTreeError, match=words):
        gt.question(kind, **options)


@pytest.mark.parametrize(
    ("kind", "tree", "typed"),
    [
        ("value", THREE, "Root = 3"),
        ("value", THREE, "The minimax value is 3."),
        ("count-strategies", EXAM, "8 strategies"),
        ("pruned", THREE, "E=4, F=6"),
        ("pruned", THREE, "E (4) and F (6) are pruned"),
        ("pruned", EXAM, "D, N10, J, L, N6"),
        ("reorder", [[2, 1], 3], "C -> B → A"),
        ("line", THREE, "Root → N1 → A"),
        ("line", THREE, "left, left"),
        ("unknown-leaf", [5, [62, 90]], "62 or more"),
        ("unknown-leaf", [5, [62, 90]], "[62; ∞)"),
        *(("value", GAMBLE, typed) for typed in ["0.33", "0.3333", "0.333333", "1/3"]),
        ("node-values", [3, 2], "Root: α=3, β=inf, v=3"),
        ("node-bounds", THREE, "Root = 3; N1: 3; N2 ≤ 2; N3: exactly 2"),
        ("entry-windows", [1, [2, 3]], "Root: (-∞, ∞); N1: β=inf, α=1"),
        ("minimax-values", THREE, "Root = N1 = 3; N2 = N3 = 2"),
        ("minimax-values", THREE, "N1=3, N2=2, N3=2, so Root=3"),
        ("node-bounds", THREE, "Root and N1: 3; N2: 2 (upper bound); N3 = 2"),
        *(("value", [-4, -3.5], typed) for typed in ["(-3.5)", "-3½", "−3 1/2"]),
        ("value", THREE, "Root = N1 = 3"),
        ("pruned", THREE, "E, F because D is read first"),
        ("pruned", {"a": {"x": 3}, "b": {"y": 2, "read": 4}}, "read"),
    ],
)
def test_an_oddly_typed_right_answer_earns_its_marks(kind, tree, typed):
    mark = ask(kind, tree, level="hard").mark(typed)
    assert mark.status == "right", mark.feedback


@pytest.mark.parametrize(
    ("kind", "tree", "typed"),
    [
        ("value", THREE, "not 3"),
        ("value", THREE, "3 or 2"),
        ("value", THREE, "at least 3"),
        ("value", THREE, "3 hundred"),
        ("value", GAMBLE, "0.3"),
        ("value", GAMBLE, "0.334"),
        ("pruned", THREE, "E and F are not pruned"),
        ("pruned", THREE, "all except E, F"),
        ("node-values", [3, 2], "Root: α=3, v=3, β=3"),
        ("node-values", [3, 2], "Root: β=3, α=3, v=inf"),
    ],
)
def test_words_that_change_the_meaning_are_not_passed_over(kind, tree, typed):
    assert ask(kind, tree).mark(typed).status != "right"


@pytest.mark.parametrize(
    ("kind", "typed", "words"),
    [
        ("pruned", "E and F are read", "Which leaves does alpha-beta prune?"),
        ("inspected", "A-D, G-I are pruned", "Which leaves does alpha-beta inspect"),
        ("value", "N2 = 3", "What is the minimax value of the root?"),
        ("count-strategies", "2³", "“2^3” is not a number"),
        ("minimax-values", "Root - 3; N1 - 3; N2 - 2; N3 - 2", "could be a minus"),
    ],
)
def test_an_answer_that_could_be_misread_is_handed_back(kind, typed, words):
    mark = ask(kind, THREE).mark(typed)
    assert mark.status == "malformed" and words in mark.feedback


@pytest.mark.parametrize("noisy", [0.1 + 0.2, 0.300001234567891])
@pytest.mark.parametrize("kind", ["value", "node-values", "node-bounds"])
def test_a_computed_leaf_may_be_typed_as_it_is_drawn(kind, noisy):
    question = ask(kind, [[noisy, 1], [0.2, 1]])
    assert "0.3" in question.answer
    assert question.mark(question.answer).status == "right"


@pytest.mark.parametrize(
    ("typed", "status"),
    [
        ("N1: 1.098; N2: 1.05; N3: 1.088; selected and played: N1", "right"),
        ("N1: 1.098; N2: 1.05; N3: 1.088; N1 is selected; N1 is played", "right"),
        ("N1: 1.098; N2: 1.05; N3: 1.088; select: N1; play: N1", "right"),
        ("N1: 1.098; N2: 1.05; N3: 1.088; N3 is selected; play: N1", "partial"),
        ("N1: 1.1; N2: 1.1; N3: 1.1; selected: N1; played: N1", "malformed"),
    ],
)
def test_ucb_scores_need_their_three_places(typed, status):
    tallies = {"N1": "60/79", "N2": "1/10", "N3": "2/11"}
    assert ask("ucb", THREE, tallies=tallies, c=1.4).mark(typed).status == status


def test_a_ucb_score_within_the_slack_is_right_though_a_slip_gives_it():
    for seed in range(60):
        question = gt.question("ucb", seed)
        for by in (-0.001, 0.001):
            rows = question.table()
            rows |= {m: [f"{float(rows[m][0]) + by:.3f}"] for m in question.moves}
            assert question.mark(rows).status == "right"


def test_a_draw_is_backed_up_in_halves():
    tallies = {"Root": 8, "N1": "3/5", "A": "0/3"}
    question = ask("mcts-update", THREE, tallies=tallies, leaf="A", winner="draw")
    assert question.mark("Root: 9; N1: 3½/6; A: ½/4").status == "right"
    assert question.mark("Root: 8; N1: 3½/6; A: ½/4").status == "malformed"
    forgotten = question.mark("N1: 3/6; A: 0/4").mistakes
    assert set(forgotten) == {"visits only", "a draw as nothing"}


def test_a_value_outside_the_window_is_called_a_bound():
    for window, worth in [((0, 2), "at least 3"), ((0, 9), "exactly 3")]:
        feedback = ask("value", THREE, window=window).mark(99).feedback
        assert f"its minimax value is {worth}." in feedback


def test_options_and_written_exercises_are_read_the_same_way():
    question = gt.question("is-strategy", 1)
    contents = [dict(question.options)[k] for k in question.answer.split(",")]
    assert question.mark("; ".join(contents)).status == "right"
    assert gt.exercise("colouring/losing-piles").check("m = 6, 12, 18").score == 1


def test_practice_keeps_to_the_chosen_topics_and_remembers_them():
    practice = gt.practice(level="easy", seed=1)
    ticks = [topic in ("Minimax", "Monte Carlo") for topic in TOPICS]
    practice.ticks.hear(ticks, False, practice.ticks.serial)
    assert saved().topics == ["Minimax", "Monte Carlo"]
    practice, kinds = after_a_restart(level="easy", seed=2), set()
    for _ in range(40):
        practice.ask()
        kinds.add(practice.quiz.question.kind)
    minimax = {"value", "best-move", "minimax-values", "line"}
    assert kinds == minimax | {"ucb", "mcts-update"}


@pytest.mark.parametrize("topic", TOPICS)
def test_a_mock_exam_on_any_topic_outlasts_a_restart(topic):
    practice = gt.practice(level="easy", seed=1, topics=[topic])
    practice.start_exam()
    questions = practice.exam.questions
    assert all(topic in question.asking.topics for question in questions)
    fill_in_the_key(practice.exam.quiz)
    again = after_a_restart()
    again.start_exam()
    assert again.exam.questions == questions
    assert again.exam.marks[0].status == "right"
