"""The questions in lesson 8, Playing in real time."""

from dataclasses import replace

import gametree as gt
from gametree import games
from gametree.model.words import listed
from gametree.questions.answers.answer_type import AsGiven
from gametree.study.ask import Task, guess, verdict
from gametree.study.written import exercise


@exercise
def fool_the_evaluator():
    def judge(answer):
        game = games.TicTacToe(str(answer).upper())
        if game.is_terminal(game.initial):
            return verdict(False, "That game is over. Take a move back.")
        sound = gt.best_moves(game)
        moves = [gt.minimax(game, depth, game.cell_weights).move for depth in (1, 2)]
        said = "; ".join(
            f"at depth {depth} it plays {game.show_action(game.initial, move)}, which "
            f"{'is a best move' if move in sound else 'is a mistake'}"
            for depth, move in enumerate(moves, 1)
        )
        mover = "X" if game.player(game.initial) is gt.MAX else "O"
        done = moves[0] not in sound and moves[1] in sound
        mark = verdict(done, f"{mover} is to move: {said}.")
        return replace(mark, figure=gt.draw(game).scene)

    return Task(
        "Type a position in which cell weights make a mistake at depth 1, but not at "
        "depth 2. Give nine cells, row by row, with a dot for an empty one.",
        "X.X .O. ...",
        judge,
        wrong=["X.. ... ...", "XXX OO. ..."],
        why="X threatens the top row. One ply ahead, O sees only that a corner weighs "
        "more than an edge. Two plies ahead it sees X win, and blocks.",
        figure=games.TicTacToe("X.X .O. ..."),
        form=AsGiven("X.. .O. ..."),
    )


@exercise
def order_or_table():
    four, depth = games.ConnectFour(), 6

    def nodes(ordering, table):
        return gt.iterative_deepening(
            four, four.open_lines, max_depth=depth, ordering=ordering, table=table
        ).visited

    alone = {"move ordering": nodes(True, False), "the table": nodes(False, True)}
    counts = {"neither": nodes(False, False), **alone, "both": nodes(True, True)}
    return guess(
        f"Deepening to depth {depth} from the empty board, which saves more nodes on "
        "its own?",
        alone,
        min(alone, key=alone.get),
        why="Neither changes the value. A table matters more as the search goes deeper "
        "and transpositions multiply.",
        working=repr(gt.table({"with": k, "nodes": n} for k, n in counts.items())),
    )


@exercise
def bad_news():
    chess = games.Chess("8/7k/8/6P1/8/8/p7/7K w - - 0 1")
    quiet = gt.quiescence(chess, chess.material)
    plain = {
        depth: gt.best_moves(chess, depth, chess.material) for depth in range(1, 5)
    }
    calm = {depth: gt.best_moves(chess, depth, quiet) for depth in plain}
    (key,) = plain[2]

    def fooled(best):
        return listed(str(depth) for depth in best if best[depth] == [key])

    rows = (
        {"depth": d, "best by material": plain[d], "with quiescence": calm[d]}
        for d in plain
    )
    return guess(
        "What does White play at depth 2, counting material?",
        chess.actions(chess.initial),
        key,
        picture=chess,
        why=f"At depths {fooled(plain)} White throws a pawn away. Black must answer "
        "the check, which pushes the promotion past the cutoff, so the search believes "
        f"that it has been prevented. Quiescence is still fooled at depths "
        f"{fooled(calm)}: once Black has answered, White stands on the estimate as if "
        "nothing were coming.",
        working=repr(gt.table(rows)),
    )
