"""The built site, on a static server under a sub-path, as a learner meets it."""

import io
import json
import zipfile
from xml.etree import ElementTree

import pytest
from browser import (
    driver,
    test_homework,
    test_lessons,
    test_play,
    test_proofs,
    test_quiz,
    test_real_time,
    test_solver_board,
    test_tree_widgets,
)
from browser.conftest import each_notebook
from browser.driver import PANEL, press
from browser.site_driver import FIRST, Site, visit
from browser.test_exported_page import nodes_in_view
from PIL import Image
from playwright.sync_api import expect
from pypdf import PdfReader

import gametree as gt
from notebooks import ROOT

pytestmark = pytest.mark.slow

EXERCISES = "exercises/04-alpha-beta.ipynb"
PROGRESS = "exercises/gametree-progress.json"


@pytest.fixture(scope="module")
def shared_visit(browser, server):
    with visit(browser, server) as site:
        site.close_notebook()
        yield site


@pytest.fixture
def site(shared_visit):
    shared_visit.faults.clear()
    yield shared_visit
    assert shared_visit.faults == []


@pytest.fixture
def first_visit(browser, server):
    server.sent.clear()
    with visit(browser, server) as site:
        yield site
        assert site.faults == []


def test_one_click_gives_a_stepper_and_fetches_only_what_it_needs(first_visit):
    site = first_visit
    site.start()
    site.go_to_cell(5)
    press(site.widget(0), "Last step")
    expect(site.widget(0)).to_contain_text("the search read 7 of 9 leaves")
    for unneeded in (
        "typst",
        "networkx",
        "chess",
        "jedi",
        "dejavu",
        "openpyxl",
        "soup",
    ):
        assert not site.fetched(unneeded)
    assert site.fetched("ipywidgets")

    site.reload()  # which ends the kernel, so the pictures stand in again
    expect(site.start_button).to_be_visible()
    poster = site.go_to_cell(5).locator(".jp-OutputArea img")
    expect(poster).to_be_visible()
    assert poster.evaluate("picture => picture.naturalWidth") > 300
    expect(site.notebook).not_to_contain_text("model not found")
    site.start()
    expect(site.go_to_cell(5).locator(".gametree-stepper")).to_be_visible()


def test_the_first_lesson_is_started_on_a_phone(browser, server):
    page, faults = driver.phone_page(browser)
    errors, site = [], Site(page, faults, server)
    page.on(
        "console", lambda said: "Failed to update" in said.text and errors.append(said)
    )
    page.goto(f"{server.url}/")
    site.wait_for_notebook(FIRST)
    expect(site.start_button).to_be_in_viewport(ratio=1)
    bar, sentence = (
        page.locator(f".gametree-start {s}").bounding_box() for s in ("", "span")
    )
    assert sentence["height"] <= bar["height"] and bar["width"] > 300
    link = page.get_by_role("link", name="Your own tree")
    expect(link).to_be_in_viewport(ratio=0.9)
    expect(link).to_have_attribute("href", f"{server.url}/tree.html")

    site.start_button.tap()
    expect(site.start_button).to_be_hidden(timeout=120_000)
    stepper = site.widget(0)
    stepper.get_by_label("Next step").tap()
    expect(stepper.locator(".gt-counter")).to_contain_text("1 /")
    stepper.evaluate("stepper => stepper.scrollIntoView()")
    assert stepper.bounding_box()["width"] > 300
    assert {"Root", *"ABCDEFGHI"} <= nodes_in_view(stepper)
    site.open("notebooks/03-minimax.ipynb")  # whose outputs the contents would read
    assert (errors, faults) == ([], [])
    page.context.close()


def test_nothing_is_offered_that_cannot_work(site):
    board = site.show('gt.solver_board(games.ConnectFour(moves="44444432"))')
    expect(board).to_contain_text("play on.")
    expect(board.get_by_role("button", name="Think longer")).to_have_count(0)
    formats = site.show("gt.workbench()").locator("option")
    expect(formats.filter(has_text="Slides (PDF)")).to_have_count(1)
    expect(formats.filter(has_text="GIF")).to_have_count(0)


def words(cell):
    return [
        "".join(output.get("text") or output["data"]["text/plain"])
        for output in cell["outputs"]
        if output.get("name") != "stderr"
    ]


