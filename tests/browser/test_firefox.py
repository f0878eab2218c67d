"""A short visit in Firefox: a link, the site, and a quiz in JupyterLab."""

import json

import pytest
from browser.conftest import need
from browser.driver import PANEL, PRELUDE, Server, write_notebook
from browser.firefox import ENTER, find_firefox, firefox

from notebooks import NOTEBOOKS

pytestmark = pytest.mark.slow

IS_IDLE = f'{PANEL}.sessionContext.session.kernel.status === "idle"'
WIDGET = "application/vnd.jupyter.widget-view+json"


@pytest.fixture
def page(tmp_path):
    need(find_firefox(), "No Firefox on PATH")
    with firefox(tmp_path / "profile") as page:
        yield page


@pytest.fixture
def lab_server(tmp_path):
    server = Server(tmp_path, [])
    source = PRELUDE + 'gt.exercise("alpha-beta/first-cut")'
    write_notebook(server.course / "quiz.ipynb", source)
    server.start()
    yield server
    server.stop()


def start(page):
    page.wait_until(IS_IDLE)
    page.click("button", "▶ Start")


def test_a_link_and_the_first_lesson(page, server):
    page.go_to(f"{server.url}/tree.html#tree=[[3,12],[2,4]]")
    page.click("button", "Next cut")
    page.find(".gt-sentence", "D is pruned")

    page.go_to(f"{server.url}/")
    start(page)
    page.wait_until('!document.querySelector(".gametree-start")')
    page.find(".gametree-stepper")
    page.click(".gametree-stepper button", "Last")
    page.find(".gt-sentence", "the search read 7 of 9 leaves")


def test_a_quiz_in_jupyterlab(page, lab_server):
    page.go_to(f"{lab_server.url}/lab/tree/quiz.ipynb?token={lab_server.token}")
    start(page)
    page.click('[data-pick="E"]')
    page.find('[data-pick="E"][aria-pressed="true"]')
    page.click(".gt-quiz input")
    page.type(f",F,I{ENTER}")
    page.find(".gt-message", "✓ Right.")


@pytest.mark.other_notebooks
@pytest.mark.parametrize("path", NOTEBOOKS, ids=lambda p: f"{p.parent.name}/{p.stem}")
def test_a_notebook_comes_to_life(page, lab_server, path):
    name = f"{path.parent.name}/{path.name}"
    page.go_to(f"{lab_server.url}/lab/tree/{name}?token={lab_server.token}")
    page.wait_until(IS_IDLE)
    page.evaluate('jupyterapp.commands.execute("notebook:run-all-cells")')
    saved = page.evaluate(f"JSON.stringify({PANEL}.model.toJSON().cells)")
    outputs = [
        (index, output)
        for index, cell in enumerate(json.loads(saved["value"]))
        for output in cell.get("outputs", [])
    ]
    assert [output for _, output in outputs if "evalue" in output] == []
    live = [index for index, output in outputs if WIDGET in output.get("data", {})]
    assert live
    for index in live:
        page.evaluate(f"{PANEL}.content.scrollToItem({index})")
        cell = f"{PANEL}.content.widgets[{index}].node"
        page.wait_until(f'{cell}.querySelector(".gametree").checkVisibility()')
