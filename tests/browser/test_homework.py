"""A student does a teacher's homework over two days, and hands it in."""

import csv
import re
from pathlib import Path

import pytest
from browser import driver
from browser.driver import PANEL, ROOT, press
from playwright.sync_api import expect

import gametree as gt

pytestmark = pytest.mark.slow

EXAM = gt.exam(ROOT / "tests/samples/homework.toml")
ESSAY = "A player higher up\nhas, already, a “better” choice."


def card(lab, name):
    at = [cell["id"] for cell in lab.cells()].index(name)
    return lab.go_to_cell(at).locator(".gametree").first


def answer(quiz, text, verdict):
    quiz.get_by_label("Your answer").fill(text)
    press(quiz, "Check")
    expect(quiz.get_by_text(verdict)).to_be_visible()


def do_homework(lab, path, restart):
    lab.open(path)
    expect(lab.notebook.locator("h1")).to_contain_text(EXAM.title)
    lab.start()
    said = card(lab, "hand-in").locator("caption").text_content()
    variant = int(re.match(r"Variant (\d)", said)[1])
    pruned, _, table, _, _, code = EXAM.variants[variant - 1]

    quiz = card(lab, "quiz-1")
    answer(quiz, "none", "Every one of these trees has a cut.")
    expect(quiz.get_by_role("button", name=re.compile("Solution|Step"))).to_have_count(
        0
    )
    press(quiz, "Clear")
    expect(quiz.get_by_label("Your answer")).to_have_value("")
    for leaf in pruned.key:
        quiz.locator(f'[data-pick="{leaf}"]').first.click()
    press(quiz, "Check")
    expect(quiz.get_by_text("✓ Right.")).to_be_visible()
    quiz = card(lab, "quiz-2")
    press(quiz, "Hint (1 left)")
    expect(quiz.get_by_text("Start from 0.")).to_be_visible()
    answer(quiz, "7,2", "Go on past 7.")
    card(lab, "quiz-5").get_by_label("Your answer").fill(ESSAY)
    expect(card(lab, "hand-in")).to_contain_text("Still blank: questions 3, 4 and 6.")

    restart()
    lab.start()
    expect(card(lab, "quiz-5").get_by_label("Your answer")).to_have_value(ESSAY)
    quiz = card(lab, "quiz-2")
    expect(quiz.get_by_text("Go on past 7.")).to_be_visible()
    answer(quiz, "9 7 2", "✓ Right.")
    quiz = card(lab, "quiz-3")
    for row, column, text in table.key:
        quiz.get_by_label(f"{row} {column}", exact=True).fill(text)
    quiz = card(lab, "quiz-4")
    expect(quiz.get_by_text("def leaves(node):")).to_be_visible()
    answer(quiz, "6", "Multiply at each ply")
    card(lab, "answer-6")
    source = f"{code.solution.source}\nhomework.question(6).check(minimax)"
    setter = f"text => {PANEL}.content.activeCell.model.sharedModel.setSource(text)"
    lab.page.evaluate(setter, source)
    lab.command("notebook:run-cell")
    expect(card(lab, "answer-6")).to_contain_text("✓ Right.")

    hand_in = card(lab, "hand-in")
    expect(hand_in.get_by_text("Every question has an answer.")).to_be_visible()
    press(hand_in, "Download my answers")
    expect(hand_in.get_by_text("Give your name first.")).to_be_visible()
    hand_in.get_by_label("Your name").press_sequentially("Zoë Lee")
    with lab.page.expect_download() as download:
        press(hand_in, "Download my answers")
    download.value.save_as(Path("in", download.value.suggested_filename))
    if driver.AXE.exists():
        assert driver.serious_findings(hand_in) == []

    EXAM.mark("in").save("marks.csv")
    with open("marks.csv", encoding="utf-8-sig", newline="") as file:
        [row] = csv.DictReader(file)
    assert (row["student"], row["variant"]) == ("Zoë Lee", str(variant))
    marks = [row[f"mark {number}"] for number in range(1, 7)]
    assert marks == ["4", "3", f"{EXAM.marks[2]:g}", "0", "", ""]
    assert (row["first 1"], row["first 2"], row["hints 2"]) == ("none", "7,2", "1")
    assert (row["5"], row["6"]) == (ESSAY, code.solution.source.strip())


def test_homework_outlasts_the_server_and_is_marked(own_lab):
    def restart():
        own_lab.server.stop()
        own_lab.server.start()
        own_lab.reload()

    EXAM.export(own_lab.folder / "homework.ipynb", "notebook")
    do_homework(own_lab, "homework.ipynb", restart)
