"""Supergame and Hypergame, whose first move is to name a game."""

from collections.abc import Iterable, Mapping, Sequence

from gametree.games.survey import MAX_POSITIONS, Survey
from gametree.games.take_away import TakeAway
from gametree.model.errors import GameTreeError, check_option
from gametree.model.game import MAX, Action, Game, Player, State, as_player

SuperState = tuple[str | None, State, Player]
LIBRARY = {
    "G(4, 3)": TakeAway(4, 3),
    "G(6, 3)": TakeAway(6, 3),
    "G(7, 4)": TakeAway(7, 4),
    "misère G(5, 3)": TakeAway(5, 3, misere=True),
}


class Supergame(Game):
    """MAX names a game from the library, MIN starts it, and its winner wins.

    `library` is a list of totally finite games, or a dict of them by name. Each is
    checked, up to `max_positions`. A state is (name, that game's state, who started
    it), or (None, None, who must name one). An action is a name, and then a move.
    """

    def __init__(
        self,
        library: Mapping[str, Game] | Iterable[Game] | None = None,
        *,
        max_positions: int = MAX_POSITIONS,
    ) -> None:
        library = LIBRARY if library is None else library
        if not isinstance(library, Mapping):
            games = library if isinstance(library, Iterable) else []
            library = {repr(game): game for game in games}
        if not library:
            raise GameTreeError("A library is a list or a dict of one game or more.")
        self.library = {str(name): game for name, game in library.items()}
        for name, game in self.library.items():
            _admit(name, game, max_positions)
        self.names = list(self.library)
        self.initial = (None, None, MAX)

    def _role(self, state: SuperState, player: Player) -> Player:
        """Turns a player of this game into one of the named game, and back."""
        game = self.library[str(state[0])]
        return player if game.player(game.initial) is state[2] else player.opponent

    def player(self, state: SuperState) -> Player:
        name, inner, who = state
        if name is None:
            return who
        game = self.library[name]
        return self._role(state, game.player(inner) or MAX)

    def actions(self, state: SuperState) -> Iterable[Action]:
        name, inner, _ = state
        return self.names if name is None else self.library[name].actions(inner)

    def result(self, state: SuperState, action: Action) -> SuperState:
        name, inner, who = state
        if name is not None:
            return name, self.library[name].result(inner, action), who
        check_option("The game named", action, self.names)
        if action not in self.library:  # Hypergame itself, which the other starts
            return None, None, who.opponent
        return action, self.library[action].initial, who.opponent

    def is_terminal(self, state: SuperState) -> bool:
        return state[0] is not None and self.library[state[0]].is_terminal(state[1])

    def utility(self, state: SuperState, player: Player) -> int:
        value = self.library[str(state[0])].utility(state[1], MAX)
        return 1 if (value > 0) == (self._role(state, as_player(player)) is MAX) else -1

    def show(self, state: SuperState) -> str:
        name, inner, who = state
        if name is None:
            return f"{who} to name"
        return f"{name}: {self.library[name].show(inner)}"

    def show_action(self, state: SuperState, action: Action) -> str:
        name, inner, _ = state
        return action if name is None else self.library[name].show_action(inner, action)

    def board(self, state: SuperState) -> Sequence[str] | None:
        return None if state[0] is None else self.library[state[0]].board(state[1])

    def cells(self, state: SuperState, action: Action) -> Iterable[tuple[int, int]]:
        name, inner, _ = state
        return () if name is None else self.library[name].cells(inner, action)

    def __repr__(self) -> str:
        return f"{type(self).__name__}([{', '.join(self.library)}])"


class Hypergame(Supergame):
    """Supergame in which "Hypergame" may be named too, so a play need never end."""

    def __init__(
        self,
        library: Mapping[str, Game] | Iterable[Game] | None = None,
        *,
        max_positions: int = MAX_POSITIONS,
    ) -> None:
        super().__init__(library, max_positions=max_positions)
        if "Hypergame" in self.library:
            raise GameTreeError("Rename your game: Hypergame is taken.")
        self.names.insert(0, "Hypergame")  # first, so that a search meets the loop soon


def _admit(name: str, game: Game, max_positions: int) -> None:
    survey = Survey(game, max_positions)
    faults = {n: witness.reason for n, witness in survey.witnesses.items()}
    faults |= {n: why for n, (met, why) in survey.declared.items() if not met}
    if faults:
        raise GameTreeError(
            f"Leave {name} out of the library: it fails condition {min(faults)} of a "
            f"totally finite game. {faults[min(faults)]}"
        )
    vouched = {1, 3, 4, 5} <= survey.declared.keys()
    if not (survey.complete or vouched):
        raise GameTreeError(
            f"{max_positions:,} positions are too few to tell whether {name} is "
            "totally finite. Leave it out, or allow more with max_positions=."
        )
