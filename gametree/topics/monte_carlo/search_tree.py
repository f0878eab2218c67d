"""What Monte Carlo tree search keeps: its nodes, their scores, and its rewards."""

from collections.abc import Iterator
from math import inf, log, sqrt

from gametree.model.checks import check_turn, check_value, utility_range
from gametree.model.errors import GameTreeError
from gametree.model.game import (
    CHANCE,
    MAX,
    MIN,
    Action,
    Game,
    Mover,
    State,
    movers_of,
    players_of,
)
from gametree.model.tree import Tree
from gametree.model.words import numeral
from gametree.model.wrappers import innermost


def ucb(wins: float, visits: int, parent_visits: int, c: float) -> float:
    return wins / visits + c * sqrt(log(parent_visits) / visits)


class SearchNode:
    """`wins` are for `mover`: the player who moved last on the way here."""

    def __init__(
        self,
        game: Game,
        state: State,
        parent: "SearchNode | None" = None,
        action: Action = None,
    ) -> None:
        self.state, self.parent, self.action = state, parent, action
        self.wins, self.visits = 0.0, 0
        self.children: dict[Action, SearchNode] = {}
        self.mover: Mover = players_of(game)[0]  # until somebody has moved
        if parent:
            self.mover = parent.mover if parent.player is CHANCE else parent.player
        self.player: Mover | None = None
        self.actions: tuple[Action, ...] = ()
        if not game.is_terminal(state):
            self.player = game.player(state)
            self.actions = tuple(dict.fromkeys(game.actions(state)))
            check_turn(game, state, self.player, self.actions, movers_of(game))

    def child(self, game: Game, action: Action) -> "SearchNode":
        """The node after a move. It joins the tree if it is not there yet."""
        if action not in self.children:
            state = game.result(self.state, action)
            self.children[action] = SearchNode(game, state, self, action)
        return self.children[action]

    def up(self) -> Iterator["SearchNode"]:
        """This node, its parent, and so on to the root."""
        node: SearchNode | None = self
        while node:
            yield node
            node = node.parent

    def size(self) -> int:
        nodes = [self]
        for node in nodes:
            nodes.extend(node.children.values())
        return len(nodes)


class Rewards:
    """Turns what a game pays into rewards from 0 to 1, and their mean back again."""

    def __init__(self, game: Game) -> None:
        self.game = game
        self.least, self.most = _pays(innermost(game))

    def __call__(self, end: State, player: Mover) -> float:
        paid = self.game.utility(end, MAX if player is MIN else player)
        if type(paid) is not int:
            check_value(self.game, end, paid)
        if not self.least <= paid <= self.most:
            raise GameTreeError(
                f"This game pays {numeral(paid)} at {self.game.show(end)}. To scale "
                "its rewards, mcts needs the least and the most that it pays: give its "
                "class a utility_range, such as (0, 100)."
            )
        share = float((paid - self.least) / (self.most - self.least))
        return 1 - share if player is MIN else share

    def value(self, node: SearchNode) -> float:
        """What its roll-outs have paid on average: to MAX, or a numbered mover."""
        mean = node.wins / node.visits
        share = 1 - mean if node.mover is MIN else mean
        return float(self.least) + share * float(self.most - self.least)


def _pays(game: Game) -> tuple[float, float]:
    if not isinstance(game, Tree):
        least, most = utility_range(game)
        return (-1, 1) if inf in (-least, most) else (least, most)
    players = players_of(game) if game.numbered_players else [MAX]
    paid = {game.utility(leaf, player) for leaf in game.leaves for player in players}
    if paid & {-inf, inf}:
        raise GameTreeError(
            "mcts averages the leaves, so none can be infinite. Give a win and a loss "
            "finite values."
        )
    if paid <= {0, 1} and game[game.initial].position is None:
        return 0, 1  # as in colouring, a typed 0 among 1s is a loss
    if paid <= {-1, 0, 1}:
        return -1, 1
    least, most = min(paid), max(paid)
    return (least, most) if least < most else (least - 1, most + 1)
