"""Papers: their variants, their PDFs and the CSV key."""

import csv

import pytest
import theory_oracle
from pypdf import PdfReader
from question_oracle import Oracle
from test_questions import SEARCH_KINDS

import gametree as gt


def text_of(path):
    """With no spaces, since a PDF keeps only the places of its words."""
    return squeezed("".join(page.extract_text() for page in PdfReader(path).pages))


def squeezed(text):
    return "".join(text.replace("\u200b", "").split())


def rows_of(folder):
    with (folder / "key.csv").open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


@pytest.fixture(scope="module")
def dozen():
    return gt.paper(12, 7, kinds="value,best-strategy,pruned", shape="2x2x2x2")


def test_variants_share_a_tree_and_have_right_keys(dozen):
    for row in dozen.variants:
        assert len({question.tree for question in row}) == 1
        oracle = Oracle(row[0].tree)
        assert all(oracle.is_right(question, question.answer) for question in row)


def test_variants_differ_in_answers_or_say_that_they_do_not(dozen):
    different = {c[0].kind: len({q.answer for q in c}) for c in dozen.columns}
    assert different["value"] == 12
    assert different["best-strategy"] <= 8  # all that the shape has
    said = f"(best-strategy) has {different['best-strategy']} different answers in 12"
    assert any(said in note for note in dozen.notes)


@pytest.mark.slow
def test_every_kind_is_printed_and_worked(tmp_path):
    paper = gt.paper(
        1, 31415926, kinds=gt.QUESTION_KINDS, level="hard", cut=">", marks=2.5
    )
    files = paper.save(tmp_path / "new" / "out")
    exam, key, solutions = (text_of(files[at]) for at in (0, 1, 3))
    assert "67.5marks" in exam  # 27 kinds at 2.5 each
    assert "31415926" in key
    assert "31415926" not in exam + str(PdfReader(files[0]).metadata)
    for question, row in zip(paper.variants[0], rows_of(files[0].parent), strict=True):
        is_search = question.kind in SEARCH_KINDS
        oracle = Oracle(question.tree, ">") if is_search else theory_oracle
        assert oracle.is_right(question, row["answer"])
        assert question.mark(row["answer"]).status == "right"
        assert (row["kind"], row["marks"]) == (question.kind, "2.5")
        assert squeezed(question.task() + question.conventions()) in exam
        assert squeezed(question.solution.lines[-1]) in solutions
        assert squeezed(question.solution.lines[-1]) not in exam


@pytest.mark.parametrize(
    ("options", "size"),
    [
        ({}, (595, 842)),
        ({"page": "letter"}, (612, 792)),
    ],
)
def test_page_sizes(tmp_path, options, size):
    for file in gt.paper(1, 0, kinds="value", **options).save(tmp_path)[:2]:
        box = PdfReader(file).pages[0].mediabox
        assert (round(box.width), round(box.height)) == size


def test_text_stays_text(tmp_path):
    title = '=SUM(1) #panic("x") *b* $y$ <z> \\ ] // @r'
    drafts = gt.tree([[-7, 12], [-9, 4]]).drafts()
    drafts["N1"].name, drafts["A"].name, drafts["D"].name = "@cmd", "</svg>&", "#x*_"
    tree = gt.Tree(drafts["Root"])
    paper = gt.paper(title=title, tree=tree, kinds="value best-move pruned node-values")
    paper.save(tmp_path)
    for file in ("variant-01.pdf", "solutions.pdf"):
        for words in (title, "</svg>&", "#x*_", "@cmd"):
            assert squeezed(words) in text_of(file)
    rows = rows_of(tmp_path)
    assert [row["answer"] for row in rows[:3]] == ["-7", "'@cmd", "#x*_"]
    assert rows[0]["title"] == "'" + title


def test_control_characters_in_a_title(tmp_path):
    gt.paper(title="\t=a\0\ud800\nb", tree=[1, 2], kinds="value").save(tmp_path)
    assert rows_of(tmp_path)[0]["title"] == "' =a  \nb"


def test_multiple_choice_and_marks_by_kind(tmp_path):
    paper = gt.paper(
        seed=0, kinds=["pruned", "value"], marks={"value": 1}, multiple_choice=True
    )
    exam = text_of(paper.save(tmp_path)[0])
    assert [row["marks"] for row in rows_of(tmp_path)] == ["3", "1"]
    for question in paper.variants[0]:
        assert all(f"({label}){text}" in exam for label, text in question.options)


def test_files_are_not_overwritten_unasked(tmp_path):
    paper = gt.paper(tree=[[1, 2], [3, 4]], kinds="value")
    (tmp_path / "key.csv").write_text("mine")
    with pytest.raises(gt.GameTreeError, match="already holds key"):
        paper.save(tmp_path)
    assert [file.read_text() for file in tmp_path.iterdir()] == ["mine"]
    with pytest.raises(gt.GameTreeError, match="Cannot write"):
        paper.save(tmp_path / "key.csv")
    (tmp_path / "variant-02.pdf").write_text("old")
    (tmp_path / "variant-notes.pdf").write_text("mine")
    paper.save(tmp_path, overwrite=True)
    assert rows_of(tmp_path)[0]["answer"] == "3"
    left = {file.name for file in tmp_path.glob("variant*")}
    assert left == {"variant-01.pdf", "variant-notes.pdf"}


def test_progress_shows(tmp_path, capsys, monkeypatch):
    monkeypatch.setattr("gametree.model.progress.PATIENCE", 0)
    gt.paper(2, 0, kinds="value").save(tmp_path)
    said = capsys.readouterr().err
    assert "Choosing variant 1 of 2" in said
    assert "Typesetting variant 1 of 2" in said


def test_a_paper_shows_its_first_page():
    data, _ = gt.paper(kinds="value")._repr_mimebundle_()
    assert data["image/png"].startswith("iVBOR")


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"variants": 0}, "1 or more"),
        ({"variants": 10**6}, "at most 300"),
        ({"kinds": []}, "kinds is empty"),
        ({"kinds": "value,valeu"}, "not 'valeu'"),
        ({"seed": ""}, "seed is empty"),
        ({"levle": 1}, "Did you mean level"),
        ({"root": "min"}, "beside the tree"),
        ({"tree": [1, 2], "deep": True}, "With your own tree"),
        ({"marks": [1, 2]}, "2 numbers for 5 questions"),
        ({"marks": "-1"}, "above 0"),
        ({"marks": {"value": 1}}, "Each kind in marks"),
        ({"page": "A3"}, "page must be"),
        ({"title": None}, "title must be text"),
        ({"shape": "4x4x4"}, "too small to read"),
        ({"shape": "3x3", "kinds": "beta-cuts"}, "no beta cut"),
        ({"tree": [1, 2], "kinds": "unknown-leaf"}, "no branch is cut"),
    ],
)
def test_refusals(options, words):
    with pytest.raises(gt.GameTreeError, match=words):
        gt.paper(**options)
