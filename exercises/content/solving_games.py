"""Exercises for lesson 12."""

from math import inf

import gametree as gt
from gametree import games
from gametree.model.words import listed
from gametree.model.wrappers import starting_at
from gametree.study.coding import coding
from gametree.study.written import choice, exercise, number, things


@exercise
def count_positions():
    game = games.TakeAway(4, 3)
    census = gt.census(game)
    return number(
        "This is the tree of G(4, 3): four counters, and a move takes one or two. A "
        "position is the pile together with whose turn it is, or would be if the game "
        "went on. How many different positions are there?",
        census.positions,
        {
            census.nodes: "That counts the nodes. Some of them hold the same position.",
            census.plays: "That is the number of plays, and also of sizes of pile. The "
            "same pile with the other player to move is another position.",
        },
        picture=gt.unfold(game),
        hints=[
            "Go through the piles 4, 3, 2, 1 and 0, and see on whose levels each lies.",
            "Piles of 4 and 3 come up for one player only, the others for both.",
        ],
        why="The pile of 4 comes up only for MAX and that of 3 only for MIN, but 2, 1 "
        f"and 0 come up for both. So {census.nodes} nodes hold {census.positions} "
        "positions.",
    )


@exercise
def symmetric_replies():
    game = games.TicTacToe("X........")
    moves = game.actions(game.initial)
    groups = {}
    for move in moves:
        key = game.canonical(game.result(game.initial, move))
        groups.setdefault(key, []).append(game.show_action(game.initial, move))
    shown = "; ".join(" and ".join(group) for group in groups.values())
    return number(
        "X has opened in a corner. If boards that are turns or reflections of each "
        "other count as one, how many different replies does O have?",
        len(groups),
        {
            len(moves): "That counts every empty cell. Some are mirror images.",
            3: "Corner, edge and centre are the three first moves. Now that X is on "
            "the board, it matters how near to X a cell is.",
        },
        picture=game,
        hints=[
            "Which turns or reflections of the board leave X where it is?",
            "Only the reflection in the diagonal through X. It pairs off the cells "
            "that are not on that diagonal.",
        ],
        why="The reflection in the diagonal through X pairs off six cells, and leaves "
        f"two alone. With columns a to c and X at a3, the groups are: {shown}.",
    )


@exercise
def what_the_table_knows():
    key = "Nothing: search the position again"
    return choice(
        "A position was searched with α = 5 and β = 9, and the search returned 3. The "
        "position now comes up again, with α = 0 and β = 9. What may the table answer?",
        {
            "3, its exact value": "3 is below the α of the first search, so it is "
            "only an upper bound. The true value could be 1, and now that matters.",
            "5, the old α": "The first search showed that the position is worth at "
            "most 3, so it cannot be worth 5.",
            key: "The table knows only “at most 3”. That was enough when MAX had 5 "
            "elsewhere. With α = 0, MAX may want this position, and needs its value.",
            "0, the new α": "That would say that the position is no better than 0. "
            "All that is known is that it is no better than 3.",
        },
        key,
        hints=[
            "What does a result at or below α prove?",
            "The position is worth at most 3. Does that settle whether it beats 0?",
        ],
    )


@exercise
def ghost_first_letters():
    words = ["ant", "antler", "bead", "bed", "cold", "crab", "dart", "dog", "ox"]
    game = games.Ghost(words)
    values = gt.move_values(game)

    def reason(letter):
        if letter not in values:
            return f"No word of three letters or more begins with {letter}."
        letters = letter
        while not game.is_terminal(letters):
            letters += gt.solve(starting_at(game, letters)).move
        loser = "first" if len(letters) % 2 else "second"
        return f"After {letter}, best play spells {letters}: the {loser} player loses."

    key = [letter for letter, value in values.items() if value == 1]
    return things(
        f"Play Ghost with only these words: {listed(words, most=20)}. Whoever finishes "
        "a word of three letters or more loses, as does whoever makes a string that "
        "begins no such word. Which first letters win for the first player?",
        key,
        sorted({word[0] for word in words}),
        reason,
        hints=[
            "The first player adds letters 1, 3 and 5, so wants a word of even length.",
            "Where two words part, see who chooses the letter. Play never gets past a "
            "finished word.",
        ],
        why=" ".join(reason(letter) for letter in "abcdo"),
        figure=gt.trace(gt.colour, games.Ghost(words)),
    )


