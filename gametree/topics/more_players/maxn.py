"""Max-n: each player takes what is best for itself, and all the payoffs go up."""

from dataclasses import dataclass
from typing import Any

from gametree.model.checks import WITH_CHANCE, check_movers, check_player
from gametree.model.game import (
    CHANCE,
    MAX,
    MIN,
    Game,
    Mover,
    State,
    Value,
    called,
    check_game,
    movers_of,
)
from gametree.model.lottery import weighted_mean
from gametree.model.tree import Tree
from gametree.model.watcher import MAX_VISITS, Result, Watcher
from gametree.model.words import listed, reckoned
from gametree.model.wrappers import Wrapper
from gametree.replay.listing import shows
from gametree.replay.recording import Event
from gametree.replay.story import numerals, tells
from gametree.search.averaging import AveragingStory, as_typed, with_exact_leaves

NUMBERS: dict[Mover | None, int] = {MAX: 1, MIN: 2}


@dataclass(frozen=True)
class Payoffs(Result):
    value: Value  # a tuple, with a payoff for each player


def _maxn(game: Game, state: State, watch: Watcher) -> Value:
    if game.is_terminal(state):
        players = range(1, game.numbered_players + 1)
        return watch.read(state, tuple(game.utility(state, p) for p in players))
    player: Any = game.player(state)
    results = []
    for action in watch.enter(state, player, game.actions(state)):
        results.append(_maxn(game, game.result(state, action), watch))
        watch.back_up(state, action, results[-1])
    if player is CHANCE:
        shares = zip(*results, strict=True)  # what each player may get
        return watch.leave(state, tuple(weighted_mean(game, state, s) for s in shares))
    return watch.leave(state, max(results, key=lambda payoffs: payoffs[player - 1]))


@shows(_maxn)
def maxn(
    game: Game, *, max_nodes: int = MAX_VISITS, watch: Watcher | None = None
) -> Payoffs:
    """Every player's payoff, as a tuple, if each does the best for itself.

    Of moves that are equal for the mover it takes the first, and the others' payoffs
    may depend on that. In a game of MAX and MIN, those are players 1 and 2.
    """
    game, watch = numbered(game), watch or Watcher()
    advice = "Use gt.mcts, which samples the game, or raise max_nodes=."
    with watch.over(game, max_nodes, advice, movers_of(game)) as root:
        found = watch.result(_maxn(with_exact_leaves(game), root, watch))
    return Payoffs(as_typed(game, found.value), found.move, found.visited)


def numbered(game: Game) -> Game:
    """The game, with MAX and MIN as players 1 and 2 if it has those."""
    check_game(game)
    if game.numbered_players:
        return game
    check_movers(game, WITH_CHANCE)
    if not isinstance(game, Tree):
        return _Numbered(game)
    drafts = game.drafts()
    for name, draft in drafts.items():
        draft.player = NUMBERS.get(draft.player, draft.player)
        if not draft.children:
            draft.value = game.utility(name, MAX), game.utility(name, MIN)
    return Tree(drafts[game.initial])


class _Numbered(Wrapper):
    def __init__(self, game: Game) -> None:
        super().__init__(game)
        self.numbered_players = 2

    def player(self, state: State) -> Mover:
        player = self.game.player(state)
        check_player(self.game, state, player, WITH_CHANCE)
        return NUMBERS.get(player, player)

    def utility(self, state: State, player: Mover) -> float:
        return self.game.utility(state, MAX if player == 1 else MIN)


@tells(maxn)
class MaxnStory(AveragingStory):
    opening = (
        "Each leaf holds a payoff for every player. A player looks only at its own, "
        "and the payoffs of the child that it takes go up together."
    )

    @classmethod
    def prepare(cls, game: Game, options: dict[str, Any]) -> Game:
        return super().prepare(numbered(game), options)

    def title(self) -> str:
        return "Max-n"

    def on_choice(self, event: Event) -> None:
        name, node = event.node, self.tree[event.node]
        value = self.values[name] = event.facts["value"]
        mover, own = called(node.player), int(node.player or 0) - 1
        below = [self.values[child] for child in node.children]
        best = [c for c in node.children if self.values[c][own] == value[own]]
        theirs = numerals([payoffs[own] for payoffs in below], reckoned)
        said = f"{mover} compares its own payoffs, {theirs}, and takes {best[0]}"
        if len(below) == 1:
            said = f"{mover} has only one move, to {best[0]}"
        said += f", so {name} is worth {reckoned(value)}."
        if len(best) > 1:
            said += f" For it {listed(best)} tie, and the first is kept"
            matters = any(self.values[child] != value for child in best)
            said += (
                ", though another player's payoff hangs on that." if matters else "."
            )
        self.take(best[0])
        mixed = tuple(map(max, zip(*below, strict=True)))  # a slip: the best of each
        prompt = f"{mover} moves at {name}. Which payoffs go up?"
        self.back_up(name, said, prompt, [*below, mixed])
