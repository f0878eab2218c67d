"""Time gametree beside OpenSpiel, easyAI and bitbully, and compare their answers.

    uv run --with open-spiel --with easyAI --with bitbully tests/benchmarks/peers.py

The times are for the first search of a new process, when no cache is warm. The last
column is for a second one, when gametree's games remember positions that they have
met. Transposition tables always start empty. Imports and compiling are left out.
The exit status is 1 if any answer differs.
"""

import argparse
import json
import math
import platform
import random
import statistics
import subprocess
import sys
import time

import gametree as gt
from gametree import games

POSITIONS = ["44444432", "44444265", "43275736", "444444"]
SIMULATIONS = 10_000

# Each contestant gets ready, then returns a function that gives (value, nodes).


def ours(search, make_game, **options):
    def ready(counting):
        run, game = getattr(gt, search), make_game()
        return lambda: value_and_nodes(run(game, **options))

    return ready


def value_and_nodes(result):
    return result.value, result.visited


def ours_full_board(counting):
    gt.solve(games.ConnectFour(4, 4))  # compiles; each solve has a table of its own
    boards = [games.ConnectFour(moves=moves) for moves in POSITIONS]
    return lambda: in_all(value_and_nodes(gt.solve(board)) for board in boards)


def in_all(results):
    values, nodes = zip(*results, strict=True)
    return values, sum(nodes)


def count_calls(module, name, counting):
    """The peers keep no count of nodes, so count calls, in a run that is not timed."""
    calls, function = [0], getattr(module, name)

    def counted(*args, **options):
        calls[0] += 1
        return function(*args, **options)

    if counting:
        setattr(module, name, counted)
    return calls


def spiel_minimax(counting):
    import pyspiel
    from open_spiel.python.algorithms import minimax

    state = pyspiel.load_game("tic_tac_toe").new_initial_state()
    calls = count_calls(minimax, "expectiminimax", counting)
    return lambda: (minimax.expectiminimax(state, 9, None, 0)[0], calls[0])


def spiel_alphabeta(name, depth):
    def ready(counting):
        import pyspiel
        from open_spiel.python.algorithms import minimax

        game = pyspiel.load_game(name)
        calls = count_calls(minimax, "_alpha_beta", counting)
        search = minimax.alpha_beta_search
        return lambda: (search(game, None, lambda state: 0, depth)[0], calls[0])

    return ready


class PigFor(gt.Game):
    """Pig that stops after some decisions, as OpenSpiel's depth leaves chance out."""

    def __init__(self, goal, decisions):
        self.pig = games.Pig(goal)
        self.initial = self.pig.initial, decisions

    def player(self, state):
        return self.pig.player(state[0])

    def actions(self, state):
        return self.pig.actions(state[0])

    def probability(self, state, action):
        return self.pig.probability(state[0], action)

    def result(self, state, action):
        position, left = state
        return self.pig.result(position, action), left if position[4] else left - 1

    def is_terminal(self, state):
        return state[1] == 0 or self.pig.is_terminal(state[0])

    def utility(self, state, player):
        over = self.pig.is_terminal(state[0])
        return self.pig.utility(state[0], player) if over else 0.0


def spiel_pig(goal, decisions):
    def ready(counting):
        import pyspiel
        from open_spiel.python.algorithms import minimax

        state = pyspiel.load_game("pig", {"winscore": goal}).new_initial_state()
        calls = count_calls(minimax, "expectiminimax", counting)
        search = minimax.expectiminimax
        return lambda: (search(state, decisions, lambda state: 0.0, 0)[0], calls[0])

    return ready


# For Monte Carlo, the "value" is the column chosen, and the "nodes" are simulations.


def ours_mcts(counting):
    game = games.ConnectFour()

    def run():
        found = gt.mcts(game, SIMULATIONS)
        return found.move, sum(found.visits.values())

    return run


