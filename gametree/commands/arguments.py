"""What may be typed after `gametree`, and reading the tree that it names."""

import argparse
import os
import sys
from collections.abc import Callable
from dataclasses import fields
from typing import Any, NoReturn

from gametree.model.errors import GameTreeError
from gametree.model.tree import Tree
from gametree.notation.atoms import read_number
from gametree.notation.reading import load, tree
from gametree.notation.text import MAX_SAVED, decode
from gametree.questions.dealing.options import Options
from gametree.replay.trace import Trace, options_for, trace
from gametree.search.values import TREE_SEARCHES

ALGORITHMS = {name: name for name in TREE_SEARCHES}
ALGORITHMS |= {"alpha-beta": "alphabeta", "sss": "sss_star"}
ALGORITHMS |= {"expectimax": "expectiminimax", "max-n": "maxn"}
SEARCH_OPTIONS = ("cut", "fail", "ties", "bounds", "window")


class Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise GameTreeError(f"{message}. See `{self.prog} --help`.")


def parser() -> Parser:
    top = Parser(prog="gametree", description="Teach and learn game trees.")
    commands = top.add_subparsers(dest="command", metavar="COMMAND")

    def command(name: str, about: str, *parents: Parser) -> Callable[..., object]:
        made = commands.add_parser(name, help=about, description=about, parents=parents)
        return made.add_argument

    reading = Parser(add_help=False)
    add: Callable[..., object] = reading.add_argument
    add("--shape", help="the tree's shape, such as 3x2x2")
    add("--cut", choices=[">=", ">"], help="when alpha-beta cuts; quote it (>=)")
    add("--ties", choices=["leftmost", "deepest"], help="in SSS* (leftmost)")
    add("--players", help="who moves at each depth, such as max,chance,min")
    pair: dict[str, Any] = {"nargs": 2, "type": read_number, "metavar": ("LOW", "HIGH")}
    add("--bounds", **pair, help="every leaf lies within these; prune by Star1")
    add("--window", **pair, help="alpha and beta at the root")
    add("file", metavar="FILE", help="a tree in any notation, or - for standard input")
    add("--root", type=str.lower, choices=["max", "min"], help="who moves first")
    add("--payoffs", action="store_true", help="the innermost groups are payoffs")
    saving = Parser(add_help=False)
    saving.add_argument(
        "--overwrite", action="store_true", help="replace existing files"
    )

    add = command("lab", "Open the course. Other options go on to JupyterLab.")
    add("folder", metavar="FOLDER", nargs="?", help="copy the course here first")

    add = command("solve", "Print every exam answer for a tree.", reading)
    add("--json", action="store_true", help="print JSON")

    add = command("draw", "Draw a tree, a strategy or a search.", reading, saving)
    add(
        "-o",
        "--output",
        required=True,
        help=".svg .png .pdf .tex .dot .gif .html .json",
    )
    add(
        "--algorithm",
        type=str.lower,
        choices=[*ALGORITHMS, "strategy"],
        help="draw this search, or the steps for --strategy",
    )
    add("--fail", choices=["soft", "hard"], default="soft", help="in alpha-beta")
    add("--step", type=int, help="draw one step of it; -1 is the last")
    add("--steps", help="on slides, only these: cuts, or a range such as 10-20")
    add("--title", default="", help="for slides or a web page")
    add("--strategy", metavar="LEAVES", help="draw this strategy: A,B,E,F or best")
    add("--strategy-for", type=str.lower, choices=["max", "min"], help="whose (max)")
    add("--filled", action="store_true", default=None, help="show every node's value")
    add("--blank", dest="filled", action="store_false", default=None, help="show none")
    add("--predict", action="store_true", help="open the web page in predict mode")
    add("--grey", action="store_true", help="for printing in grey")
    add("--layout", choices=["tidy", "graphviz"], default="tidy")
    add("--shapes", choices=["squares", "triangles"], default="squares")

    add = command("paper", "Write exam papers, and their key.", saving)
    add("exam", metavar="EXAM", nargs="?", help="a TOML file, in place of the options")
    add("-o", "--output", required=True, metavar="FOLDER")
    add("--variants", type=int, help="how many different papers (1)")
    add("--seed", nargs="+", metavar="WORD", help="to repeat a paper (new and secret)")
    add("--title")
    add("--page", help="A4 or Letter")
    add("--kinds", help="the questions, such as value,pruned,best-strategy")
    add("--marks", help="one number for all, or one for each kind: 2,3,4")
    forms = {"bounds": pair, "window": pair, "version": {"type": int}}
    forms |= {"up_to": {"type": int}, "sets": {"nargs": "+", "metavar": "SET"}}
    for option in fields(Options):
        if about := option.metadata["about"]:
            switch = {"action": "store_true"} if option.default is False else {}
            form = forms.get(option.name, switch)
            add(f"--{option.name.replace('_', '-')}", **form, help=about)

    saved: dict[str, Any] = {
        "metavar": "FOLDER",
        "help": "where `paper` saved the exam",
    }
    add = command("mark", "Mark a class, with feedback and a report.", saving)
    add("exam", **saved)
    add("answers", metavar="ANSWERS", help=".csv or .xlsx, or a folder of hand-ins")
    add("-o", "--output", required=True, metavar="FILE", help="the marks: .csv, .xlsx")

    add = command("export", "Write an exam as homework, or a system's quiz.", saving)
    add("exam", **saved)
    systems = ["moodle", "qti", "nbgrader", "notebook"]
    add("--to", required=True, type=str.lower, choices=systems)
    add("-o", "--output", required=True, metavar="FILE", help=".xml, .zip or .ipynb")
    add("--variant", type=int, help="the one for nbgrader (1) or a notebook (all)")
    add("--solutions", action="store_true", help="open them, in a notebook")

    add = command("site", "Build the course as a website, to run in a browser.", saving)
    add("folder", metavar="FOLDER")
    several: dict[str, Any] = {"nargs": "+", "action": "extend", "default": []}
    add("--add", **several, metavar="PATH", help="your own notebooks, files or folders")
    add("--without", **several, metavar="N", help="the numbers of lessons to leave out")
    return top


def read_file(file: str, shape: str | None, **options: Any) -> Tree:
    if file == "-":
        return tree(decode(sys.stdin.buffer.read(MAX_SAVED + 1)), shape, **options)
    if file.lstrip().startswith(("[", "(")) and not os.path.exists(file):
        raise GameTreeError(
            "FILE is the name of a file, not the tree itself. Save the tree in one, "
            "or give - and pipe it in."
        )
    return load(file, shape, **options)


def tree_given(args: argparse.Namespace) -> Tree:
    options = {"root": args.root, "players": args.players, "payoffs": args.payoffs}
    return read_file(args.file, args.shape, **options)


def run_given(
    args: argparse.Namespace, tree: Tree, search: Callable[..., object]
) -> Trace:
    """A search with the options typed. --bounds and --window must be among its own."""
    offered = {name: getattr(args, name, None) for name in SEARCH_OPTIONS}
    options = options_for(search, **{k: v for k, v in offered.items() if v})
    for name in ("bounds", "window"):
        if offered[name] and name not in options:
            raise GameTreeError(
                f"{search.__name__} takes no --{name}. --bounds is for star1, on a "
                "tree with chance or without, and --window for alphabeta."
            )
    if args.cut == ">" and "bounds" in options_for(search, bounds=None):
        raise GameTreeError("star1 always cuts when alpha >= beta. Leave --cut out.")
    return trace(search, tree, **options)
