import os
import shutil
import warnings

import pytest
from browser import driver
from browser.site_driver import served

import gametree as gt
from gametree.cli import main
from notebooks import NOTEBOOKS, ROOT, SHOWCASE

each_notebook = pytest.mark.parametrize(
    "path",
    [
        pytest.param(
            path, marks=() if path in SHOWCASE else pytest.mark.other_notebooks
        )
        for path in NOTEBOOKS
    ],
    ids=lambda path: f"{path.parent.name}/{path.stem}",
)


def need(found, reason):
    if not found:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)


@pytest.fixture(scope="session")
def browser():
    need(driver.find_chromium(), "No Chromium: put it on PATH, or its path in CHROMIUM")
    with driver.chromium() as browser:
        yield browser


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    """The built site, with some of a teacher's own files added."""
    need(shutil.which("npm"), "No npm, so the site cannot be built")
    root = tmp_path_factory.mktemp("www")
    driver.write_notebook(root / "week 1/ours.ipynb", "open('tree.txt').read()")
    (root / "week 1/tree.txt").write_text("[[1, 2], [3, 4]]")
    driver.write_notebook(root / "scratch.ipynb", "")
    (root / "~teacher").mkdir()
    homework = gt.exam(ROOT / "tests/samples/homework.toml")
    homework.export(root / "homework.ipynb", "notebook")
    added = [str(root / name) for name in ("week 1", "scratch.ipynb", "homework.ipynb")]
    assert main(["site", str(root / "~teacher/games"), "--add", *added]) == 0
    with served(root / "~teacher/games") as server:
        yield server


@pytest.fixture(scope="session")
def running_lab(browser, tmp_path_factory):
    with driver.jupyterlab(browser, tmp_path_factory.mktemp("lab")) as lab:
        yield lab


@pytest.fixture
def lab(running_lab):
    """Fails a test in which a script breaks, or a request leaves the machine."""
    running_lab.faults.clear()
    for progress in running_lab.folder.rglob("gametree-progress.json"):
        progress.unlink()
    yield running_lab
    assert running_lab.faults == []


@pytest.fixture
def own_lab(browser, tmp_path):
    """For a test that stops the server, or leaves the page changed."""
    with driver.jupyterlab(browser, tmp_path) as lab:
        yield lab
        assert lab.faults == []


@pytest.fixture
def audit(lab):
    """Checks a widget with axe-core, in both themes."""

    def check(widget):
        if not driver.AXE.exists() and not os.environ.get("CI"):
            warnings.warn("No axe-core, so no audit: run `npm install`", stacklevel=1)
            return
        for theme in ("Dark", "Light"):
            lab.theme(theme)
            assert driver.serious_findings(widget) == [], theme

    return check
