"""The `gametree` command. Each thing that it does has a file in `commands/`."""

import codecs
import io
import os
import re
import sys
from collections.abc import Sequence

from gametree.commands.arguments import parser
from gametree.commands.draw import run_draw
from gametree.commands.lab import run_lab
from gametree.commands.paper import run_export, run_mark, run_paper
from gametree.commands.site.build import run_site
from gametree.commands.solve import run_solve
from gametree.model.errors import GameTreeError

COMMANDS = {"solve": run_solve, "draw": run_draw, "paper": run_paper}
COMMANDS |= {"mark": run_mark, "export": run_export, "site": run_site}
# For a console or a file in a Windows code page, which lacks these.
IN_ASCII = {"−": "-", "∞": "inf", "α": "alpha", "β": "beta", "≤": "<=", "≥": ">="}
IN_ASCII |= {"→": "->", "×": "x", "…": "...", "“": '"', "”": '"', "±": "+/-"}


def spelt_out(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeEncodeError)
    sign = error.object[error.start]
    return IN_ASCII.get(sign, ascii(sign)[1:-1]), error.start + 1


def dispatch(argv: list[str]) -> None:
    if argv[:1] == ["lab"] and not {"-h", "--help"} & set(argv):
        # Only the first word can be the folder: a later one may be an option's value.
        options = argv[1:]
        folder = options.pop(0) if options and not options[0].startswith("-") else None
        return run_lab(folder, options)
    top = parser()
    # argparse would take -inf or -1/2 for an option, but not with a true minus sign.
    args = top.parse_args([re.sub(r"^-(?=inf$|∞$|\d+/\d+$)", "−", a) for a in argv])
    if args.command is None:
        return top.print_help()
    COMMANDS[args.command](args)


def main(argv: Sequence[str] | None = None) -> int:
    codecs.register_error("spelt_out", spelt_out)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="spelt_out")
    try:
        dispatch(list(sys.argv[1:] if argv is None else argv))
        sys.stdout.flush()
    except GameTreeError as error:
        print(f"gametree: {error}", file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        return 130
    except BrokenPipeError:  # the reader, such as `head`, has seen enough
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    return 0
