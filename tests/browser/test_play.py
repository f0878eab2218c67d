import pytest
from browser.driver import press
from playwright.sync_api import expect

pytestmark = pytest.mark.slow


def test_move_hint_undo_and_change_sides(lab, audit):
    widget = lab.show("gt.play(games.TicTacToe())")
    press(widget, "Play a3")
    expect(widget).to_contain_text("The computer played b2")
    press(widget, "Hint")
    expect(widget).to_contain_text("best play from here is a draw")
    audit(widget)
    press(widget, "Undo")
    expect(widget.locator("[data-pick]")).to_have_count(9)
    widget.get_by_label("You play").select_option(label="MIN (second)")
    expect(widget.locator("[data-pick]")).to_have_count(8)


def test_a_game_is_won_by_keyboard(lab):
    widget = lab.show("gt.play(games.TakeAway(4, 3))")
    widget.get_by_role("button", name="take 1").focus()
    lab.page.keyboard.press("Enter")
    expect(widget).to_contain_text("The computer played “take 1”")
    lab.page.keyboard.press("Tab")
    lab.page.keyboard.press("Enter")
    expect(widget).to_contain_text("You win")


def test_a_typed_tree_is_played_by_its_nodes(lab):
    widget = lab.show("gt.play(gt.tree([[3, 12], [2, 4]]))")
    widget.locator('[data-pick="N2"]').click()
    expect(widget).to_contain_text("you get 2")


def test_the_depth_slider_changes_the_scores(lab, audit):
    widget = lab.show(
        "g = games.ConnectFour(moves='445')\ngt.play(g, 3, g.open_lines, you='MIN')"
    )
    lost = widget.get_by_role("button", name="(−1)")
    expect(widget).to_contain_text("at depth 3")
    expect(lost).to_have_count(0)
    widget.get_by_role("slider", name="Depth").press("ArrowRight")
    expect(lost).to_have_count(5)
    audit(widget)
    assert widget.bounding_box()["height"] < 600
    press(widget, "Play 1")
    expect(widget).to_contain_text("which it scores −1 for you")
    widget.get_by_label("Scores").select_option(label="hidden")
    expect(lost).to_have_count(0)


def test_a_chess_move_takes_a_piece_and_then_a_square(lab, audit):
    pytest.importorskip("chess")
    widget = lab.show(
        "g = games.Chess('6k1/5ppp/8/8/8/8/8/R5K1 w')\ngt.play(g, 1, g.material)"
    )
    widget.locator('[data-pick="7,0"]').click()
    expect(widget).to_contain_text("Choose Ra2")
    audit(widget)
    widget.locator('[data-pick="0,0"]').click()
    expect(widget).to_contain_text("You win")


def test_a_game_too_big_to_solve_says_what_to_do(lab):
    widget = lab.show("gt.play(games.ConnectFour(9, 9))")
    press(widget, "Play 5")
    expect(widget).to_contain_text("gt.play(game, depth=4")


def test_no_letter_reaches_the_window_where_vs_code_would_take_it_as_a_command(lab):
    game = lab.show("gt.play(games.Ghost())")
    listen = "window.heard = []; onkeydown = ({ key }) => void heard.push(key)"
    lab.page.evaluate(f"() => {{ {listen} }}")
    game.locator(".gt-message").first.click()
    for key in ("x", "Control+c", "Escape", "ArrowUp"):
        lab.page.keyboard.press(key)
    expect(game).to_contain_text("The computer played")
    heard = lab.page.evaluate("(onkeydown = null, heard)")
    assert heard[:3] == ["Control", "c", "Escape"]
