"""Solving a game: alpha-beta that remembers the positions it has met."""

from collections.abc import Callable, Hashable
from math import inf

from gametree.games.connect_four import ConnectFour
from gametree.model.checks import utility_range
from gametree.model.errors import GameTreeError, TooBig, check_count, check_option
from gametree.model.game import MAX, Game, State, check_game
from gametree.model.size import too_many_positions
from gametree.model.unfold import Unfolding
from gametree.model.watcher import MAX_VISITS, Result, Watcher
from gametree.model.words import listed, numeral
from gametree.model.wrappers import Wrapper, unvaried
from gametree.replay.listing import shows
from gametree.replay.recording import Event, Recording
from gametree.replay.story import tells
from gametree.search.alphabeta import AlphaBetaStory
from gametree.search.cuts import IN_WORDS, claim
from gametree.search.transposition_table import TranspositionTable

BEFORE_GUESSING = 10_000  # nodes


def _solve(
    game: Game,
    state: State,
    alpha: float,
    beta: float,
    table: TranspositionTable,
    watch: Watcher,
) -> float:
    """A result ≤ alpha is only an upper bound, and one ≥ beta a lower bound."""
    if game.is_terminal(state):
        return watch.read(state, game.utility(state, MAX))
    player = game.player(state)
    actions = watch.enter(state, player, game.actions(state))
    key, window = table.key(state), (alpha, beta)
    known = table.recall(key, alpha, beta)
    watch.fact("look_up", state, key=key, found=known is not None)
    if known is not None:
        watch.fact("recall", state, key=key, bounds=table.bounds[key])
        return watch.leave(state, known)
    best = -inf if player is MAX else inf
    for action in actions:
        child = game.result(state, action)
        value = _solve(game, child, alpha, beta, table, watch)
        if player is MAX:
            if value > best:
                best = value
            if value > alpha:
                alpha = value
            watch.back_up(state, action, value, alpha, beta)
        else:
            if value < best:
                best = value
            if value < beta:
                beta = value
            watch.back_up(state, action, value, alpha, beta)
        if alpha >= beta:
            watch.cut(state)
            break
    table.record(key, best, *window)
    watch.fact("record", state, key=key, bounds=table.bounds[key])
    return watch.leave(state, best)


@shows(_solve)
def solve(
    game: Game,
    *,
    symmetry: bool = True,
    fast: bool = True,
    max_nodes: int | None = None,
    watch: Watcher | None = None,
) -> Result:
    """The exact value of a game, and a best move.

    With `symmetry`, states that share a `game.canonical` form are solved once.
    With `fast`, a game that has a compiled solver goes to it, and that may choose
    another of the best moves than the first.
    `max_nodes` replaces the usual limits on the size of the search.

    α and β start from the `utility_range` of the game's class, if it has one, so the
    search of a position ends at its first win. In a trace they start from ∓∞.
    """
    check_game(game)
    check_option("symmetry", symmetry, [True, False])
    check_option("fast", fast, [True, False])
    if max_nodes is not None:
        check_count("max_nodes", max_nodes, 1)
    plan = plan_for(game)
    if fast and watch is None and (result := plan.shortcut(symmetry, max_nodes)):
        return result
    # Nothing beats a win. A trace does without that, so its window is the taught one.
    changed = isinstance(unvaried(game), Wrapper)
    alpha, beta = (-inf, inf) if changed else utility_range(game)
    table = TranspositionTable(_key(game, symmetry))
    watch = watch or _Limits(plan, may_guess=max_nodes is None)
    with watch.over(game, max_nodes or MAX_VISITS) as root:
        value = _solve(plan.worth_searching(), root, alpha, beta, table, watch)
    if not alpha <= value <= beta:
        raise GameTreeError(
            f"This game pays {value}, outside its utility_range of {alpha} to {beta}. "
            "Widen the range, or leave it out."
        )
    return watch.result(value)


def _key(game: Game, symmetry: bool) -> Callable[[State], State] | None:
    if isinstance(game, Unfolding):  # being traced: each way to a state is its own node
        real = game.game
        return lambda visit: real.canonical(visit.state) if symmetry else visit.state
    return game.canonical if symmetry else None


