"""The `gametree` command."""

import argparse
import io
import json
import math
import os
import sys
from collections.abc import Sequence
from typing import Any, NoReturn

import gametree as gt
from gametree.lab import lab
from gametree.model.errors import GameTreeError
from gametree.model.notation import load, tree
from gametree.model.notation.text import MAX_SAVED, decode
from gametree.model.tree import Tree

SEARCHES = {
    "alphabeta": "alphabeta",
    "alpha-beta": "alphabeta",
    "minimax": "minimax",
    "colour": "colour",
    "sss": "sss_star",
    "sss_star": "sss_star",
}


class Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise GameTreeError(f"{message}. See `{self.prog} --help`.")


def parser() -> Parser:
    top = Parser(prog="gametree", description="Teach and learn game trees.")
    commands = top.add_subparsers(dest="command", metavar="COMMAND")

    def command(name: str, about: str, *parents: Parser) -> Any:
        made = commands.add_parser(name, help=about, description=about, parents=parents)
        return made.add_argument

    rules = Parser(add_help=False)
    add: Any = rules.add_argument
    add("--shape", help="the tree's shape, such as 3x2x2")
    add(
        "--cut",
        choices=[">=", ">"],
        default=">=",
        help="when alpha-beta cuts (quote it)",
    )
    add("--ties", choices=["leftmost", "deepest"], default="leftmost", help="in SSS*")
    reading = Parser(add_help=False, parents=[rules])
    add = reading.add_argument
    add("file", metavar="FILE", help="a tree in any notation, or - for standard input")
    add("--root", type=str.lower, choices=["max", "min"], help="who moves first")

    add = command("lab", "Open the course. Other options go on to JupyterLab.")
    add("folder", metavar="FOLDER", nargs="?", help="copy the course here first")

    add = command("solve", "Print every exam answer for a tree.", reading)
    add("--json", action="store_true", help="print JSON")

    add = command("draw", "Draw a tree, a strategy or a search.", reading)
    add(
        "-o",
        "--output",
        required=True,
        help=".svg .png .pdf .tex .dot .gif .html .json",
    )
    add("--algorithm", type=str.lower, choices=SEARCHES, help="draw this search")
    add("--fail", choices=["soft", "hard"], default="soft", help="in alpha-beta")
    add("--step", type=int, help="draw one step of it; -1 is the last")
    add("--strategy", metavar="LEAVES", help="draw this strategy: A,B,E,F or best")
    add("--filled", action="store_true", default=None, help="show every node's value")
    add("--blank", dest="filled", action="store_false", default=None, help="show none")
    add("--predict", action="store_true", help="open the web page in predict mode")
    add("--grey", action="store_true", help="for printing in grey")
    add("--layout", choices=["tidy", "graphviz"], default="tidy")
    add("--shapes", choices=["squares", "triangles"], default="squares")

    add = command("paper", "Write exam papers, and their key.", rules)
    add("-o", "--output", required=True, metavar="FOLDER")
    add("--variants", type=int, help="how many different papers (1)")
    add("--seed", type=int, help="the same seed gives the same papers (0)")
    add("--title")
    add("--kinds", help="the questions, such as value,pruned,best-strategy")
    add("--marks", help="one number for all, or one for each kind: 2,3,4")
    add("--level", help="easy, medium or hard")
    add("--fail", choices=["soft", "hard"], help="in alpha-beta")
    add("--deep", action="store_true", help="insist on a deep cut")
    add("--equal-leaves", action="store_true", help="make a tie decide the answer")
    add("--multiple-choice", action="store_true", help="offer options to tick")
    add("--page", help="A4 or Letter")
    add("--tree", metavar="FILE", help="ask about your own tree")
    add("--version", type=int, help="of the question generator (1)")
    add("--overwrite", action="store_true", help="replace files that exist")
    return top


