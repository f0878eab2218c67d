"""Time and memory as trees grow, and how the stepper copes with a big one.

Usage: python tests/benchmarks/big_trees.py
"""

import gc
import statistics
import subprocess
import sys
import tempfile
import time
import tracemalloc
from pathlib import Path

import gametree as gt
from gametree.drawing.film import film
from gametree.drawing.web import film_data
from gametree.notation.writing import write

sys.path.insert(0, str(Path(__file__).parents[1]))
from browser import driver

SHAPES = ["2x2x2x2", "10x2x2x2x2", "10x10x2x2x2x2"]  # 1, 10 and 100 exam trees
WORK = {
    "reading": lambda tree, text: gt.tree(text),
    "tracing minimax, with its steps": lambda tree, _: gt.trace(gt.minimax, tree).steps,
    "tracing alpha-beta, with its steps": lambda t, _: gt.trace(gt.alphabeta, t).steps,
    "tracing SSS\\*, with its steps": lambda tree, _: gt.trace(gt.sss_star, tree).steps,
    "layout and scene": lambda tree, _: gt.draw(tree),
    "`irrelevant_leaves`": lambda tree, _: gt.irrelevant_leaves(tree),
    "`count_strategies`": lambda tree, _: gt.count_strategies(tree),
}
STEPPED = dict.fromkeys(["minimax", "alphabeta", "sss_star", "solve", "maxn"], "tree")
GUESSED = "tree, evaluate=lambda n: tree[tree.leaves_below(n)[0]].value"
STEPPED |= {
    "colour": "tree.with_leaves({k: v % 2 for k, v in tree.leaves.items()})",
    "expectiminimax": "gt.tree(tree, players=['max', 'chance', 'min'])",
    "star1": "gt.tree(tree, players=['max', 'chance', 'min']), bounds=(0, 999)",
    "mcts": "tree, iterations=100",
    "conspiracy_search": f"{GUESSED}, threshold=99, budget=1023",
    "ccns": f"{GUESSED}, security=99, budget=1023",
    "iterative_deepening": f"{GUESSED}, max_depth=9",
}
# From a key press to the end of the frame that shows its step. A short run repeats.
STEP = """async root => {
    const times = [];
    const press = key => {
        root.dispatchEvent(new KeyboardEvent("keydown", { key }));
        return new Promise(done => requestAnimationFrame(() => setTimeout(done)));
    };
    for (let i = 0; i < 200; i++) {
        await new Promise(done => setTimeout(done, 20));
        const start = performance.now();
        await press("ArrowRight");
        times.push(performance.now() - start);
        if (root.dataset.step === root.querySelector("input[type=range]").max) {
            await press("Home");
        }
    }
    return times;
}"""
# From running the cell to the end of the first frame with the tree in it.
READY = """async code => {
    const cell = jupyterapp.shell.currentWidget.content.widgets[0];
    cell.model.sharedModel.setSource(code);
    cell.model.outputs.clear();
    const start = performance.now();
    jupyterapp.commands.execute("notebook:run-all-cells");
    while (!cell.node.querySelector(".gametree-stepper svg[viewBox]")) {
        await new Promise(requestAnimationFrame);
    }
    await new Promise(done => setTimeout(done));
    return performance.now() - start;
}"""


def seconds(work, *arguments, repeats=5):
    def once():
        start = time.process_time()
        work(*arguments)
        return time.process_time() - start

    return min(once() for _ in range(repeats))


def cost(work, *arguments):
    taken = seconds(work, *arguments)
    gc.collect()
    tracemalloc.start()
    work(*arguments)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return f"{1000 * taken:.2f} ms, {peak / 1000:,.0f} kB"


def monte_carlo():
    for iterations in (1_000, 10_000, 100_000):
        taken = cost(gt.mcts, gt.games.TakeAway(40, 4), iterations)
        print(f"mcts on G(40, 4), {iterations:,} iterations: {taken}")


def growth():
    trees = [gt.random_tree(shape) for shape in SHAPES]
    print("| Work |", " | ".join(f"{len(tree):,} nodes" for tree in trees), "|")
    for name, work in WORK.items():
        cells = []
        for tree in trees:
            cells.append(cost(work, tree, write(tree)))
        print(f"| {name} | {' | '.join(cells)} |")
    runs = [gt.trace(gt.minimax, tree) for tree in trees]
    sizes = [len(str(film_data(film(run)))) / len(run) for run in runs]
    print(
        "| widget payload |", " | ".join(f"{s:,.0f} bytes a step" for s in sizes), "|"
    )


def others(folder):
    code = "import time; t = time.perf_counter(); import gametree as gt; {}; "
    code += "print(time.perf_counter() - t)"
    run = "gt.trace(gt.alphabeta, gt.random_tree())"
    for name, work in {
        "import gametree": "pass",
        "import, and a first search": "gt.alphabeta(gt.tree([1, 2]))",
        "GIF of a 16-leaf search": f"gt.animate({run}).save('run.gif')",
        "30-variant paper": "gt.paper(variants=30, seed=7).save('paper')",
    }.items():
        command = [sys.executable, "-c", code.format(work)]
        done = subprocess.run(command, cwd=folder, capture_output=True, check=True)
        print(f"{name}: {float(done.stdout):.3f} s")


def stepper(folder):
    with driver.chromium() as browser, driver.jupyterlab(browser, folder) as lab:
        lab.show("gt.stepper(gt.trace(gt.minimax, gt.tree([1, 2])))")  # loads modules
        for search, arguments in STEPPED.items():
            code = "tree = gt.random_tree('2^9')\n"
            code += f"gt.stepper(gt.trace(gt.{search}, {arguments}))"
            ready = statistics.median(lab.page.evaluate(READY, code) for _ in range(5))
            times = sorted(lab.page.locator(".gametree-stepper").last.evaluate(STEP))
            print(
                f"{search}, 1,023 nodes: ready in {ready:.0f} ms; a step paints in "
                f"{times[100]:.0f} ms (median), {times[190]:.0f} ms (95th percentile)"
            )


if __name__ == "__main__":
    growth()
    monte_carlo()
    with tempfile.TemporaryDirectory() as folder:
        others(folder)
        stepper(Path(folder))
