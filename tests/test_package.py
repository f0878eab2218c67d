"""The package's shape: its layers and its names."""

import ast
import subprocess
import sys
from pathlib import Path

import networkx
import pytest

import gametree as gt
from gametree import games

PACKAGE = Path(gt.__file__).parent
LAYERS = ["__init__", "model", "notation", "games", "replay", "search", "drawing"]
LAYERS += ["widgets", "topics", "questions", "study", "exams"]
LAYERS += ["commands", "cli", "__main__", "browser"]
# All that is imported from further down, which may be done only when it is needed.
WHEN_NEEDED = {
    ("model.tree", "notation.storage"),
    ("model.tree", "drawing.dot"),
    ("model.tree", "widgets.display"),
    ("notation.values", "search.values"),
    ("search.solve", "topics.solving.connect_four_plan"),
    ("search.strategy_check", "widgets.display"),
    ("drawing.bundle", "drawing.native"),
    ("drawing.film", "topics.winning_positions.graph_stage"),
    ("drawing.film", "topics.more_players.form_stage"),
    ("topics.more_players.strategic_form", "topics.more_players.form_explorer"),
    ("widgets.opponent", "topics.monte_carlo.mcts"),
    ("questions.question", "study.quiz"),
}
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


EVERY_IMPORT = {(name, other) for name in FILES for other in imported_by(FILES[name])}
IMPORTS = networkx.DiGraph(
    (name, other)
    for name, other in EVERY_IMPORT - WHEN_NEEDED
    if not other.startswith("browser.")  # which stands in for others, in a web page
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


def test_nothing_from_further_down_is_imported_before_it_is_needed():
    assert WHEN_NEEDED <= EVERY_IMPORT
    for name, other in WHEN_NEEDED:
        at_the_top = [getattr(node, "module", "") for node in parsed(FILES[name]).body]
        assert f"gametree.{other}" not in at_the_top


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


def test_searching_and_marking_load_nothing_heavy():
    code = (
        "import sys, gametree as gt; from gametree import games;"
        "gt.trace(gt.alphabeta, gt.tree('[[1, 2], [0, 4]]')).steps;"
        "[(q := gt.question(kind)).mark(q.answer) for kind in gt.QUESTION_KINDS];"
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
