"""Nim, Grundy values, and the questions on take-away games."""

import json
import random
from itertools import product

import pytest
from theory_oracle import is_right, mex, options, wins

import gametree as gt
from gametree import cli, games
from gametree.exams.exports.forms import asking_for
from gametree.exams.record import write_record
from gametree.games import Nim
from gametree.study.quiz import Quiz

TAKES = [None, (1, 3, 4), (2, 5), (1,)]


class Plain(Nim):
    """To `grundy` it is any game, so it goes position by position."""


def test_grundy_values_follow_bouton_s_rule():
    for a, b, c in product(range(6), range(5), range(4)):
        assert gt.grundy(Plain(a, b, c)) == gt.grundy(Nim(a, b, c)) == a ^ b ^ c
    assert gt.grundy(Nim(1000, 2000, 4000)) == 1000 ^ 2000 ^ 4000


@pytest.mark.parametrize("take", TAKES)
def test_every_analysis_agrees_with_brute_force(take):
    for heaps, misere in product(product(range(6), range(4)), [False, True]):
        game, won = Nim(*heaps, take=take, misere=misere), wins(heaps, take, misere)
        assert gt.solve(game).value == (1 if won else -1)
        assert gt.colour(game).winner == (gt.MAX if won else gt.MIN)
        assert gt.classify(game).label(game.initial) == ("won" if won else "lost")
        if not misere:
            assert gt.grundy(game) == mex(heaps, take)
            assert gt.grundy(Plain(*heaps, take=take)) == mex(heaps, take)


def test_published_results():
    assert gt.grundy(Nim(8, 13, 5)) == 0
    for heaps, move in {(9, 7, 12): "7 to 5", (18, 11, 9): "18 to 2"}.items():
        assert gt.question("winning-move", heaps=heaps).answer == move
    lost = gt.question("losing-piles", take={1, 3, 4}, up_to=16)
    assert lost.answer == "0, 2, 7, 9, 14, 16"
    for m, n in product(range(12), range(2, 5)):
        assert gt.grundy(games.TakeAway(m, n)) == m % n
    assert gt.grundy(gt.unfold(games.TakeAway(5, 3))) == 2
    assert gt.grundy({"a": ["b", "t"], "b": ["t"]}) == 2


class Unfair(games.TakeAway):
    def actions(self, state):
        return [x for x in super().actions(state) if x < 2 or state[1] == gt.MAX]


@pytest.mark.parametrize(
    ("game", "words"),
    [
        (Nim(3, 4, misere=True), "misère"),
        (Plain(3, 4, misere=True), "last mover losing"),
        (games.TakeAway(5, 3, misere=True), "last mover losing"),
        (games.TicTacToe("XO.OX.X.O"), "draw"),
        (games.Pig(10), "Chance"),
        (Unfair(6, 3), "different moves"),
        (gt.tree([[-1, -1]], players=["max", "max"]), "twice running"),
        (Nim(10**6, take=range(1, 500)), "limit is 5,000,000"),
        ({"a": ["b"], "b": ["a", "t"]}, "loop"),
    ],
)
def test_grundy_refuses_a_game_that_has_no_value(game, words):
    with pytest.raises(gt.GameTreeError, match=words):
        gt.grundy(game)


@pytest.mark.parametrize(
    ("make", "words"),
    [
        (Nim, "each heap"),
        (lambda: Nim([3, 4]), "each heap"),
        (lambda: Nim(3, -1), "whole number"),
        (lambda: Nim(21, take=3), r"such as \{1, 2, 3\}"),
        (lambda: Nim(21, take={0, 1}), "1 or more"),
        (lambda: Nim(3).result(Nim(3).initial, (0, 4)), "not a move"),
        (lambda: Nim(3).result(Nim(3).initial, 2), "not a move"),
        (lambda: gt.question("losing-piles", up_to=101), "at most 100"),
        (lambda: gt.question("losing-piles", heaps=(1, 2)), "It is for winning-move"),
        (lambda: gt.question("winning-move", heaps=(0, 0)), "no move to ask about"),
        (lambda: gt.question("winning-move", heaps=[2000]), "1,000 each"),
        (lambda: gt.question("winning-move", take=[50]), "Give heaps="),
        (lambda: gt.question("winning-move", tree=Nim(3, 4)), "no tree.*heaps="),
        (lambda: gt.paper(kinds="winning-move", shape="3x3"), "no tree"),
        (lambda: gt.question("value", take=[1]), "losing-piles and winning-move"),
        (
            lambda: gt.question("winning-move", heaps=[99, 99], take=[1], misere=True),
            "198 and 10,000",
        ),
    ],
)
def test_refusals(make, words):
    with pytest.raises(gt.GameTreeError, match=words):
        make()


def test_a_click_on_a_counter_takes_it_and_those_to_its_right():
    card = gt.play(Nim(3, 4, 5))
    card.pick("0,1")
    assert card.history[1][0] == (1, 4, 5)
    assert gt.draw(gt.trace(gt.colour, Nim(1, 2))).scene.parts
    assert gt.draw(gt.position_graph(Nim(2, 2))).scene.parts


@pytest.mark.parametrize("misere", [False, True])
@pytest.mark.parametrize("take", TAKES)
def test_any_winning_move_is_right_and_no_other(take, misere):
    dice = random.Random(1)
    for _ in range(25):
        heaps = [dice.randint(0, 6) for _ in range(dice.randint(0, 2))]
        heaps.append(dice.choice([1, 2, 7, 9]) + (take == (2, 5)))
        asked = gt.question("winning-move", heaps=heaps, take=take, misere=misere)
        assert is_right(asked, asked.answer)
        assert (asked.mark("none").score == 1) != wins(tuple(heaps), take, misere)
        for (heap, left), after in options(heaps, take):
            mark = asked.mark(f"{heap} to {left}")
            assert mark.status == ("wrong" if wins(after, take, misere) else "right")
        assert len(set(asked.hints)) == 3 and asked.solution.text


