"""Monte Carlo tree search, by the UCT rule of Kocsis and Szepesvári (2006)."""

from dataclasses import dataclass
from math import inf, sqrt
from random import Random

from gametree.model.errors import GameTreeError, check_count, is_number
from gametree.model.game import (
    CHANCE,
    Action,
    Game,
    State,
    check_game,
    movers_of,
)
from gametree.model.walk import random_action
from gametree.model.watcher import Result, Watcher
from gametree.notation.random_tree import check_seed
from gametree.replay.listing import shows
from gametree.replay.story import tells
from gametree.topics.monte_carlo.search_tree import Rewards, SearchNode, ucb
from gametree.topics.monte_carlo.story import MonteCarloStory

USUAL_C = sqrt(2)
LONGEST_ROLL_OUT = 10_000  # moves


@dataclass(frozen=True)
class Sampled(Result):
    """`move` is the most visited, and `value` what its roll-outs paid on average."""

    visits: dict[Action, int]
    values: dict[Action, float]  # of each first move that was tried


def _iterate(
    game: Game,
    root: SearchNode,
    c: float,
    dice: Random,
    reward: Rewards,
    watch: Watcher,
) -> None:
    node = root
    while node.actions and (node is root or node.visits > 0):
        if node.player is CHANCE:  # sample an outcome
            node = node.child(game, random_action(game, node.state, dice))
            watch.fact("sample", node)
        elif len(node.children) == len(node.actions):  # select
            tried = list(node.children.values())
            scores = [ucb(each.wins, each.visits, node.visits, c) for each in tried]
            node = tried[scores.index(max(scores))]
            watch.fact("select", node, scores=scores, c=c)
        else:  # expand the first untried child
            node = node.child(game, node.actions[len(node.children)])
            watch.fact("expand", node)
    moves, end = roll_out(game, node.state, dice)  # simulate
    watch.fact("simulate", node, moves=moves, scale=(reward.least, reward.most))
    for each in node.up():  # back up
        each.visits += 1
        each.wins += reward(end, each.mover)
        watch.fact("update", each, wins=each.wins, mover=each.mover)


def roll_out(game: Game, state: State, dice: Random) -> tuple[list[Action], State]:
    """Random moves to the end of the game, and the state that it ends in."""
    moves: list[Action] = []
    while not game.is_terminal(state):
        if len(moves) == LONGEST_ROLL_OUT:
            raise GameTreeError(
                f"A random play of this game went on for {LONGEST_ROLL_OUT:,} moves, "
                f"as far as {game.show(state)}. mcts needs a game whose plays end."
            )
        moves.append(action := random_action(game, state, dice))
        state = game.result(state, action)
    return moves, state


@shows(_iterate)
def mcts(
    game: Game,
    iterations: int = 1000,
    c: float = USUAL_C,
    seed: int | str = 0,
    *,
    watch: Watcher | None = None,
) -> Sampled:
    """A move, from random plays that go more and more where the results are good.

    A greater `c` explores more. The same seed gives the same run on every Python.
    `visited` is the size of the tree that is grown: a node an iteration, at most.
    """
    check_game(game)
    check_count("iterations", iterations, 1)
    check_seed(seed)
    if not is_number(c) or not 0 <= c < inf:
        raise GameTreeError(f"c must be a number, 0 or more, not {c!r}.")
    watch, dice = watch or Watcher(), Random(seed)
    with watch.over(game, takes=movers_of(game)) as state:
        root, reward = SearchNode(game, state), Rewards(game)
        for done in range(iterations):
            watch.progress.say(f"Searching: {done:,} iterations")
            _iterate(game, root, float(c), dice, reward, watch)
    tried = {a: root.children[a] for a in root.actions if a in root.children}
    best = root
    if tried and root.player is not CHANCE:
        best = max(tried.values(), key=lambda child: child.visits)
    return Sampled(
        reward.value(best),
        best.action,
        root.size(),
        dict.fromkeys(root.actions, 0) | {a: n.visits for a, n in tried.items()},
        {action: reward.value(child) for action, child in tried.items()},
    )


tells(mcts)(MonteCarloStory)
