"""Chess, with python-chess for the rules."""

from functools import lru_cache

from gametree.model.errors import GameTreeError
from gametree.model.game import MAX, MIN, Game, Player, as_player

try:
    import chess
except ImportError:
    chess = None  # type: ignore[assignment]

WORTH = {"p": 1, "n": 3, "b": 3, "r": 5, "q": 9, "k": 0}
MATE = 1000  # more than any material
LONGEST = 300  # moves by each side
START = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1"
_DRAWN = str.maketrans("KQRBNPkqrbnp", "♔♕♖♗♘♙♚♛♜♝♞♟", " ")


class Chess(Game):
    """White is MAX. A state is a FEN string, and an action a move such as "Qxd5".

    Mate pays 1000. Stalemate and too little material are draws; repetition and the
    fifty-move rule are not applied. Captures and promotions are tried first.
    """

    utility_range = (-MATE, MATE)  # the least and the most that the game pays

    def __init__(self, fen: str = START) -> None:
        if chess is None:
            raise GameTreeError(
                "Chess needs python-chess, from gametree's `chess` extra: run "
                "`%pip install chess` in a cell, or `pip install chess` in a "
                "terminal, and restart the kernel."
            )
        try:
            board = chess.Board(str(fen))
        except ValueError as error:
            raise GameTreeError(
                f"This is not a FEN position: {error}. One looks like {START!r}."
            ) from None
        board.castling_rights = board.clean_castling_rights()
        if faults := board.status():
            names = str(chess.Status(faults).name).lower().replace("_", " ")
            raise GameTreeError(
                f"No game reaches {fen!r} ({names.replace('|', ', ')}). Check the "
                "pieces, and whose move it is."
            )
        self.initial = _fen(board)
        self._last_move = board.fullmove_number + LONGEST

    def player(self, state: str) -> Player:
        return MAX if " w " in state else MIN

    def actions(self, state: str) -> tuple[str, ...]:
        return _moves(state, noisy=False)

    def result(self, state: str, action: str) -> str:
        board = _board(state).copy(stack=False)
        board.push(_parse(state, action))
        if board.fullmove_number > self._last_move:
            raise GameTreeError(
                f"Chess is too big to search to the end: one line has run to {LONGEST} "
                "moves. Look a few plies ahead: depth=3, evaluate=game.material."
            )
        return _fen(board)

    def is_terminal(self, state: str) -> bool:
        board = _board(state)
        return not any(board.legal_moves) or board.is_insufficient_material()

    def utility(self, state: str, player: Player) -> int:
        if not _board(state).is_checkmate():
            return 0
        return -MATE if as_player(player) is self.player(state) else MATE

    def noisy_actions(self, state: str) -> tuple[str, ...]:
        return _moves(state, noisy=True)

    def must_move(self, state: str) -> bool:
        return _board(state).is_check()

    def canonical(self, state: str) -> str:
        return state.rpartition(" ")[0] + " 1"  # whatever the number of the move

    def board(self, state: str) -> list[str]:
        return str(_board(state)).translate(_DRAWN).splitlines()

    def cells(self, state: str, action: str) -> list[tuple[int, int]]:
        move = _parse(state, action)
        return [(7 - at // 8, at % 8) for at in (move.from_square, move.to_square)]

    @staticmethod
    def material(state: str) -> int:
        """White's pieces less Black's: pawn 1, knight and bishop 3, rook 5, queen 9."""
        pieces = state.partition(" ")[0]
        return sum(
            worth * (pieces.count(piece.upper()) - pieces.count(piece))
            for piece, worth in WORTH.items()
        )

    def __repr__(self) -> str:
        return f"Chess({self.initial!r})"


@lru_cache(maxsize=4096)
def _board(state: str) -> "chess.Board":
    return chess.Board(state)


def _fen(board: "chess.Board") -> str:
    board.halfmove_clock = 0  # unused, and it would tell equal positions apart
    return board.fen()


def _parse(state: str, action: str) -> "chess.Move":
    try:
        if move := _board(state).parse_san(action):  # a pass is false
            return move
    except (ValueError, TypeError):
        pass
    legal = ", ".join(_moves(state, noisy=False)) or "none"
    raise GameTreeError(f"{action!r} is not a move here. The moves are: {legal}.")


@lru_cache(maxsize=4096)
def _moves(state: str, noisy: bool) -> tuple[str, ...]:
    """The biggest gain first, by the least piece; then in alphabetical order."""
    board, ranked = _board(state).copy(stack=False), []
    for move in list(board.legal_moves):
        # Piece types are numbered in order of worth. En passant takes a pawn, type 1.
        taken = board.piece_type_at(move.to_square) or board.is_en_passant(move)
        gain = taken + (move.promotion or 0)
        if gain or not noisy:
            taker = gain and board.piece_type_at(move.from_square)
            ranked.append((-gain, taker, board.san(move)))
    return tuple(name for _, _, name in sorted(ranked))