@each_notebook
def test_a_notebook_runs_and_says_what_it_does_on_a_desktop(site, path):
    name = path.relative_to(ROOT).as_posix()
    assert site.page.request.get(f"{site.url}/files/{name}").body() == path.read_bytes()
    saved = json.loads(path.read_bytes())["cells"]
    for here, there in zip(saved, site.bring_to_life(name), strict=True):
        source, tags = "".join(here["source"]), here["metadata"].get("tags", [])
        if here["cell_type"] != "code" or "varies" in tags:
            continue
        said = "".join(words(there))
        assert "%pip" not in said
        if "tromp" in source:
            assert "needs numba, which cannot run in a browser" in said
        elif "Tromp agrees" in source:  # the nodes differ, with no compiled solver
            assert said.count("yes") == 3
        else:
            assert said == "".join(words(here)), source


@pytest.mark.parametrize(
    "desktop_test",
    [
        test_play.test_move_hint_undo_and_change_sides,
        test_play.test_a_chess_move_takes_a_piece_and_then_a_square,
        test_proofs.test_painting_an_invariant,
        test_proofs.test_sorting_games,
        test_lessons.test_a_built_tree_outlives_the_kernel,
        test_quiz.test_clicking_hints_and_the_stepper_at_the_mistake,
        test_real_time.test_the_conspiracy_explorer,
        test_solver_board.test_marks_follow_the_moves,
        test_tree_widgets.test_the_strategy_checker,
        test_tree_widgets.test_what_if,
    ],
)
def test_a_widget_works_as_it_does_on_a_desktop(site, desktop_test):
    desktop_test(site, audit=lambda widget: None)


def exercise(site):
    """The widget of the first cut, in the exercises that are open."""
    index = next(
        index
        for index, cell in enumerate(site.cells())
        if "alpha-beta/first-cut" in cell["source"]
    )
    return site.go_to_cell(index).locator(".gt-quiz")


def test_an_answer_outlasts_a_reload_and_moves_to_another_browser(
    first_visit, browser, server
):
    site = first_visit
    site.close_notebook()
    site.open("notebooks/04-alpha-beta.ipynb")  # which has the same name
    site.command("docmanager:open", path=EXERCISES)
    site.wait_for_notebook(EXERCISES)
    site.start()
    exercise(site).get_by_role("textbox").press_sequentially("E,F\n")
    expect(exercise(site).get_by_text("Partly right (67%).")).to_be_visible()
    site.reload()
    site.start()
    expect(exercise(site).get_by_role("textbox")).to_have_value("E,F")
    verdict = exercise(site).get_by_text("Partly right (67%).").filter(visible=True)
    expect(verdict).to_have_count(1)

    site.open("exercises/progress.ipynb")
    site.start()
    expect(site.widget()).to_contain_text("1 missed")
    with site.page.expect_download() as download:
        press(site.widget(), "Download my progress")
    with visit(browser, server) as other:
        other.close_notebook()
        other.open("exercises/progress.ipynb")
        other.start()
        expect(other.widget()).to_contain_text("0 missed")
        with other.page.expect_file_chooser() as chooser:
            press(other.widget(), "Load progress")
        chooser.value.set_files(download.value.path())
        expect(other.widget()).to_contain_text("1 missed")
        kept = json.loads(other.stored(PROGRESS))["exercises"]
        assert kept["alpha-beta/first-cut"]["answer"] == "E,F"

    # Deleting the file is a reset, and must not leave the kernel waiting for it.
    site.page.evaluate(
        "path => jupyterapp.serviceManager.contents.delete(path)", PROGRESS
    )
    site.page.mouse.move(0, 0)
    site.widget().hover()
    expect(site.widget()).to_contain_text("0 missed")


def run(site, code):
    """What the code gives, in a notebook that the teacher has added."""
    site.open(site.scratch)
    script = f"code => {PANEL}.content.widgets[0].model.sharedModel.setSource(code)"
    site.page.evaluate(script, driver.PRELUDE + code)
    errors = site.run_all()
    return errors[0] if errors else "".join(words(site.cells()[0]))


