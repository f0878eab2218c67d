"""A learner's work outlasts a reload, Run All and a restart."""

import json

import nbformat
import pytest
from browser import driver
from browser.driver import PRELUDE, press
from playwright.sync_api import expect

pytestmark = pytest.mark.slow

CUT = 'gt.exercise("alpha-beta/first-cut")'


def saved(lab):
    return json.loads((lab.folder / "gametree-progress.json").read_text())


def started(lab, name, *cells):
    driver.write_notebook(lab.folder / name, PRELUDE, *cells)
    lab.open(name)
    lab.start()


def test_answer_reload_run_all_and_restart(own_lab):
    lab = own_lab
    ticks = 'gt.exercise("games-and-trees/which-games-fit")'
    table = 'gt.exercise("alpha-beta/fill-in-the-nodes")'
    started(lab, "work.ipynb", CUT, ticks, table)
    press(lab.widget(0), "Hint (3 left)")
    lab.widget(0).get_by_role("textbox").press_sequentially("E,F\n")
    lab.widget(1).get_by_label("chess").check()
    lab.widget(2).get_by_label("N1 α").press_sequentially("-inf")
    for _ in range(100):  # until the kernel has heard the last key
        if '"-inf"' in json.dumps(saved(lab)):
            break
        lab.page.wait_for_timeout(100)

    def is_as_it_was_left():
        box = lab.widget(0).get_by_role("textbox")
        box.click()
        lab.widget(2).get_by_label("Root value").click()
        expect(lab.widget(2).get_by_label("N1 α")).to_have_value("-inf")
        expect(lab.widget(1).get_by_label("chess")).to_be_checked()
        expect(box).to_have_value("E,F")
        expect(lab.widget(0).get_by_text("Partly right (67%).").first).to_be_visible()
        expect(lab.widget(0).get_by_text("Hint 1:")).to_be_visible()
        expect(lab.widget(0)).not_to_contain_text("Hint 2:")

    lab.reload()
    is_as_it_was_left()
    assert lab.run_all() == []
    is_as_it_was_left()
    lab.server.stop()
    lab.server.start()
    lab.reload()
    lab.start()
    is_as_it_was_left()


def test_a_reload_keeps_the_predict_score_and_unsent_typing(own_lab):
    lab = own_lab
    run = "gt.trace(gt.minimax, gt.tree([[1, 2], [3, 4]]))"
    others = "gt.play(games.RealTakeAway(6, 3))", "gt.game_sorter()"
    started(lab, "work.ipynb", f"gt.stepper({run}, predict=True)", *others)
    press(lab.widget(0), "Last step")
    press(lab.widget(0), "1")
    press(lab.widget(0), "Last step")
    question = lab.widget(0).locator(".gt-sentence").inner_text()
    lab.widget(1).get_by_role("textbox").press_sequentially("2/3")
    lab.widget(2).get_by_label("Fails 2").check()
    press(lab.widget(2), "Check")
    expect(lab.widget(2)).to_contain_text("Not quite")
    lab.reload()
    expect(lab.widget(0)).to_contain_text("Score: 1 of 1")
    expect(lab.widget(0).locator(".gt-sentence")).to_have_text(
        question, use_inner_text=True
    )
    expect(lab.widget(1).get_by_role("textbox")).to_have_value("2/3")
    expect(lab.widget(2).get_by_label("Fails 2")).to_be_checked()


def test_a_mock_exam_survives_restarts_and_is_finished_deliberately(lab, audit):
    practice = lab.show("gt.practice(seed=1)")
    practice.get_by_role("button", name="Mock exam").dblclick(delay=150)
    expect(practice).to_contain_text("Question 1 of")
    expect(practice.get_by_role("button", name="Solution")).to_be_hidden()
    practice.get_by_role("textbox").press_sequentially("1234\n")
    expect(practice).to_contain_text("Question 2 of")
    practice.get_by_role("checkbox").nth(1).check()
    practice.get_by_role("button", name="Finish and mark").dblclick(delay=150)
    expect(practice.get_by_text("No answer to 4 questions")).to_be_visible()
    audit(practice)
    assert saved(lab)["exams"] == []

    lab.restart_kernel()
    practice = lab.show("gt.practice()")
    press(practice, "Resume exam")
    expect(practice).to_contain_text("Question 2 of")
    expect(practice.get_by_role("checkbox").nth(1)).to_be_checked()
    press(practice, "Finish and mark")
    press(practice, "Yes, mark it")
    expect(practice).to_contain_text("You scored")
    assert [exam["answers"][:2] for exam in saved(lab)["exams"]] == [["1234", "2"]]

    lab.restart_kernel()
    practice = lab.show("gt.practice()")
    press(practice, "Progress")
    practice.get_by_role("cell", name="medium").click()
    expect(practice).to_contain_text("You scored")
    expect(practice.get_by_role("textbox")).to_have_value("1234")
    audit(practice)