def spiel_mcts(compiled):
    def ready(counting):
        import numpy
        import pyspiel
        from open_spiel.python.algorithms import mcts

        game = pyspiel.load_game("connect_four")
        c = 2 * math.sqrt(2)  # its rewards span 2, and ours 1
        if compiled:
            rolls = pyspiel.RandomRolloutEvaluator(1, 0)
            bot = pyspiel.MCTSBot(game, rolls, c, SIMULATIONS, 1000, False, 0, False)
        else:
            dice = numpy.random.RandomState(0)
            rolls = mcts.RandomRolloutEvaluator(1, dice)
            bot = mcts.MCTSBot(game, c, SIMULATIONS, rolls, False, dice)

        def run():
            root = bot.mcts_search(game.new_initial_state())
            return root.best_child().action + 1, root.explore_count

        return run

    return ready


def easyai_solve(counting):
    from easyAI import Human_Player, Negamax, TranspositionTable
    from easyAI.games import TicTacToe

    class Keyed(TicTacToe):
        def ttentry(self):
            return tuple(self.board)

    game = Keyed([Human_Player(), Human_Player()])
    search = Negamax(9, tt=TranspositionTable())
    calls = count_calls(sys.modules["easyAI.AI.Negamax"], "negamax", counting)

    def run():
        search(game)
        return search.alpha, calls[0]

    return run


def bully_solve(agent, moves):
    """Win, draw or loss for the first player, and the nodes that it took."""
    import bitbully

    agent.reset_node_counter()
    board = bitbully.Board("".join(str(int(column) - 1) for column in moves))
    score = agent.negamax(board, -1, 1) * (-1) ** len(moves)
    return (score > 0) - (score < 0), agent.get_node_counter()


def bully_full_board(counting):
    import bitbully

    agents = [bitbully.BitBully(opening_book=None) for _ in POSITIONS]
    return lambda: in_all(map(bully_solve, agents, POSITIONS))


# The work: ours, the peer's, the peer's name, and whether the nodes must be the same.
WORK = {
    "Tic-tac-toe, minimax": (
        ours("minimax", games.TicTacToe),
        spiel_minimax,
        "OpenSpiel",
        True,
    ),
    "Tic-tac-toe, alphabeta": (
        ours("alphabeta", games.TicTacToe),
        spiel_alphabeta("tic_tac_toe", 9),
        "OpenSpiel",
        True,
    ),
    "Connect Four, alphabeta to depth 8": (
        ours("alphabeta", games.ConnectFour, depth=8, evaluate=lambda state: 0),
        spiel_alphabeta("connect_four", 8),
        "OpenSpiel",
        True,
    ),
    "Tic-tac-toe, expectiminimax": (
        ours("expectiminimax", games.TicTacToe),
        spiel_minimax,
        "OpenSpiel",
        True,
    ),
    "Pig to 10, expectiminimax for 7 decisions": (
        ours("expectiminimax", lambda: PigFor(10, 7)),
        spiel_pig(10, 7),
        "OpenSpiel",
        True,
    ),
    "Connect Four, mcts": (ours_mcts, spiel_mcts(False), "OpenSpiel", True),
    "Connect Four, mcts beside C++": (ours_mcts, spiel_mcts(True), "OpenSpiel", True),
    "Tic-tac-toe, solve": (
        ours("solve", games.TicTacToe),
        easyai_solve,
        "easyAI",
        False,
    ),
    "Connect Four, solve four positions": (
        ours_full_board,
        bully_full_board,
        "bitbully",
        False,
    ),
}


def measure(work, side, counting):
    times = []
    for _ in range(1 if counting else 2):
        run = WORK[work][side](counting)
        start = time.process_time()
        value, nodes = run()
        times.append(time.process_time() - start)
    print(json.dumps([times, value, nodes], default=float))


def in_new_process(*task):
    command = [sys.executable, __file__, "--measure", json.dumps(task)]
    done = subprocess.run(command, capture_output=True, text=True)
    if done.returncode:
        sys.exit(f"{done.stderr}\nRun this with the command at the top of {__file__}.")
    return json.loads(done.stdout.splitlines()[-1])


