"""`gametree draw`: a tree, a strategy or a search, in a file."""

import argparse
import os

from gametree.catalogue import PUBLIC, fetch
from gametree.commands.arguments import ALGORITHMS, read_file
from gametree.drawing.animation import animate
from gametree.drawing.picture import draw
from gametree.model.errors import GameTreeError
from gametree.replay.trace import options_for, trace
from gametree.search.strategies import best_strategy, check_strategy


def run_draw(args: argparse.Namespace) -> None:
    tree = read_file(args.file, args.shape, args.root)
    suffix = os.path.splitext(args.output)[1].lower()
    if os.path.realpath(args.output) == os.path.realpath(args.file):
        raise GameTreeError(f"{args.output} is the tree's own file. Name another.")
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
    if args.strategy:
        if args.algorithm or args.step is not None:
            raise GameTreeError("Draw either a --strategy or a search, not both.")
        best = args.strategy == "best"
        subject = best_strategy(tree) if best else check_strategy(tree, args.strategy)
    style = {"grey": args.grey, "layout": args.layout, "shapes": args.shapes}
    if args.algorithm or moving or args.step is not None:
        search = fetch(PUBLIC[ALGORITHMS[args.algorithm or "alphabeta"]])
        options = options_for(search, cut=args.cut, fail=args.fail, ties=args.ties)
        subject = run = trace(search, tree, **options)
        if moving or (suffix == ".pdf" and args.step is None and args.filled is None):
            animate(run, predict=args.predict, **style).save(args.output)
            return
    draw(subject, args.step, filled=args.filled, **style).save(args.output)
