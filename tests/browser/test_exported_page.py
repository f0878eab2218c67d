"""The exported stepper on a phone, and inside JupyterLab."""

import re

import pytest
from browser import driver
from browser.driver import press
from oracle import FIRST_EXAM
from playwright.sync_api import expect

import gametree as gt

pytestmark = pytest.mark.slow

CUT_OFF = """() => [...document.querySelectorAll(
    "html, button, select, input, .gt-head > *, .gt-sentence, .gt-counter")]
    .filter(e => e.checkVisibility()).filter(e => {
        const { left, right } = e.getBoundingClientRect();
        return left < 0 || right > screen.width + 0.5
            || e.scrollWidth > e.clientWidth + 1
            || (e.localName !== "html" && e.scrollHeight > e.clientHeight + 1);
    }).map(e => e.outerHTML.slice(0, 120))"""


def nodes_in_view(within):
    """Those that are whole, on the screen, and under nothing else."""
    script = """nodes => nodes.filter(node => {
        const { left, right, top, bottom } = node.firstChild.getBoundingClientRect();
        const at = ([x, y]) => document.elementFromPoint(x, y)?.closest("svg");
        return [[left, top], [right, top], [left, bottom], [right, bottom]]
            .every(corner => at(corner) === node.parentNode);
    }).map(node => node.dataset.part.slice(5))"""
    return set(within.locator('[data-part^="node:"]').evaluate_all(script))


@pytest.fixture(params=[360, 390])
def phone(request, browser, tmp_path):
    """Opens a run's page on a touch screen of this width."""
    page, faults = driver.phone_page(browser, request.param)

    def show(run, predict=False):
        gt.animate(run, predict=predict).save(tmp_path / "walk.html")
        page.goto((tmp_path / "walk.html").as_uri())
        return page

    yield show
    assert faults == []
    page.context.close()


@pytest.mark.parametrize("search", [gt.colour, gt.minimax, gt.alphabeta, gt.sss_star])
def test_nothing_is_cut_off_at_any_step(phone, search):
    leaves = "2x2x2: 1 -1 -1 -1 -1 1 1 1" if search is gt.colour else FIRST_EXAM
    run = gt.trace(search, gt.tree(leaves))
    page = phone(run, predict=True)
    for step in run.steps[1:]:
        page.keyboard.press("ArrowRight")
        assert page.evaluate(CUT_OFF) == []
        if step.ask:
            page.locator(".gt-options").get_by_label(step.ask.answer, exact=True).tap()
            assert page.evaluate(CUT_OFF) == []
    asked = sum(bool(step.ask) for step in run.steps)
    page.reload()
    expect(page.get_by_text(f"Score: {asked} of {asked}")).to_be_in_viewport(ratio=1)


def test_held_sideways_it_shows_every_level_and_its_buttons(browser, tmp_path):
    page, _ = driver.phone_page(browser, 740, 360)
    gt.animate(gt.trace(gt.alphabeta, gt.tree(FIRST_EXAM))).save(tmp_path / "walk.html")
    page.goto((tmp_path / "walk.html").as_uri())
    for _ in range(12):
        page.get_by_label("Next step").tap()
        for part in ".gt-sentence", ".gt-controls":
            expect(page.locator(part)).to_be_in_viewport(ratio=1)
    assert {"Root", "A", "H"} <= nodes_in_view(page)
    page.context.close()


def test_the_code_is_folded_away_until_it_is_asked_for(phone):
    page = phone(gt.trace(gt.alphabeta, gt.tree([[3, 12], [2, 4]])))
    expect(page.locator(".gt-code")).to_be_hidden()
    press(page, "Show the code")
    expect(page.locator(".gt-code")).to_be_visible()
    assert page.evaluate(CUT_OFF) == []


def test_two_fingers_zoom_and_one_pans(phone):
    page = phone(gt.trace(gt.alphabeta, gt.tree([[3, 12], [2, 4]])))
    picture, touch = page.locator("svg"), page.context.new_cdp_session(page)
    y = picture.bounding_box()["y"] + picture.bounding_box()["height"] / 2

    def drag(*fingers):
        for tenth in range(11):
            points = [
                {"id": i, "x": start + (end - start) * tenth / 10, "y": y}
                for i, (start, end) in enumerate(fingers)
            ]
            kind = "touchMove" if tenth else "touchStart"
            touch.send(
                "Input.dispatchTouchEvent", {"type": kind, "touchPoints": points}
            )
        touch.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
        return view()

    def view():
        return [float(n) for n in picture.get_attribute("viewBox").split()]

    expect(picture).to_have_attribute("viewBox", re.compile("."))
    whole, zoomed, panned = view(), drag((150, 110), (190, 230)), drag((200, 140))
    assert zoomed[2] == pytest.approx(whole[2] / 3, rel=0.05)
    scale = picture.bounding_box()["width"] / zoomed[2]
    assert panned[0] - zoomed[0] == pytest.approx(60 / scale, rel=0.05)


def test_inside_jupyterlab_it_says_to_trust_it(lab):
    gt.animate(gt.trace(gt.minimax, gt.tree([1, 2]))).save(lab.folder / "walk.html")
    lab.command("docmanager:open", path="walk.html")
    frame = lab.page.frame_locator(".jp-HTMLViewer iframe")
    expect(frame.locator("p.gametree")).to_be_visible()
    assert "press Trust HTML" in frame.locator("p.gametree").inner_text()
    lab.page.get_by_text("Trust HTML", exact=True).click()
    press(frame, "Last step")
    expect(frame.locator(".gt-sentence")).to_contain_text("The value is 2")
    lab.page.evaluate(f"{driver.PANEL}.dispose()")
