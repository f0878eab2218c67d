from pathlib import Path

import pytest
from browser.driver import press
from oracle import FIRST_EXAM
from playwright.sync_api import expect
from test_pacman_tests import TIED

import gametree as gt
from gametree.widgets.workbench_drawers import FILES

pytestmark = pytest.mark.slow

EXAM = f"gt.tree({FIRST_EXAM})"


def pick(widget, name):
    # The last rectangle is the node itself, and any before it are rings.
    widget.locator(f'[data-pick="{name}"] rect').last.click(force=True)


def enter(field, text):
    field.fill(text)
    field.press("Enter")


def test_what_if(lab, audit):
    bench = lab.show("gt.workbench(gt.tree([[3, 12, 8], [2, 4, 6], [14, 5, 2]]))")
    expect(bench).to_contain_text("The value is 3")
    pick(bench, "D")
    expect(bench.get_by_label("New value")).to_be_focused()
    lab.page.keyboard.type("7\n")
    expect(bench).to_contain_text("The value is 4, and best play runs Root → N2 → E")
    enter(bench.get_by_label("New value"), "seven")
    expect(bench).to_contain_text("✗")
    audit(bench)
    enter(bench.get_by_label("New value"), "3")
    expect(bench).to_contain_text("Never read: E and F.")
    bench.get_by_label("Cut when").select_option("α > β")
    expect(bench).to_contain_text("read 9 of 9")
    pick(bench, "N3")
    press(bench, "Reverse children")
    expect(bench).to_contain_text("Never read: H and G.")
    press(bench, "Move left")
    press(bench, "Remove")
    expect(bench).to_contain_text("of 6 leaves")
    press(bench, "Undo")
    expect(bench).to_contain_text("of 9 leaves")
    pick(bench, "A")
    press(bench, "Add a child")
    expect(bench).to_contain_text("of 10 leaves")
    bench.get_by_label("Root", exact=True).select_option("MIN")
    expect(bench).to_contain_text("The value is 6")
    bench.get_by_label("Search").select_option("Colouring")
    expect(bench).to_contain_text("a draw has no colour")


def test_pasting_stepping_and_downloading(lab, audit):
    lab.page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    bench = lab.show("gt.workbench()")
    press(bench, "▸ Other trees")
    text = bench.get_by_label("Tree", exact=True)
    text.fill("((3) (2 9)")
    press(bench, "Use this tree")
    expect(bench).to_contain_text("column")
    expect(text).to_have_value("((3) (2 9)")
    press(bench, "Random tree")
    expect(bench).to_contain_text("of 16 leaves")
    bench.get_by_label("Example").select_option("A deep cut")
    expect(bench).to_contain_text("Never read: E.")
    text.fill("((3) (2 9))")
    press(bench, "Use this tree")
    expect(text).to_have_value("[[3], [2, 9]]")
    press(bench, "Copy")
    press(bench, "Step through")
    press(bench, "Next cut")
    expect(bench).to_contain_text("Alpha cut: N2 is worth at most 2")
    assert lab.page.evaluate("navigator.clipboard.readText()") == "[[3], [2, 9]]"

    press(bench, "▸ Download")
    audit(bench)
    saved = {}
    for label, name in FILES.items():
        bench.get_by_label("Format").select_option(label)
        with lab.page.expect_download() as download:
            press(bench, "Save file")
        assert download.value.suggested_filename == name
        saved[name] = Path(download.value.path())
    assert gt.load(saved["tree.json"]) == gt.tree([[3], [2, 9]])
    assert "Alpha cut" in saved["tree.svg"].read_text(encoding="utf-8")
    assert saved["run.gif"].read_bytes().startswith(b"GIF")


def test_the_strategy_checker(lab, audit):
    checker = lab.show(f"gt.strategy_checker({EXAM})")
    expect(checker.locator("tbody tr")).to_have_count(0)
    pick(checker, "A")
    expect(checker).to_contain_text("Not a strategy. At N1, MIN may reply N4")
    expect(checker.locator('[data-pick="A"]')).to_be_focused()
    for key in ("ArrowRight", "ArrowRight", "Enter"):
        lab.page.keyboard.press(key)
    expect(checker.get_by_label("Leaves", exact=True)).to_have_value("A,C")
    enter(checker.get_by_label("Leaves", exact=True), "a-f")
    expect(checker).to_contain_text("At N3 these leaves take N7 and N8")
    audit(checker)
    enter(checker.get_by_label("Leaves", exact=True), "A,B,G,H")
    expect(checker).to_contain_text("It guarantees 23, but another guarantees better.")
    enter(checker.get_by_label("Leaves", exact=True), "A,Z")
    expect(checker).to_contain_text("no leaf called")
    press(checker, "Solution")
    expect(checker.locator("tbody tr")).to_have_count(8)
    checker.get_by_role("cell", name="A,B,E,F").click()
    expect(checker).to_contain_text("no strategy guarantees better")
    expect(checker.locator('[aria-pressed="true"]')).to_have_count(4)
    lab.page.keyboard.press("ArrowDown")
    expect(checker.locator("tr[aria-current]")).to_contain_text("A,B,G,H")
    checker.get_by_label("Strategy for").select_option("MIN")
    expect(checker).to_contain_text("64 strategies")


def test_the_leaf_explorer(lab, audit):
    explorer = lab.show(f"gt.leaf_explorer({EXAM}, 'E')")
    expect(explorer).to_contain_text(
        "E matters: the root follows it between 23 and 49."
    )
    explorer.get_by_role("slider").press("Home")
    expect(explorer).to_contain_text("the root is 23.")
    pick(explorer, "K")
    expect(explorer).to_contain_text("With K = 35 the root is 49. K is irrelevant")
    audit(explorer)


def test_sliders(lab, audit):
    explorer = lab.show(
        "def f(m=3):\n"
        "    run = gt.trace(gt.colour, games.TakeAway(m, 3))\n"
        "    return run, f'{m}: {run.result.winner} wins'\n"
        "gt.explore(f, m=range(1, 7))"
    )
    expect(explorer).to_contain_text("3: MIN wins")
    explorer.get_by_role("slider").press("ArrowRight")
    expect(explorer).to_contain_text("4: MAX wins")
    audit(explorer)


def test_a_question_and_a_big_tree_show_themselves(lab):
    expect(lab.show("gt.question('pruned', 7)")).to_contain_text("alpha-beta prune")
    expect(lab.show("gt.random_tree('2^7')").get_by_label("Zoom in")).to_be_visible()


def test_a_pasted_tree_says_how_it_was_read(lab):
    bench = lab.show("gt.workbench()")
    press(bench, "▸ Other trees")
    text = bench.get_by_label("Tree", exact=True)
    text.fill("leaves = [4, 7, 9, 2, 1, 3, 8, 5]")
    press(bench, "Use this tree")
    expect(bench.get_by_text("8 values with no shape")).to_be_visible()
    text.fill(TIED)
    press(bench, "Use this tree")
    expect(bench).to_contain_text("Read as a Pacman test: 2 levels (MAX, MIN)")
    expect(bench).to_contain_text("read 3 of 3 leaves")
