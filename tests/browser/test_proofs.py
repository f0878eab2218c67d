"""The widgets of lessons 10 and 11, in a real browser."""

import pytest
from playwright.sync_api import expect

pytestmark = pytest.mark.slow

STALL = '{"a": ["b", "c"], "b": ["a"], "c": ["t"]}'


def press(widget, name):
    widget.get_by_role("button", name=name, exact=True).click()


def test_painting_an_invariant(lab, audit):
    painter = lab.show(f'gt.invariant_painter({STALL}, "a")')
    expect(painter).to_contain_text("Play can start at a, which is not in MyPos.")
    press(painter, "a")
    expect(painter).to_contain_text("no move (to b or c) leads into YourPos")
    audit(painter)
    painter.get_by_role("button", name="a My").focus()
    lab.page.keyboard.press("ArrowRight")
    lab.page.keyboard.press("Enter")
    expect(painter.get_by_role("button", name="b My")).to_be_focused()
    lab.page.keyboard.press("Enter")
    expect(painter).to_contain_text("Proved. I never lose")
    press(painter, "Clear")
    expect(painter).to_contain_text("✗ 1.")
    press(painter, "Solution")
    expect(painter.get_by_role("button", name="a both")).to_be_visible()


def test_predicting_retrograde_analysis(lab, audit):
    stepper = lab.show(f"gt.stepper(gt.trace(gt.classify, {STALL}), predict=True)")
    for answer in ("won", "lost", "drawn"):
        press(stepper, "Last step")
        press(stepper, answer)
    expect(stepper).to_contain_text("Score: 2 of 3")
    expect(stepper.locator('[data-part="node:b"]')).to_contain_text("drawn")
    audit(stepper)


def test_sorting_games(lab, audit):
    sorter = lab.show("gt.game_sorter()")
    press(sorter, "Check")
    expect(sorter).to_contain_text("✓ Right. G(6, 3) is totally finite.")
    press(sorter, "Next game")
    expect(sorter).to_contain_text("Three in a line wins.")
    sorter.get_by_label("Fails 4").check()
    press(sorter, "Check")
    expect(sorter).to_contain_text("ends in a tie")
    expect(sorter).to_contain_text("Right first time: 1 of 2")
    audit(sorter)


def test_playing_with_fractions(lab, audit):
    card = lab.show("gt.play(games.RealTakeAway(6, 3))")
    for typed, said in [
        ("3", "You cannot take 3"),
        ("2/7", "The computer took 19/7"),
        ("2/7", "You lose."),
    ]:
        card.get_by_role("textbox").fill(typed)
        lab.page.keyboard.press("Enter")
        expect(card).to_contain_text(said)
    audit(card)
    press(card, "New game")
    expect(card).to_contain_text("6 left")
    card.get_by_role("textbox").fill("0.5")
    press(card, "Take it")
    expect(card).to_contain_text("You took 1/2. The computer took 5/2.")


def test_winning_supergame(lab):
    card = lab.show('gt.play(games.Supergame({"G(3, 3)": games.TakeAway(3, 3)}))')
    press(card, "G(3, 3)")
    expect(card).to_contain_text("Your move.")
    press(card, "take 2")
    expect(card).to_contain_text("You win.")


def test_naming_hypergame_again_and_again(lab, audit):
    card = lab.show("gt.play(games.Hypergame())")
    for moves in (2, 4, 6):
        press(card, "Hypergame")
        expect(card).to_contain_text(f"After {moves} moves")
    audit(card)
    card.get_by_label("The computer").select_option(label="plays to win")
    press(card, "Hypergame")
    expect(card).to_contain_text("The computer named G(6, 3)")
