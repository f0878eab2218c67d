"""Exercises for lesson 8, Playing in real time."""

import gametree as gt
from gametree import games
from gametree.model.words import listed
from gametree.study.coding import coding
from gametree.study.written import choice, exercise, number, things

LINES = ["012", "345", "678", "036", "147", "258", "048", "246"]


@exercise
def count_open_lines():
    game = games.TicTacToe("O...X...X")
    marks = [{game.initial[int(cell)] for cell in line} for line in LINES]
    x, o = (sum(other not in line for line in marks) for other in "OX")
    return number(
        "A line is open to a player if it holds none of the opponent's marks. How "
        "many more lines are open to X than to O here?",
        x - o,
        {
            x: f"{x} lines are open to X. Now take away those open to O.",
            o - x: "An evaluator takes MAX's point of view: X's lines less O's.",
        },
        picture=game,
        hints=[
            "There are eight lines: three rows, three columns and two diagonals.",
            "Cross out every line through O's corner. What is left is open to X.",
        ],
        why=f"{x} lines are open to X and {o} to O. The lesson's evaluator divides the "
        f"difference by 10, and gives {game.open_lines(game.initial)}.",
    )


@exercise
def outrank_a_win():
    game = games.TicTacToe("XO..X.O..")
    scores = gt.move_values(game, 1, lambda s: round(20 * game.cell_weights(s)))
    scores = {game.show_action(game.initial, a): v for a, v in scores.items()}
    key = max(scores, key=scores.get)
    reasons = {
        move: f"It scores {score}, which is "
        + ("the most." if move == key else f"less than the {scores[key]} of {key}.")
        for move, score in sorted(scores.items())
    }
    reasons["c1"] = f"That wins, but the search sees only numbers. {reasons['c1']}"
    reasons[key] += " An estimate outranks the win, so the evaluator must be scaled."
    return choice(
        "X is to move, and searches to depth 1. A win pays 1. Any other position "
        "scores X's cells less O's, where the centre is 3, a corner 2 and an edge 1. "
        "What does X play?",
        reasons,
        key,
        picture=game,
        hints=[
            "Score the position after each move. Only one of them ends the game.",
            "X is 2 ahead now, so a move scores 2 plus its weight, unless it wins.",
        ],
    )


@exercise
def cost_of_deepening():
    width, depth = 3, 4
    passes = [sum(width**level for level in range(d + 1)) for d in range(1, depth + 1)]
    leaves = sum(width**d for d in range(1, depth + 1))
    return number(
        f"Every position of a game has {width} moves. Iterative deepening runs plain "
        f"minimax to depth 1, then 2, and so on up to {depth}. How many nodes does it "
        "enter in all? Each pass counts the root.",
        sum(passes),
        {
            passes[-1]: "That is the last pass alone. Add the earlier ones.",
            leaves: "That counts only the leaves of each pass.",
        },
        hints=[
            f"The first pass enters 1 + {width} nodes.",
            "Each pass enters everything that the last one did, and one more level.",
        ],
        why=f"{' + '.join(map(str, passes))} = {sum(passes)}. The last pass is "
        f"{passes[-1] / sum(passes):.0%} of the work, and more in a wider tree.",
    )


@exercise
def trust_the_table():
    key = "Search P again, since the entry settles nothing"
    return choice(
        "Alpha-beta searched a position P with α = 2 and β = 5, and got 7 after a "
        "cut. Later it meets P again, with as many plies left, but α = 6 and β = 9. "
        "What should it do?",
        {
            "Return 7, the value of P": "7 was at least β, so the search stopped "
            "early. It proved only that P is worth 7 or more.",
            "Cut, since P caused a cut before": "A cut depends on the window. P ≥ 7 "
            "was enough for β = 5, but is not for β = 9.",
            key: "The entry says P ≥ 7. P might be 7, 8 or 20, and in this window "
            "the difference matters. That is why a table stores bounds as bounds.",
        },
        key,
        hints=[
            "After a cut, is the number that comes back exact?",
            "The table knows that P ≥ 7. Is that enough to reach the new β?",
        ],
    )


