"""Asking, building, motion and fit, as they are on a 1366×768 screen."""

import io

import pytest
from browser import driver
from browser.driver import press
from PIL import Image
from playwright.sync_api import expect

import gametree as gt

pytestmark = pytest.mark.slow

# One step: which is shown at once, and what is moving a frame later.
STEP = """async root => {
    root.dispatchEvent(new KeyboardEvent("keydown", { key: "ArrowRight" }));
    const shown = root.dataset.step;
    await new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
    const layers = root.getAnimations({ subtree: true }).map((a) => a.effect.target);
    return [shown, layers.map((each) => [each.tagName, each.textContent])];
}"""
RUN = gt.trace(gt.alphabeta, gt.tree([[3, 5], [2, 9]]))


def click(widget, name):
    widget.locator(f'[data-pick="{name}"]:visible').click()


def test_a_prediction_is_revealed_by_committing_or_by_the_teacher(lab, audit):
    widget = lab.show("gt.ask('minimax/the-biggest-prize')")
    explanation = widget.get_by_text("MIN will never hand you the 20")
    expect(explanation).to_be_hidden()
    press(widget, "Solution")
    expect(explanation).to_be_visible()
    press(widget, "Clear")
    expect(explanation).to_be_hidden()
    widget.get_by_role("radio", name="N3").check()
    press(widget, "Check")
    expect(explanation).to_be_visible()
    expect(widget.get_by_text("✗ Not right.", exact=True).first).to_be_visible()
    audit(widget)
    press(widget, "Full screen")
    lab.page.wait_for_function("document.fullscreenElement")
    expect(explanation).to_be_in_viewport(ratio=1)
    press(widget, "Full screen")
    lab.page.wait_for_function("!document.fullscreenElement")


def test_a_built_tree_outlives_the_kernel(lab, audit):
    code = "gt.ask('alpha-beta/prune-just-one')"
    widget = lab.show(code)
    click(widget, "G")
    expect(widget.get_by_label("New value")).to_be_focused()
    expect(widget.get_by_role("button", name="Add a child")).to_be_hidden()
    lab.page.keyboard.type("9\n")
    expect(widget.get_by_text("✓ Done.")).to_be_visible()
    audit(widget)
    lab.wait_for_kernel()  # the mark is shown before it is saved
    lab.close_notebook()
    expect(lab.show(code).get_by_text("✓ Done.")).to_be_visible()


def test_a_strategy_grows_click_by_click(lab):
    widget = lab.show("gt.ask('strategies/grow-a-strategy')")
    for name, said in [("N2", "N5 or N6"), ("N11", "you to N6"), ("N13", "None does")]:
        click(widget, name)
        expect(widget.get_by_text(said)).to_be_visible()


@pytest.mark.parametrize("motion", ["no-preference", "reduce"])
def test_values_travel_and_cuts_fade_unless_motion_is_reduced(
    browser, tmp_path, motion
):
    gt.animate(RUN).save(tmp_path / "walk.html")
    page, faults = driver.watched_page(browser, reduced_motion=motion)
    page.goto((tmp_path / "walk.html").as_uri())
    page.wait_for_selector("svg[viewBox]")
    for index, step in enumerate(RUN.steps[1:], 1):
        expected = [["SPAN", journey.text] for journey in step.journeys]
        expected += [["svg", "9D"]] if step.kind == "cut" else []
        seen = page.locator(".gametree-stepper").evaluate(STEP)
        assert seen == [str(index), [] if motion == "reduce" else expected]
    assert faults == []
    page.context.close()


def test_the_ring_moves_for_a_question_and_comes_back(lab):
    code = "gt.stepper(gt.trace(gt.minimax, gt.tree([[3, 5], [2, 9]])), predict=True)"
    stepper = lab.show(code)
    ringed = stepper.locator('[data-part]:has([fill="var(--gt-current)"])')
    press(stepper, "Last step")
    expect(ringed).to_have_attribute("data-part", "node:N1")
    press(stepper, "Predict mode")
    expect(ringed).to_have_attribute("data-part", "node:B")


def test_a_still_picture_takes_the_themes_colours(lab):
    lab.show("display(gt.tree([1, 2]))\ngt.play(games.TakeAway(3, 3))")
    picture = lab.notebook.get_by_role("img", name="A game tree with 3 nodes")
    for theme, paper in [("Dark", (22, 24, 28)), ("Light", (255, 255, 255))]:
        lab.theme(theme)
        shot = Image.open(io.BytesIO(picture.screenshot())).convert("RGB")
        assert shot.getpixel((3, 3)) == paper


def test_a_big_tree_under_sliders_is_folded_until_it_can_be_read(lab):
    game = "gt.trace(gt.colour, games.TakeAway(m, 5))"
    widget = lab.show(f"gt.explore(lambda m=8: {game}, m=range(1, 9))")
    child, grandchild = (
        widget.locator(f'[data-part="node:{n}"]') for n in ("N1", "N5")
    )
    expect(grandchild).to_be_hidden()
    assert child.bounding_box()["height"] > 30
    child.locator("rect").first.click(position={"x": 20, "y": 20}, force=True)
    expect(grandchild).to_be_visible()
    press(widget, "Full screen")
    lab.page.wait_for_function("document.fullscreenElement?.matches('.gt-card')")
    press(widget, "Full screen")
    lab.page.wait_for_function("!document.fullscreenElement")


@pytest.mark.parametrize("kind", ["pruned", "best-strategy", "node-values"])
def test_hard_feedback_and_the_review_fit_on_the_screen(lab, kind):
    practice = lab.show(f"gt.practice({kind!r}, 'hard', seed=1)")
    room = lab.notebook.locator(".jp-WindowedPanel-outer").bounding_box()["height"]

    def check_fit():
        expect(practice.locator(".gt-reply:visible")).to_be_visible()
        assert practice.bounding_box()["height"] <= room
        quiz = practice.locator(".gt-quiz:visible")
        assert quiz.evaluate("quiz => quiz.scrollHeight - quiz.clientHeight") <= 1
        expect(quiz.locator(".gt-zoomed")).to_have_count(0)

    press(practice, "Topics")
    practice.get_by_role("textbox").first.fill("3" if kind == "node-values" else "A")
    press(practice, "Check")
    expect(practice.get_by_text("Tick the topics")).to_be_hidden()
    check_fit()
    for name in ("Mock exam", "Finish and mark", "Yes, mark it", "3: blank"):
        press(practice, name)
    expect(practice.get_by_text("Question 3 of")).to_be_visible()
    check_fit()
