import pytest
from playwright.sync_api import expect

pytestmark = pytest.mark.slow


def test_the_evaluator_board(lab, audit):
    widget = lab.show("gt.evaluator_board()")
    widget.get_by_role("button", name="Play b2").click()
    expect(widget).to_contain_text("Estimate: 0.15")
    widget.get_by_label("Evaluator").select_option(label="open lines")
    expect(widget).to_contain_text("8 to X and 4 to O")
    widget.get_by_role("button", name="Play a3").press("Enter")
    expect(widget).to_contain_text("5 to X and 4 to O")
    audit(widget)
    widget.get_by_role("button", name="Clear").click()
    expect(widget.locator("[data-pick]")).to_have_count(9)


def test_the_conspiracy_explorer(lab, audit):
    widget = lab.show("gt.conspiracy_explorer(gt.tree([[5, 2], [3, 4]]), 2)")
    widget.get_by_role("slider", name="Target value").press("ArrowLeft")
    expect(widget).to_contain_text("change them to 1")
    expect(widget.locator('[data-pick][aria-pressed="true"]')).to_have_count(0)
    widget.get_by_role("button", name="Solution").click()
    expect(widget).to_contain_text("cn(Root, 1) = 2")
    expect(widget.locator('[data-pick][aria-pressed="true"]')).to_have_count(2)
    audit(widget)
    widget.get_by_role("button", name="Hide solution").click()
    expect(widget).to_contain_text("How few will do?")
    widget.locator('[data-pick="D"]').click()
    expect(widget).to_contain_text("worth 2, not yet 1")
    widget.locator('[data-pick="B"]').click()
    expect(widget).to_contain_text("No smaller set")


@pytest.mark.parametrize("search", ["conspiracy_search", "ccns"])
def test_the_tree_grows_in_the_stepper(lab, search):
    widget = lab.show(
        "t = gt.tree([[5, 2], [3, 4]])\n"
        f"gt.stepper(gt.trace(gt.{search}, t, evaluate=dict(Root=0, N1=4, N2=1).get))"
    )
    picture = widget.locator("svg")
    expect(picture.get_by_text("Root", exact=True)).to_be_visible()
    expect(picture.get_by_text("N1", exact=True)).to_have_count(0)
    widget.press("ArrowRight")
    expect(picture.get_by_text("N1", exact=True)).to_be_visible()
    widget.press("End")
    expect(widget).to_contain_text("The move is to N2, worth 3")
