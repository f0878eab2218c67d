import re

import pytest
from browser import driver
from browser.driver import press
from oracle import FIRST_EXAM
from playwright.sync_api import expect

import gametree as gt

pytestmark = pytest.mark.slow

TREE = f"tree = gt.tree({FIRST_EXAM})\n"
RUN = gt.trace(gt.alphabeta, gt.tree(FIRST_EXAM))
LAST = len(RUN) - 1
CUTS = [index for index, step in enumerate(RUN.steps) if step.kind == "cut"]


def at(stepper, index, run=RUN):
    expect(stepper).to_have_attribute("data-step", str(index))
    expect(stepper.locator("[aria-live]")).to_contain_text(run.steps[index].sentence)


def node(stepper, name):
    return stepper.locator(f'[data-part="node:{name}"]')


@pytest.fixture(params=["notebook", "web page"])
def stepper(request, browser, tmp_path):
    """The same stepper, in JupyterLab and in the exported file with no network."""
    if request.param == "notebook":
        lab = request.getfixturevalue("lab")
        yield lab.show(TREE + "gt.stepper(gt.trace(gt.alphabeta, tree))")
        return
    gt.animate(RUN).save(tmp_path / "walk.html")
    page, faults = driver.watched_page(browser, offline=True)
    page.goto((tmp_path / "walk.html").as_uri())
    yield page.locator(".gametree-stepper")
    assert faults == []
    page.context.close()


def test_buttons_keys_and_slider(stepper):
    keys = stepper.page.keyboard
    for name, index in [("Next step", 1), ("Last step", LAST), ("Back", LAST - 1)]:
        press(stepper, name)
        at(stepper, index)
    press(stepper, "First step")
    press(stepper, "Next cut")
    at(stepper, CUTS[0])
    for key, index in [
        ("c", CUTS[1]),
        ("End", LAST),
        ("ArrowLeft", LAST - 1),
        ("Home", 0),
    ]:
        keys.press(key)
        at(stepper, index)
    keys.press("b")  # JupyterLab would add a cell
    assert stepper.page.locator(".jp-Cell:visible").count() <= 1

    stepper.get_by_role("slider").fill(str(CUTS[2]))
    at(stepper, CUTS[2])
    expect(node(stepper, "N11")).to_contain_text("≤ 14")
    expect(node(stepper, "N11")).to_contain_text("α=49, β=14")
    expect(stepper.locator('[data-part="label:J"]')).to_contain_text("deepα cut")
    expect(stepper.locator(".gt-code [aria-current]")).to_have_text("if alpha >= beta:")
    expect(stepper).to_contain_text("Leaves read: 6 of 16 (A, B, C, E, F, I)")
    press(stepper, "First step")
    expect(node(stepper, "N11")).to_have_text("N11")

    stepper.get_by_label("Speed").select_option("8")
    stepper.get_by_role("slider").fill(str(LAST - 3))
    press(stepper, "Play")
    at(stepper, LAST)
    expect(stepper.get_by_role("button", name="Play", exact=True)).to_be_visible()


def test_it_fits_the_screen_and_nothing_jumps(stepper):
    measure = """root => JSON.stringify([root, ...root.querySelectorAll(
        ".gt-viewer > svg, .gt-sentence, .gt-controls > *")]
        .map(e => e.getBoundingClientRect()))"""
    overflow = "e => e.scrollHeight - e.clientHeight"
    stepper.focus()
    expect(stepper).to_be_in_viewport(ratio=0.99)
    places = set()
    for _ in range(len(RUN)):
        places.add(stepper.evaluate(measure))
        assert stepper.locator(".gt-sentence").evaluate(overflow) <= 0
        stepper.page.keyboard.press("ArrowRight")
    assert len(places) == 1

    stepper.page.keyboard.press("f")
    stepper.page.wait_for_function("document.fullscreenElement")
    assert stepper.bounding_box() == {"x": 0, "y": 0, **driver.SCREEN}
    stepper.page.keyboard.press("f")
    stepper.page.wait_for_function("!document.fullscreenElement")


def test_predict_mode(stepper):
    press(stepper, "Predict mode")
    asks = [(index, step.ask) for index, step in enumerate(RUN.steps) if step.ask]
    for count, (index, ask) in enumerate(asks, start=1):
        press(stepper, "Last step")  # which may not skip a question
        expect(stepper).to_have_attribute("data-step", str(index - 1))
        expect(stepper.locator("[aria-live]")).to_contain_text(ask.prompt)
        expect(stepper).not_to_contain_text(RUN.steps[index].sentence)
        if count == 1:
            wrong = next(option for option in ask.options if option != ask.answer)
            press(stepper, wrong)
            expect(stepper).to_contain_text(f"the answer is {ask.answer}. {ask.reason}")
        elif ask.answer.isdigit():
            stepper.page.keyboard.type(ask.answer)
        else:
            stepper.page.keyboard.press(str(ask.options.index(ask.answer) + 1))
        at(stepper, index)
        expect(stepper).to_contain_text(f"Score: {count - 1} of {count}")
    press(stepper, "Last step")
    for _ in range(2):
        press(stepper, "Predict mode")
    expect(stepper).to_contain_text(f"Score: {count - 1} of {count}")
    press(stepper, "Try again")
    at(stepper, 0)
    expect(stepper).to_contain_text("Score: 0 of 0")