def test_deleting_the_file_clears_an_open_exercise(lab):
    quiz = lab.show(CUT)
    quiz.get_by_role("textbox").press_sequentially("E,F\n")
    expect(quiz.get_by_text("Partly right").first).to_be_visible()
    lab.page.mouse.move(0, 0)
    lab.page.wait_for_timeout(1000)
    (lab.folder / "gametree-progress.json").unlink()
    quiz.hover()
    expect(quiz.get_by_role("textbox")).to_have_value("")
    press(quiz, "Hint (3 left)")
    expect(quiz).to_contain_text("Hint 1:")
    press(quiz, "Check")
    expect(quiz).to_contain_text("Not answered yet")
    assert saved(lab)["exercises"] == {"alpha-beta/first-cut": {"hints": 1}}


def test_each_notebook_shows_the_other_s_work(lab, audit):
    started(lab, "overview.ipynb", "gt.progress()")
    audit(lab.widget())
    driver.write_notebook(lab.folder / "beside.ipynb", PRELUDE + CUT)
    lab.command("docmanager:open", path="beside.ipynb", options={"mode": "split-right"})
    lab.wait_for_notebook("beside.ipynb")
    assert lab.run_all() == []
    view, quiz = lab.page.locator(".gt-course"), lab.page.locator(".gt-quiz:visible")
    quiz.get_by_role("textbox").press_sequentially("E,F,I\n")
    expect(view).to_contain_text("Next: lesson 4")

    view.get_by_role("button", name="Reset everything").dblclick(delay=150)
    expect(view.get_by_text("Forget every answer")).to_be_visible()
    assert saved(lab)["exercises"]
    press(view, "Yes, reset")
    expect(view).to_contain_text("Next: lesson 1")
    expect(quiz.get_by_role("textbox")).to_have_value("")
    for name in ("beside.ipynb", "overview.ipynb"):
        lab.open(name)
        lab.close_notebook()


def test_lesson_4_s_negamax_passes_and_no_bug_hunt_is_marked_in_its_place(own_lab):
    lab, path = own_lab, "exercises/04-alpha-beta.ipynb"
    lesson = nbformat.read(lab.folder / "notebooks/04-alpha-beta.ipynb", 4)
    [negamax] = [cell.source for cell in lesson.cells if "def negamax" in cell.source]
    notebook = nbformat.read(lab.folder / path, 4)
    check = "\nwrite_alphabeta.check(alphabeta)"
    [at] = [i for i, cell in enumerate(notebook.cells) if check in cell.source]
    function = negamax[negamax.index("def negamax") :].partition("\n\n\n")[0]
    notebook.cells[at].source = function.replace("negamax", "alphabeta") + check
    nbformat.write(notebook, lab.folder / path)

    def status():
        work = json.loads((lab.folder / "exercises/gametree-progress.json").read_text())
        return {name: each["status"] for name, each in work["exercises"].items()}

    lab.open(path)
    lab.start()
    expect(lab.go_to_cell(at).get_by_text("✓ Right.")).to_be_visible()
    expect(lab.go_to_cell(at).get_by_text("Note: in other games")).to_be_visible()
    assert status() == {"alpha-beta/write-alphabeta": "right"}

    lab.page.evaluate(
        "code => jupyterapp.shell.currentWidget.content.activeCell.model.sharedModel"
        ".setSource(code)",
        function.replace("negamax", "alpha_beta") + check,
    )
    lab.restart_kernel()
    lab.start_button.click()
    expect(lab.go_to_cell(at)).to_contain_text("NameError", timeout=120_000)
    assert status() == {"alpha-beta/write-alphabeta": "right"}
