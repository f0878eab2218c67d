"""The strategic form and Nim, and each kind of question on them."""

import pytest
from browser.driver import press
from playwright.sync_api import expect

pytestmark = pytest.mark.slow

MOVES = "[out -> (0, 2), in -> [fight -> (-1, -1), yield -> (1, 1)]]"
TOWN = f"gt.tree({MOVES!r}, payoffs=True)"


def pick(widget, *names):
    for name in names:
        part = widget.locator(f'[data-pick="{name}"]')
        part.click()
        expect(part).to_have_attribute("aria-pressed", "true")


def is_marked(quiz, verdict):
    press(quiz, "Check")
    expect(quiz.get_by_text(verdict)).to_be_visible()


def test_a_cell_lights_its_profile_on_the_tree(lab, audit):
    form = lab.show(f"gt.strategic_form({TOWN})")
    pick(form, "cell:0")
    expect(form.get_by_text("but not subgame perfect")).to_be_visible()
    expect(form.locator('[data-part="node:N1"]')).to_contain_text("threat")
    audit(form)
    lab.page.keyboard.press("ArrowRight")
    lab.page.keyboard.press("Enter")
    expect(form.get_by_text("Player 1 gains by changing to in")).to_be_visible()
    expect(form.locator('[data-part="node:N1"]')).not_to_contain_text("threat")
    lab.reload()
    expect(lab.widget().get_by_text("Player 1 gains by changing")).to_be_visible()


def test_nash_is_answered_by_clicking_cells(lab):
    quiz = lab.show(f'gt.question("nash", tree={TOWN})')
    pick(quiz, "cell:3")
    is_marked(quiz, "Partly right (50%).")
    pick(quiz, "cell:0")
    expect(quiz.get_by_role("textbox")).to_have_value("(out, fight), (in, yield)")
    is_marked(quiz, "✓ Right.")


def test_a_profile_is_answered_by_clicking_edges(lab):
    quiz = lab.show('gt.question("subgame-perfect", tree=[[3, 5], [2, 9]])')
    for child, text in [("B", "B"), ("A", "A"), ("N1", "N1, A"), ("C", "N1, A, C")]:
        box = quiz.locator(f'[data-part="edge:{child}"] polyline').first.bounding_box()
        beside = box["x"] + box["width"] / 2 + 4, box["y"] + box["height"] / 2
        lab.page.mouse.click(*beside)
        expect(quiz.get_by_role("textbox")).to_have_value(text)
    is_marked(quiz, "✓ Right.")


@pytest.mark.parametrize(
    ("asked", "clicks"),
    [
        ('"losing-piles", take={1, 3, 4}, up_to=9', ["0", "2", "7", "9"]),
        ('"winning-move", heaps=(9, 7, 12)', ["0,3", "1,5"]),
        ('"best-strategy", tree=[[3, 5], [2, 9]], player="min"', ["A", "C"]),
    ],
)
def test_clicking_an_answer(lab, audit, asked, clicks):
    quiz = lab.show(f"gt.question({asked})")
    pick(quiz, *clicks)
    is_marked(quiz, "✓ Right.")
    audit(quiz)


def test_the_reduced_count_is_told_from_the_full_one(lab):
    quiz = lab.show('gt.question("full-strategies", tree=[[1, 2], [3, [4, 5]]])')
    quiz.get_by_role("textbox").press_sequentially("3\n")
    expect(quiz.get_by_text("count reduced strategies")).to_be_visible()
    quiz.get_by_role("textbox").fill("4")
    is_marked(quiz, "✓ Right.")


def test_nim_is_won_by_clicking_counters(lab):
    game = lab.show("gt.play(games.Nim(1, 2))")
    game.locator('[data-pick="1,1"]').click()
    expect(game.get_by_text("The computer played 1→0")).to_be_visible()
    game.locator("[data-pick]").click()
    expect(game.get_by_text("You win.")).to_be_visible()
