"""`gametree solve`: every answer that an exam might ask of one tree."""

import argparse
import json
import math
from typing import Any

import gametree as gt
from gametree.commands.arguments import run_given, tree_given
from gametree.model.game import CHANCE, Value
from gametree.model.lottery import lottery_at
from gametree.model.tree import Tree
from gametree.model.watcher import Bound
from gametree.model.words import numeral, reckoned
from gametree.notation.describing import how_read
from gametree.replay.trace import Trace, trace
from gametree.search.best_strategy import best_strategy
from gametree.search.sss_star import sss_star
from gametree.search.strategies import initial_clusters
from gametree.search.values import (
    best_children,
    exact_values,
    search_asked_for,
    search_for,
)
from gametree.topics.relevance.irrelevant_leaves import irrelevant_leaves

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
        "reading": how_read(tree),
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
    return {
        "ties": ties,
        "best_strategy": best_strategy(tree).leaves,
        "initial_clusters": initial_clusters(tree),
        "sss_read": trace(sss_star, tree, ties=ties).read,
        "irrelevant": irrelevant_leaves(tree),
    }


def _autograder_answers(tree: Tree) -> Answers:
    """As in the solution of a Pacman test: the move, and the states, sorted."""
    search = search_asked_for(tree)
    run = trace(search, tree)
    action = "" if run.move is None else tree.show_action(tree.initial, run.move)
    return {"action": action, "generated": sorted(run.met)}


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
    if expected := found.get("autograder"):
        rows["The test's action"] = expected["action"]
        rows["The test generates"] = " ".join(expected["generated"])
    table = (f"{words:<22}{answer}" for words, answer in rows.items())
    return "\n".join([found["reading"], _rules(found, run), "", *table])


def _rules(found: Answers, run: Trace) -> str:
    tree = run.tree
    said = []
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
    run = run_given(args, tree, gt.star1 if by_star1 else search_for(tree))
    found = exam_answers(run, run.options.get("cut", ">="), args.ties or "leftmost")
    if tree.origin.search:
        found["autograder"] = _autograder_answers(tree)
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
