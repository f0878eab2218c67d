"""Stepped strategies, kept predictions, hasty keys, and text that can be read."""

import pytest
from browser import driver
from browser.driver import press
from browser.test_tree_widgets import enter, pick
from playwright.sync_api import expect

import gametree as gt

pytestmark = pytest.mark.slow

EXAM = "gt.tree('99 49 21 62 88 86 23 83 14 57 35 13 17 64 92 80', shape='2x2x2x2')"
SMALLEST_TEXT = """root => Math.min(...[...root.querySelectorAll("svg text")].map(
    text => text.getScreenCTM().a * text.getAttribute("font-size")))"""
SLOWLY = """
import time
def slowly(owner, name):
    work = getattr(owner, name)
    setattr(owner, name, lambda *given: (time.sleep(0.7), work(*given))[1])
"""


def cell_with(lab, words):
    sources = ["".join(cell["source"]) for cell in lab.cells()]
    index = next(at for at, source in enumerate(sources) if words in source)
    widget = lab.go_to_cell(index).locator(".gametree:not(.gametree *)").first
    widget.scroll_into_view_if_needed()
    return widget


def test_a_lessons_predictions_and_strategies_outlive_the_server(own_lab):
    lab = own_lab
    lab.open("notebooks/05-strategies.ipynb")
    lab.start()
    stepper = cell_with(lab, 'leaves="E,G,H"')
    for answer in ("It holds", "It breaks"):
        press(stepper, "Last step")
        press(stepper, answer)
    expect(stepper).to_contain_text("Score: 1 of 2")
    checker = cell_with(lab, "gt.strategy_checker")
    enter(checker.get_by_label("Leaves", exact=True), "F,G")
    expect(checker.locator("tbody tr")).to_have_count(1)

    lab.server.stop()
    lab.server.start()
    lab.reload()
    lab.start()
    stepper = cell_with(lab, 'leaves="E,G,H"')
    expect(stepper.get_by_text("Score: 1 of 2")).to_be_visible()
    expect(stepper.get_by_text("You said It breaks")).to_be_visible()
    expect(cell_with(lab, "gt.strategy_checker").locator("tbody")).to_have_text("F,G4")
    assert (lab.folder / "exercises/gametree-progress.json").exists()


@pytest.mark.parametrize(
    ("leaves", "typed", "verdict"),
    [
        ("[10, 11]", "11", "Right: 11."),
        ("[10, 11]", "11\n", "Right: 11."),
        ("[1, 11]", "11", "Right: 11."),
        ("[1, 11]", "1\n", "You said 1;"),
        ("[-2, -25]", "-2\n", "Right: −2."),
        ("[5, 7]", "25\b\b7", "Right: 7."),
        ("[1, 5]", "12\n\b\b5", "Right: 5."),
        ("[5, inf]", "inf", "Right: +∞."),
    ],
)
def test_typing_means_the_number(browser, tmp_path, leaves, typed, verdict):
    run = gt.trace(gt.minimax, gt.tree(leaves))
    gt.animate(run, predict=True).save(tmp_path / "walk.html")
    page, faults = driver.watched_page(browser, offline=True)
    page.goto((tmp_path / "walk.html").as_uri())
    press(page, "Last step")
    for key in typed:
        page.keyboard.press({"\b": "Backspace", "\n": "Enter"}.get(key, key))
    expect(page.get_by_text(verdict)).to_be_visible()
    assert faults == []
    page.context.close()


def test_typing_a_name_means_the_name(browser, tmp_path):
    run = gt.trace(gt.sss_star, gt.tree([[8, 3], [5, 6]]))
    gt.animate(run, predict=True).save(tmp_path / "walk.html")
    page, _ = driver.watched_page(browser, offline=True)
    page.goto((tmp_path / "walk.html").as_uri())
    for typed, verdict in {
        "n1": "Right: N1.",
        "N1\b2": "You said N2; the answer is A",
    }.items():
        press(page, "Last step")
        for key in [*typed, "Enter"]:
            page.keyboard.press("Backspace" if key == "\b" else key)
        expect(page.get_by_text(verdict)).to_be_visible()
    page.context.close()