@pytest.mark.parametrize("options", [{}, {"misere": True}, {"take": "1, 3, 4"}])
@pytest.mark.parametrize("level", ["easy", "medium", "hard"])
@pytest.mark.parametrize("kind", ["losing-piles", "winning-move"])
def test_generated_questions_are_right(kind, level, options):
    for seed in range(4):
        asked = gt.question(kind, seed, level=level, **options)
        assert is_right(asked, asked.answer) and asked.answer != "none"
        for _, answer in asked.slips:
            text = asked.form.write(answer)
            mark = asked.mark(text)
            assert mark.status != "malformed"
            assert (mark.status == "right") == is_right(asked, text)


@pytest.mark.parametrize(
    ("heaps", "typed"),
    [
        *(((9, 7, 12), t) for t in ["7->5", "7 → 5", "Take 2 from 7.", "(9, 5, 12)"]),
        ((9, 7, 12), "take 2 from the heap of 7"),
        ((9, 7, 12), "remove 2 stones from the second pile"),
        ((9, 7, 12), "take 2 from heap 2"),
        ((9, 7, 12), "The winning move is 7 to 5"),
        ((9, 7, 12), (9, 5, 12)),
        ((9, 7, 12), "(9,7,12) → (9,5,12)"),
        ((9, 7, 12), "I take 2 from the 2nd heap, leaving 5"),
        ((9, 7, 12), "reduce the second heap to 5"),
        ((1, 2, 3), "There is no winning move."),
        ((1, 2, 3), "Answer: none, because the nim-sum is 0"),
        *(([5], t) for t in ["5", "take 5", "5 to 0", "leave 0", "left: 0", 5]),
    ],
)
def test_a_move_is_read_as_it_is_typed(heaps, typed):
    mark = gt.question("winning-move", heaps=heaps).mark(typed)
    assert mark.status == "right", mark.feedback


@pytest.mark.parametrize(
    ("heaps", "typed", "words"),
    [
        ((2, 5), "take 1 from heap 2", "could mean 2 to 1 or 5 to 4"),
        ((2, 5), "2 1", "could mean 2 to 1 or 5 to 1"),
        ((2, 5), "take 2", "in the form “25 to 22”"),
        ((25, 5), "not 25 to 5", "in the form “26 to 23”"),
        ((2, 5), "6 to 3", "not a move"),
        ((2, 5), "5 to 5", "not a move"),
        ((2, 5), "take 3 from 5, leaving 1", "not a move"),
        ([5], "remaining: 5", "in the form “take 1”"),
        ([5], "(5)", "in the form “take 1”"),
    ],
)
def test_a_move_is_not_guessed_at(heaps, typed, words):
    mark = gt.question("winning-move", heaps=heaps).mark(typed)
    assert mark.status == "malformed" and words in mark.feedback


@pytest.mark.parametrize("typed", ["0, 3, 6, ..., 15", "0, 3, …, 15", "0, 3, 6..."])
def test_dots_are_not_passed_over(typed):
    mark = gt.question("losing-piles", take="{1, 2}", up_to=15).mark(typed)
    assert mark.status == "malformed" and "dots" in mark.feedback


@pytest.mark.parametrize("heaps", [(9, 7, 12), (8, 13, 5)])
def test_none_is_an_option_whether_it_is_right_or_not(heaps):
    asked = gt.question("winning-move", heaps=heaps, multiple_choice=True)
    assert "none" in dict(asked.options).values()


def test_a_click_on_the_second_of_two_equal_heaps_stays_there():
    quiz = Quiz(gt.question("winning-move", heaps=(3, 3, 1)))
    quiz.form.pick("1,2")
    assert quiz.form.picked == ["1,2"]
    assert quiz.question.mark(quiz.form.answer).status == "right"


def test_variants_differ_and_their_record_needs_no_seed():
    paper = gt.paper(12, "a long seed", kinds="losing-piles, winning-move")
    for column in paper.columns:
        assert len({question.answer for question in column}) > 8
    record = json.loads(write_record(paper))
    assert "a long seed" not in json.dumps(record["variants"])
    pool = asking_for(paper.columns[1], lambda form, question: "").pool
    assert len({question.answer for question in pool.values()}) > 2  # the key's label


def test_the_tree_at_the_top_of_an_exam_is_only_for_those_with_a_tree():
    questions = [{"kind": "winning-move", "heaps": [9, 7, 12]}, {"kind": "value"}]
    exam = gt.exam({"tree": [[3, 5], [2, 9]], "question": questions})
    assert [question.answer for question in exam.variants[0]] == ["7 to 5", "3"]
    assert exam.is_kept  # nothing was drawn


@pytest.mark.slow
def test_the_command_takes_a_game(tmp_path):
    options = "--kinds losing-piles,winning-move --take 1,3,4 --up-to 9 --heaps 21"
    cli.main(["paper", *options.split(), "--misere", "-o", str(tmp_path)])
    piles, move = gt.exam(tmp_path).variants[0]
    assert piles.answer == "1, 3, 8" and is_right(move, move.answer)
    assert "21 counters" in move.prompt and "misère" in move.prompt
