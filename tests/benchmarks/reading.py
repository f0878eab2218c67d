"""How long `gt.load` takes on big trees, and how much memory. For Linux or macOS."""

import subprocess
import sys
import tempfile
from pathlib import Path

import gametree as gt
from gametree.notation.writing import write

LOAD = """
import resource, sys, time, gametree as gt
size = len(gt.load(sys.argv[1]))
peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
peak //= 2**20 if sys.platform == "darwin" else 2**10
print(f"{size:>9,} nodes {time.process_time():5.1f} s {peak:>5} MB")
"""


def write_each_form(shape, folder):
    leaves = int(shape.partition("x")[0]) * 10**4
    row = f"{shape}: " + " ".join(str(i * 37 % 199 - 99) for i in range(leaves))
    tree = gt.tree(row)
    nodes = list(tree.nodes.values())
    lines = (f"{'  ' * n.depth}{n.player or n.value}" for n in nodes)
    edges = (f'{n.parent} -> "{n.name}"' for n in nodes[1:])
    values = (f'"{n.name}" [label={n.value}]' for n in nodes if not n.children)
    dot = "\n".join(["digraph {", *edges, *values, "}"])
    (folder / "row").write_text(row)
    (folder / "brackets").write_text(write(tree))
    (folder / "outline").write_text("\n".join(lines))
    (folder / "DOT").write_text(dot)
    tree.save(folder / "JSON")


if __name__ == "__main__" and sys.argv[1:]:
    write_each_form(sys.argv[1], Path(sys.argv[2]))
elif __name__ == "__main__":
    # Each step has its own process, so that none inherits another's peak memory.
    for shape in ("9x10x10x10x10", "90x10x10x10x10"):
        with tempfile.TemporaryDirectory() as folder:
            subprocess.run([sys.executable, __file__, shape, folder], check=True)
            for path in sorted(Path(folder).iterdir()):
                print(f"{path.name:9}", end="", flush=True)
                subprocess.run([sys.executable, "-c", LOAD, path], check=True)
