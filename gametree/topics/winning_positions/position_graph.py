"""Position graphs: each state once, so that plays can merge and loop.

In a bare graph turns alternate, and a state with no moves is lost for the player to
move. The graph of a game gives each node a `player` and a `position`, each finished
game a `value` from MAX's point of view, and each edge a `move`.
"""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import partial

import networkx

from gametree.model.checks import check_movers, check_value, explaining_slips
from gametree.model.drafts import Position, position_of
from gametree.model.errors import GameTreeError, TooBig, check_count, is_number
from gametree.model.game import MAX, Game, Player, State, as_player
from gametree.model.progress import Progress
from gametree.model.walk import legal_moves, walk
from gametree.model.words import counted

GRAPH_FORMS = (
    'Give a game, a dict such as {"a": ["b", "c"]}, or moves such as [("a", "b")].'
)


class PositionGraph(networkx.DiGraph):  # type: ignore[misc]
    def __repr__(self) -> str:
        size = counted(len(self), "state"), counted(self.number_of_edges(), "move")
        return f"A position graph with {size[0]} and {size[1]}"

    __str__ = __repr__

    def _repr_mimebundle_(self, **options: object) -> object:
        from gametree.widgets.display import show_picture

        return show_picture(self)


@dataclass(frozen=True)
class Move:
    """An edge. Unlike a pair, it cannot be mistaken for a state."""

    state: State
    to: State


def position_graph(source: object, *, max_positions: int = 50_000) -> PositionGraph:
    """The states and moves of a game, as a `networkx.DiGraph`.

    For a bare graph, give a dict of where each state leads, or a list of moves.

    >>> position_graph({"a": ["b", "t"], "b": ["a"]})
    A position graph with 3 states and 3 moves
    """
    check_count("max_positions", max_positions, 1)
    if isinstance(source, networkx.Graph):
        return _checked(source)
    if isinstance(source, Game | type):
        return _explored(source, max_positions)  # type: ignore[arg-type]
    if isinstance(source, str) or not isinstance(source, Iterable):
        raise GameTreeError(f"Cannot make a graph from {source!r}. {GRAPH_FORMS}")
    graph, keyed = PositionGraph(), isinstance(source, Mapping)
    for item in source.items() if isinstance(source, Mapping) else source:
        try:
            state, to = [] if isinstance(item, str) else list(item)
            many = keyed and isinstance(to, Iterable) and not isinstance(to, str)
            graph.add_node(state)
            graph.add_edges_from((state, child) for child in (to if many else [to]))
        except (TypeError, ValueError):
            raise GameTreeError(
                f"Cannot read {item!r} as moves. {GRAPH_FORMS}"
            ) from None
    return _checked(graph)


def _explored(game: Game, most: int) -> PositionGraph:
    check_movers(game)
    graph = PositionGraph(initial=game.initial)
    longest = 100 * most  # of a list of moves, which may never end
    with explaining_slips(game), Progress() as progress:
        _add(graph, game, game.initial)
        moves = partial(legal_moves, game, most=longest)
        tried: Counter[State] = Counter()
        for state, action, child, is_new in walk(game.initial, moves):
            tried[state] += 1
            if is_new:
                _add(graph, game, child)
            if len(graph) > most or tried[state] == longest:
                raise TooBig(
                    f"This game is too big for a graph of {most:,} positions. "
                    "Start from a later one, or allow more with max_positions=."
                )
            move = str(game.show_action(state, action))
            if graph.has_edge(state, child):  # two moves with one result
                move = f"{graph[state][child]['move']}, {move}"
            graph.add_edge(state, child, move=move)
            progress.say(f"Exploring: {len(graph):,} positions")
    graph.nodes[game.initial].setdefault("player", MAX)  # if it is over already
    return graph


def _add(graph: PositionGraph, game: Game, state: State) -> None:
    if state is None:
        raise GameTreeError(
            "None cannot be a node of a graph. Build states from tuples, strings and "
            "numbers."
        )
    over = game.is_terminal(state)
    graph.add_node(state, position=position_of(game, state, "", over))
    said = graph.nodes[state]
    if isinstance(player := game.player(state), Player):
        said["player"] = player
    if over:
        said["value"] = game.utility(state, MAX)
        check_value(game, state, said["value"])


def _checked(given: networkx.Graph) -> PositionGraph:
    if not given.is_directed():
        raise GameTreeError("Moves have a direction: give a DiGraph, not a Graph.")
    if not given:
        raise GameTreeError(f"This graph has no states. {GRAPH_FORMS}")
    graph = PositionGraph(given)
    players = any("player" in said for said in graph.nodes.values())
    for state, said in graph.nodes.items():
        if "player" in said:
            said["player"] = as_player(said["player"])
        elif players and graph[state]:
            raise GameTreeError(
                f"{state!r} has no player. Give all states one, or none."
            )
        if players and not graph[state] and not is_number(said.get("value", 0)):
            raise GameTreeError(f"The value of {state!r} must be a number.")
    return graph


def mover(graph: PositionGraph, state: State) -> Player | None:
    """Whose turn it is, or would be. None in a bare graph."""
    player: Player | None = graph.nodes[state].get("player")
    if player or graph[state]:
        return player
    before = [graph.nodes[parent].get("player") for parent in graph.pred[state]]
    return before[0].opponent if any(before) else None


def turn_passes(graph: PositionGraph, state: State, child: State) -> bool:
    player = mover(graph, state)
    return player is None or player is not mover(graph, child)


def ending(graph: PositionGraph, state: State) -> str:
    """Whether a terminal state is "won", "lost" or "drawn" for the player to move."""
    player, value = mover(graph, state), graph.nodes[state].get("value")
    if player is None or value is None:
        return "lost"
    return "drawn" if value == 0 else "won" if player.sign * value > 0 else "lost"


def names(graph: PositionGraph) -> dict[State, str]:
    """What to call each state. It says whose turn it is if that tells two apart."""
    shown = {state: position(graph, state).text for state in graph}
    uses = Counter(shown.values())
    return {
        state: f"{text} ({player} to move)"
        if uses[text] > 1 and (player := mover(graph, state))
        else text
        for state, text in shown.items()
    }


def position(graph: PositionGraph, state: State) -> Position:
    given = graph.nodes[state].get("position")
    if isinstance(given, Position) and (given.text or given.board):
        return given
    return Position(str(state))
