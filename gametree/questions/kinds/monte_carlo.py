"""UCB scores, and backing up a roll-out. The tree is the top of a search tree."""

import random
from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from functools import partial
from math import inf, log, log2, log10, sqrt
from typing import Any

from gametree.model.errors import GameTreeError, check_option, is_number
from gametree.model.game import MIN, Mover
from gametree.model.tree import Tree
from gametree.model.words import counted, listed, numeral
from gametree.notation.random_tree import shuffled
from gametree.questions.answers.answer_type import AnswerType
from gametree.questions.answers.nodes import FirstMove
from gametree.questions.answers.numbers import Number
from gametree.questions.answers.tables import Cells, Rows, Table, Tally, WinsAndVisits
from gametree.questions.marks import Fault
from gametree.questions.tree_question import Kind, Mistakes, TreeQuestion, usual_shape
from gametree.replay.steps import Look, Looks
from gametree.topics.monte_carlo.search_tree import ucb

Tallies = dict[str, WinsAndVisits]
Formula = Callable[[float, int, int, float], float]  # of w, n, N and c
Gain = Callable[[str, float], tuple[float, int]]  # in w and n, from a node's reward
CHOICES = ("selected", "played")

FORMULAS: dict[str, Formula] = {
    "log base 10": lambda w, n, N, c: w / n + c * sqrt(log10(N) / n),
    "log base 2": lambda w, n, N, c: w / n + c * sqrt(log2(N) / n),
    "no logarithm": lambda w, n, N, c: w / n + c * sqrt(N / n),
    "no square root": lambda w, n, N, c: w / n + c * log(N) / n,
    "n outside the root": lambda w, n, N, c: w / n + c * sqrt(log(N)) / n,
    "n inside the logarithm": lambda w, n, N, c: w / n + c * sqrt(log(N / n)),
    "no exploration": lambda w, n, N, c: w / n,
    "c left out": lambda w, n, N, c: ucb(w, n, N, 1),
    "c under the root": lambda w, n, N, c: ucb(w, n, N, sqrt(c)),
    "N and n swapped": lambda w, n, N, c: w / n + c * sqrt(log(n) / N),
    "n for N": lambda w, n, N, c: ucb(w, n, n, c),
    "wins for the mean": lambda w, n, N, c: ucb(w * n, n, N, c),
    "the view of the player to move": lambda w, n, N, c: ucb(n - w, n, N, c),
}


def mover_into(tree: Tree, name: str) -> Mover:
    return tree.player(str(tree[name].parent))


def given_tallies(q: TreeQuestion, needed: Iterable[str]) -> Tallies:
    """The root may have a number, its visits. They are its children's if not."""
    tree, given, tallies = q.tree, q.rules.particulars["tallies"], Tallies()
    if not isinstance(given, Mapping):
        raise GameTreeError("Give tallies by name, like {'N1': '60/79', 'N2': '1/10'}.")
    for name, typed in given.items():
        bare = tree[name].parent is None and isinstance(typed, int)
        tally = tallies[name] = WinsAndVisits(0, typed) if bare else Tally().read(typed)
        if not 0 <= tally.wins <= tally.visits:
            raise GameTreeError(f"{name} cannot have {tally}: w is from 0 to n.")
    for node in tree.bottom_up():
        below = sum(tallies[c].visits for c in node.children if c in tallies)
        if node.parent is None:
            tallies.setdefault(node.name, WinsAndVisits(0, below))
        if node.name in tallies and tallies[node.name].visits < below:
            raise GameTreeError(
                f"{node.name} has fewer visits than its children's {below}."
            )
    if missing := [name for name in needed if name not in tallies]:
        raise GameTreeError(f"tallies needs w/n for {listed(missing)} too.")
    return tallies


def drawn_tallies(q: TreeQuestion, dice: random.Random) -> Tallies:
    """As a search could leave them: a node's own roll-outs, and its children's."""
    for_max, tallies = Tallies(), Tallies()
    most = {"easy": 5, "medium": 12, "hard": 30}[q.level]
    for node in q.tree.bottom_up():
        own = 1 + (0 if node.children else int(dice.random() * most))
        own = own if node.parent else 0
        below = [for_max[child] for child in node.children]
        w = int(dice.random() * (own + 1)) + sum(tally.wins for tally in below)
        n = own + sum(tally.visits for tally in below)
        by_min = node.parent and mover_into(q.tree, node.name) is MIN
        for_max[node.name] = WinsAndVisits(w, n)
        tallies[node.name] = WinsAndVisits(n - w if by_min else w, n)
    return tallies


def root_visits(q: TreeQuestion) -> int:
    return int(q.drawn["tallies"][q.tree.initial].visits)


def with_tallies(q: TreeQuestion) -> Looks:
    looks = {name: Look(str(q.drawn["tallies"].get(name, ""))) for name in q.tree}
    return looks | {q.tree.initial: Look(f"n={root_visits(q)}")}


