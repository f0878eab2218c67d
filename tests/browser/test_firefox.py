"""A short visit in Firefox: a link, the site, and a quiz in JupyterLab."""

import pytest
from browser.conftest import need
from browser.driver import PANEL, PRELUDE, Server, write_notebook
from browser.firefox import ENTER, find_firefox, firefox

pytestmark = pytest.mark.slow

IS_IDLE = f'{PANEL}.sessionContext.session.kernel.status === "idle"'


@pytest.fixture
def page(tmp_path):
    need(find_firefox(), "No Firefox on PATH")
    with firefox(tmp_path / "profile") as page:
        yield page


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


def test_a_quiz_in_jupyterlab(page, tmp_path):
    lab = Server(tmp_path, [])
    source = PRELUDE + 'gt.exercise("alpha-beta/first-cut")'
    write_notebook(lab.course / "quiz.ipynb", source)
    lab.start()
    try:
        page.go_to(f"{lab.url}/lab/tree/quiz.ipynb?token={lab.token}")
        start(page)
        page.click('[data-pick="E"]')
        page.find('[data-pick="E"][aria-pressed="true"]')
        page.click(".gt-quiz input")
        page.type(f",F,I{ENTER}")
        page.find(".gt-message", "✓ Right.")
    finally:
        lab.stop()
