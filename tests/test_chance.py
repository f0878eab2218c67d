"""Expectiminimax and Star1, against published answers and against brute force."""

import random
import re
from fractions import Fraction
from functools import cache
from itertools import product
from math import inf

import oracle
import pytest
from benchmarks.peers import PigFor
from chance_oracle import Case, exactly

import gametree as gt
from gametree import games
from gametree.replay.steps import looks_at
from gametree.search.values import exact_values

BERKELEY = gt.tree([[3, 12, 9], [2, 4, 6], [15, 6, 0]], players=["max", "chance"])
RUSSELL = gt.tree([[[2, 2], [1, 2]], [[0, 2], [-1, 0]]], players="max chance min")
NO_CHANCE = gt.tree([[10, 10], [4, 7], [0, 5]])
UNBOUNDED = (-inf, inf)
each_search = pytest.mark.parametrize("search", [gt.expectiminimax, gt.star1])
case_of = cache(Case)


class Coin(gt.Game):
    """MAX takes 1, or bets on a bent coin for 4."""

    initial = "start"

    def __init__(self, heads=0.3, tails=0.7):
        self.odds = {"heads": heads, "tails": tails}

    def player(self, state):
        return gt.CHANCE if state == "bet" else gt.MAX

    def actions(self, state):
        return list(self.odds) if state == "bet" else ["take", "bet"]

    def probability(self, state, action):
        return self.odds[action]

    def result(self, state, action):
        return action

    def is_terminal(self, state):
        return state not in ("start", "bet")

    def utility(self, state, player):
        return player.sign * {"take": 1, "heads": 4, "tails": 0}[state]


@pytest.mark.parametrize(
    ("tree", "value", "below"),
    [(BERKELEY, 8, [8, 4, 7]), (RUSSELL, 1.5, [1.5, -0.5])],
)
def test_published_values(tree, value, below):
    assert gt.expectiminimax(tree).value == value
    assert [exact_values(tree)[name] for name in tree["Root"].children] == below


@pytest.mark.parametrize(
    ("tree", "bounds", "pruned"),
    [
        (BERKELEY, UNBOUNDED, ""),
        (BERKELEY, (0, 15), "F"),
        (RUSSELL, UNBOUNDED, "H"),
        (RUSSELL, (-2, 2), "FGH"),
        (NO_CHANCE, UNBOUNDED, "DF"),
        (NO_CHANCE, (0, 10), "CDEF"),
    ],
)
def test_published_pruning(tree, bounds, pruned):
    run = gt.trace(gt.star1, tree, bounds=bounds)
    assert "".join(run.pruned) == pruned
    assert "".join(leaf for cut in run.cuts for leaf in cut.leaves) == pruned


def test_both_searches_agree_with_trying_every_pair_of_plans():
    for seed in range(150):
        case = case_of(seed)
        value, (mover, _, children) = case.value(), case.root
        worth = [case.value(child) for child in children]
        move = None if mover == "chance" else worth.index(value)
        for found in (
            gt.expectiminimax(case.tree),
            gt.star1(case.tree),
            gt.star1(case.tree, case.bounds),
        ):
            assert (exactly(found.value), found.move) == (value, move), seed


def test_no_change_to_unread_leaves_moves_the_value():
    rng, pruning = random.Random(0), 0
    for seed in range(150):
        case = case_of(seed)
        run = gt.trace(gt.star1, case.tree, bounds=case.bounds)
        pruning += bool(run.pruned)
        # The value never falls as a leaf rises, so the two extremes settle it.
        changes = [dict.fromkeys(run.pruned, end) for end in case.bounds]
        changes.append({leaf: rng.choice(case.choices) for leaf in run.pruned})
        for changed in changes if run.pruned else ():
            assert case.value(changed=changed) == exactly(run.value), seed
    assert pruning > 40


def test_with_no_bounds_every_outcome_is_entered():
    for seed in range(150):
        run = gt.trace(gt.star1, case_of(seed).tree)
        assert not [cut for cut in run.cuts if run.tree[cut.node].player is gt.CHANCE]