@exercise
def winning_column():
    game = games.ConnectFour(5, 4, "2233")
    values = gt.move_values(game)
    ends = {1: "X wins", 0: "the game is drawn", -1: "O wins"}
    return things(
        "X is to move in Connect Four on this small board. The columns are 1 to 5 from "
        "the left. Which columns win for X, whatever O does?",
        [column for column, value in values.items() if value == 1],
        values,
        lambda column: f"With best play after column {column}, {ends[values[column]]}.",
        picture=game,
        hints=[
            "O can block one threat, but not two.",
            "Make three in a row with an empty cell at each end.",
        ],
        why="Column 4 makes three along the bottom, with columns 1 and 5 both open. O "
        "can block only one. After any other move, O has time to stop that.",
    )


@exercise
def write_count_plays():
    def count_plays(game, state, known):
        if game.is_terminal(state):
            return 1
        if state not in known:
            children = [game.result(state, action) for action in game.actions(state)]
            known[state] = sum(count_plays(game, child, known) for child in children)
        return known[state]

    cases = [games.TakeAway(m, 3) for m in (0, 2, 6)]
    cases += [games.TicTacToe("X...O...."), games.TakeAway(60, 3)]
    return coding(
        "Write count_plays(game, state, known): the number of ways for the game to go "
        f"on from this state to its end. G(60, 3) has {gt.census(cases[-1]).plays:,}, "
        "so remember each state's count in known, a dict that starts empty.",
        count_plays,
        [(game, game.initial, {}) for game in cases],
        bugs=[
            ("return 1", "return 0"),
            ("= sum(", "= 1 + sum("),
            ("if state not in known:", "if True:"),
        ],
        hints=[
            "A finished game has one play. Any other has its children's plays in all.",
            "Work out known[state] only if state is not yet in known, then return it.",
        ],
        why="Each position is counted once, however many ways lead to it, so the work "
        "grows with the positions and not with the plays.",
    )


@exercise
def write_ghost():
    def mover_wins(letters, words):
        if letters in words:
            return True
        longer = {w[: len(letters) + 1] for w in words if w.startswith(letters)}
        return any(not mover_wins(following, words) for following in longer)

    lists = [{"cat"}, {"bear"}, {"bear", "bee"}, {"ant", "ants"}, {"dart", "dog"}]
    # So few that any right function finishes, in whatever order it tries the letters.
    real = {"judge", "juice", "juicy", "jumbo", "jump", "jungle", "junior", "juror"}
    cases = [("cat", {"cat"}), *[("", words) for words in lists]]
    return coding(
        "Write mover_wins(letters, words): whether the player to move wins Ghost, with "
        "these letters played so far. Every word in the set counts, and at least one "
        "begins with the letters. If they are a word, the other player has just lost.",
        mover_wins,
        cases + [(start, real) for start in ("ju", "jud", "jui", "jum", "jun")],
        bugs=[
            ("return True", "return False"),
            ("any(", "all("),
            ("not mover_wins", "mover_wins"),
        ],
        hints=[
            "This is colouring: the mover wins if some move leaves the other losing.",
            "The moves lead to w[: len(letters) + 1], for each word w that starts "
            "with letters.",
        ],
        why="A position is won if some move leads to a lost one. Letters that begin no "
        "word lose at once, so they need not be tried.",
    )


@exercise
def mend_the_table():
    def search(game, state, alpha, beta, table):
        if game.is_terminal(state):
            return game.utility(state, gt.MAX)
        least, most = table.get(state, (-inf, inf))
        if least == most or least >= beta:
            return least
        if most <= alpha:
            return most
        maximising = game.player(state) is gt.MAX
        best = -inf if maximising else inf
        for action in game.actions(state):
            child = game.result(state, action)
            if maximising:
                best = max(best, search(game, child, max(alpha, best), beta, table))
            else:
                best = min(best, search(game, child, alpha, min(beta, best), table))
            if best >= beta if maximising else best <= alpha:
                break
        table[state] = (best if best > alpha else least, best if best < beta else most)
        return best

    boards = ["XX.OO....", ".O....OXX", "..O...XXO", "....O.XX.", "...XO..X."]
    cases = [*map(games.TicTacToe, boards), games.TakeAway(60, 4)]
    return coding(
        "This alpha-beta keeps, for each position, the least and the most that it can "
        "be worth. It is quick, and wrong on some tic-tac-toe positions. Mend it, and "
        "keep it quick.",
        search,
        [(game, game.initial, -inf, inf, {}) for game in cases],
        planted=(
            "(best if best > alpha else least, best if best < beta else most)",
            "(best, best)",
        ),
        bugs=[
            ("table[state] = (", "_ = ("),
            ("best if best > alpha else least", "best"),
            ("best if best < beta else most", "best"),
        ],
        hints=[
            "Look at what goes into the table. Is best always the exact value?",
            "If best ≤ alpha it is only a most, and if best ≥ beta only a least. Keep "
            "the other end as it was.",
        ],
        why="A result outside the window is only a bound. Filed as exact, it misleads "
        "a later search that has another window.",
    )
