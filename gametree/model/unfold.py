"""Writing a game out as a tree."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from gametree.model.checks import (
    check_two_player,
    check_value,
    endless,
    explaining_slips,
)
from gametree.model.errors import GameTreeError, TooBig
from gametree.model.game import MAX, Action, Evaluator, Game, State
from gametree.model.progress import Progress
from gametree.model.size import too_many_nodes
from gametree.model.tree import (
    MAX_LEVELS,
    MAX_NODES,
    Draft,
    Position,
    Tree,
    position_of,
)
from gametree.model.walk import legal_moves, walk
from gametree.model.wrappers import Cutoff, Wrapper, limited


@dataclass(eq=False, slots=True, repr=False)
class Visit(Draft):
    """One way of reaching a state: a node of the tree that is being unfolded."""

    state: State = None
    parent: "Visit | None" = None
    depth: int = 0
    moves: list[tuple[Action, "Visit"]] = field(default_factory=list)


class Unfolding(Wrapper):
    """A game whose states are `Visit`s. Its tree grows as far as it is explored."""

    def __init__(self, game: Game) -> None:
        self.game = game
        self.size = 0
        self.initial = self._visit(game.initial, None, "")

    def inner(self, state: Visit) -> State:
        return state.state

    def actions(self, state: Visit) -> list[Action]:
        return [action for action, _ in self.expand(state)]

    def result(self, state: Visit, action: Action) -> Visit:
        for legal, child in self.expand(state):
            if legal == action:
                return child
        raise GameTreeError(f"{action!r} is not a move at {self.show(state)}.")

    def expand(self, visit: Visit) -> list[tuple[Action, Visit]]:
        if not visit.moves:
            for action, state in legal_moves(self.game, visit.state):
                move = str(self.game.show_action(visit.state, action))
                visit.moves.append((action, self._visit(state, visit, move)))
            if visit.moves:
                visit.player = self.game.player(visit.state)
                visit.children = [child for _, child in visit.moves]
        return visit.moves

    def visits(self) -> Iterator[Visit]:
        """Every node, as the rest of the tree is unfolded."""
        yield self.initial
        # Going deep first meets a loop long before the tree is too big.
        moves = walk(self.initial, self.expand, merge=False, depth_first=True)
        yield from (child for _, _, child, _ in moves)

    def estimate(self, visit: Visit) -> None:
        """Give the evaluation to a node where a depth limit stops the game."""
        if visit.value is None and self.game.is_terminal(visit.state):
            visit.value = self.game.utility(visit.state, MAX)
            check_value(self.game, visit.state, visit.value)

    def _visit(self, state: State, parent: Visit | None, move: str) -> Visit:
        game, real = self.game, state
        if isinstance(game, Cutoff):
            game, real = game.game, state[0]
        visit = Visit(state=state, parent=parent)
        visit.depth = parent.depth + 1 if parent else 0
        over = game.is_terminal(real)
        if isinstance(game, Tree):  # keep what the tree says of its own nodes
            visit.name, visit.position = real, game[real].position
            if not over:
                visit.position = visit.position or Position("")
        else:
            visit.position = position_of(game, real, move, over)
        if over:
            visit.value = game.utility(real, MAX)
            check_value(game, real, visit.value)
        self.size += 1
        if visit.depth > MAX_LEVELS:
            raise endless(self.game, _play(visit), MAX_LEVELS)
        if self.size > MAX_NODES:
            raise _too_big()
        return visit


def unfold(
    game: Game, depth: int | None = None, evaluate: Evaluator | None = None
) -> Tree:
    """Every play of a game, as a tree.

    With `depth`, stop after that many plies. Unfinished positions there take their
    value from `evaluate`, or have none.
    """
    game = limited(game, depth, evaluate)
    if isinstance(game, Tree):
        return game
    unfolding, guessed = Unfolding(game), False
    with explaining_slips(game), Progress() as progress:
        for visit in unfolding.visits():
            if evaluate:
                unfolding.estimate(visit)
            progress.say(f"Unfolding: {unfolding.size:,} nodes")
            if unfolding.size > 5_000 and not guessed:
                guessed = True
                if too_many_nodes(game):
                    raise _too_big()
    return Tree(unfolding.initial)


def as_tree(game: Game) -> Tree:
    """A game of MAX and MIN, for work that needs the whole of its tree."""
    tree = game if isinstance(game, Tree) else unfold(game)
    check_two_player(tree)
    return tree


def _play(visit: Visit) -> list[State]:
    visits = [visit]
    while visits[-1].parent:
        visits.append(visits[-1].parent)
    return [step.state for step in reversed(visits)]


def _too_big() -> TooBig:
    return TooBig(
        f"This game's tree has more than {MAX_NODES:,} nodes, too many to write out. "
        "Take its first few plies with a small depth=."
    )