def test_with_no_chance_they_are_minimax_and_alphabeta():
    for case in oracle.cases(100):
        plain = gt.minimax(case.tree)
        assert gt.expectiminimax(case.tree) == plain
        run = gt.trace(gt.star1, case.tree)
        assert (run.value, list(run.read)) == (plain.value, case.alphabeta_reads(False))


def shown_range(text, bounds):
    low, high = bounds
    numbers = [Fraction(n) for n in re.findall(r"-?[\d./]+", text.replace("−", "-"))]
    if text[0] in "≥≤":
        return (numbers[0], high) if text[0] == "≥" else (low, numbers[0])
    return numbers[0], numbers[-1]


def test_each_step_shows_just_what_the_leaves_read_so_far_prove():
    for seed in range(25):
        case = case_of(seed)
        run, read = gt.trace(gt.star1, case.tree, bounds=case.bounds), set()
        for index, step in enumerate(run.steps):
            read |= {step.node} if step.kind == "read" else set()
            text = step.node and looks_at(run.steps[: index + 1])[step.node].text
            if step.kind == "back_up" and text:
                unread = set(case.tree.leaves) - read
                proven = [
                    float(case.value(case.node(step.node), dict.fromkeys(unread, end)))
                    for end in case.bounds
                ]
                shown = list(map(float, shown_range(text, case.bounds)))
                assert shown == pytest.approx(proven, rel=1e-3), (seed, step.sentence)


@each_search
def test_every_prediction_offers_its_answer_and_cuts_come_as_foretold(search):
    asked = 0
    for seed in range(60):
        case = case_of(seed)
        options = {"bounds": case.bounds} if search is gt.star1 and seed % 3 else {}
        for step in gt.trace(search, case.tree, **options).steps:
            if step.ask:
                asked += 1
                assert step.ask.options.count(step.ask.answer) == 1
            assert (step.kind == "cut") == bool(step.ask and step.ask.answer == "Cut")
    assert asked > 150


def test_the_working_at_a_chance_node():
    tree = gt.tree("max(chance(1/4: 8, 3/4: -2), 0)")
    step = gt.trace(gt.expectiminimax, tree).steps[5]
    assert "1/4 × 8 + 3/4 × (−2) = 0.5" in step.sentence
    assert (step.ask.options, step.ask.answer) == (("−2", "0.5", "3", "8"), "0.5")


@each_search
def test_best_play_ends_at_the_first_chance_node(search):
    assert gt.trace(search, RUSSELL).line == (0,)
    run = gt.trace(search, gt.tree("chance(max(1, 2), 4)"))
    assert (run.value, run.move, run.line) == (3, None, ())
    assert "chance moves first" in run.steps[-1].sentence


@each_search
def test_rounding_breaks_no_tie(search):
    found = search(gt.tree("max(0.15, chance(0.1, 0.2))"))
    assert (found.value, found.move) == (0.15, 0)


def test_minimax_is_safe_and_expectimax_is_not():
    gains = losses = 0
    for seed in range(50):
        tree = gt.random_tree("3x3", seed)
        rows, safe = tree.to_nested(), gt.minimax(tree)
        bold = gt.expectiminimax(gt.tree(tree, players=["max", "chance"]))
        assert safe.value <= Fraction(sum(rows[safe.move]), 3) <= bold.value
        gains += sum(rows[bold.move]) > sum(rows[safe.move])
        losses += min(rows[bold.move]) < safe.value
    assert gains and losses


def test_only_a_linear_change_of_scale_is_sure_to_keep_the_move():
    tree = gt.tree("max(chance(0.9: 2, 0.1: 3), chance(0.9: 1, 0.1: 4))")

    def move(scale):
        leaves = {name: scale(value) for name, value in tree.leaves.items()}
        return gt.expectiminimax(tree.with_leaves(leaves)).move

    assert [move(lambda v: v), move(lambda v: 7 * v - 3), move(lambda v: 10**v)] == [
        0,
        0,
        1,
    ]


