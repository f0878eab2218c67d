"""The five conditions, the real-valued game, Supergame and Hypergame."""

import itertools
import random
from fractions import Fraction

import networkx
import pytest

import gametree as gt
from gametree import games
from gametree.topics.finite_games.game_sorter import FAMILIAR, failures


class Wander(gt.Game):
    """A random graph as a game."""

    initial = 0

    def __init__(self, rng):
        states = range(6)
        self.moves = [rng.sample(states, rng.choice([0, 1, 1, 2])) for _ in states]
        self.players = [rng.choice([gt.MAX, gt.MIN]) for _ in states]
        self.values = [rng.choice([-1, 0, 1]) for _ in states]

    def player(self, state):
        return self.players[state]

    def actions(self, state):
        return self.moves[state]

    def result(self, state, action):
        return action

    def is_terminal(self, state):
        return not self.moves[state]

    def utility(self, state, player):
        return self.values[state] * player.sign


def statuses(game, **options):
    return " ".join(c.status for c in gt.check_finite(game, **options))


def replayed(game, witness):
    states = [game.initial]
    for action in witness.actions:
        assert action in game.actions(states[-1])
        states.append(game.result(states[-1], action))
    assert tuple(states) == witness.states
    return states


def test_random_games_against_their_graphs():
    rng, met = random.Random(0), set()
    for _ in range(400):
        game = Wander(rng)
        whole = networkx.DiGraph(dict(enumerate(game.moves)))
        graph = whole.subgraph({0, *networkx.descendants(whole, 0)})
        fails = {
            1: any(
                game.player(a) is game.player(b) and graph[b] for a, b in graph.edges
            ),
            3: any(not graph[s] and game.values[s] == 0 for s in graph),
            4: not networkx.is_directed_acyclic_graph(graph),
        }
        check = gt.check_finite(game)
        assert check.failed == tuple(n for n in fails if fails[n])
        assert check.totally_finite is (not check.failed)
        met.add(check.failed)
        for n in check.failed:
            *before, last = replayed(game, check[n].witness)
            assert n != 1 or game.player(last) is game.player(before[-1])
            assert n != 3 or (game.is_terminal(last) and game.values[last] == 0)
            assert n != 4 or last in before
        hasty = gt.check_finite(game, max_positions=2)
        assert all(a.met in (None, b.met) for a, b in zip(hasty, check, strict=True))
    assert len(met) == 8


def test_familiar_games():
    assert statuses(games.TakeAway(6, 3)) == "declared declared holds holds holds"
    assert statuses(games.TicTacToe()) == "declared declared fails holds holds"
    four = games.ConnectFour()
    assert statuses(four) == "unknown declared fails unknown unknown"
    last = replayed(four, gt.check_finite(four)[3].witness)[-1]
    assert four.is_terminal(last) and four.utility(last, gt.MAX) == 0
    assert gt.check_finite(games.TakeAway(5000, 4)).totally_finite


def test_past_the_budget_nothing_holds():
    game = games.TakeAway(6, 3)
    assert gt.check_finite(game, max_positions=12).totally_finite
    assert gt.check_finite(game, max_positions=11).totally_finite is None
    assert (
        statuses(game, max_positions=11) == "unknown declared unknown unknown unknown"
    )


def test_a_list_of_moves_that_never_ends_is_unknown():
    class Counting(games.TakeAway):
        def actions(self, state):
            return itertools.count(1)

    assert gt.check_finite(Counting(3, 3), max_positions=100)[5].status == "unknown"


def test_a_game_that_declines_to_go_on_is_unknown():
    class Short(games.TakeAway):
        def result(self, state, action):
            if state[0] < 3:
                raise gt.GameTreeError("Too long.")
            return super().result(state, action)

    assert gt.check_finite(Short(9, 3), max_positions=100).totally_finite is None


def test_dice_are_caught():
    class Dice(games.TakeAway):
        rng = random.Random(0)

        def result(self, state, action):
            return super().result(state, self.rng.randint(1, action))

    assert gt.check_finite(Dice(30, 4))[2].status == "fails"


def test_a_declaration_counts_only_where_nothing_is_observed():
    game = games.TicTacToe()
    game.declared = {1: (False, "Blindfold."), 3: (True, "No."), 4: (False, "No.")}
    check = gt.check_finite(game)
    assert check.failed == (1, 3) and "fails, as declared" in repr(check[1])
    game.declared = {1: False}
    with pytest.raises(gt.GameTreeError, match="a truth and a reason"):
        gt.check_finite(game)


def test_the_sorter_marks_by_the_five_conditions():
    key = [(), (3,), (1, 2), (3,), (), (2, 4), (1, 3), (3,), (5,), (4, 5)]
    sorter = gt.game_sorter()
    for name, fails in zip(FAMILIAR, key, strict=True):
        assert tuple(failures(name)) == fails
        assert bool(FAMILIAR[name].ends) == (4 not in fails)
        sorter.boxes[1].value = True
        sorter.check()
        assert sorter.feedback.text.startswith("✗")
        for n, box in sorter.boxes.items():
            box.value = n in fails
        sorter.check()
        assert sorter.feedback.text.startswith("✓")
        sorter.next()
    assert sorter.rows.data["title"] == "Right first time: 0 of 10"


def any_move(rng, game, state):
    return min(state[0], game.n * Fraction(rng.randint(1, 999), 1000))


