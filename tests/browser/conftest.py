import os
import warnings

import pytest
from browser import driver

from notebooks import NOTEBOOKS, SHOWCASE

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