@each_search
def test_infinite_outcomes(search):
    run = gt.trace(search, gt.tree("max(chance(1, inf, 2), chance(-inf, 3))"))
    assert run.value == inf and "nan" not in str(run.steps)
    with pytest.raises(gt.GameTreeError, match=r"N1 has outcomes worth \+∞ and −∞"):
        search(gt.tree("max(chance(inf, -inf), 3)"))


@pytest.mark.parametrize(
    ("bounds", "said"),
    [((0, 10), "B is worth 12, outside"), ((5, 1), "lower first"), (3, "two numbers")],
)
def test_bad_bounds(bounds, said):
    with pytest.raises(gt.GameTreeError, match=said):
        gt.star1(BERKELEY, bounds)


def test_a_leaf_out_of_bounds_is_refused_though_it_would_be_pruned():
    with pytest.raises(gt.GameTreeError, match="F is worth 99"):
        gt.star1(BERKELEY.with_leaves({"F": 99}), (0, 15))
    with pytest.raises(gt.GameTreeError, match="heads is worth 4"):
        gt.star1(Coin(), (0, 3))


@each_search
def test_a_game_with_its_own_probabilities(search):
    assert (search(Coin()).value, search(Coin()).move) == (Fraction(6, 5), "bet")
    assert search(Coin(1 / 6, 5 / 6)).move == "take"
    assert search(Coin(1 - 0.7, 0.7)).value == Fraction(6, 5)
    run = gt.trace(search, Coin())
    assert (run.line, run.tree) == (("bet",), gt.unfold(Coin()))
    assert run.tree["B"].probability == Fraction(3, 10)


@pytest.mark.parametrize(
    "work", [gt.expectiminimax, gt.star1, gt.maxn, gt.mcts, gt.unfold]
)
@pytest.mark.parametrize(
    ("odds", "said"),
    [
        ((0.3, 0.6), "sum to 0.9"),
        ((-0.5, 1.5), "is −0.5"),
        ((0, 1), "is 0. Leave out"),
        (("1/2", 0.5), "'1/2' is not a probability"),
        ((0.5, float("nan")), "nan is not a probability"),
    ],
)
def test_a_games_bad_probabilities_are_refused_by_state(work, odds, said):
    with pytest.raises(gt.GameTreeError, match=f"At bet, .*{said}"):
        work(Coin(*odds))


def test_outcomes_are_equally_likely_by_default():
    class Fair(Coin):
        probability = gt.Game.probability

    assert gt.expectiminimax(Fair()).value == 2


def test_the_rules_of_pig():
    pig, state = games.Pig(10), games.Pig(10).initial
    for action, shown, mover in [
        ("roll", "MAX 0, MIN 0, pot 0", gt.CHANCE),
        (5, "MAX 0, MIN 0, pot 5", gt.MAX),
        ("hold", "MAX 5, MIN 0, pot 0", gt.MIN),
        *[
            ("roll", "MAX 5, MIN 0, pot 0", gt.CHANCE),
            (6, "MAX 5, MIN 0, pot 6", gt.MIN),
        ],
        *[
            ("roll", "MAX 5, MIN 0, pot 6", gt.CHANCE),
            (1, "MAX 5, MIN 0, pot 0", gt.MAX),
        ],
        *[
            ("roll", "MAX 5, MIN 0, pot 0", gt.CHANCE),
            (5, "MAX 5, MIN 0, pot 5", gt.MAX),
        ],
    ]:
        state = pig.result(state, action)
        assert (pig.show(state), pig.player(state)) == (shown, mover)
    assert list(pig.actions(state)) == ["hold"]
    with pytest.raises(gt.GameTreeError, match="'roll' is not a move"):
        pig.result(state, "roll")
    end = pig.result(state, "hold")
    assert pig.is_terminal(end) and pig.utility(end, gt.MIN) == -1


def test_pigs_evaluation_never_outranks_a_win():
    pig = games.Pig(7)
    tree_states, waiting = set(), [pig.initial]
    while waiting:
        if (state := waiting.pop()) not in tree_states and not pig.is_terminal(state):
            tree_states.add(state)
            waiting += [pig.result(state, action) for action in pig.actions(state)]
    assert max(abs(pig.lead(state)) for state in tree_states) < 1