def same(value, other):
    return math.isclose(value, other) if isinstance(value, float) else value == other


def race(runs, only):
    print("| Work | Time | Nodes | Peer | Its time | Its nodes | Speed-up | Repeated |")
    print("|---|--:|--:|---|--:|--:|--:|--:|")
    agreed = True
    for work, (_, _, peer, same_nodes) in WORK.items():
        if only not in work:
            continue
        _, value, nodes = in_new_process(work, 0, True)
        _, its_value, its_nodes = in_new_process(work, 1, True)
        # Taking turns spreads any other load on the machine over both sides.
        times = [
            in_new_process(work, 0, False)[0] + in_new_process(work, 1, False)[0]
            for _ in range(runs)
        ]
        mine, _, its, _ = map(statistics.median, zip(*times, strict=True))
        # The machine's speed drifts, so each time is set against its own pair's.
        first = statistics.median(pair[2] / pair[0] for pair in times)
        again = statistics.median(pair[3] / pair[1] for pair in times)
        print(
            f"| {work} | {1000 * mine:,.0f} ms | {nodes:,} | {peer} "
            f"| {1000 * its:,.0f} ms | {its_nodes:,} | {first:.2f}× "
            f"| {again:.1f}× |",
            flush=True,
        )
        if not same(value, its_value) or (same_nodes and nodes != its_nodes):
            print(f"DIFFERENT: values {value} and {its_value}, or the nodes above")
            agreed = False
    return agreed


def random_position(rng):
    """6 to 30 moves, none of which wins, misses a block or allows a win at once."""
    game = games.ConnectFour()
    while True:
        moves, state = "", game.initial
        for _ in range(rng.randint(6, 30)):
            after = {c: game.result(state, c) for c in game.actions(state)}
            safe = [c for c in after if not game.winning_moves(after[c])]
            if not safe:
                break
            moves += str(column := rng.choice(safe))
            state = after[column]
        else:
            return moves


def cross_check(count):
    """Compare values, and have bitbully confirm that each move keeps the value."""
    import bitbully

    rng, values, wrong = random.Random(0), [], 0
    agent = bitbully.BitBully(opening_book=None)
    for _ in range(count):
        moves = random_position(rng)
        result = gt.solve(games.ConnectFour(moves=moves))
        values.append(result.value)
        before, _ = bully_solve(agent, moves)
        after, _ = bully_solve(agent, moves + str(result.move))
        if not result.value == before == after:
            print(f"DIFFERENT: {moves} gives {result}; bitbully {before}, then {after}")
            wrong += 1
    print(
        f"\nbitbully agrees on the value and move of {count - wrong} of {count} random "
        f"positions ({values.count(1)} won for X, {values.count(0)} drawn, "
        f"{values.count(-1)} won for O)."
    )
    return not wrong


def empty_board():
    import resource  # not on Windows

    gt.solve(games.ConnectFour(4, 4))  # compiles
    start = time.process_time()
    result = gt.solve(games.ConnectFour())
    seconds = time.process_time() - start
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    peak >>= 20 if sys.platform == "darwin" else 10
    print(f"\nThe empty board: {result} in {seconds:.1f} s; peak memory {peak} MB.")


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--runs", type=int, default=15, help="timings for each median")
    parser.add_argument("--positions", type=int, default=300, help="to cross-check")
    parser.add_argument("--only", default="", help="race just the work with this name")
    parser.add_argument("--empty-board", action="store_true", help="solve it too")
    parser.add_argument("--measure", help=argparse.SUPPRESS)
    options = parser.parse_args()
    if options.measure:
        return measure(*json.loads(options.measure))
    print(f"Python {platform.python_version()} on {platform.machine()}; CPU time\n")
    agreed = race(options.runs, options.only)
    if options.empty_board:
        empty_board()
    return 0 if cross_check(options.positions) and agreed else 1


if __name__ == "__main__":
    sys.exit(main())
