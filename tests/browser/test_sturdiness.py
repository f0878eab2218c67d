"""Slow pages, second views, hasty clicks and the keyboard."""

import pytest
from browser.driver import PANEL, press
from playwright.sync_api import expect

pytestmark = pytest.mark.slow

TREE = "gt.tree([[3, 12], [2, 4]])"
# anywidget loads each script from a blob. Hold the page up as the first one goes by.
STALL = """() => {
    const create = URL.createObjectURL;
    URL.createObjectURL = (blob) => {
        URL.createObjectURL = create;
        const url = create(blob);
        for (const end = Date.now() + 2300; Date.now() < end; );
        return url;
    };
}"""
# The same for every script, without the luck of which timer fires first.
HURRY = """() => {
    const timeout = AbortSignal.timeout.bind(AbortSignal);
    AbortSignal.timeout = (ms) => {
        if (ms !== 2000) return timeout(ms);
        const controller = new AbortController();
        queueMicrotask(() => controller.abort());
        window.gaveUp = true;
        return controller.signal;
    };
}"""


@pytest.mark.parametrize("slowness", [STALL, HURRY], ids=["stalled", "given up on"])
def test_a_widget_on_a_slow_page_appears_and_goes_on_working(own_lab, slowness):
    lab = own_lab

    def show(code):
        lab.page.evaluate(slowness)
        return lab.show(code)

    checker = show(f"gt.strategy_checker({TREE})")
    for leaf in "AB":
        checker.locator(f'[data-pick="{leaf}"] rect').last.click(force=True)
    expect(checker).to_contain_text("It guarantees 3")
    expect(checker.locator('[aria-pressed="true"]')).to_have_count(2)
    stepper = show(
        f"s = gt.stepper(gt.trace(gt.minimax, {TREE}))\ndisplay(s)\ns.step = 4"
    )
    expect(stepper).to_have_attribute("data-step", "4")
    quiz = show("gt.exercise('alpha-beta/first-cut')")
    quiz.get_by_role("textbox").press_sequentially("E,F,I\n")
    expect(quiz).to_contain_text("✓ Right.")
    assert slowness == STALL or lab.page.evaluate("window.gaveUp")


def twice(lab, code):
    lab.show(f"w = {code}\ndisplay(w, w)")
    return lab.widget(0), lab.widget(1)


def test_two_views_of_a_quiz_agree(lab):
    one, other = twice(lab, "gt.exercise('alpha-beta/first-cut')")
    one.get_by_role("textbox").press_sequentially("E,F")
    expect(other.get_by_role("textbox")).to_have_value("E,F")
    other.get_by_role("textbox").press("End")
    other.get_by_role("textbox").press_sequentially(",I\n")
    expect(one.get_by_role("textbox")).to_have_value("E,F,I")
    expect(one).to_contain_text("✓ Right.")


def test_two_views_of_a_stepper_share_the_score(lab):
    one, other = twice(lab, f"gt.stepper(gt.trace(gt.minimax, {TREE}), predict=True)")
    press(one, "Last step")
    press(other, "3")
    expect(one).to_contain_text("Score: 1 of 1")


def test_two_views_of_a_workbench_download_once_and_keep_the_focus(lab):
    one, other = twice(lab, f"gt.workbench({TREE})")
    one.locator('[data-pick="A"] rect').last.click(force=True)
    expect(one.get_by_label("New value")).to_be_focused()
    downloads = []
    lab.page.on("download", lambda download: downloads.append(download))
    press(one, "▸ Download")
    for view in (one, other):
        with lab.page.expect_download():
            view.get_by_role("button", name="Save file").dblclick()
    lab.page.wait_for_timeout(1000)
    assert len(downloads) == 2


def test_shortcuts_reach_jupyterlab_from_inside_a_widget(lab):
    keys, files = lab.page.keyboard, lab.page.locator("#filebrowser")
    for code, inside in [
        ("gt.exercise('alpha-beta/first-cut')", "input"),
        (f"gt.stepper(gt.trace(gt.minimax, {TREE}))", "svg"),
        ("gt.workbench()", "select"),
    ]:
        lab.show(code).locator(inside).first.click()
        if inside == "select":
            keys.press("Enter")  # which closes its list
        lab.page.wait_for_function(f"!{PANEL}.model.dirty")  # a new widget is saved
        lab.page.evaluate(f"{PANEL}.model.dirty = true")
        keys.press("b")  # JupyterLab would add a cell
        keys.press("Control+s")
        lab.page.wait_for_function(f"!{PANEL}.model.dirty")
        assert lab.page.evaluate(f"{PANEL}.model.cells.length") == 1
        lab.widget().locator(inside).first.focus()
        keys.press("Control+b")
        expect(files).to_be_hidden()
        keys.press("Control+b")
        expect(files).to_be_visible()


