"""Every answer that an exam might ask of one tree."""

from typing import Any

from gametree.analysis.relevance import irrelevant_leaves
from gametree.analysis.strategies import best_strategy, initial_clusters
from gametree.analysis.values import node_values
from gametree.model.tree import Tree
from gametree.model.words import counted, numeral
from gametree.replay.trace import trace
from gametree.search.alphabeta import alphabeta
from gametree.search.sss_star import sss_star


def exam_answers(tree: Tree, cut: str = ">=", ties: str = "leftmost") -> dict[str, Any]:
    run, values = trace(alphabeta, tree, cut=cut), node_values(tree)
    children = tree[tree.initial].children
    best = [i for i, child in enumerate(children) if values[child] == run.value]

    def lost_to(kind: str) -> list[str]:
        return [leaf for c in run.cuts if c.kind == kind for leaf in c.leaves]

    return {
        "root": tree.player(tree.initial).name,
        "cut": cut,
        "ties": ties,
        "leaves": tree.leaves,
        "value": run.value,
        "best_moves": best,
        "best_children": [children[index] for index in best],
        "read": run.read,
        "pruned": run.pruned,
        "alpha_cuts": lost_to("alpha"),
        "beta_cuts": lost_to("beta"),
        "best_strategy": best_strategy(tree).leaves,
        "initial_clusters": initial_clusters(tree),
        "sss_read": trace(sss_star, tree, ties=ties).read,
        "irrelevant": irrelevant_leaves(tree),
    }


def in_words(found: dict[str, Any]) -> str:
    def names(key: str) -> str:
        return ",".join(found[key]) or "none"

    moves = zip(found["best_moves"], found["best_children"], strict=True)
    rows = {
        "Leaves": " ".join(f"{k}={numeral(v)}" for k, v in found["leaves"].items()),
        "Value": numeral(found["value"]),
        "Best moves": ", ".join(f"to {c} (child {i + 1})" for i, c in moves) or "none",
        "Alpha-beta reads": names("read"),
        "Alpha-beta prunes": names("pruned"),
        "  by alpha cuts": names("alpha_cuts"),
        "  by beta cuts": names("beta_cuts"),
        "MAX's best strategy": names("best_strategy"),
        "Initial clusters": names("initial_clusters"),
        "SSS* reads, in order": names("sss_read"),
        "Irrelevant leaves": names("irrelevant"),
    }
    heading = (
        f"{counted(len(found['leaves']), 'leaf', 'leaves')}, {found['root']} at the "
        f"root. Cut when alpha {found['cut']} beta. SSS* ties: {found['ties']}."
    )
    return "\n".join([heading, "", *(f"{k:<22}{v}" for k, v in rows.items())])
