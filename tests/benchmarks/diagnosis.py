"""How often the commonest slips are named, and how often a guess is told of one.

Run it with `uv run python tests/benchmarks/diagnosis.py`. The slips are made by the
search below, which shares no code with the package's own.
"""

import random
from math import inf

import gametree as gt

KINDS = ("pruned", "inspected", "node-values")
SEEDS = range(100, 140)
# What the student does, the name that fits it, and the trees that it is tried on.
SLIPS = {
    "no cut on a tie": ("the other cut rule", {"equal_leaves": True}),
    "no deep cut": ("no deep cuts", {"level": "hard"}),
    "cutting only at MIN": ("never cutting at MAX", {}),
    "returning the bound": ("the bound returned", {}),
    "cutting one child late": ("cutting one child late", {"shape": "3x3x2x3"}),
}


def worked(tree, slip):
    """The leaves read, and each node's value, α and β as it returns."""
    read, rows = [], {}

    def search(name, alpha, beta):
        node = tree[name]
        if not node.children:
            read.append(name)
            return node.value
        at_max = node.player is gt.MAX
        best, is_overdue = -inf if at_max else inf, False
        for child in node.children:
            window = (alpha, beta)
            if slip == "no deep cut":
                window = (best, inf) if at_max else (-inf, best)
            value = search(child, *window)
            best = max(best, value) if at_max else min(best, value)
            alpha, beta = (
                (max(alpha, best), beta) if at_max else (alpha, min(beta, best))
            )
            cuts = alpha > beta if slip == "no cut on a tie" else alpha >= beta
            if slip == "cutting one child late":
                cuts, is_overdue = is_overdue, cuts
            if cuts and not (at_max and slip == "cutting only at MIN"):
                if slip == "returning the bound":
                    best = beta if at_max else alpha
                break
        rows[name] = [best, alpha, beta]
        return best

    search(tree.initial, -inf, inf)
    return read, rows


def wrong_marks(slip, seeds=SEEDS):
    for kind in KINDS:
        for seed in seeds:
            question = gt.question(kind, seed, **SLIPS[slip][1])
            read, rows = worked(question.tree, slip)
            answers = {
                "pruned": [leaf for leaf in question.tree.leaves if leaf not in read],
                "inspected": read,
                "node-values": {n: rows.get(n, "-") for n, _ in question.fields},
            }
            if (mark := question.mark(answers[kind])).score < 1:
                yield mark


def guesses_told(seeds=SEEDS):
    dice = random.Random(0)
    for seed in seeds:
        question = gt.question("pruned", seed)
        for _ in range(20):
            guess = dice.sample(question.pickable, dice.randint(1, 6))
            yield bool(question.mark(guess).mistakes)


if __name__ == "__main__":
    print("| Slip | Wrong answers | Named | Named alone |\n|---|--:|--:|--:|")
    for slip, (name, _) in SLIPS.items():
        marks = list(wrong_marks(slip))
        named = sum(name in mark.mistakes for mark in marks) / len(marks)
        alone = sum(name == mark.mistake for mark in marks) / len(marks)
        print(f"| {slip} | {len(marks)} | {named:.0%} | {alone:.0%} |")
    told = list(guesses_told())
    print(f"{sum(told)} of {len(told)} random sets of leaves are told of a slip.")