def test_the_workbench_drops_no_key_while_the_kernel_replies(lab):
    code = "bench = gt.workbench([[3, 5], [2, 9]], gt.minimax)\nslowly(bench, 'redraw')"
    bench = lab.show(f"{SLOWLY}{code}\nbench")
    for leaf, typed in {"A": "42\n", "B": "57\n", "C": "-1"}.items():
        pick(bench, leaf)
        lab.page.keyboard.type(typed)
    expect(bench.get_by_label("New value")).to_have_value("-1")
    expect(bench.get_by_label("New value")).to_be_focused()
    lab.page.keyboard.type("3\n")
    expect(bench.get_by_label("Tree", exact=True)).to_have_value("[[42, 57], [-13, 9]]")

    press(bench, "Step through")
    lab.page.keyboard.press("ArrowRight")
    stepper = bench.locator(".gametree-stepper")
    expect(stepper).to_have_attribute("data-step", "1")
    expect(stepper).to_be_focused()
    lab.page.keyboard.press("ArrowRight")
    expect(stepper).to_have_attribute("data-step", "2")


def test_an_exam_drops_no_key_while_the_kernel_replies(lab):
    code = "practice = gt.practice(seed=1)\nslowly(practice.exam, 'go_to')"
    practice = lab.show(f"{SLOWLY}{code}\npractice")
    press(practice, "Mock exam")
    practice.get_by_role("textbox").press_sequentially("12\n\nA,B\nC,D", delay=30)
    expect(practice).to_contain_text("Question 4 of")
    expect(practice.get_by_role("textbox")).to_have_value("C,D")
    press(practice, "Previous")
    expect(practice.get_by_role("textbox")).to_have_value("A,B")


def test_a_key_goes_to_the_box_that_was_clicked_while_waiting(lab):
    code = "practice = gt.practice('minimax-values', seed=1)\n"
    practice = lab.show(f"{SLOWLY}{code}slowly(practice.quiz, 'show_hints')\npractice")
    boxes = practice.get_by_role("textbox")
    boxes.first.press_sequentially("5")
    press(practice, "Hint (3 left)")
    boxes.nth(2).click()
    for key in ("7", "Tab", "8"):
        lab.page.keyboard.press(key)
    for index, text in {3: "8", 2: "7", 0: "5"}.items():
        expect(boxes.nth(index)).to_have_value(text)


def test_a_verdict_and_the_stepper_that_it_offers_come_into_view(lab, audit):
    checker = lab.show(f"print('\\n' * 12)\ngt.strategy_checker({EXAM})")
    lab.page.locator(".jp-WindowedPanel-outer:visible").evaluate("e => e.scrollTop = 0")
    verdict = checker.locator(".gt-reply .gt-message").first
    expect(verdict).not_to_be_in_viewport(ratio=0.9)
    enter(checker.get_by_label("Leaves", exact=True), "A,B,E")
    expect(verdict).to_be_in_viewport(ratio=0.9)
    press(checker, "Step through it from the fault")
    stepper = checker.locator(".gametree-stepper")
    expect(stepper).to_be_in_viewport(ratio=0.95)
    expect(stepper.locator(".gt-sentence")).to_contain_text("At N9, MIN may reply F")
    audit(checker)


def test_slow_work_prints_its_progress_in_a_cell_but_not_for_a_widget(lab):
    code = """
from unittest import mock
from gametree.model.progress import Progress
from gametree.widgets.parts import button, Message
from gametree.widgets.card import Card
def lines_printed():
    progress = Progress()
    progress.due = 0
    with mock.patch("builtins.print") as printing:
        progress.say("Working")
    return printing.call_count
said = Message(f"cell {lines_printed()}")
card = Card(said, button("Go", lambda: said.say(f"widget {lines_printed()}")))
card.poster = str
card"""
    expect(lab.show(code)).to_contain_text("cell 1")
    press(lab.notebook, "Go")
    expect(lab.widget()).to_contain_text("widget 0")


@pytest.mark.parametrize(
    "code",
    [
        "gt.explore(lambda m=6: gt.trace(gt.colour, games.TakeAway(m, 3)), m=[6])",
        f"gt.stepper(gt.trace(gt.sss_star, {EXAM}), step=13)",
        f"gt.stepper(gt.trace(gt.alphabeta, {EXAM}), step=13)",
        "gt.stepper(gt.trace(gt.mcts, games.TicTacToe('XO.OX.X.O'), iterations=7), "
        "step=30)",
    ],
)
def test_labels_can_be_read_on_a_projector(lab, code):
    widget = lab.show(code)
    expect(widget.locator("svg[viewBox] text").first).to_be_visible()
    assert widget.evaluate(SMALLEST_TEXT) >= 10.5
    expect(widget).to_be_in_viewport(ratio=0.99)


def test_a_roll_out_box_shows_all_of_its_tally(lab):
    quiz = lab.show("gt.question('mcts-update', seed=3, level='hard')")
    box = quiz.get_by_role("textbox").first
    box.fill("172.5/230")
    assert box.evaluate("box => box.scrollWidth <= box.clientWidth")