@exercise
def play_out_the_captures():
    game = games.Chess("3rk3/8/2p5/3n4/4P3/8/8/3RK3 w - - 0 1")
    quiet, state = gt.quiescence(game, game.material), game.initial
    line, totals = ["exd5", "cxd5", "Rxd5", "Rxd5"], [game.material(state)]
    for move in line:
        state = game.result(state, move)
        totals.append(game.material(state))
    return number(
        "White is to move, at the cutoff. A pawn is 1, a knight 3 and a rook 5, "
        "White's less Black's. What does quiescence search make of this position?",
        quiet(game.initial),
        {
            totals[0]: "That is the material now. White can do better by capturing.",
            totals[1]: "That is just after exd5, but Black can take back.",
            totals[-1]: "Nobody has to go on capturing: a player may stand instead.",
        },
        picture=game,
        hints=[
            "Everything happens on d5. Take with the least valuable piece first.",
            "After exd5 and cxd5, would White rather take again, or stand?",
        ],
        why=f"Along {listed(line)} the material goes "
        f"{', '.join(map(str, totals)).replace('-', '−')}. White stands after cxd5, "
        "since taking again loses the rook.",
    )


@exercise
def horizon_effect():
    game = games.Chess("7k/8/6P1/8/8/8/p7/7K w - - 0 1")
    scores = {d: gt.move_values(game, d, game.material) for d in range(1, 6)}
    fooled = [d for d in scores if gt.best_moves(game, d, game.material) == ["g7+"]]

    def reason(depth):
        others = max(v for move, v in scores[depth].items() if move != "g7+")
        said = f"g7+ scores {scores[depth]['g7+']} and the best king move {others}"
        return f"At depth {depth}, {said.replace('-', '−')}."

    return things(
        "White is to move, with material as the evaluator and no quiescence. Nothing "
        "can stop the pawn on a2 from becoming a queen. At which depths from 1 to 5 "
        "does the useless check g7+ score more than every other move?",
        fooled,
        list(scores),
        reason,
        picture=game,
        hints=[
            "After a king move, at which ply does Black promote? And after g7+?",
            "The check looks best while the search sees the first and not the second.",
        ],
        why="After a king move the promotion is ply 2. The check and its answer put "
        "it off to ply 4, so in between it is over the horizon.",
    )


def material(fen):
    worth = {"p": 1, "n": 3, "b": 3, "r": 5, "q": 9}
    total = 0
    for letter in fen.split()[0]:
        sign = 1 if letter.isupper() else -1
        total += sign * worth.get(letter.lower(), 0)
    return total


@exercise
def write_material():
    fens = [
        "4k3/8/8/8/8/8/8/3QK3 w - - 0 1",
        "4k3/8/4p3/3p4/8/8/8/3QK3 w - - 0 1",
        "4k3/8/8/8/8/8/8/R3K3 b - - 0 1",
        "r3k3/1n6/8/8/8/8/PB6/R1B1K3 w Q - 0 1",
        "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR b KQkq - 0 1",
    ]
    return coding(
        "Write material(fen): White's pieces less Black's, where a pawn (p) is 1, a "
        "knight (n) or bishop (b) 3, a rook (r) 5 and a queen (q) 9. In a FEN such as "
        f'"{fens[1]}" the first word lists the pieces, White\'s in capitals.',
        material,
        [(fen,) for fen in fens],
        bugs=[("fen.split()[0]", "fen"), ("isupper", "islower")],
        hints=[
            "Go through the letters, with a dict from each piece to its worth.",
            "Use only fen.split()[0]. A later b means that Black is to move.",
        ],
        why="The score is White's view, whoever is to move.",
    )


def cutoff(game, state, depth, evaluate):
    if game.is_terminal(state):
        return game.utility(state, gt.MAX)
    if depth == 0:
        return evaluate(state)
    pick = max if game.player(state) is gt.MAX else min
    children = [game.result(state, action) for action in game.actions(state)]
    return pick(cutoff(game, child, depth - 1, evaluate) for child in children)


@exercise
def hunt_the_cutoff():
    game = games.TicTacToe()
    boards = ["XX.O..O..", "XX.OO.X..", "XO..X....", "X...O...X"]
    return coding(
        "This cutoff(game, state, depth, evaluate) should be minimax to a depth. It "
        "sometimes overlooks a win. Mend it.",
        cutoff,
        [(game, board, d, game.open_lines) for d in range(4) for board in boards],
        planted=("if game.is_terminal(state)", "if depth and game.is_terminal(state)"),
        hints=[
            "What does it return when the game ends on the very last ply?",
            "A finished game has a result, and needs no estimate.",
        ],
        why="Test for the end of the game first, and for the cutoff second.",
    )
