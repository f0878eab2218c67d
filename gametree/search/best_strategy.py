"""The best strategy: back up the values, and then follow them down."""

from collections.abc import Iterator
from typing import Any

from gametree.model.game import MAX, Game, Player, as_player
from gametree.model.tree import Tree
from gametree.model.unfold import as_tree
from gametree.model.watcher import Watcher
from gametree.model.words import listed, numeral
from gametree.replay.listing import shows
from gametree.replay.recording import Event
from gametree.replay.story import prediction, tells
from gametree.search.minimax import MinimaxStory, node_values
from gametree.search.strategy_check import Strategy, how_it_guarantees

EVERY_CHILD = "every child"


def _best_strategy(tree: Tree, player: Player, watch: Watcher) -> list[str]:
    # Up, as minimax does
    value = node_values(tree)
    watch.fact("values", tree.initial, values=value)
    # Down: the list grows as it goes
    kept = [tree.initial]
    for name in kept:
        children = tree[name].children
        if tree[name].player is player:
            # One move
            best = [c for c in children if value[c] == value[name]]
            kept.append(best[0])
            watch.fact("keep", name, best=best)
        else:
            # Every reply; a leaf has none
            kept.extend(children)
            watch.fact("keep", name)
    return kept


@shows(_best_strategy)
def best_strategy(
    game: Game, player: Player | str = MAX, *, watch: Watcher | None = None
) -> Strategy:
    """The strategy that exam keys list: the leftmost best child at every choice."""
    tree, player, watch = as_tree(game), as_player(player), watch or Watcher()
    kept = set(_best_strategy(tree, player, watch))
    return Strategy.of(tree, [leaf for leaf in tree.leaves if leaf in kept], player)


@tells(best_strategy)
class BestStrategyStory(MinimaxStory):
    opening = (
        "First the minimax values are backed up from the leaves. Then the strategy "
        "grows down from the root, by following them."
    )
    tie_rule = ""  # nothing is kept on the way up

    @classmethod
    def prepare(cls, game: Game, options: dict[str, Any]) -> Game:
        return as_tree(game)

    @staticmethod
    def placed(game: Tree, events: list[Event]) -> tuple[Tree, list[Event]]:
        """The values go up a level at a time, as they do by hand."""
        first, *down = events
        values, up = first.facts["values"], []
        for node in sorted(game.nodes.values(), key=lambda node: -node.depth):
            for kind in ("enter", "leave") if node.children else ("read",):
                up.append(
                    Event(kind, node.name, {"value": values[node.name]}, first.line)
                )
        return game, up + down

    def title(self) -> str:
        return f"The best strategy for {self.run.result.player}"

    def begin(self) -> None:
        self.values, self.status = dict(self.tree.leaves), "Backing up the values"
        self.step("start", None, self.opening)

    def events(self) -> Iterator[Event]:
        return (event for event in self.run.events if event.kind in ("leave", "keep"))

    def take(self, child: str) -> None:
        """No edge is marked on the way up, or it would show what is to be kept."""
        self.hand_up(child, self.written(self.values[child]))

    def on_keep(self, event: Event) -> None:
        node, player = self.tree[event.node], self.run.result.player
        self.status = "Growing the strategy"
        self.set(node.name, tone="chosen")
        if not node.children:
            return
        best = event.facts.get("best", [])
        kept = best[:1] or node.children
        for child in kept:
            self.set(child, tone="chosen", edge="chosen")
        said = f"{node.player} moves at {node.name}, so the strategy keeps "
        if len(node.children) == 1:
            self.step("keep", node.name, f"{said}{kept[0]}, the only child.")
            return
        if best:
            value = numeral(self.values[best[0]])
            extreme = "greatest" if player is MAX else "least"
            said += f"one child: {best[0]}, whose {value} is the {extreme}"
            said += f"; {listed(best)} tie, and it is the leftmost" if best[1:] else ""
        else:
            said += f"every reply: {listed(kept)}"
        prompt = (
            f"{node.player} moves at {node.name}. What does {player}'s best strategy "
            "keep? Ties go to the left."
        )
        answer = best[0] if best else EVERY_CHILD
        ask = prediction(node.name, prompt, [*node.children, EVERY_CHILD], answer)
        self.step("keep", node.name, said + ".", ask)

    def end(self) -> None:
        strategy: Strategy = self.run.result
        how = how_it_guarantees(strategy)
        self.status = f"Leaves: {listed(strategy.leaves, most=16)}"
        said = f"The best strategy for {strategy.player} is complete."
        self.step("finish", None, f"{said} {how}: the minimax value.")
