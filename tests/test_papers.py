"""Papers: their variants, their PDFs and the CSV key."""

import csv
import json
from pathlib import Path

import pytest
from pypdf import PdfReader
from question_oracle import Oracle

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
def thirty():
    return gt.paper(variants=30, seed=7)


def test_variants_share_a_tree_and_have_right_keys(thirty):
    for row in thirty.variants:
        assert len({question.tree for question in row}) == 1
        oracle = Oracle(row[0].tree)
        assert all(oracle.is_right(question, question.answer) for question in row)


def test_variants_match_in_difficulty_and_differ_in_answers(thirty):
    pruned = [len(Oracle(row[0].tree).pruned()) for row in thirty.variants]
    assert min(pruned) > 0
    assert max(pruned) - min(pruned) <= 2
    columns = zip(*thirty.variants, strict=True)
    different = {c[0].kind: len({q.answer for q in c}) for c in columns}
    assert different["value"] == different["pruned"] == different["sss-solved"] == 30
    assert different["best-strategy"] == 8  # all that the shape has
    assert (
        "Question 3 (best-strategy) has 8 different answers in 30 variants."
        in thirty.notes
    )


def test_pinned_sample_of_version_1(thirty):
    sample = json.loads(
        (Path(__file__).parent / "samples/paper-1.json").read_text("utf-8")
    )
    made = [
        [row[0].tree.to_nested(), [q.answer for q in row]] for row in thirty.variants
    ]
    assert made == sample


def test_more_variants_leave_the_earlier_ones_alone(thirty):
    assert gt.paper(variants=2, seed=7).variants == thirty.variants[:2]
    assert gt.paper(variants=1, seed=8).variants != thirty.variants[:1]


def test_ragged_variants_have_one_shape():
    paper = gt.paper(4, shape="ragged", level="hard", kinds="pruned")
    trees = [row[0].tree for row in paper.variants]
    assert len({tuple(n.children for n in tree.nodes.values()) for tree in trees}) == 1
    assert all(Oracle(tree).has_deep_cut() for tree in trees)


@pytest.mark.slow
def test_every_kind_is_printed_and_worked(tmp_path):
    paper = gt.paper(
        1, 31415926, kinds=gt.QUESTION_KINDS, level="hard", cut=">", marks=2.5
    )
    files = paper.save(tmp_path / "new" / "out")
    assert [file.name for file in files] == ["variant-01.pdf", "key.pdf", "key.csv"]
    exam, key = text_of(files[0]), text_of(files[1])
    assert "55marks" in exam  # 22 kinds at 2.5 each
    assert "31415926" in key
    assert "31415926" not in exam + str(PdfReader(files[0]).metadata)
    for question, row in zip(paper.variants[0], rows_of(files[0].parent), strict=True):
        assert Oracle(question.tree, ">").is_right(question, row["answer"])
        assert question.mark(row["answer"]).status == "right"
        assert (row["kind"], row["marks"]) == (question.kind, "2.5")
        assert squeezed(question.task() + question.conventions()) in exam
        assert squeezed(question.solution.lines[-1]) in key
        assert squeezed(question.solution.lines[-1]) not in exam


@pytest.mark.parametrize(
    ("options", "size"),
    [
        ({}, (595, 842)),
        ({"page": "letter"}, (612, 792)),
        ({"shape": "3x3x3"}, (842, 595)),
    ],
)
def test_page_sizes(tmp_path, options, size):
    for file in gt.paper(kinds="value", **options).save(tmp_path)[:2]:
        box = PdfReader(file).pages[0].mediabox
        assert (round(box.width), round(box.height)) == size


def test_text_stays_text(tmp_path):
    title = '=SUM(1) #panic("x") *b* $y$ <z> \\ ] // @r'
    drafts = gt.tree([[-7, 12], [-9, 4]]).drafts()
    drafts["N1"].name, drafts["A"].name, drafts["D"].name = "@cmd", "</svg>&", "#x*_"
    tree = gt.Tree(drafts["Root"])
    paper = gt.paper(title=title, tree=tree, kinds="value best-move pruned node-values")
    for file in paper.save(tmp_path)[:2]:
        for words in (title, "</svg>&", "#x*_", "@cmd"):
            assert squeezed(words) in text_of(file)
    rows = rows_of(tmp_path)
    assert [row["answer"] for row in rows[:3]] == ["-7", "'@cmd", "#x*_"]
    assert rows[0]["title"] == "'" + title


def test_control_characters_in_a_title(tmp_path):
    gt.paper(title="\t=a\0\ud800\nb", tree=[1, 2], kinds="value").save(tmp_path)
    assert rows_of(tmp_path)[0]["title"] == "' =a   b"


def test_multiple_choice_and_marks_by_kind(tmp_path):
    paper = gt.paper(
        kinds=["pruned", "value"], marks={"value": 1}, multiple_choice=True
    )
    exam = text_of(paper.save(tmp_path)[0])
    assert [row["marks"] for row in rows_of(tmp_path)] == ["3", "1"]
    for question in paper.variants[0]:
        assert all(f"({label}){text}" in exam for label, text in question.options)


def test_files_are_not_overwritten_unasked(tmp_path, capsys):
    paper = gt.paper(tree=[[1, 2], [3, 4]], kinds="value")
    (tmp_path / "key.csv").write_text("mine")
    with pytest.raises(gt.GameTreeError, match="already holds key"):
        paper.save(tmp_path)
    assert [file.read_text() for file in tmp_path.iterdir()] == ["mine"]
    with pytest.raises(gt.GameTreeError, match="Cannot make the folder"):
        paper.save(tmp_path / "key.csv")
    (tmp_path / "variant-02.pdf").write_text("old")
    paper.save(tmp_path, overwrite=True)
    assert rows_of(tmp_path)[0]["answer"] == "3"
    assert "not in this key: variant-02.pdf" in capsys.readouterr().err


def test_progress_shows(tmp_path, capsys, monkeypatch):
    monkeypatch.setattr("gametree.model.progress.PATIENCE", 0)
    gt.paper(2, kinds="value").save(tmp_path)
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
        ({"kinds": "value,value"}, "twice"),
        ({"marks": [1, 2]}, "2 numbers for 6 questions"),
        ({"marks": "-1"}, "above 0"),
        ({"marks": {"reorder": 1}}, "Each kind in marks"),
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
