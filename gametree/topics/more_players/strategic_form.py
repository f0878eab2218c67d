"""The strategic form: full strategies, and the payoffs of each profile of them."""

from collections.abc import Mapping
from functools import cached_property, partial
from itertools import islice, product
from math import prod

from gametree.drawing.table import table
from gametree.model.errors import GameTreeError, TooBig
from gametree.model.game import Game, Value, called, check_game, movers_of, players_of
from gametree.model.tree import Tree
from gametree.model.unfold import unfold
from gametree.model.walk import legal_moves, walk
from gametree.model.words import counted, listed, reckoned
from gametree.replay.steps import Look, Tone
from gametree.search.averaging import as_typed
from gametree.topics.more_players.profiles import (
    Profile,
    choice_nodes,
    count_full,
    move_to,
    nodes_of,
    outcomes,
)

MOST_PROFILES, MOST_NODES = 50_000, 1_000
MOST_SHOWN = 600  # profiles in a table


class StrategicForm:
    """MAX and MIN are players 1 and 2. A strategy is a dict from node to child."""

    def __init__(self, tree: Tree) -> None:
        self.tree, self.nodes = tree, [node.name for node in choice_nodes(tree)]
        self.players = dict(enumerate(players_of(tree), 1))
        self.strategies: dict[int, list[Profile]] = {}
        for number, player in self.players.items():
            moves = [[(n.name, c) for c in n.children] for n in nodes_of(tree, player)]
            self.strategies[number] = list(map(dict, product(*moves)))
        self._paid = {self._moves(p): paid for p, paid in outcomes(tree, perfect=False)}
        self._best: dict[tuple[int, tuple[str, ...]], Profile] = {}

    @cached_property
    def profiles(self) -> list[Profile]:
        """Every one, with the last player's strategy changing fastest."""
        each = product(*self.strategies.values())
        return [{n: c for plan in plans for n, c in plan.items()} for plans in each]

    def payoffs(self, profile: Mapping[str, str]) -> Value:
        """What each player gets, in their order. Chance is averaged."""
        return as_typed(self.tree, self._paid[self._checked(profile)])

    def best_reply(self, player: int, profile: Profile) -> Profile:
        """The profile, with this player's strategy changed only if it gains by that."""

        def gets(changed: Profile) -> Value:
            return self._paid[self._moves(changed)][player - 1]

        plans = self.strategies[player]
        against = player, self._moves(profile | plans[0])  # the others' strategies
        if against not in self._best:
            self._best[against] = max((profile | plan for plan in plans), key=gets)
        return max(profile, self._best[against], key=gets)

    def content(self, profile: Profile) -> list[int]:
        """The players who cannot gain by changing strategy alone."""
        return [n for n in self.players if self.best_reply(n, profile) is profile]

    @cached_property
    def nash(self) -> list[Profile]:
        """The pure Nash equilibria."""
        return [p for p in self.profiles if len(self.content(p)) == len(self.players)]

    @cached_property
    def subgame_perfect(self) -> list[Profile]:
        """Those that backward induction finds, with every way of breaking a tie."""
        perfect = {self._moves(p) for p, _ in outcomes(self.tree, perfect=True)}
        return [p for p in self.nash if self._moves(p) in perfect]

    def _moves(self, profile: Mapping[str, str]) -> tuple[str, ...]:
        return tuple([profile[name] for name in self.nodes])

    def _checked(self, profile: Mapping[str, str]) -> tuple[str, ...]:
        if not isinstance(profile, Mapping):
            raise GameTreeError(
                "A profile is one dict from node to child. Join a strategy of each "
                "player: form.strategies[1][0] | form.strategies[2][0]."
            )
        for name in self.nodes:
            if profile.get(name) not in (children := self.tree[name].children):
                raise GameTreeError(
                    f"At {name} a profile must choose {listed(children, 'or')}, even "
                    "if play never comes there."
                )
        return self._moves(profile)

    def starred(self, profile: Profile) -> str:
        """Its payoffs, with a star on each that comes of a best reply."""
        content, paid = self.content(profile), enumerate(self.payoffs(profile), 1)
        return ", ".join(reckoned(x) + "*" * (n in content) for n, x in paid)

    @cached_property
    def cells(self) -> dict[str, Profile]:
        """Each profile, under the name by which its cell is clicked and has a look."""
        if len(self._paid) > MOST_SHOWN:
            raise TooBig(repr(self))
        return {f"cell:{at}": profile for at, profile in enumerate(self.profiles)}

    @cached_property
    def marks(self) -> dict[str, Look]:
        """Stars on the best replies, and a tone for each kind of equilibrium."""
        looks = {}
        for name, profile in self.cells.items():
            tone: Tone = "plain"
            if profile in self.nash:
                tone = "chosen" if profile in self.subgame_perfect else "done"
            looks[name] = Look(self.starred(profile), tone)
        return looks

    def named(self, strategy: Mapping[str, str]) -> str:
        return (
            ", ".join(move_to(self.tree, child) for child in strategy.values()) or "–"
        )

    def __repr__(self) -> str:
        if len(self._paid) > MOST_SHOWN:
            return f"{size_of(self.tree)} That is too many to show as a table."
        first, *others = self.strategies.values()
        rows = []
        for plan in first:
            rows.append({"": self.named(plan)})
            for plans in product(*others):
                profile = {n: c for each in (plan, *plans) for n, c in each.items()}
                heading = "; ".join(map(self.named, plans))
                rows[-1][heading] = self.starred(profile)
        return repr(table(rows))

    def _repr_mimebundle_(self, **options: object) -> object:
        from gametree.topics.more_players.form_explorer import FormExplorer

        if len(self._paid) > MOST_SHOWN:
            return {"text/plain": repr(self)}, {}
        return FormExplorer(self)._repr_mimebundle_()


def count_profiles(tree: Tree) -> int:
    return prod(count_full(tree, player) for player in players_of(tree))


def size_of(tree: Tree) -> str:
    counts = (f"{called(p)} has {full(count_full(tree, p))}" for p in players_of(tree))
    return f"{listed(counts)}, which make {counted(count_profiles(tree), 'profile')}."


def full(count: int) -> str:
    return counted(count, "full strategy", "full strategies")


def strategic_form(game: Game) -> StrategicForm:
    """Every full strategy, the payoffs of each profile, and the pure equilibria.

    A full strategy has a move at every node of its player, even at those that its own
    earlier moves rule out. In a notebook, click a cell of the table.
    """
    check_game(game)
    if isinstance(game, Tree) and count_profiles(game) > MOST_PROFILES:
        raise TooBig(
            f"{size_of(game)} A strategic form holds at most {MOST_PROFILES:,}. "
            "gt.maxn finds one subgame-perfect outcome without listing them."
        )
    moves = partial(legal_moves, game, most=MOST_NODES, takes=movers_of(game))
    below_root = islice(walk(game.initial, moves, merge=False), MOST_NODES)
    if len(list(below_root)) == MOST_NODES:
        raise TooBig(
            f"This game's tree has more than {MOST_NODES:,} nodes, too many for a "
            "strategic form. Start from a later position."
        )
    if not isinstance(game, Tree):
        return strategic_form(unfold(game))
    return StrategicForm(game)