@pytest.mark.parametrize(
    ("game", "target"),
    [
        ("gt.play(games.TakeAway(10, 3))", "button:text-is('take 1')"),
        ("gt.play(games.ConnectFour(4, 3))", '[data-pick="0,1"]'),
        ("gt.solver_board(games.ConnectFour(4, 3))", '[data-pick="0,1"]'),
        ("gt.solver_board(games.ConnectFour(4, 3))", "button:text-is('2')"),
    ],
)
@pytest.mark.parametrize("gap", [0, 300])
def test_a_double_click_plays_one_move(lab, game, target, gap):
    widget = lab.show(game)
    undo, mouse = widget.get_by_role("button", name="Undo"), lab.page.mouse
    widget.locator(target).hover()
    for count in (1, 2):
        mouse.down(click_count=count)
        mouse.up(click_count=count)
        lab.page.wait_for_timeout(gap)
    undo.click()
    expect(undo).to_be_disabled()


def test_typing_plays_ghost(lab):
    game = lab.show("gt.play(games.Ghost(['mimic', 'zebra', 'yak', 'yam']))")
    game.locator("svg").click()
    lab.page.keyboard.press("m")
    expect(game).to_contain_text("mi…")
    press(game, "Undo")  # which disables the button that has the focus
    expect(game).to_contain_text("no letters")
    lab.page.keyboard.press("m")
    expect(game).to_contain_text("mi…")
    press(game, "New game")
    press(game, "z")  # and this hides it
    expect(game).to_contain_text("ze…")
    lab.page.keyboard.press("m")
    expect(game).to_contain_text("“m” is not one of the moves")
    assert lab.page.evaluate(f"{PANEL}.model.cells.get(0).type") == "code"
    lab.page.keyboard.press("Escape")
    expect(lab.notebook.locator(".jp-Cell")).to_be_focused()


def test_only_enter_or_the_button_takes_an_amount(lab):
    game = lab.show("gt.play(games.RealTakeAway(7, 3))")
    game.get_by_role("textbox").press_sequentially("2")
    press(game, "Hint")
    expect(game).to_contain_text("Hint: try 1;")
    expect(game.get_by_role("button", name="Undo")).to_be_disabled()
    press(game, "Take it")
    expect(game).to_contain_text("You took 2.")


def test_the_workbench_keeps_a_leaf_and_tells_of_a_mistyped_tree(lab):
    bench = lab.show(f"gt.workbench({TREE})")
    for value in (5, 7):
        bench.locator('[data-pick="A"] rect').last.click(force=True)
        expect(bench.get_by_label("New value")).to_be_focused()
        lab.page.keyboard.type(f"{value}\n")
        expect(bench).to_contain_text(f"The value is {value}")
    press(bench, "Step through")
    press(bench, "Edit the tree")
    bench.get_by_label("Tree", exact=True).fill("((3) (2 9)")
    bench.get_by_label("Root", exact=True).select_option("MIN")
    press(bench, "Use this tree")
    expect(bench.get_by_text("column")).to_be_visible()


def test_a_long_think_shows_and_takes_no_move(lab):
    game = lab.show(
        "import pathlib, time\n"
        "def slow(state):\n"
        "    while pathlib.Path('hold').exists():\n"
        "        time.sleep(0.05)\n"
        "    return 0\n"
        "gt.play(games.TakeAway(20, 3), 1, slow)"
    )
    hold, move = lab.folder / "hold", game.get_by_role("button", name="take 1")
    hold.touch()
    try:
        move.click()
        expect(game.get_by_text("Working…")).to_be_visible()
        move.click()
    finally:
        hold.unlink()
    expect(game.get_by_text("Working…")).to_be_hidden()
    press(game, "Undo")
    expect(game.get_by_role("button", name="Undo")).to_be_disabled()
