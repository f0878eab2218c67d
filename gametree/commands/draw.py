"""`gametree draw`: a tree, a strategy or a search, in a file."""

import argparse
import os

import gametree as gt
from gametree.commands.arguments import ALGORITHMS, run_given, tree_given
from gametree.drawing.animation import animate
from gametree.drawing.picture import draw
from gametree.model.errors import GameTreeError
from gametree.model.files import as_path, check_room
from gametree.search.strategies import best_strategy, check_strategy
from gametree.search.values import search_asked_for


def run_draw(args: argparse.Namespace) -> None:
    tree = tree_given(args)
    suffix = os.path.splitext(args.output)[1].lower()
    if os.path.realpath(args.output) == os.path.realpath(args.file):
        raise GameTreeError(f"{args.output} is the tree's own file. Name another.")
    check_room([as_path(args.output)], args.overwrite)
    if suffix == ".json":
        tree.save(args.output)
        return

    moving = suffix in (".gif", ".html")
    if moving and (args.step is not None or args.strategy or args.filled is not None):
        raise GameTreeError(
            f"A {suffix} file holds a whole search, so it takes no --step, "
            "--strategy, --filled or --blank."
        )
    subject: object = tree
    searched = args.algorithm or args.bounds or args.window or args.step is not None
    if args.strategy:
        if searched:
            raise GameTreeError("Draw either a --strategy or a search, not both.")
        best = args.strategy == "best"
        subject = best_strategy(tree) if best else check_strategy(tree, args.strategy)
    style = {"grey": args.grey, "layout": args.layout, "shapes": args.shapes}
    if searched or moving:
        name = args.algorithm or (args.bounds and "star1")
        search = getattr(gt, ALGORITHMS[name]) if name else search_asked_for(tree)
        subject = run = run_given(args, tree, search)
        if moving or (suffix == ".pdf" and args.step is None and args.filled is None):
            animate(run, predict=args.predict, **style).save(args.output)
            return
    draw(subject, args.step, filled=args.filled, **style).save(args.output)
