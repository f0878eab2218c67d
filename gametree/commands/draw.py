"""`gametree draw`: a tree, a strategy or a search, in a file."""

import argparse
import os

import gametree as gt
from gametree.commands.arguments import ALGORITHMS, run_given, tree_given
from gametree.drawing.animation import Animation, animate
from gametree.drawing.picture import draw
from gametree.model.errors import GameTreeError
from gametree.model.files import as_path, check_room
from gametree.model.tree import Tree
from gametree.replay.trace import Trace, trace
from gametree.search.best_strategy import best_strategy
from gametree.search.strategy_check import check_strategy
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
    one_picture = args.step is not None or args.filled is not None
    if moving and one_picture:
        raise GameTreeError(
            f"A {suffix} file holds many steps, and --step, --filled and --blank are "
            "for one picture."
        )
    searched = args.algorithm or args.bounds or args.window or args.step is not None
    stepped = searched or moving or args.steps
    animated = stepped and suffix in Animation.FORMATS and not one_picture
    if (args.steps or args.title) and not animated:
        raise GameTreeError(
            "--steps and --title are for a .pdf, .gif or .html file of an "
            "--algorithm's steps, and not for one picture."
        )
    style = {"grey": args.grey, "layout": args.layout, "shapes": args.shapes}
    subject: object = tree
    if stepped or args.strategy or args.strategy_for:
        run = _run_asked_for(args, tree)
        subject = run if stepped else run.result
        if animated:
            chosen = {"steps": args.steps, "title": args.title}
            animate(run, predict=args.predict, **chosen, **style).save(args.output)
            return
    draw(subject, args.step, filled=args.filled, **style).save(args.output)


def _run_asked_for(args: argparse.Namespace, tree: Tree) -> Trace:
    if not args.strategy:
        if args.algorithm == "strategy" or args.strategy_for:
            raise GameTreeError(
                "Say which strategy: --strategy A,B,E or --strategy best."
            )
        name = args.algorithm or (args.bounds and "star1")
        search = getattr(gt, ALGORITHMS[name]) if name else search_asked_for(tree)
        return run_given(args, tree, search)
    if args.algorithm not in (None, "strategy") or args.bounds or args.window:
        raise GameTreeError("Draw either a --strategy or a search, not both.")
    player = args.strategy_for or "max"
    if args.strategy == "best":
        return trace(best_strategy, tree, player=player)
    return trace(check_strategy, tree, leaves=args.strategy, player=player)