def with_answers(q: TreeQuestion) -> Looks:
    notes = {name: ", ".join(row) for name, row in q.table().items()}
    return {n: replace(look, note=notes.get(n, "")) for n, look in q.looks.items()}


on_tallies = partial(
    Kind,
    topics=("Monte Carlo",),
    run=None,
    figure=with_answers,
    posed=with_tallies,
    legend="This is the top of the search tree. A node shows w/n: the wins of the "
    "player who moved into it, and its visits. The root shows its visits.",
    varies="seed",
    shares_tree=False,
)


def tallies_and_c(q: TreeQuestion) -> dict[str, Any]:
    """Where it can be had, no near tie decides either choice."""
    c = q.rules.particulars.get("c", shuffled([0.5, 0.7, 1.4, 1.5, 2], q.dice())[0])
    if not is_number(c) or not 0 <= c < inf:
        raise GameTreeError(f"c must be a number, 0 or more, not {c!r}.")
    if taken := set(CHOICES) & set(map(str.casefold, q.moves)):
        raise GameTreeError(f"Here {min(taken)} names a row. Rename that node.")
    if "tallies" in q.rules.particulars:
        return {"tallies": given_tallies(q, q.moves), "c": c}
    dice = q.dice()
    for _ in range(50):
        tallies = drawn_tallies(q, dice)
        total = tallies[q.tree.initial].visits
        best = sorted(ucb(*tallies[move], total, c) for move in q.moves)[-2:]
        visits = sorted(tallies[move].visits for move in q.moves)[-2:]
        if best[-1] - best[0] > 0.02 and visits[-1] > visits[0]:
            break
    return {"tallies": tallies, "c": c}


def scores(q: TreeQuestion, formula: Formula = ucb) -> dict[str, float]:
    tallies = {move: q.drawn["tallies"][move] for move in q.moves}
    return {
        move: formula(w, n, root_visits(q), q.drawn["c"]) if n else inf
        for move, (w, n) in tallies.items()
    }


def ucb_rows(q: TreeQuestion, formula: Formula = ucb) -> dict[str, list[Any]]:
    found = scores(q, formula)
    selected = max(found, key=found.__getitem__)
    played = max(found, key=lambda move: q.drawn["tallies"][move].visits)
    rows = {move: [score] for move, score in found.items()}
    return {**rows, "selected": [selected], "played": [played]}


def to_three_places(score: float) -> str:
    return numeral(score) if abs(score) == inf else f"{float(score):.3f}"


def ucb_table(q: TreeQuestion) -> Table:
    def cell_type(row: str) -> AnswerType:
        if row in CHOICES:
            return FirstMove(q.tree)
        near = [scores(q, formula)[row] for formula in [ucb, *FORMULAS.values()]]
        # Rounding on the way can move the third place by one.
        return Number(lambda: near, False, to_three_places, slack=0.0015)

    rows = dict.fromkeys(q.moves, ("score",)) | dict.fromkeys(CHOICES, ("node",))
    return Table(rows, cell_type, "N1: 1.098; N2: 1.050; selected: N1; played: N1")


def ucb_slips(q: TreeQuestion) -> Mistakes:
    for name, formula in FORMULAS.items():
        yield name, ucb_rows(q, formula)
    rows, richest = ucb_rows(q), ucb_rows(q, FORMULAS["no exploration"])["selected"]
    yield "the best score played", rows | {"played": rows["selected"]}
    yield "the best mean played", rows | {"played": richest}
    yield "the best mean selected", rows | {"selected": richest}


def ucb_guesses(q: TreeQuestion, given: Cells) -> float:
    has_the_scores = set(q.form.disputed(given, q.key)) <= set(CHOICES)
    return float(len(q.moves) ** 2 - 1 if has_the_scores else q.form.guesses(given))


def ucb_row(q: TreeQuestion, row: str) -> Fault:
    [answer], tallies = ucb_rows(q)[row], q.drawn["tallies"]
    if row == "selected":
        return Fault(f"{answer} has the greatest score, so it is selected.")
    if row == "played":
        visits = counted(tallies[answer].visits, "visit")
        return Fault(f"{answer} is played: it has {visits}, and no move has more.")
    w, n = tallies[row]
    if not n:
        return Fault(f"{row} has never been tried, so its score is +∞.", row)
    said = (
        f"{row} scores {tallies[row]} + {numeral(q.drawn['c'])}√(ln {root_visits(q)} / "
        f"{n}) = {w / n:.4f} + {answer - w / n:.4f} = {to_three_places(answer)}."
    )
    return Fault(said, row)


def two_plies(level: str, deep: bool, equal_leaves: bool) -> str:
    if deep:
        return usual_shape(level, deep, equal_leaves)
    return "4x2" if level == "hard" else "3x2"


