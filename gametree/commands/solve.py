"""`gametree solve`: every answer that an exam might ask of one tree."""

import argparse
import json
import math
from typing import Any

from gametree.catalogue import PUBLIC, fetch, is_installed
from gametree.commands.arguments import run_given, tree_given
from gametree.model.game import CHANCE, Value, called
from gametree.model.lottery import lottery_at
from gametree.model.tree import Tree
from gametree.model.watcher import Bound
from gametree.model.words import counted, numeral, reckoned
from gametree.replay.trace import Trace, trace
from gametree.search.sss_star import sss_star
from gametree.search.strategies import best_strategy, initial_clusters
from gametree.search.values import best_children, exact_values, search_for, search_named

Answers = dict[str, Any]
LEAF_LISTS = {  # the words for each, where {} is the search that prunes
    "read": "{} reads",
    "pruned": "{} prunes",
    "alpha_cuts": "  by alpha cuts",
    "beta_cuts": "  by beta cuts",
    "best_strategy": "MAX's best strategy",
    "initial_clusters": "Initial clusters",
    "sss_read": "SSS* reads, in order",
    "irrelevant": "Irrelevant leaves",
}


def exam_answers(run: Trace, cut: str, ties: str) -> Answers:
    tree = run.tree
    values, children = exact_values(tree), tree[tree.initial].children
    best = best_children(tree, tree.initial, values)
    found: Answers = {
        "root": str(tree.player(tree.initial)),
        "leaves": tree.leaves,
        "value": values[tree.initial],
        "values": {name: values[name] for name in tree if tree[name].children},
        "best_moves": [children.index(child) for child in best],
        "best_children": best,
    }
    if tree.numbered_players:
        return found | {"line": run.line_nodes}
    found |= {"cut": cut, "read": run.read, "pruned": run.pruned}
    for kind in ("alpha", "beta"):
        lost = [leaf for c in run.cuts if c.kind == kind for leaf in c.leaves]
        found[f"{kind}_cuts"] = lost
    if "window" in run.options:
        found["returned"] = run.value
    return found | (_two_player_answers(tree, ties) if tree.is_two_player else {})


def _two_player_answers(tree: Tree, ties: str) -> Answers:
    found: Answers = {
        "ties": ties,
        "best_strategy": best_strategy(tree).leaves,
        "initial_clusters": initial_clusters(tree),
        "sss_read": trace(sss_star, tree, ties=ties).read,
    }
    if is_installed(PUBLIC["irrelevant_leaves"]):
        found["irrelevant"] = fetch(PUBLIC["irrelevant_leaves"])(tree)
    return found


def in_words(found: Answers, run: Trace) -> str:
    tree, search = run.tree, run.title.partition(" (")[0]
    written = numeral if tree.is_two_player else reckoned
    moves = [
        f"{tree.show_action(tree.initial, index)} (child {index + 1})"
        for index in found["best_moves"]
    ]
    rows = {"Leaves": " ".join(f"{k}={numeral(v)}" for k, v in tree.leaves.items())}
    if chance := [name for name in tree if tree[name].player is CHANCE]:
        odds = (f"{name}: {', '.join(lottery_at(tree, name).texts)}" for name in chance)
        rows["Probabilities"] = "; ".join(odds)
    rows["Value"] = written(found["value"])
    if not tree.is_two_player:
        inner = found["values"].items()
        rows["Inner nodes"] = " ".join(f"{k}={written(v)}" for k, v in inner)
    rows["Best moves"] = ", ".join(moves) or "none"
    if "line" in found:
        rows["Best play"] = ",".join(found["line"])
    if "returned" in found:
        only = " (only a bound)" if isinstance(run.result, Bound) else ""
        rows["Alpha-beta returns"] = numeral(run.value) + only
    for key, words in LEAF_LISTS.items():
        if key in found:
            rows[words.format(search)] = ",".join(found[key]) or "none"
    table = (f"{words:<22}{answer}" for words, answer in rows.items())
    return "\n".join([_heading(found, run), "", *table])


def _heading(found: Answers, run: Trace) -> str:
    tree = run.tree
    root = called(tree.player(tree.initial))
    said = [f"{counted(len(tree.leaves), 'leaf', 'leaves')}, {root} at the root."]
    if tree.numbered_players:
        said.append("Solved by max-n. A player keeps the first of its tied moves.")
    elif not tree.is_two_player:
        said.append("Solved by expectiminimax.")
    if "cut" in found:
        said.append(f"Cut when alpha {found['cut']} beta.")
    for name in ("bounds", "window"):
        if name in run.options:
            said.append(
                f"{name.title()}: {' to '.join(map(numeral, run.options[name]))}."
            )
    if "ties" in found:
        said.append(f"SSS* ties: {found['ties']}.")
    return " ".join(said)


def run_solve(args: argparse.Namespace) -> None:
    tree = tree_given(args)
    by_star1 = not tree.numbered_players and (args.bounds or not tree.is_two_player)
    run = run_given(args, tree, search_named("star1") if by_star1 else search_for(tree))
    found = exam_answers(run, args.cut, args.ties)
    print(json.dumps(for_json(found)) if args.json else in_words(found, run))


def for_json(item: Value) -> object:
    """JSON has no infinity and no fractions."""
    if isinstance(item, dict):
        return {key: for_json(part) for key, part in item.items()}
    if isinstance(item, list | tuple):
        return [for_json(part) for part in item]
    if isinstance(item, int | str):
        return item
    return float(item) if math.isfinite(item) else str(float(item))