class Plan:
    """How `solve` goes about a game. Connect Four has a subclass."""

    def __init__(self, game: Game) -> None:
        self.game = game

    def shortcut(self, symmetry: bool, max_nodes: int | None) -> Result | None:
        """The result, if something quicker than the search above can find it."""
        return None

    def worth_searching(self) -> Game:
        """The game, less any moves that are known not to change its value."""
        return self.game

    def is_hopeless(self) -> bool:
        return too_many_positions(self.game)

    def advice(self) -> str:
        """The way out when the search has given up, if it is not the usual one."""
        return ""

    def nodes_for_a_move(self) -> int | None:
        """A limit for use in play, where a shortcut would not see the clock."""
        return None


def plan_for(game: Game) -> Plan:
    if type(unvaried(game)) is ConnectFour:  # a subclass may have other rules
        from gametree.topics.solving.connect_four_plan import ConnectFourPlan

        return ConnectFourPlan(game)
    return Plan(game)


def too_big_to_solve(visited: int, advice: str = "") -> TooBig:
    return TooBig(
        f"This game is too big to solve: the search stopped after {visited:,} nodes. "
        + (
            advice
            or "Start from a later position, look a few moves ahead with "
            "gt.alphabeta(game, depth=, evaluate=), or allow more with max_nodes=."
        )
    )


class _Limits(Watcher):
    """Stops a search that is out of nodes, or that its plan says will be."""

    def __init__(self, plan: Plan, may_guess: bool) -> None:
        self.plan, self.may_guess = plan, may_guess

    def report(self) -> None:
        stop = self.visited > self.max_nodes
        if not stop and self.may_guess and self.visited > BEFORE_GUESSING:
            self.may_guess, stop = False, self.plan.is_hopeless()
        if stop:
            raise too_big_to_solve(self.visited, self.plan.advice())
        super().report()


@tells(solve)
class SolveStory(AlphaBetaStory):
    most_plays = None  # the table merges plays
    opening = (
        "This is alpha-beta, with a table that keeps what it learns of each "
        "position. The table starts empty."
    )

    def __init__(self, run: Recording) -> None:
        super().__init__(run)
        self.records: dict[Hashable, Event] = {}  # the latest for each position

    def title(self) -> str:
        return "Alpha-beta with a transposition table"

    def on_record(self, event: Event) -> None:
        self.records[event.facts["key"]] = event

    def on_leave(self, event: Event) -> None:
        """Alpha-beta's story tells only of fail-hard's clamping here."""

    def met_before(self, name: str, earlier: str) -> str:
        now, before = self.tree[name].position, self.tree[earlier].position
        same = now and before and now.text == before.text
        return (
            f"{name} is {'the same position as' if same else 'symmetric to'} {earlier}"
        )

    def on_look_up(self, event: Event) -> None:
        record = self.records.get(event.facts["key"])
        if record is None or event.facts["found"]:
            return
        name, earlier, (least, most) = event.node, record.node, record.facts["bounds"]
        limits = []
        if least != -inf:
            limits.append(f"at least {numeral(least)}")
        if most != inf:
            limits.append(f"at most {numeral(most)}")
        said = (
            f"{self.met_before(name, earlier)}, but that result was not strictly "
            f"between α and β, so the table says only “{listed(limits)}”. That is not "
            f"enough here, and {name} is searched."
        )
        self.step("miss", name, said, causes=[earlier])

    def on_recall(self, event: Event) -> None:
        call, earlier = self.path[-1], self.records[event.facts["key"]].node
        node = call.node
        sign, value = claim(call) or ("", self.returns[node.name])
        said = (
            f"{self.met_before(node.name, earlier)}. The table says that it is worth "
            f"{IN_WORDS[sign]} {numeral(value)}"
        )
        if sign == "≤ ":
            said += f", which cannot beat α = {numeral(call.alpha)}"
        elif sign:
            said += f", which cannot beat β = {numeral(call.beta)}"
        self.set(node.name, text=sign + numeral(value), tone="done")
        self.prune(node.children)
        self.set(node.children[0], badge="in table")
        said += ", so it is not searched again."
        self.step("recall", node.name, said, causes=[earlier])