UCB: Kind = on_tallies(
    name="ucb",
    title="UCB scores",
    task="Give the UCB score of each child of the root, to three decimal places. Which "
    "child is selected next? Which is played, if the search stops now?",
    conventions=lambda q: (
        f"The score is w/n + c√(ln N / n), where c = {numeral(q.drawn['c'])} and N is "
        "the parent's visits. The most visited move is played. Ties go to the left."
    ),
    form=ucb_table,
    key=ucb_rows,
    explain=ucb_row,
    hints=(
        "The first term is how well a move has done. The second is greater for a move "
        "that has been tried less.",
        lambda q: (
            f"N is {root_visits(q)} for every child, and ln is the logarithm to base e."
        ),
        lambda q: ucb_row(q, q.moves[0]).reason,
    ),
    marks=4,
    takes=("tallies", "c"),
    slips=ucb_slips,
    guesses=ucb_guesses,
    draw=tallies_and_c,
    shape=two_plies,
)


def roll_out(q: TreeQuestion) -> dict[str, Any]:
    tree, wanted = q.tree, q.rules.particulars
    deepest = [leaf for leaf in tree.leaves if tree[leaf].depth == tree.height]
    leaf = wanted.get("leaf", shuffled(deepest, q.dice())[0])
    check_option("leaf", leaf, list(tree)[1:])
    ends = ["MAX", "MIN", "draw"] if q.level == "hard" else ["MAX", "MIN"]
    usual = shuffled(ends, random.Random(f"winner {q.seed}"))[0]
    winner = str(wanted.get("winner", usual)).upper().replace("DRAW", "draw")
    check_option("winner", winner, ["MAX", "MIN", "draw"])
    if "tallies" in wanted:
        tallies = given_tallies(q, tree.path(leaf))
    else:
        tallies = drawn_tallies(q, q.dice())
    return {"tallies": tallies, "leaf": leaf, "winner": winner}


def way_down(q: TreeQuestion) -> list[str]:
    return q.tree.path(q.drawn["leaf"])[1:]


def reward(q: TreeQuestion, player: Mover) -> float:
    return 0.5 if q.drawn["winner"] == "draw" else int(str(player) == q.drawn["winner"])


def updated(q: TreeQuestion, gain: Gain = lambda name, due: (due, 1)) -> Rows:
    rows = {}
    for name in way_down(q):
        won, visited = gain(name, reward(q, mover_into(q.tree, name)))
        w, n = q.drawn["tallies"][name]
        rows[name] = [WinsAndVisits(w + won, n + visited)]
    return rows


def update_slips(q: TreeQuestion) -> Mistakes:
    first, last = q.tree.player(q.tree.initial), q.drawn["leaf"]
    gains: dict[str, Gain] = {
        "the root player's view": lambda name, due: (reward(q, first), 1),
        "the view of the player to move": lambda name, due: (1 - due, 1),
        "a win for every node": lambda name, due: (1, 1),
        "visits only": lambda name, due: (0, 1),
        "wins only": lambda name, due: (due, 0),
        "visits only for the winner": lambda name, due: (due, due > 0),
        "only the new node": lambda name, due: (due, 1) if name == last else (0, 0),
        "a loss subtracted": lambda name, due: (due or -1, 1),
        "a draw as nothing": lambda name, due: (int(due), 1),
    }
    return ((name, updated(q, gain)) for name, gain in gains.items())


def updated_row(q: TreeQuestion, row: str) -> Fault:
    mover = mover_into(q.tree, row)
    end = {0: "lost", 0.5: "drew", 1: "won"}[reward(q, mover)]
    said = (
        f"{mover} moved into {row}, and {end}: w gains {numeral(reward(q, mover))} and "
        f"n gains 1, so {q.drawn['tallies'][row]} becomes {updated(q)[row][0]}."
    )
    return Fault(said, row)


def update_task(q: TreeQuestion) -> str:
    winner = q.drawn["winner"]
    return (
        f"An iteration goes down to {q.drawn['leaf']}, and the roll-out from there "
        f"ends in {'a draw' if winner == 'draw' else f'a win for {winner}'}. Give the "
        f"new w/n of {listed(way_down(q), most=40)}."
    )


MCTS_UPDATE: Kind = on_tallies(
    name="mcts-update",
    title="Backing up a roll-out",
    task=update_task,
    conventions="A win counts 1, a draw 0.5 and a loss 0.",
    form=lambda q: Table(
        dict.fromkeys(way_down(q), ("w/n",)),
        lambda row: Number() if row == q.tree.initial else Tally(),
        "N1: 4/7; A: 1/3",
        widest="{0}.5/{0}".format(root_visits(q) + 1),
        unasked={q.tree.initial: root_visits(q) + 1},
    ),
    key=updated,
    explain=updated_row,
    hints=(
        "Every node on the path gains a visit.",
        "A node's wins belong to the player who chose it: the one who moves at its "
        "parent.",
        lambda q: updated_row(q, q.drawn["leaf"]).reason,
    ),
    marks=3,
    takes=("tallies", "leaf", "winner"),
    slips=update_slips,
    draw=roll_out,
)
