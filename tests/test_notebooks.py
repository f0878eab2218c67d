import ast
import re
import sys
from collections import Counter

import nbformat
import pytest

import gametree as gt
from notebooks import NOTEBOOKS, SHOWCASE, edition, run, summary

each_notebook = pytest.mark.parametrize(
    "path", NOTEBOOKS, ids=lambda path: f"{path.parent.name}/{path.stem}"
)


def cells(notebook, kind):
    return [cell for cell in notebook.cells if cell.cell_type == kind]


@pytest.mark.slow
@each_notebook
def test_runs_clean_and_saved_outputs_are_fresh(path):
    saved, fresh = cells(nbformat.read(path, 4), "code"), cells(run(path), "code")
    for old, new in zip(saved, fresh, strict=True):
        assert not [o for o in new.outputs if o.get("name") == "stderr"], new.source
        assert summary(old) == summary(new), (
            f"Stale output of:\n{old.source}\nRun: python tests/notebooks.py {path}"
        )


@each_notebook
def test_reads_with_no_kernel(path):
    nbformat.validate(nbformat.read(path, 4))
    assert "vnd.jupyter.widget" not in path.read_text(encoding="utf-8")


@each_notebook
def test_its_edition_went_up_when_its_cells_last_changed(path):
    notebook = nbformat.read(path, 4)
    assert notebook.metadata.gametree == edition(notebook), "Run tests/notebooks.py"


@each_notebook
def test_uses_only_public_names(path):
    code = "\n".join(cell.source for cell in cells(nbformat.read(path, 4), "code"))
    for node in ast.walk(ast.parse(code)):
        if isinstance(node, ast.Import | ast.ImportFrom):
            module = getattr(node, "module", None) or node.names[0].name
            assert module in {"gametree", "gametree.games", *sys.stdlib_module_names}
    assert set(re.findall(r"\bgt\.(\w+)", code)) <= set(gt.__all__)
    assert set(re.findall(r"\bgames\.([A-Z]\w+)", code)) <= set(gt.games.__all__)


@each_notebook
def test_no_two_cells_define_the_same_name(path):
    defined = Counter()
    for cell in cells(nbformat.read(path, 4), "code"):
        body = ast.parse(cell.source).body
        names = {node.name for node in body if hasattr(node, "name")}
        targets = [each for node in body for each in getattr(node, "targets", ())]
        parts = [part for target in targets for part in ast.walk(target)]
        defined.update(names | {p.id for p in parts if isinstance(p, ast.Name)})
    assert [name for name, count in defined.items() if count > 1] == []


def widgets_in(paths):
    """The public functions that are called in cells that show a widget."""
    return {
        name
        for path in paths
        for cell in cells(nbformat.read(path, 4), "code")
        if any("gametree" in output.get("metadata", {}) for output in cell.outputs)
        for name in re.findall(r"(?m)^(?:\w+ = )?gt\.(\w+)\(", cell.source)
    }


def test_the_notebooks_that_a_browser_always_runs_show_every_widget():
    assert widgets_in(SHOWCASE) == widgets_in(NOTEBOOKS) > {"exercise", "game_sorter"}


@each_notebook
def test_links_lead_somewhere(path):
    prose = "\n".join(cell.source for cell in cells(nbformat.read(path, 4), "markdown"))
    links = re.findall(r"\]\((?!http|#)([^)#]+)", prose)
    assert links
    assert [link for link in links if not (path.parent / link).exists()] == []
