"""Colouring: who wins a game that has no draws."""

from dataclasses import dataclass

from gametree.model.errors import GameTreeError
from gametree.model.game import MAX, MIN, Game, Player, State
from gametree.model.size import HOPELESS
from gametree.model.tree import Tree
from gametree.model.watcher import MAX_VISITS, Result, Watcher
from gametree.model.words import listed, numeral
from gametree.model.wrappers import Variation
from gametree.replay.listing import shows
from gametree.replay.recording import Event
from gametree.replay.steps import Prediction
from gametree.replay.story import TreeStory, tells


@dataclass(frozen=True)
class Colouring(Result):
    """`value` is +1 or −1. `move` wins if any move does."""

    winner: Player


def _colour(
    game: Game, state: State, known: dict[State, Player], watch: Watcher
) -> Player:
    if state in known:  # met before
        return known[state]
    if game.is_terminal(state):  # never a draw
        return MAX if watch.read(state, game.utility(state, MAX)) > 0 else MIN
    mover = game.player(state)
    colours = []
    for action in watch.enter(state, mover, game.actions(state)):
        child = game.result(state, action)
        colours.append(_colour(game, child, known, watch))
        watch.back_up(state, action, colours[-1].sign)
    if mover in colours:
        known[state] = watch.leave(state, mover)
    else:
        known[state] = watch.leave(state, mover.opponent)
    return known[state]


@shows(_colour)
def colour(
    game: Game, *, max_nodes: int = MAX_VISITS, watch: Watcher | None = None
) -> Colouring:
    """Who can force a win. A positive leaf is MAX's, and a negative one MIN's.

    In a typed tree whose leaves are all 1 or 0, the 0s are MIN's.
    """
    if isinstance(game, Tree) and game[game.initial].position is None:
        leaves = game.leaves
        if set(leaves.values()) <= {0, 1}:
            game = game.with_leaves({name: v or -1 for name, v in leaves.items()})
    watch = watch or Watcher()
    advice = "Use gt.solve, which prunes, or raise max_nodes=."
    with watch.over(game, max_nodes, advice) as root:
        winner = _colour(_refusing_draws(game), root, {}, watch)
        found = watch.result(winner.sign)
    return Colouring(found.value, found.move, found.visited, winner)


def _refusing_draws(game: Game) -> Game:
    def utility(state: State, player: Player) -> float:
        value = game.utility(state, player)
        if value == 0:
            raise GameTreeError(
                f"The game is drawn at {game.show(state)}, and a draw has no colour. "
                "gt.minimax handles draws."
            )
        return value

    return Variation(game, utility=utility)


def wins(player: Player) -> str:
    """A colour in words. The bare name would be read as who moves."""
    return f"{player}\nwins"


@tells(colour)
class ColourStory(TreeStory):
    most_plays = HOPELESS
    opening = (
        "Each node will take the colour of the player who can force a win from it, "
        "starting with the leaves."
    )

    def title(self) -> str:
        return "Colouring"

    def begin(self) -> None:
        self.colours: dict[str, Player] = {}
        super().begin()

    def on_enter(self, event: Event) -> None:
        node = self.tree[event.node]
        self.arrive(node.name)
        said = (
            f"{node.player} moves at {node.name}, whose colour depends on "
            f"{listed(node.children)}."
        )
        self.step("enter", node.name, said)

    def on_read(self, event: Event) -> None:
        name, node = event.node, self.tree[event.node]
        winner = self.colours[name] = MAX if event.facts["value"] > 0 else MIN
        self.arrive(name)
        self.count(name)
        self.set(name, tone=winner.name, text=wins(winner) if node.position else None)
        said = (
            f"Leaf {name} is worth {numeral(self.tree.utility(name, MAX))}, a win for "
            f"{winner}, so it takes {winner}'s colour."
        )
        self.step("read", name, said)
        self.depart(name)

    def on_leave(self, event: Event) -> None:
        name, node = event.node, self.tree[event.node]
        winner = self.colours[name] = event.facts["value"]
        text = wins(winner)
        self.set(name, tone=winner.name, text=text)
        if winner is node.player:
            child = next(c for c in node.children if self.colours[c] is winner)
            self.set(child, edge="best")
            self.hand_up(child, text)
            said = f"{winner} can move to {child}, which has {winner}'s own colour"
        else:
            for child in node.children:
                self.hand_up(child, text)
            said = f"Every move that {node.player} has leads to {winner}'s colour"
        prompt = f"{node.player} moves at {name}. Whose colour does it take?"
        ask = Prediction(name, prompt, ("MAX", "MIN"), winner.name)
        self.step("back_up", name, f"{said}, so {name} takes {winner}'s colour.", ask)
        self.depart(name)

    def end(self) -> None:
        winner, stack = self.colours[self.tree.initial], [self.tree.initial]
        while stack:
            node = self.tree[stack.pop()]
            self.set(node.name, edge="chosen")
            own = [child for child in node.children if self.colours[child] is winner]
            stack += own[:1] if node.player is winner else own
        said = f"The root has {winner}'s colour, so {winner} wins"
        if len(self.tree) > 1:
            said += (
                ": the thickest edges keep to that colour whatever the other side does"
            )
        self.step("finish", None, said + ".")
