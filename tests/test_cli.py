import io
import json
import subprocess
import sys

import pytest
from pypdf import PdfReader

import gametree as gt
from gametree.cli import main
from gametree.commands.lab import FIRST, copy_course, outdated


@pytest.fixture(autouse=True)
def folder(tmp_path):
    (tmp_path / "t.txt").write_text("[[3,12,8],[2,4,6],[14,5,2]]")
    return tmp_path


def test_solve_as_json(capsys):
    assert main(["solve", "t.txt", "--json"]) == 0
    found = json.loads(capsys.readouterr().out)
    assert (found["value"], found["best_moves"], found["pruned"]) == (
        3,
        [0],
        ["E", "F"],
    )
    assert (found["read"], found["best_strategy"]) == (list("ABCDGHI"), list("ABC"))
    assert found["leaves"]["G"] == 14


def test_solve_reads_standard_input_with_options(capsys, monkeypatch):
    typed = "10 -inf 10 inf".encode("utf-16")
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(typed)))
    options = ["--shape", "2x2", "--root", "MIN", "--cut", ">", "--json"]
    assert main(["solve", "-", *options]) == 0
    found = json.loads(capsys.readouterr().out)
    assert (found["value"], found["pruned"], found["leaves"]["B"]) == (10, [], "-inf")


def test_solve_in_words(capsys):
    main(["solve", "t.txt"])
    assert "Alpha-beta prunes     E,F\n" in capsys.readouterr().out


@pytest.mark.parametrize(
    ("options", "start"),
    [
        ("-o o.svg --filled", b"<svg"),
        ("-o o.png --strategy best --grey", b"\x89PNG"),
        ("-o o.tex --algorithm sss --step 3", b"%"),
        ("-o o.dot --strategy A,B", b"digraph"),
        ("-o o.html", b"<!doctype"),
        ("-o o.gif --algorithm minimax", b"GIF"),
        ("-o o.json", b"{"),
    ],
)
def test_draw(folder, options, start):
    assert main(["draw", "t.txt", *options.split()]) == 0
    assert (folder / options.split()[1]).read_bytes().startswith(start)


def test_a_search_as_pdf_is_slides():
    main(["draw", "t.txt", "-o", "all.pdf", "--algorithm", "alphabeta"])
    main(["draw", "t.txt", "-o", "one.pdf", "--algorithm", "alphabeta", "--step", "-1"])
    steps = len(gt.trace(gt.alphabeta, gt.load("t.txt")))
    assert [len(PdfReader(f).pages) for f in ("all.pdf", "one.pdf")] == [steps, 1]


def test_slides_of_some_steps_and_of_a_strategy(folder):
    def slides(*options):
        assert main(["draw", "t.txt", "-o", "s.pdf", "--overwrite", *options]) == 0
        return [page.extract_text() for page in PdfReader("s.pdf").pages]

    tree = gt.load("t.txt")
    cuts = slides("--algorithm", "alphabeta", "--steps", "cuts", "--title", "Week 5")
    assert len(cuts) == len(gt.trace(gt.alphabeta, tree).cuts)
    assert all("Week 5" in slide for slide in cuts)
    assert len(slides("--steps", "2-4")) == 3
    stepped = "--algorithm", "strategy", "--strategy"
    assert "no strategy" in slides(*stepped, "A")[-1]
    assert (
        "for MIN is complete" in slides(*stepped, "best", "--strategy-for", "min")[-1]
    )
    assert main(["draw", "t.txt", "-o", "check.html", *stepped, "A"]) == 0
    assert "Is it a strategy" in (folder / "check.html").read_text(encoding="utf-8")


def test_paper_overwrites_only_when_asked(folder):
    command = ["paper", "--variants", "2", "--seed", "7", "-o", "out"]
    assert [main(command), main(command), main([*command, "--overwrite"])] == [0, 2, 0]
    assert len(list((folder / "out").iterdir())) == 10


@pytest.mark.parametrize("name", ["lecture.tex", "exam.json", "a.pdf", "a.html"])
def test_draw_replaces_a_file_only_when_asked(folder, name, capsys):
    (folder / name).write_text("mine")
    assert main(["draw", "t.txt", "-o", name]) == 2
    assert "--overwrite" in capsys.readouterr().err
    assert (folder / name).read_text() == "mine"
    assert main(["draw", "t.txt", "-o", name, "--overwrite"]) == 0
    assert (folder / name).read_bytes() != b"mine"


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("solve missing.txt", "Cannot read missing.txt"),
        ("solve t.txt --cut =", "invalid choice"),
        ("solve t.txt --shape 2x2", "2x2"),
        ("draw t.txt", "-o"),
        ("draw t.txt -o t.txt", "own file"),
        ("draw t.txt -o o.doc", "format"),
        ("draw t.txt -o nowhere/o.svg", "no folder"),
        ("draw t.txt -o o.gif --step 2", "for one picture"),
        ("draw t.txt -o o.svg --steps cuts", "are for a .pdf"),
        ("draw t.txt -o o.pdf --algorithm strategy", "Say which strategy"),
        ("lab t.txt", "Cannot put the course"),
        ("solve [[1,2],3]", "not the tree itself"),
        ("fly", "invalid choice"),
    ],
)
def test_a_refusal_is_one_line_and_status_2(command, cause):
    program = [sys.executable, "-m", "gametree", *command.split()]
    done = subprocess.run(program, capture_output=True, text=True)
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (2, "", 1)
    assert cause in done.stderr


def test_copying_the_course_overwrites_nothing(folder):
    total = copy_course(folder)
    (folder / FIRST).write_text("my notes")
    (folder / "exercises/03-minimax.ipynb").unlink()
    assert total > 20 and copy_course(folder) == 1
    assert (folder / FIRST).read_text() == "my notes"


def test_only_an_earlier_edition_counts_as_outdated(folder):
    def rewrite(name, edition, source):
        notebook = json.loads((folder / name).read_bytes())
        notebook["metadata"].pop("gametree")
        if edition:
            notebook["metadata"]["gametree"] = {"edition": edition}
        notebook["cells"][0]["source"] = source or notebook["cells"][0]["source"]
        (folder / name).write_text(json.dumps(notebook))

    copy_course(folder)
    current = json.loads((folder / FIRST).read_bytes())["metadata"]["gametree"]
    rewrite(FIRST, current["edition"], "my own notes")
    rewrite("exercises/01-games-and-trees.ipynb", None, "as it was first released")
    rewrite("exercises/02-colouring.ipynb", None, "")
    rewrite("exercises/03-minimax.ipynb", 999, "from a later gametree")
    (folder / "exercises/04-alpha-beta.ipynb").write_text("[")
    assert outdated(folder) == ["exercises/01-games-and-trees.ipynb"]


@pytest.mark.parametrize("page", ["cp1252", "cp437", "ascii"])
def test_a_windows_code_page_keeps_numbers(folder, monkeypatch, page):
    (folder / "t.txt").write_text("[甲=-12, B=-inf]", encoding="utf-8")
    monkeypatch.setattr(sys, "stdout", io.TextIOWrapper(io.BytesIO(), page))
    monkeypatch.setattr(sys, "stderr", io.TextIOWrapper(io.BytesIO(), page))
    assert main(["solve", "t.txt"]) == 0
    assert main(["solve", "t.txt", "--bounds", "-5", "5"]) == 2
    sys.stderr.flush()
    printed = sys.stdout.buffer.getvalue().decode(page)
    assert "\\u7532=-12 B=-" in printed and "Value                 -12" in printed
    assert b"-5" in sys.stderr.buffer.getvalue()
