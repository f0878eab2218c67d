"""`gametree paper`: exam papers and their key, in a folder."""

import argparse

from gametree.catalogue import PUBLIC, fetch
from gametree.commands.arguments import read_file


def run_paper(args: argparse.Namespace) -> None:
    given = {name: value for name, value in vars(args).items() if value is not None}
    for name in ("command", "output", "overwrite"):
        del given[name]
    if args.tree:
        shape, players = given.pop("shape", None), given.pop("players", None)
        given["tree"] = read_file(args.tree, shape, players=players)
    made = fetch(PUBLIC["paper"])(**given)
    files = made.save(args.output, overwrite=args.overwrite)
    print(f"Wrote {len(files)} files to {args.output}", *made.notes, sep="\n")
