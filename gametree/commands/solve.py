"""`gametree solve`: every answer that an exam might ask of one tree."""

import argparse
import json
import math
from typing import Any

from gametree.catalogue import PUBLIC, fetch, is_installed
from gametree.commands.arguments import read_file
from gametree.model.tree import Tree
from gametree.model.words import counted, numeral
from gametree.replay.trace import trace
from gametree.search.alphabeta import alphabeta
from gametree.search.minimax import node_values
from gametree.search.sss_star import sss_star
from gametree.search.strategies import best_strategy, initial_clusters


def exam_answers(tree: Tree, cut: str = ">=", ties: str = "leftmost") -> dict[str, Any]:
    run, values = trace(alphabeta, tree, cut=cut), node_values(tree)
    children = tree[tree.initial].children
    best = [i for i, child in enumerate(children) if values[child] == run.value]

    def lost_to(kind: str) -> list[str]:
        return [leaf for c in run.cuts if c.kind == kind for leaf in c.leaves]

    found: dict[str, Any] = {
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
    }
    if is_installed(PUBLIC["irrelevant_leaves"]):
        found["irrelevant"] = fetch(PUBLIC["irrelevant_leaves"])(tree)
    return found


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
    }
    if "irrelevant" in found:
        rows["Irrelevant leaves"] = names("irrelevant")
    heading = (
        f"{counted(len(found['leaves']), 'leaf', 'leaves')}, {found['root']} at the "
        f"root. Cut when alpha {found['cut']} beta. SSS* ties: {found['ties']}."
    )
    return "\n".join([heading, "", *(f"{k:<22}{v}" for k, v in rows.items())])


def run_solve(args: argparse.Namespace) -> None:
    found = exam_answers(
        read_file(args.file, args.shape, args.root), args.cut, args.ties
    )
    if args.json:
        found["value"] = for_json(found["value"])
        found["leaves"] = {k: for_json(value) for k, value in found["leaves"].items()}
    print(json.dumps(found) if args.json else in_words(found))


def for_json(value: float) -> float | str:
    """JSON has no infinity and no fractions."""
    if isinstance(value, int):
        return value
    return float(value) if math.isfinite(value) else str(float(value))
