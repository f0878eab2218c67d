import pytest
from playwright.sync_api import expect

from notebooks import NOTEBOOKS

pytestmark = pytest.mark.slow


def test_there_is_no_news_prompt_and_a_token_is_needed(lab, browser):
    assert lab.page.get_by_text("Jupyter news").count() == 0
    assert lab.page.request.get(f"{lab.url}/api/contents/exercises").ok
    stranger = browser.new_context()
    assert stranger.request.get(f"{lab.url}/api/contents").status == 403
    stranger.close()


@pytest.mark.parametrize("path", NOTEBOOKS, ids=lambda p: f"{p.parent.name}/{p.stem}")
def test_a_notebook_comes_to_life(lab, path):
    lab.open(f"{path.parent.name}/{path.name}")
    expect(lab.start_button).to_be_visible()
    assert lab.run_all() == []
    saved = lab.page.evaluate("jupyterapp.shell.currentWidget.model.toJSON()")
    live = [
        index
        for index, cell in enumerate(saved["cells"])
        for output in cell.get("outputs", [])
        if any("widget-view" in kind for kind in output.get("data", {}))
    ]
    assert live
    for index in live:
        script = "i => jupyterapp.shell.currentWidget.content.activeCellIndex = i"
        lab.page.evaluate(script, index)
        lab.page.evaluate(
            script.replace("activeCellIndex = i", "scrollToItem(i)"), index
        )
        cell = lab.page.locator(".jp-Cell.jp-mod-active:visible")
        expect(cell.locator(".gametree").first).to_be_visible()
    expect(lab.start_button).to_be_hidden()
    lab.close_notebook()
