"""Minimax: back up the best value for whoever is to move."""

from gametree.model.checks import check_movers
from gametree.model.game import MAX, Evaluator, Game, State, Value, called
from gametree.model.size import HOPELESS
from gametree.model.tree import Tree
from gametree.model.watcher import MAX_VISITS, Result, Watcher
from gametree.model.words import listed
from gametree.model.wrappers import limited
from gametree.replay.listing import shows
from gametree.replay.recording import Event
from gametree.replay.story import TreeStory, numerals, prediction, tells, value_options


def _minimax(game: Game, state: State, watch: Watcher) -> float:
    if game.is_terminal(state):
        return watch.read(state, game.utility(state, MAX))
    values = []
    for action in watch.enter(state, game.player(state), game.actions(state)):
        values.append(_minimax(game, game.result(state, action), watch))
        watch.back_up(state, action, values[-1])
    return watch.leave(state, max(values) if game.player(state) is MAX else min(values))


@shows(_minimax)
def minimax(
    game: Game,
    depth: int | None = None,
    evaluate: Evaluator | None = None,
    *,
    max_nodes: int = MAX_VISITS,
    watch: Watcher | None = None,
) -> Result:
    """The value of a game and its first best move, by reading every leaf.

    With `depth`, stop after that many plies and trust `evaluate(state)`.
    """
    game, watch = limited(game, depth, evaluate), watch or Watcher()
    with watch.over(game, max_nodes) as root:
        return watch.result(_minimax(game, root, watch))


def node_values(tree: Tree) -> dict[str, float]:
    """The minimax value of every node."""
    check_movers(tree)
    values: dict[str, float] = {}
    for node in tree.bottom_up():
        if node.children:
            pick = max if node.player is MAX else min
            values[node.name] = pick(values[child] for child in node.children)
        else:
            values[node.name] = tree.utility(node.name, MAX)
    return values


@tells(minimax)
class MinimaxStory(TreeStory):
    most_plays = HOPELESS
    opening = (
        "MAX wants a high value and MIN a low one, so values will be backed up from "
        "the leaves, each player taking the child that suits it best."
    )
    tie_rule = ", and the first is kept"

    def title(self) -> str:
        return "Minimax"

    def begin(self) -> None:
        self.values: dict[str, Value] = {}
        super().begin()

    def on_enter(self, event: Event) -> None:
        node = self.tree[event.node]
        self.arrive(node.name)
        said = (
            f"{called(node.player)} moves at {node.name}, which has no value until "
            f"{listed(node.children)} {'have' if node.children[1:] else 'has'} one."
        )
        self.step("enter", node.name, said)

    def on_read(self, event: Event) -> None:
        self.values[event.node] = event.facts["value"]
        self.read_leaf(event.node, event.facts["value"])
        self.depart(event.node)

    def on_leave(self, event: Event) -> None:
        name, node = event.node, self.tree[event.node]
        value = self.values[name] = event.facts["value"]
        below = [self.values[child] for child in node.children]
        best = [child for child in node.children if self.values[child] == value]
        extreme = "greatest" if node.player is MAX else "least"
        said = f"{node.player} takes the {extreme} of {numerals(below, self.written)}"
        if len(below) == 1:
            said = f"{node.player} has only one move, to {best[0]}"
        said += f", so {name} is worth {self.written(value)}"
        if len(best) > 1:
            said += f"; {listed(best)} tie{self.tie_rule}"
        prompt = f"{node.player} moves at {name}. Which value goes up?"
        self.take(best[0])
        self.back_up(name, said + ".", prompt, below)

    def take(self, child: str) -> None:
        self.set(child, edge="best")
        self.hand_up(child, self.written(self.values[child]))

    def back_up(self, name: str, said: str, prompt: str, options: list[Value]) -> None:
        """The step that gives a node its value, which is one of these options."""
        value = self.written(self.values[name])
        ask = prediction(name, prompt, value_options(options, self.written), value)
        self.set(name, text=value, tone="done")
        self.step("back_up", name, said, ask)
        self.depart(name)
