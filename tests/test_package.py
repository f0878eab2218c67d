"""The package's shape: its layers, its names, and a core that stands alone."""

import ast
import os
import shutil
import subprocess
import sys
from pathlib import Path

import networkx
import pytest

import gametree as gt
from gametree import catalogue, games

PACKAGE = Path(gt.__file__).parent
LAYERS = ["catalogue", "__init__", "model", "notation", "games", "replay", "search"]
LAYERS += ["drawing", "widgets", "questions", "exams", "topics"]
LAYERS += ["commands", "cli", "__main__", "browser"]
FILES = {
    ".".join(path.relative_to(PACKAGE).with_suffix("").parts): path
    for path in PACKAGE.rglob("*.py")
}


def parsed(path):
    return ast.parse(path.read_text(encoding="utf-8"))


def imported_by(path):
    """Every file of the package that this one imports, wherever the import stands."""
    for node in ast.walk(parsed(path)):
        if not isinstance(node, ast.Import | ast.ImportFrom):
            continue
        assert not getattr(node, "level", 0), path
        for alias in node.names:
            top, *parts = f"{getattr(node, 'module', '')}.{alias.name}".strip(
                "."
            ).split(".")
            if top == "gametree":
                homes = [
                    parts,
                    [*parts, "__init__"],
                    parts[:-1],
                    [*parts[:-1], "__init__"],
                ]
                yield next(name for name in map(".".join, homes) if name in FILES)


IMPORTS = networkx.DiGraph(
    {name: list(imported_by(path)) for name, path in FILES.items()}
)


@pytest.mark.parametrize("layer", LAYERS)
def test_a_folder_imports_only_from_those_before_it(layer):
    allowed = LAYERS[: LAYERS.index(layer) + 1]
    for name, other in IMPORTS.edges:
        if name.partition(".")[0] == layer:
            assert other.partition(".")[0] in allowed, f"{name} imports {other}"


def test_every_file_is_in_a_layer():
    assert {name.partition(".")[0] for name in FILES} == set(LAYERS)


def test_no_import_goes_round_in_a_circle():
    assert IMPORTS.number_of_edges() > len(FILES)
    assert list(networkx.simple_cycles(IMPORTS, length_bound=2)) == []
    assert networkx.is_directed_acyclic_graph(IMPORTS), networkx.find_cycle(IMPORTS)


def test_no_topic_imports_another():
    for name, other in IMPORTS.edges:
        if name.startswith("topics.") and other.startswith("topics."):
            assert name.split(".")[:2] == other.split(".")[:2]


def test_the_core_runs_with_the_later_folders_deleted(tmp_path):
    rest = shutil.ignore_patterns("questions", "exams", "topics", "__pycache__")
    shutil.copytree(PACKAGE, tmp_path / "gametree", ignore=rest)
    code = """
import importlib.util, pathlib
import gametree as gt
from gametree import games
assert pathlib.Path(gt.__file__).parent.parent == pathlib.Path.cwd()
assert not importlib.util.find_spec("gametree.topics")
assert not importlib.util.find_spec("gametree.questions")

gt.tree("digraph { r -> {a b}; a -> {3 5}; b -> {2 9} }").save("tree.json")
tree = gt.load("tree.json")
for search in (gt.minimax, gt.alphabeta, gt.sss_star, gt.solve):
    run = gt.trace(search, tree)
    assert run.value == 3 and gt.stepper(run).film.steps
assert gt.colour(games.TakeAway(6, 3)).winner is gt.MIN
assert gt.solve(games.ConnectFour(3, 3)).value == 0
gt.draw(gt.best_strategy(tree)).save("strategy.png")
gt.animate(run).save("run.html")
assert "image/png" in tree._repr_mimebundle_()[0]
assert gt.strategy_checker(tree).count == 2

bench = gt.workbench(tree)
bench.select("A")
bench.set_value("1")
assert bench.run.value == 2
board = gt.play(games.TicTacToe())
board.move(0)
assert board.state == "X...O...."
print("It all ran.")
"""
    # With -S, an editable install cannot supply what has been left out.
    places = [str(tmp_path), *(p for p in sys.path if "site-packages" in p)]
    environment = {**os.environ, "PYTHONPATH": os.pathsep.join(places)}
    printed = subprocess.check_output(
        [sys.executable, "-S", "-c", code], cwd=tmp_path, env=environment, text=True
    )
    assert "It all ran." in printed


def test_all_that_the_catalogue_names_is_there():
    for table in catalogue.SPECIALISTS.values():
        assert all(callable(catalogue.fetch(path)) for path in table.values())
    for name, path in catalogue.KINDS.items():
        assert catalogue.fetch(path).kind == name


def test_only_its_own_file_names_a_kind_of_question():
    distinctive = {kind for kind in gt.QUESTION_KINDS if kind != "value"}
    names = ["generate", "question", "question_sets", "quiz", "practice", "variants"]
    for name in [*(f"questions.{name}" for name in names), "exams.printing.typeset"]:
        constants = ast.walk(parsed(FILES[name]))
        assert not distinctive & {
            getattr(node, "value", None)
            for node in constants
            if isinstance(node, ast.Constant)
        }


@pytest.mark.parametrize(
    ("module", "table"), [(gt, catalogue.PUBLIC), (games, catalogue.GAMES)]
)
def test_the_stub_lists_what_the_catalogue_does(module, table):
    *imports, exported = parsed(Path(module.__file__).with_suffix(".pyi")).body
    paths = {f"{node.module}.{alias.name}" for node in imports for alias in node.names}
    assert paths - {"gametree.games"} == {f"gametree.{path}" for path in table.values()}
    assert sorted(ast.literal_eval(exported.value)) == dir(module)


@pytest.mark.slow
def test_a_type_checker_knows_the_public_names(tmp_path):
    pytest.importorskip("mypy")
    uses = [f"gt.{name}" for name in gt.__all__]
    uses += [f"gt.games.{name}" for name in games.__all__]
    uses += ["gt.minimaxx", "gt.minimax(gt.tree(7)).valu"]
    (tmp_path / "use.py").write_text("\n".join(["import gametree as gt", *uses]))
    command = [sys.executable, "-m", "mypy", tmp_path / "use.py"]
    done = subprocess.run(command, cwd=PACKAGE.parent, capture_output=True, text=True)
    errors = [line for line in done.stdout.splitlines() if ": error:" in line]
    assert len(errors) == 2, done.stdout
    assert '"minimaxx"' in errors[0] and '"valu"' in errors[1]


def test_searching_loads_nothing_heavy():
    code = (
        "import sys, gametree as gt; from gametree import games;"
        "gt.trace(gt.alphabeta, gt.tree('[[1, 2], [0, 4]]')).steps;"
        "gt.solve(games.TicTacToe()); print(*sys.modules)"
    )
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    heavy = "matplotlib numba typst chess ipywidgets anywidget networkx IPython"
    assert set(loaded) & set(heavy.split()) == set()


@pytest.mark.parametrize("module", [gt, games])
def test_every_public_name_is_there_and_documented(module):
    reference = (PACKAGE.parent / "docs/reference.md").read_text(encoding="utf-8")
    for name in module.__all__:
        assert getattr(module, name) is not None
        assert f"`{name}" in reference