@pytest.mark.parametrize("search", ["colour", "minimax", "alphabeta", "sss_star"])
def test_every_search_predicts_and_is_accessible(lab, audit, search):
    run = gt.trace(getattr(gt, search), gt.tree([[1, -2], [3, 4]]))
    tree = "gt.tree([[1, -2], [3, 4]])"
    stepper = lab.show(f"gt.stepper(gt.trace(gt.{search}, {tree}), predict=True)")
    index, step = next((i, step) for i, step in enumerate(run.steps) if step.ask)
    press(stepper, "Last step")
    audit(stepper)
    press(stepper, step.ask.answer)
    at(stepper, index, run)
    expect(stepper).to_contain_text("Score: 1 of 1")


def test_the_queue_and_the_listing_share_the_side(lab):
    stepper = lab.show(TREE + "gt.stepper(gt.trace(gt.sss_star, tree), step=1)")
    expect(stepper.locator("td")).to_have_text(["N1", "LIVE", "+∞", "N2", "LIVE", "+∞"])
    press(stepper, "Show the code")
    expect(stepper.locator(".gt-code [aria-current]")).to_contain_text("for child in")


def test_side_by_side(lab):
    runs = "[gt.trace(gt.alphabeta, tree), gt.trace(gt.sss_star, tree)]"
    stepper = lab.show(TREE + f"gt.stepper({runs}, step=1)")
    press(stepper, "Next step")
    expect(stepper).to_contain_text("Alpha-beta reads B. SSS* reads C.")


def in_sight(stepper, name):
    inner, outer = (
        node(stepper, name).bounding_box(),
        stepper.locator("svg").bounding_box(),
    )
    return bool(inner) and all(
        outer[at] - 1 <= inner[at] <= outer[at] + outer[size] - inner[size] + 1
        for at, size in [("x", "width"), ("y", "height")]
    )


def test_a_big_tree_stays_legible(lab):
    run = gt.trace(gt.minimax, gt.random_tree("2^9"))
    stepper = lab.show("gt.stepper(gt.trace(gt.minimax, gt.random_tree('2^9')))")
    for index in (9, 700, 1400):
        stepper.get_by_role("slider").fill(str(index))
        assert in_sight(stepper, run.steps[index].node)
        assert node(stepper, run.steps[index].node).bounding_box()["height"] > 25

    picture = stepper.locator("svg")
    box, before = picture.bounding_box(), picture.get_attribute("viewBox")
    lab.page.mouse.move(box["x"] + 200, box["y"] + 200)
    lab.page.mouse.down()
    lab.page.mouse.move(box["x"] + 300, box["y"] + 200, steps=4)
    lab.page.mouse.up()
    expect(picture).not_to_have_attribute("viewBox", before)

    press(stepper, "Fit the whole picture")
    assert in_sight(stepper, "A") and in_sight(stepper, "Root")
    press(stepper, "Fold all but the current path")
    assert stepper.locator('[data-part^="node:"]:visible').count() <= 2 * 9 + 1
    assert in_sight(stepper, run.steps[1400].node)
    press(stepper, "Fold all but the current path")
    press(stepper, "First step")
    node(stepper, "Root").locator("rect").last.click()
    expect(node(stepper, "N1")).to_be_hidden()


def test_names_stay_text(lab):
    tree = 'gt.tree({"top": {"<b>x</b>": 1, "$x_1$": 2, "木&": 3}})'
    stepper = lab.show(f"gt.stepper(gt.trace(gt.minimax, {tree}), step=1)")
    expect(stepper.locator("[aria-live]")).to_contain_text("<b>x</b>, $x_1$ and 木&")
    expect(stepper.locator("svg")).to_contain_text(re.compile(r"<b>x</b>.*\$x_1\$"))
    assert stepper.locator("b, mjx-container").count() == 0


def test_no_key_is_lost_while_the_kernel_catches_up(lab):
    stepper = lab.show(TREE + "gt.stepper(gt.trace(gt.alphabeta, tree))")
    stepper.focus()
    for _ in range(25):
        lab.page.keyboard.press("ArrowRight", delay=95)
    at(stepper, 25)