@pytest.mark.parametrize(
    ("body", "verdict"),
    [
        ("while True: pass", "endless loop"),
        (
            "while True:\n        try: state = [state]\n        except: 0",
            "endless loop",
        ),
        ("return minimax(game, state)", "recursion seems never to end"),
    ],
)
def test_code_that_never_ends_is_stopped(site, body, verdict):
    check = 'gt.exercise("minimax/write-minimax", file=None).check(minimax)'
    run(site, f"def minimax(game, state):\n    {body}\n{check}")
    expect(site.widget()).to_contain_text(verdict)


def test_a_teachers_notebook_reads_the_file_beside_it(site):
    site.open("week 1/ours.ipynb")
    assert site.run_all() == []
    assert words(site.cells()[0]) == ["'[[1, 2], [3, 4]]'"]
    site.close_notebook()


def test_files_are_saved_with_no_matplotlib(site):
    code = """
tree = gt.tree([[41, 12], [2, 4]])
run = gt.trace(gt.alphabeta, tree)
gt.draw(tree).save("tree.png")
gt.animate(run).save("slides.pdf")
tree.to_graphviz().render("graph", format="pdf")
paper = gt.paper(kinds=["value"], seed=3)
paper.export("quiz.zip", "qti")
paper.export("quiz.xml", "moodle")
len(run)"""
    steps = int(run(site, code))

    def file(name):
        return io.BytesIO(site.stored_bytes(f"notebooks/{name}"))

    picture = gt.draw(gt.tree([[41, 12], [2, 4]])).render(".png")
    size = Image.open(io.BytesIO(picture)).size
    assert Image.open(file("tree.png")).size == pytest.approx(size, abs=2)
    slides = PdfReader(file("slides.pdf")).pages
    assert len(slides) == steps and "41" in slides[-1].extract_text()
    assert "41" in PdfReader(file("graph.pdf")).pages[0].extract_text()
    assert any(
        name.endswith(".png") for name in zipfile.ZipFile(file("quiz.zip")).namelist()
    )
    assert ElementTree.parse(file("quiz.xml")).find(".//file").text.startswith("iVBOR")


@pytest.mark.parametrize(
    ("code", "said"),
    [
        ("gt.animate(gt.trace(gt.minimax, gt.tree([1, 2]))).save('a.gif')", "Pillow"),
        ("import matplotlib.pyplot", "no matplotlib"),
        ("gt.solve(games.ConnectFour())", "cannot run in a browser"),
        ("gt.tree([1, 2]).to_graphviz().pipe('bmp')", "could not make the bmp file"),
    ],
)
def test_what_cannot_run_says_so(site, code, said):
    refusal = run(site, code)
    assert said in refusal and "pip" not in refusal


def test_a_package_that_cannot_be_fetched_can_be_tried_again(first_visit, server):
    site = first_visit
    run(site, "1")
    server.refused = "chess"
    assert "Check your connection" in run(site, "import chess")
    server.refused = None
    assert run(site, "import chess; chess.Board().legal_moves.count()") == "20"


@pytest.mark.parametrize("habit", [("isolates", True), ("delayed", "service-worker")])
def test_progress_is_kept_whatever_the_server(browser, server, monkeypatch, habit):
    monkeypatch.setattr(server, *habit)
    with visit(browser, server) as site:
        run(site, 'gt.exercise("alpha-beta/first-cut")')
        site.widget().get_by_role("textbox").press_sequentially("E,F,I\n")
        expect(site.widget().get_by_text("✓ Right.")).to_be_visible()
        assert "E,F,I" in site.stored("notebooks/gametree-progress.json")


def test_progress_that_the_browser_will_not_keep_is_not_lost_in_silence(
    browser, server, monkeypatch
):
    monkeypatch.setattr(server, "refused", "service-worker")  # as over plain http
    with visit(browser, server) as site:
        run(site, 'gt.exercise("alpha-beta/first-cut")')
        site.widget().get_by_role("textbox").press_sequentially("E")
        expect(site.widget().get_by_text("progress is not being saved")).to_be_visible()


def test_homework_is_answered_kept_handed_in_and_marked(first_visit):
    path = "notebooks/homework.ipynb"
    test_homework.do_homework(first_visit, path, first_visit.reload)