@pytest.mark.parametrize(
    ("goal", "decisions", "theirs"),
    [
        (4, 3, 0.6944444444444443),
        (6, 5, 0.5401234567901234),
        (10, 7, 0.4067001028806583),
    ],
)
def test_pig_is_worth_what_openspiel_says(goal, decisions, theirs):
    """OpenSpiel 2.0.2's expectiminimax on its own Pig. The benchmark runs it afresh."""
    found = gt.expectiminimax(PigFor(goal, decisions))
    assert (found.value, found.move) == (pytest.approx(theirs, rel=1e-12), "roll")


@pytest.mark.parametrize("score", range(8))
def test_at_a_pot_of_20_rolling_and_holding_tie(score):
    pig = games.Pig(50)
    for pot, move in [(19, "roll"), (20, "roll"), (21, "hold")]:
        pig.initial = (score, 0, pot, gt.MAX, False)
        assert gt.expectiminimax(pig, 2, pig.lead).move == move
        assert gt.star1(pig, (-1, 1), depth=2, evaluate=pig.lead).move == move


def test_star1_on_pig_finds_the_same_from_fewer_nodes():
    pig = games.Pig(12)
    for depth in range(1, 7):
        full = gt.expectiminimax(pig, depth, pig.lead)
        pruned = gt.star1(pig, (-1, 1), depth=depth, evaluate=pig.lead)
        assert (pruned.value, pruned.move) == (full.value, full.move)
    assert pruned.visited < full.visited


def test_a_chance_node_is_a_witness_against_finiteness():
    check = gt.check_finite(Coin())
    assert check[2].status == "fails" and check[2].witness.states == ("start", "bet")
    assert check[1].met
    pig = gt.check_finite(games.Pig(4, 3))
    assert pig.failed == (1, 2, 4)
    assert pig[2].witness.actions == ("roll",)


@pytest.mark.parametrize("window", list(product([-inf, 0, 1, 3], [4, 20, inf])))
def test_alphabeta_with_a_window_claims_only_what_is_true(window):
    for case in oracle.cases(40):
        for rules in ({}, {"cut": ">"}, {"fail": "hard"}):
            run, true = (
                gt.trace(gt.alphabeta, case.tree, window=window, **rules),
                case.value(),
            )
            sign = getattr(run.result, "sign", "=")
            assert {
                "=": true == run.value,
                "≤": true <= run.value,
                "≥": true >= run.value,
            }[sign]
            assert sign == "=" or not window[0] < true < window[1]
            if run.move is not None:  # it must get the mover what is claimed
                mover = 1 if case.is_max(()) else -1
                assert mover * case.value((run.move,)) >= mover * run.value
            if sign != "=":
                low, high = case.range_given((), run.read)
                claim = re.search(
                    r"is (at most |at least |)(\S+),", run.steps[-1].sentence
                )
                number = float(claim[2].replace("−", "-").replace("∞", "inf"))
                assert claim[1] == "at least " or high <= number
                assert claim[1] == "at most " or low >= number
                assert run.line == () and f"value {sign} " in repr(run)


def test_known_bounds_are_a_root_window():
    run = gt.trace(gt.alphabeta, NO_CHANCE, window=(0, 10))
    assert "".join(run.pruned) == "CDEF"
    assert "the search was given β = 10" in str(run.steps)
    assert looks_at(run.steps)["Root"].text == "≥ 10"


def test_mirrored_is_right_to_left_with_the_same_names():
    tree = gt.tree("max(a -> chance(1/4: 8, 3/4: 2), min(4, 5))")
    mirror = tree.mirrored()
    assert list(mirror.leaves.items()) == [("D", 5), ("C", 4), ("B", 2), ("A", 8)]
    assert (mirror["A"].probability, mirror["N1"].move) == (Fraction(1, 4), "a")
    assert mirror.mirrored() == tree
