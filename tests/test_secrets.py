"""The seed: each exam has its own, and nothing that a student gets holds it."""

import re
import tomllib
import zipfile
from pathlib import Path

import pytest
from simulated_class import class_of, saved
from test_papers import text_of

import gametree as gt
from gametree.cli import main
from notebooks import NOTEBOOKS, ROOT

TREE = "[[[3, 5], 9], [[1, 2], [0, 7]]]"
NO_SEED = 'variants = 2\n[[question]]\nkind = "value"\n'


def seed_in(exam):
    return re.match("Seed ([^;]+)", exam.settings)[1]


def trees_of(exam):
    return [question.tree for row in exam.variants for question in row]


def test_each_exam_draws_a_seed_of_its_own_which_sets_it_again():
    assert main(["paper", "--kinds", "value", "-o", "out"]) == 0
    exam, others = gt.exam("out"), [gt.paper(kinds="value") for _ in range(3)]
    seed = seed_in(exam)
    assert len({seed, *map(seed_in, others)}) == 4
    assert len(re.findall("[0-9a-f]", seed)) >= 16
    assert seed in text_of("out/key.pdf")
    assert main(["paper", "--kinds", "value", "--seed", seed, "-o", "again"]) == 0
    assert trees_of(gt.exam("again")) == trees_of(exam) != trees_of(others[0])


@pytest.mark.parametrize(
    ("words", "seed"),
    [(["two words"], "two words"), (["two", "words"], "two words"), (["0415"], 415)],
)
def test_the_command_takes_a_seed_in_words(words, seed):
    assert main(["paper", "--kinds", "value", "--seed", *words, "-o", "out"]) == 0
    assert trees_of(gt.exam("out")) == trees_of(gt.paper(1, seed, kinds="value"))


def test_an_exam_with_no_seed_is_marked_only_as_it_was_saved(capsys):
    Path("e.toml").write_text(NO_SEED)
    exam = gt.exam("e.toml")
    sheet = saved(
        [["student", "variant", 1], ["a", 2, exam.variants[1][0].answer]], Path("a.csv")
    )
    assert main(["mark", "e.toml", "a.csv", "-o", "marks.csv"]) == 2
    assert "has no seed" in capsys.readouterr().err
    for unsaved in (exam, gt.paper(2, kinds="value"), gt.exam(tomllib.loads(NO_SEED))):
        with pytest.raises(gt.GameTreeError, match="has no seed"):
            unsaved.mark(sheet)
    exam.save("out")
    Path("e.toml").write_text(f'seed = "{seed_in(exam)}"\n{NO_SEED}')
    for kept in (exam, gt.exam("out"), gt.exam("e.toml")):
        assert kept.mark(sheet).totals == {"a": 2}


@pytest.mark.parametrize(
    ("asked", "is_drawn"),
    [
        ({"kind": "value"}, False),
        ({"kind": "value", "multiple_choice": True}, True),
        ({"kind": "is-strategy"}, True),
        ({"kind": "is-strategy", "sets": ["A,C", "A"]}, False),
        ({"kind": "unknown-leaf"}, True),
    ],
)
def test_on_your_own_tree_a_seed_is_needed_only_for_what_is_drawn(asked, is_drawn):
    exam = gt.exam({"tree": TREE, "question": [asked]})
    assert exam.is_kept != is_drawn


def contents_of(path):
    if path.suffix == ".pdf":
        return text_of(path) + path.read_bytes().decode("latin-1")
    if zipfile.is_zipfile(path):
        with zipfile.ZipFile(path) as archive:
            return str([(name, archive.read(name)) for name in archive.namelist()])
    return path.read_text(encoding="utf-8")


@pytest.mark.parametrize("source", ["new", "format 1"])
def test_only_the_key_and_the_record_hold_the_seed(tmp_path, source):
    kinds = ["pruned", "is-strategy", "unknown-leaf", "ucb"]
    questions = [{"kind": kind, "tree": TREE} for kind in kinds]
    questions += [{"kind": "value"}, {"kind": "value", "seed": "osprey", "tree": TREE}]
    exam = gt.exam({"seed": "osprey kettle marble", "question": questions})
    if source == "format 1":
        exam = gt.exam(ROOT / "tests/samples/exam-v1-drawn.json")
    exam.save("out")
    exam.mark(saved(class_of(3, exam), Path("a.csv"))).save("marks.csv")
    for name, to in [("q.xml", "moodle"), ("q.zip", "qti"), ("q.ipynb", "nbgrader")]:
        exam.export(name, to)
    files = [path for path in tmp_path.rglob("*") if path.is_file()]
    assert len(files) == 18
    holders = {path.name for path in files if "osprey" in contents_of(path)}
    assert holders == {"key.pdf", "exam.json"}
    assert "osprey" not in repr([exam, exam.variants, exam._repr_mimebundle_()])


def test_no_example_hands_out_the_seed_of_an_exam():
    pages = [ROOT / "README.md", *ROOT.glob("docs/*.md"), *NOTEBOOKS]
    given = r"(?m)--seed [^A-Z`]|^\W*seed = |paper\([^)]*seed=\d|Seed [\w-]+; "
    assert [p.name for p in pages if re.search(given, p.read_text("utf-8"))] == []


def test_a_site_will_not_publish_a_saved_exam(capsys):
    gt.paper(kinds="value").save("week-5/quiz")
    assert main(["site", "site", "--add", "week-5"]) == 2
    assert "quiz holds an exam's key and seed" in capsys.readouterr().err
    assert not Path("site").exists()