def test_the_real_valued_rule_wins():
    rng = random.Random(1)
    for _ in range(200):
        n = Fraction(rng.randint(1, 9), rng.randint(1, 4))
        m = n * Fraction(rng.randint(1, 18), 3)
        game, winner = games.RealTakeAway(m, n), gt.MAX if m % n else gt.MIN
        state = game.initial
        for _ in range(2 * (m // n) + bool(m % n)):
            if game.player(state) is not winner:
                state = game.result(state, x := any_move(rng, game, state))
            else:
                assert state == game.initial or game.best_action(state) == n - x
                state = game.result(state, game.best_action(state))
        assert game.is_terminal(state) and game.utility(state, winner) == 1


def test_in_misere_play_the_rule_never_loses():
    rng, game, ended = random.Random(2), games.RealTakeAway(7, 3, misere=True), 0
    for careful in [gt.MAX, gt.MIN] * 20:
        state = game.initial
        while not game.is_terminal(state):
            rule = game.player(state) is careful
            move = game.best_action(state) if rule else any_move(rng, game, state)
            state = game.result(state, move)
        ended += game.utility(state, careful)
    assert ended == 40
    state = game.initial
    for _ in range(300):
        state = game.result(state, game.best_action(state))
    assert state[0] > 0


def test_the_real_valued_game_fails_4_and_5():
    game = games.RealTakeAway(6, 3)
    assert gt.check_finite(game, max_positions=10).failed == (4, 5)
    state = game.initial
    for k in range(100):
        state = game.result(state, Fraction(1, 2**k))
    assert state[0] > 4


@pytest.mark.parametrize(
    "search",
    [
        gt.minimax,
        gt.alphabeta,
        gt.solve,
        gt.colour,
        gt.unfold,
        gt.census,
        gt.best_moves,
    ],
)
def test_searches_refuse_infinitely_many_moves(search):
    with pytest.raises(gt.GameTreeError, match="infinitely many moves"):
        search(games.RealTakeAway(6, 3))


@pytest.mark.parametrize(
    "move",
    [0, 3, "-1", "1/0", "1e999999999", "nan", "", "1,5", "1²", 1 / 3, True, None],
)
def test_bad_amounts_are_refused(move):
    game = games.RealTakeAway(6, 3)
    with pytest.raises(gt.GameTreeError):
        game.result(game.initial, move)


def test_player_1_wins_supergame_by_naming_g_6_3():
    game = games.Supergame()
    assert gt.colour(game).winner is gt.MAX and gt.best_moves(game) == ["G(6, 3)"]
    assert gt.check_finite(game).totally_finite


def test_whoever_wins_the_named_game_wins():
    rng = random.Random(3)
    for seed in range(40):
        leaves = [rng.choice([-5, 2]) for _ in range(8)]
        root = rng.choice(["max", "min"])
        tree = gt.tree(leaves, shape="2x2x2", root=root)
        starter_wins = gt.colour(tree).winner is tree.player(tree.initial)
        game = games.Supergame({seed: tree})
        assert gt.minimax(game).value == (-1 if starter_wins else 1)


def test_each_supergame_is_taller_than_its_members():
    library = [games.TakeAway(4, 3), games.TakeAway(2, 3)]
    for height in (5, 6, 7):
        library.append(games.Supergame(library))
        assert gt.unfold(library[-1]).height == height


def test_hypergame_can_be_named_for_ever():
    game = games.Hypergame()
    check = gt.check_finite(game)
    assert check.failed == (4,) and set(check[4].witness.actions) == {"Hypergame"}
    result = gt.classify(game)
    assert {(None, None, gt.MAX), (None, None, gt.MIN)} <= result.won
    assert game.initial in gt.classify(games.Hypergame([games.TakeAway(4, 3)])).drawn
    with pytest.raises(gt.GameTreeError, match="loop for ever"):
        gt.minimax(game)


@pytest.mark.parametrize(
    ("library", "said"),
    [
        ([], "one game or more"),
        (games.TakeAway(6, 3), "a list or a dict"),
        (["chess"], "Expected a game"),
        ([games.TicTacToe()], "fails condition 3"),
        ([games.Hypergame()], "fails condition 4"),
        ([games.RealTakeAway(6, 3)], "fails condition 4"),
        ([games.TakeAway(9000, 3)], "too few to tell"),
    ],
)
def test_a_library_holds_only_totally_finite_games(library, said):
    with pytest.raises(gt.GameTreeError, match=said):
        games.Supergame(library, max_positions=6000)


def test_supergame_cannot_be_named():
    game = games.Supergame()
    with pytest.raises(gt.GameTreeError, match="not 'Supergame'"):
        game.result(game.initial, "Supergame")


def test_playing_the_real_valued_game():
    card = gt.play(games.RealTakeAway(6, 3))

    def take(text):
        card.amount.hear([text], True, card.amount.serial, 0)

    take("3")
    assert "cannot take 3" in card.message.text and card.amount.text == "3"
    take("2/7")
    assert "The computer took 19/7" in card.message.text
    card.history.undo()
    assert card.history == [card.game.initial]
    card.side.value = gt.MIN
    for _ in range(2):
        take("1.5")
    assert card.message.text.startswith("You win.")


def test_playing_hypergame():
    card = gt.play(games.Hypergame())
    for _ in range(60):
        card.move("Hypergame")
    assert "After 120 moves" in card.message.text and card.your_turn
    card.hint()
    assert "name G(6, 3)" in card.message.text
    card.echo.value = False
    card.move("Hypergame")
    assert card.state[0] == "G(6, 3)"
    for _ in range(2):
        card.move(1)
    assert card.message.text.startswith("You lose.")
