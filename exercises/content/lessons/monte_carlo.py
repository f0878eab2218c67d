"""The questions in lesson 16, Monte Carlo tree search."""

from math import log, sqrt

import gametree as gt
from gametree.study.ask import guess, tree_task, verdict
from gametree.study.written import exercise


@exercise
def which_is_next():
    tallies = [(9, 14), (3, 5), (0, 1)]
    total = sum(n for _, n in tallies)
    parts = {f"{w}/{n}": (w / n, sqrt(2 * log(total) / n)) for w, n in tallies}
    rows = (
        {"child": child, "w/n": f"{share:.2f}", "bonus": f"{bonus:.2f}"}
        for child, (share, bonus) in parts.items()
    )
    return guess(
        f"Three other children share {total} visits, and c is √2. Which is selected?",
        parts,
        max(parts, key=lambda child: sum(parts[child])),
        why="One lost roll-out says very little, so its bonus outweighs the others' "
        "wins.",
        working=repr(gt.table(rows)),
    )


@exercise
def mislead_the_roll_outs():
    def check(tree):
        if not set(tree.leaves.values()) <= {1, -1}:
            return verdict(False, "Keep every leaf at 1 or −1.")
        # Every leaf is equally likely, since the tree is uniform.
        left, right = (
            [tree.leaves[leaf] for leaf in tree.leaves_below(move)].count(1)
            for move in ("N1", "N2")
        )
        values = list(gt.move_values(tree).values())
        fates = ["wins" if value > 0 else "loses" for value in values]
        said = (
            f"Random play wins {left} in 6 at N1, which {fates[0]}, and {right} in 6 "
            f"at N2, which {fates[1]}."
        )
        done = values == [1, -1] and right > left
        return verdict(done, said, gt.trace(gt.minimax, tree))

    return tree_task(
        "Mislead the roll-outs here too. Set the leaves to 1 or −1, so that only N1 "
        "wins for MAX, yet random play wins more often from N2.",
        gt.tree([[[1, 1, -1], [1, -1, -1]], [[-1, 1, -1], [-1, -1, -1]]]),
        gt.tree([[[1, -1, -1], [1, -1, -1]], [[1, 1, 1], [-1, -1, -1]]]),
        check,
        "MAX needs only one winning leaf for each of MIN's replies, and MIN needs only "
        "one reply with none.",
    )
