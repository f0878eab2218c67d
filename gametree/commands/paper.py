"""`gametree paper`, `mark` and `export`: an exam, from its file to its marks."""

import argparse
import gc

import gametree as gt
from gametree.commands.arguments import read_file
from gametree.model.errors import GameTreeError

SELDOM = 100_000  # sweeping up after each of many small searches is slow


def run_paper(args: argparse.Namespace) -> None:
    gc.set_threshold(SELDOM)
    given = {
        name: value
        for name, value in vars(args).items()
        if name not in ("command", "exam", "output", "overwrite")
        and value is not None
        and value is not False
    }
    if args.exam and given:
        option = min(given).replace("_", "-")
        raise GameTreeError(f"With an exam file, leave out --{option}: set it there.")
    if args.seed:
        words = " ".join(args.seed)
        given["seed"] = int(words) if words.isdecimal() else words
    if args.tree:
        how = {k: given.pop(k) for k in ("root", "players", "payoffs") if k in given}
        given["tree"] = read_file(args.tree, given.pop("shape", None), **how)
    made = gt.exam(args.exam) if args.exam else gt.paper(**given)
    files = made.save(args.output, overwrite=args.overwrite)
    print(f"Wrote {len(files)} files to {args.output}, for exam {made.fingerprint}.")
    print(f"Type the class's answers into {files[-1]}.", *made.notes, sep="\n")


def run_mark(args: argparse.Namespace) -> None:
    gc.set_threshold(SELDOM)
    results = gt.exam(args.exam).mark(args.answers)
    sheet, report, *feedback = results.save(args.output, overwrite=args.overwrite)
    print(f"Wrote the marks to {sheet}, and a report to {report}.")
    if feedback:
        print(f"Each student's feedback is in {feedback[0].parent}.")
    print(results)


def run_export(args: argparse.Namespace) -> None:
    exam = gt.exam(args.exam)
    options = {n: getattr(args, n) for n in ("variant", "solutions", "overwrite")}
    print(exam.export(args.output, args.to, **options))
