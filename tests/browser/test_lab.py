import pytest
from browser.conftest import each_notebook

pytestmark = pytest.mark.slow


def test_there_is_no_news_prompt_and_a_token_is_needed(lab, browser):
    assert lab.page.get_by_text("Jupyter news").count() == 0
    assert lab.page.request.get(f"{lab.url}/api/contents/exercises").ok
    stranger = browser.new_context()
    assert stranger.request.get(f"{lab.url}/api/contents").status == 403
    stranger.close()


@each_notebook
def test_a_notebook_comes_to_life(lab, path):
    lab.bring_to_life(f"{path.parent.name}/{path.name}")