def read(file: str, shape: str | None, root: str | None = None) -> Tree:
    if file == "-":
        return tree(decode(sys.stdin.buffer.read(MAX_SAVED + 1)), shape, root)
    if file.lstrip().startswith(("[", "(")) and not os.path.exists(file):
        raise GameTreeError(
            "FILE is the name of a file, not the tree itself. Save the tree in one, "
            "or give - and pipe it in."
        )
    return load(file, shape, root)


def solve(args: argparse.Namespace) -> None:
    from gametree.replay.answers import exam_answers, in_words

    found = exam_answers(read(args.file, args.shape, args.root), args.cut, args.ties)
    if args.json:
        found["value"] = for_json(found["value"])
        found["leaves"] = {k: for_json(value) for k, value in found["leaves"].items()}
    print(json.dumps(found) if args.json else in_words(found))


def for_json(value: float) -> float | str:
    """JSON has no infinity and no fractions."""
    if isinstance(value, int):
        return value
    return float(value) if math.isfinite(value) else str(float(value))


def draw(args: argparse.Namespace) -> None:
    subject: Any = read(args.file, args.shape, args.root)
    suffix = os.path.splitext(args.output)[1].lower()
    if os.path.realpath(args.output) == os.path.realpath(args.file):
        raise GameTreeError(f"{args.output} is the tree's own file. Name another.")
    if suffix == ".json":
        subject.save(args.output)
        return

    moving = suffix in (".gif", ".html")
    if moving and (args.step is not None or args.strategy or args.filled is not None):
        raise GameTreeError(
            f"A {suffix} file holds a whole search, so it takes no --step, "
            "--strategy, --filled or --blank."
        )
    if args.strategy:
        if args.algorithm or args.step is not None:
            raise GameTreeError("Draw either a --strategy or a search, not both.")
        if args.strategy == "best":
            subject = gt.best_strategy(subject)
        else:
            subject = gt.check_strategy(subject, args.strategy)
    elif args.algorithm or moving or args.step is not None:
        name = SEARCHES[args.algorithm or "alphabeta"]
        options = {
            "alphabeta": {"cut": args.cut, "fail": args.fail},
            "sss_star": {"ties": args.ties},
        }
        subject = gt.trace(getattr(gt, name), subject, **options.get(name, {}))
        moving |= suffix == ".pdf" and args.step is None and args.filled is None
    style = {"grey": args.grey, "layout": args.layout, "shapes": args.shapes}
    if moving:
        gt.animate(subject, predict=args.predict, **style).save(args.output)
    else:
        gt.draw(subject, args.step, filled=args.filled, **style).save(args.output)


def paper(args: argparse.Namespace) -> None:
    given = {name: value for name, value in vars(args).items() if value is not None}
    for name in ("command", "output", "overwrite"):
        del given[name]
    if args.tree:
        given["tree"] = read(args.tree, given.pop("shape", None))
    made = gt.paper(**given)
    files = made.save(args.output, overwrite=args.overwrite)
    print(f"Wrote {len(files)} files to {args.output}", *made.notes, sep="\n")


def run(argv: list[str]) -> None:
    if argv[:1] == ["lab"] and not {"-h", "--help"} & set(argv):
        # Only the first word can be the folder: a later one may be an option's value.
        options = argv[1:]
        folder = options.pop(0) if options and not options[0].startswith("-") else None
        return lab(folder, options)
    top = parser()
    args = top.parse_args(argv)
    if args.command is None:
        return top.print_help()
    {"solve": solve, "draw": draw, "paper": paper}[args.command](args)


def main(argv: Sequence[str] | None = None) -> int:
    if isinstance(sys.stdout, io.TextIOWrapper):  # a console may lack − and ∞
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        run(list(sys.argv[1:] if argv is None else argv))
        sys.stdout.flush()
    except GameTreeError as error:
        print(f"gametree: {error}", file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        return 130
    except BrokenPipeError:  # the reader, such as `head`, has seen enough
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    return 0
