"""Time and memory for a big exam, through the command. For Linux or macOS."""

import subprocess
import sys
import tempfile
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parent.parent))
from simulated_class import class_of, saved

import gametree as gt

RUN = """
import resource, sys, time
from gametree.cli import main
start = time.monotonic()
assert main(sys.argv[1:]) == 0
peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
peak //= 2**20 if sys.platform == "darwin" else 2**10
print(f"{time.monotonic() - start:5.1f} s {peak:>5} MB")
"""


def measure(name, *words):
    command = [sys.executable, "-c", RUN, *map(str, words)]
    done = subprocess.run(command, capture_output=True, text=True, check=True)
    print(f"{name:<42}{done.stdout.splitlines()[-1]}", flush=True)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as name:
        here = Path(name)
        for variants in (300, 120):
            options = ["--variants", variants, "--seed", 7, "-o", here / str(variants)]
            measure(f"paper, {variants} variants", "paper", *options)
        for variants in (300, 120):  # last, since a process inherits this one's peak
            out, marks = here / str(variants), here / f"marks-{variants}.csv"
            answers = saved(class_of(1000, gt.exam(out)), here / "answers.csv")
            measure(
                f"mark, 1,000 scripts, {variants} variants",
                "mark",
                out,
                answers,
                "-o",
                marks,
            )
