import re

import pytest
from playwright.sync_api import expect

import gametree as gt

pytestmark = pytest.mark.slow


def press(widget, name):
    widget.get_by_role("button", name=name).first.click()


def pick(widget, names):
    for name in names:
        node = widget.locator(f'[data-pick="{name}"]')
        pressed = node.get_attribute("aria-pressed")
        node.click()
        expect(node).not_to_have_attribute("aria-pressed", pressed)


def test_clicking_hints_and_the_stepper_at_the_mistake(lab, audit):
    quiz = lab.show('gt.exercise("alpha-beta/first-cut")')
    pick(quiz, "FE")
    expect(quiz.get_by_role("textbox")).to_have_value("E,F")
    press(quiz, "Check")
    expect(quiz).to_contain_text("Partly right (67%).")
    press(quiz, "Hint")
    expect(quiz).to_contain_text("Hint 1:")
    expect(quiz).not_to_contain_text("Hint 2:")
    assert quiz.bounding_box()["height"] < 620
    press(quiz, "from the mistake")
    expect(quiz.locator(".gt-sentence")).to_contain_text("N3")
    audit(quiz)
    quiz.locator('[data-pick="I"]').press("Enter")
    expect(quiz.locator(".gametree-stepper")).to_be_hidden()
    quiz.get_by_role("textbox").press("Enter")
    expect(quiz).to_contain_text("✓ Right.")


def test_typing_to_a_generated_question(lab):
    quiz = lab.show('gt.question("pruned", tree=[[3], [2, 9, 4]])')
    box = quiz.get_by_role("textbox")
    box.press_sequentially("<b>\n")
    expect(quiz).to_contain_text(re.compile(r"Not marked\..*<b>"))
    box.clear()
    box.press_sequentially("c d\n")
    expect(quiz).to_contain_text("✓ Right.")
    expect(quiz.locator('[aria-pressed="true"][data-pick]')).to_have_count(2)


def centre(element):
    box = element.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def test_node_values_are_filled_in_on_the_picture(lab, audit):
    quiz = lab.show('gt.question("node-values", tree=[[3, 5], [2, 9]])')
    for node in ("Root", "N1", "N2"):
        outline = quiz.locator(f'[data-part="node:{node}"] > :first-child:visible')
        box = quiz.get_by_label(f"{node} value")
        assert centre(box) == pytest.approx(centre(outline), abs=4)
    quiz.get_by_label("Root value").click()
    for text in ["3", "3", "inf", "3", "-inf", "3", "2", "3"]:
        lab.page.keyboard.type(text)
        lab.page.keyboard.press("Tab")
    lab.page.keyboard.type("2\n")
    expect(quiz).to_contain_text("✓ Right.")
    audit(quiz)
    lab.wait_until_saved()
    lab.reload()
    expect(lab.widget().get_by_label("N1 α")).to_have_value("-inf")


@pytest.mark.parametrize(
    ("kind", "slip", "said"),
    [
        ("minimax-values", "players swapped", "swap the players"),
        ("node-bounds", "bounds reversed", "turn the bounds round"),
        ("entry-windows", "the window on return", "that a node returns with"),
        ("ucb", "log base 10", "base 10"),
        ("mcts-update", "visits only", "never the win"),
    ],
)
def test_a_table_is_answered_wrongly_and_then_rightly(lab, audit, kind, slip, said):
    question, quiz = gt.question(kind, 1), lab.show(f'gt.question("{kind}", 1)')
    wrong = dict(question.slips)[slip]
    for cells, verdict in [(wrong, said), (question.key, "✓ Right.")]:
        for box in quiz.get_by_role("textbox").all():
            box.clear()
        for row, column, text in cells:
            quiz.get_by_label(f"{row} {column}", exact=True).fill(text)
        press(quiz, "Check")
        expect(quiz).to_contain_text(verdict)
        if kind == "node-bounds":  # the tables are all made alike
            audit(quiz)


def test_a_click_draws_the_line_of_play(lab, audit):
    quiz = lab.show('gt.question("line", tree=[[3, 5], [2, 9]])')
    pick(quiz, "D")
    expect(quiz.get_by_role("textbox")).to_have_value("Root,N2,D")
    press(quiz, "Check")
    expect(quiz).to_contain_text("N2 is worth 2, and MAX can get 3")
    pick(quiz, "A")
    press(quiz, "Check")
    expect(quiz).to_contain_text("✓ Right.")
    audit(quiz)


def test_reordering_and_ticking(lab, audit):
    quiz = lab.show('gt.question("reorder", tree=[[9, 2], [3, 5]])')
    pick(quiz, "CDBA")
    press(quiz, "Check")
    expect(quiz).to_contain_text("✓ Right.")
    quiz = lab.show('gt.exercise("games-and-trees/which-games-fit")')
    quiz.get_by_label("chess").check()
    quiz.get_by_label("Connect Four").press("Space")
    press(quiz, "Check")
    expect(quiz).to_contain_text("✓ Right.")
    audit(quiz)


def test_an_endless_loop_leaves_the_kernel_alive(lab):
    reply = lab.show(
        "def minimax(game, state):\n"
        "    while not game.is_terminal(state):\n"
        "        game.result(state, game.actions(state)[0])\n"
        "    return game.utility(state, gt.MAX)\n"
        'gt.exercise("minimax/write-minimax").check(minimax)'
    )
    expect(reply).to_contain_text("endless loop")
    expect(reply.locator(".gametree-stepper")).to_contain_text("Your function")
    press(reply, "Hide the steps")
    expect(reply.locator(".gametree-stepper")).to_have_count(0)


def test_practice_survives_a_restart(lab, audit):
    practice = lab.show('gt.practice("value", seed=1, file="practice.json")')
    expect(practice).to_contain_text("To have it again")
    call = practice.get_by_text("To have it again").inner_text()
    practice.get_by_role("textbox").press_sequentially(
        eval(call.partition(": ")[2], {"gt": gt}).answer + "\n"
    )
    expect(practice).to_contain_text("✓ Right.")
    practice.get_by_label("SSS*", exact=True).uncheck()
    expect(practice.get_by_label("Kind")).not_to_contain_text("SSS*")
    lab.restart_kernel()

    practice = lab.show('gt.practice(seed=1, file="practice.json")')
    press(practice, "Topics")
    expect(practice.get_by_label("SSS*", exact=True)).not_to_be_checked()
    expect(practice.get_by_label("Minimax", exact=True)).to_be_checked()
    press(practice, "Progress")
    expect(practice.get_by_role("row").nth(1)).to_contain_text("100%")
    audit(practice)
