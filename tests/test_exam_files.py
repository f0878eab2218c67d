"""Exam files: what they set, what is saved, and what is refused."""

import csv
import json
import random
import tomllib
from fractions import Fraction
from math import inf
from pathlib import Path

import pytest
import typst
from pypdf import PdfReader
from question_oracle import Oracle
from test_papers import rows_of, squeezed, text_of

import gametree as gt
from gametree import cli
from gametree.exams.record import write_record
from gametree.questions.dealing.deal import question_sets
from gametree.questions.dealing.options import Options

SAMPLES = Path(__file__).parent / "samples"
FILE = SAMPLES / "exam.toml"
TIED = "[[3, 5], [4, 3], [1, 2]]"
NASTY = '=1+1 #panic("x") *b* $y$ <i>&amp; \\ ] // @r {1:MC:=a~b} `c`'


def exam_of(*questions, **top):
    return gt.exam({"seed": 0, **top, "question": list(questions)})


def described(variants):
    return [
        [[q.stem, list(map(list, q.options)), q.answer] for q in row]
        for row in variants
    ]


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    out = tmp_path_factory.mktemp("exam")
    assert cli.main(["paper", str(FILE), "-o", str(out)]) == 0
    return out


def test_the_sample_sets_what_it_says():
    exam = gt.exam(FILE)
    assert exam.marks == (4, 4, 3, 2, 1, 2, 3, 5)
    for values, pruned, choice, value, *own in exam.variants:
        assert values.tree == pruned.tree != choice.tree
        assert Oracle(pruned.tree).is_right(pruned, pruned.answer)
        right = dict(choice.options)[choice.answer].split(",")
        assert set(right) == set(Oracle(choice.tree, ">").pruned())
        assert value.answer == "14/3"
        assert "triangles" in pruned.stem
        assert [q.answer for q in own] == ["8", "a,c", "", ""]
    assert len({row[0].tree for row in exam.variants}) == 3
    assert "version 2" in exam.settings


def test_a_dictionary_and_a_file_saved_on_windows_give_the_same(tmp_path):
    text = FILE.read_text(encoding="utf-8")
    (tmp_path / "e.toml").write_text(text, encoding="utf-16", newline="\r\n")
    expected = write_record(gt.exam(FILE))
    assert write_record(gt.exam(tomllib.loads(text))) == expected
    assert write_record(gt.exam("e.toml")) == expected


def test_a_paper_is_an_exam_file_in_short():
    kinds, top = ["value", "winner", "pruned"], {"fail": "hard", "title": "T"}
    questions = [{"kind": kind, "marks": 3} for kind in kinds]
    exam = exam_of(*questions, variants=2, seed=5, **top)
    paper = gt.paper(2, 5, kinds=kinds, marks=3, **top)
    assert write_record(exam) == write_record(paper)


@pytest.mark.parametrize(
    ("tree", "options", "value"),
    [
        ("[[3, 5], [2, 9]]", {"root": "min"}, "5"),
        ("[[[1, 2], [3, 0]], [[2, 4], [9, 1]]]", {"payoffs": True}, "(2, 4)"),
        ("chance(8, 4)", {"probabilities": {"Root": ["1/4", "3/4"]}}, "5"),
    ],
)
def test_a_trees_own_options_work_wherever_it_is_given(tree, options, value):
    Path("t.txt").write_text(tree)
    exams = [
        exam_of({"kind": "value", "tree": tree, **options}),
        exam_of({"kind": "value", "tree_file": "t.txt", **options}),
        exam_of({"kind": "value"}, tree=tree, **options),
        exam_of({"kind": "value", **options}, tree=tree),
        gt.paper(kinds="value", tree=tree, **options),
    ]
    assert {exam.variants[0][0].answer for exam in exams} == {value}
    assert gt.question("value", tree=tree, **options).answer == value
    [[own]] = exam_of({"prompt": "Why?", "tree": tree, **options}).variants
    assert own.picture == gt.tree(tree, **options)


def test_who_shares_a_tree():
    [row] = exam_of(
        {"kind": "value"},
        {"kind": "pruned", "marks": 9},
        {"kind": "pruned"},
        {"kind": "value"},
        {"kind": "best-move", "new_tree": True},
        {"kind": "line", "level": "easy"},
    ).variants
    trees = [q.tree for q in row]
    assert [trees.index(tree) for tree in trees] == [0, 0, 2, 2, 4, 5]


def test_an_option_at_the_top_goes_to_the_questions_that_take_it(tmp_path):
    (tmp_path / "course").mkdir()
    (tmp_path / "course/t.txt").write_text("3 5 2 9")
    (tmp_path / "course/e.toml").write_text(
        'bounds = [0, 10]\nshape = "3x3"\n[[question]]\nkind = "pruned"\n'
        '[[question]]\nkind = "best-strategy"\nnew_tree = true\n'
        '[[question]]\nkind = "value"\ntree_file = "t.txt"\nshape = "2x2"\n'
    )
    [[pruned, strategy, value]] = gt.exam("course/e.toml").variants
    assert "from 0 to 10" in pruned.stem
    assert len(strategy.tree.leaves) == 9
    assert value.answer == "3"
    [row] = exam_of({"kind": "value"}, {"prompt": "Why?"}, tree=TIED).variants
    assert [q.picture for q in row] == [gt.tree(TIED), None]


def test_what_is_saved(folder):
    assert {path.name for path in folder.iterdir()} == {
        *(f"variant-0{n}.pdf" for n in (1, 2, 3)),
        *("key.pdf", "key.csv", "solutions.pdf", "all-variants.pdf"),
        *("exam.typ", "figures.json", "exam.json", "answers.xlsx"),
    }
    exam = gt.exam(FILE)
    paper, key, solutions = (
        text_of(folder / f"{name}.pdf") for name in ("variant-02", "key", "solutions")
    )
    assert "Youhave50minutes." in paper
    assert "defalphabeta(" in paper
    for text in (paper, key):
        assert squeezed(exam.credit_rules) in text
        assert "lesstheshareofthewrongones" in text
    for question in exam.variants[1]:
        assert squeezed(question.task()) in paper
        assert squeezed(question.answer) in key
        for line in [*question.solution.lines, question.solution.source]:
            assert squeezed(line) in solutions
    assert "MINtakesA" not in paper + key
    assert len(PdfReader(folder / "key.pdf").pages) == 1
    assert f"Exam{exam.fingerprint}" in paper


@pytest.mark.parametrize(("count", "pages"), [(1, 1), (7, 2), (16, 3)])
def test_each_variant_starts_a_new_sheet(tmp_path, count, pages):
    exam_of(*[{"prompt": "Why?", "lines": 4}] * count, variants=3).save(tmp_path)
    assert len(PdfReader("variant-01.pdf").pages) == pages
    typst.compile("exam.typ", "source.pdf")
    for name in ("all-variants.pdf", "source.pdf"):
        texts = [squeezed(page.extract_text()) for page in PdfReader(name).pages]
        starts = [at for at, text in enumerate(texts) if f"Page1of{pages}" in text]
        assert starts == [0, pages + pages % 2, 2 * (pages + pages % 2)]
        assert "Variant3" in texts[starts[2]]


def test_the_source_prints_the_same_and_can_be_edited(folder, tmp_path):
    source = (folder / "exam.typ").read_text(encoding="utf-8")
    (tmp_path / "figures.json").write_bytes((folder / "figures.json").read_bytes())
    old = '"Give the minimax value of every inner node."'
    assert source.count(old) == 1
    Path("same.typ").write_text(source, encoding="utf-8")
    Path("new.typ").write_text(
        source.replace(old, "[*Fill in* all.]"), encoding="utf-8"
    )
    for name in ("same", "new"):
        typst.compile(f"{name}.typ", f"{name}.pdf")
    assert text_of("same.pdf") == text_of(folder / "all-variants.pdf")
    assert text_of("new.pdf").count("Fillinall.") == 3


def test_the_teachers_text_stays_text(tmp_path):
    own = {"prompt": NASTY, "options": [NASTY, "b"], "answer": NASTY, "code": NASTY}
    text = {"prompt": "x\ny\0", "answer": NASTY, "solution": NASTY}
    exam_of(own, text, title=NASTY, instructions=NASTY).save(tmp_path)
    typst.compile("exam.typ", "source.pdf")
    counts = {"variant-01": 5, "source": 5, "key": 3, "solutions": 6}
    for name, count in counts.items():
        assert text_of(f"{name}.pdf").count(squeezed(NASTY)) == count, name
    assert rows_of(tmp_path)[1]["answer"] == "'" + NASTY


def test_the_key_flags_every_question_with_more_right_answers(tmp_path):
    kinds = ["value", "best-move", "best-strategy", "line", "reorder"]
    words = {"prompt": "Who?", "answer": ["MAX", "the first player"]}
    exam = exam_of(*({"kind": kind} for kind in kinds), words, tree=TIED)
    exam.save(tmp_path)
    flags = [row["also_right"] for row in rows_of(tmp_path)]
    assert flags[:4] == ["", "N2", "C,D", "Root,N2,D"]
    assert flags[4:] == ["any order that prunes 2 leaves", "the first player"]
    assert text_of("key.pdf").count("Alsoright") == 5


@pytest.mark.parametrize("multiple_choice", [False, True])
@pytest.mark.parametrize("kind", gt.QUESTION_KINDS)
def test_the_record_needs_no_draw(kind, multiple_choice, monkeypatch):
    options = {"level": "hard", "cut": ">", "ties": "deepest", "shapes": "triangles"}
    first = gt.question(kind, 1, **options)
    options |= {"tree": first.tree} if first.tree else first.drawn
    options["multiple_choice"] = multiple_choice
    seed = "7 0" if first.tree else "7 0 0"  # as the first variant of seed 7 has
    drawn = gt.question(kind, seed, **options)
    expected = drawn.prompt, drawn.answer, drawn.looks, drawn.solution.lines
    record = write_record(exam_of({"kind": kind, **options}, seed=7))
    for dice in (lambda self: 0.0, lambda self: 0.99):
        monkeypatch.setattr(random.Random, "random", dice)
        [[q]] = gt.exam(json.loads(record)).variants
        assert (q.prompt, q.answer, q.looks, q.solution.lines) == expected


@pytest.mark.parametrize(
    "asked",
    [
        {"kind": "pruned", "window": [Fraction(1, 3), inf]},
        {"kind": "value", "window": [2, 9], "fail": "hard"},
        {"kind": "value", "players": "max, chance, min", "multiple_choice": True},
        {"kind": "value", "players": "1, 2, 3", "multiple_choice": True},
        {"kind": "pruned", "players": "max, chance, min", "bounds": [0, 10]},
        {"kind": "ucb", "tree": [1, 2], "tallies": {"A": "1/2", "B": "3/9"}, "c": 2},
        {"kind": "mcts-update", "winner": "MIN"},
        {"kind": "unknown-leaf", "tree": [[3, 5], [2, 9]], "leaf": "C"},
        {"kind": "ucb", "tree": [1, 2], "tallies": {"A": "2.5/6", "B": "0/0"}},
        {"kind": "is-strategy", "tree": '[["a, b"=1, none=2], ["A-B"=3, "C D"=4]]'},
    ],
)
def test_the_record_keeps_particulars(asked):
    options = {key: value for key, value in asked.items() if key != "kind"}
    drawn = next(question_sets([asked["kind"]], 0, Options(**options)))
    assert described(exam_of(asked).variants) == described([drawn])


def test_a_record_of_version_1_opens_whole():
    exam = gt.exam(SAMPLES / "exam-v1.json")
    with (SAMPLES / "exam-v1-key.csv").open(encoding="utf-8-sig") as file:
        key = [row["answer"] for row in csv.DictReader(file)]
    assert [q.answer for row in exam.variants for q in row] == key
    assert exam.marks == (4, 4, 3, 2, 1, 2, 3, 5)
    assert exam.instructions.endswith("No notes or calculators.")


def test_a_record_of_version_1_gives_what_its_seeds_drew_in_either_generator():
    expected = json.loads((SAMPLES / "exam-v1-drawn-key.json").read_bytes())
    exam = gt.exam(SAMPLES / "exam-v1-drawn.json")
    for each in (exam, gt.exam(json.loads(write_record(exam)))):
        assert expected == [
            [
                q.task(),
                list(map(list, q.options)),
                {name: look.text for name, look in q.looks.items()},
                q.answer,
            ]
            for q in each.variants[0]
        ]


def test_a_record_of_version_2_opens_whole():
    [row] = gt.exam(SAMPLES / "exam-v2.json").variants
    with (SAMPLES / "exam-v1-key.csv").open(encoding="utf-8-sig") as file:
        key = [row["answer"] for row in csv.DictReader(file)]
    assert [q.answer for q in row[3:8]] == key[3:8]
    for question in [*row[:2], *row[8:10]]:
        assert Oracle(question.tree).is_right(question, question.answer)
    assert [q.answer for q in row[10:]] == [
        "N1: 0.723; N2: 0.754; N3: 0.829; selected: N3; played: N2",
        "N3: 28/33; N9: 5/15; L: 2/3",
    ]


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ('"version": 1, "title"', '"version": 3, "title"', "newer.*Upgrade"),
        ("gametree-exam", "other", "not the record"),
        ('"marks": [', '"marks": [1, ', "damaged"),
        ('"kind": "pruned"', '"kind": "x"', "kind must be"),
        ('"trees": [', '"trees" [', "not valid JSON"),
    ],
)
def test_a_record_that_cannot_be_used(old, new, words):
    text = (SAMPLES / "exam-v1.json").read_text(encoding="utf-8")
    Path("exam.json").write_text(text.replace(old, new))
    with pytest.raises(gt.GameTreeError, match=words):
        gt.exam(".")


@pytest.mark.parametrize(
    ("lines", "words"),
    [
        ('kind = "prunned"', "kind must be .* not 'prunned'"),
        ('knd = "pruned"', "no option “knd”.*Did you mean kind"),
        ('kind = "pruned"\nmark = 2', "no option “mark”.*Did you mean marks"),
        ('kind = "pruned"\nmarks = 0', "marks must be a number above 0"),
        ('kind = "pruned"\nmarks = true', "marks must be"),
        ('kind = "pruned"\ncut = "=>"', "cut must be"),
        ('kind = "pruned"\nlevel = "tough"', "level must be"),
        ('kind = "pruned"\ndeep = "yes"', "deep must be true or false"),
        ('kind = "pruned"\nshape = "2y"', "shape"),
        ('kind = "pruned"\nbounds = 3', "bounds"),
        ('kind = "pruned"\nseed = 1.5', "seed"),
        ('kind = "pruned"\nvariants = 3', "Move variants above"),
        ('kind = "pruned"\ntree = "[[1, 2], [3"', "tree: Line 1"),
        ('kind = "pruned"\ntree_file = "none.txt"', "tree: Cannot read"),
        ('kind = "pruned"\ntree = [1, 2]\ntree_file = "x"', "tree or tree_file"),
        ('kind = "pruned"\nprompt = "Why?"', "exactly one of kind"),
        ('kind = "pruned"\nanswer = "A"', "no option “answer”"),
        ('kind = "best-strategy"\nbounds = [0, 9]', "bounds= has no meaning"),
        ('kind = "beta-cuts"\nnew_tree = true', "no beta cut"),
        ("marks = 2", "exactly one of kind"),
        ('prompt = ""', "prompt is empty"),
        (r'prompt = "Is \beta 3?"', "prompt holds a control.*single quotes"),
        (r'prompt = "?"' + "\n" + r'options = ["\theta", "x"]', "options holds a"),
        ("prompt = 3", "prompt must be text"),
        ('prompt = "?"\nanswer = true', "answer may hold only"),
        ('prompt = "?"\nanswer = 2026-01-01', "answer may hold only"),
        ('prompt = "?"\nanswer = "x"\ntolerance = 1', "tolerance is for"),
        ('prompt = "?"\nanswer = 1\ntolerance = -1', "tolerance must be"),
        (
            'prompt = "?"\noptions = ["x", "y"]\nanswer = "a"',
            "answer must be an option",
        ),
        ('prompt = "?"\noptions = ["x", "x"]\nanswer = "x"', "same option twice"),
        ('prompt = "?"\noptions = "x"\nanswer = "x"', "options must list"),
        ('prompt = "?"\nlines = 99', "lines may be at most"),
        ('exercise = "alpha-beta/write-alfabeta"', "Did you mean"),
        ('exercise = "alpha-beta/deep-cut"', "must name a coding exercise"),
    ],
)
def test_a_mistake_is_refused_with_its_question(lines, words):
    start = 'shape = "3x3"\n[[question]]\nkind = "value"\n[[question]]\n'
    Path("e.toml").write_text(start + lines)
    with pytest.raises(gt.GameTreeError, match=f"^e.toml: Question 2: .*{words}"):
        gt.exam("e.toml")


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("", r"Begin each question with \[\[question\]\]"),
        ('[question]\nkind = "value"', "Begin each question"),
        ('[[questions]]\nkind = "value"', "Did you mean question"),
        ("title = Midterm", "not valid TOML.*line 1"),
        (r'title = "\alpha"', "not valid TOML.*single quotes"),
        ("varients = 3", "Did you mean variants"),
        ("variants = 301", "at most 300"),
        ("version = 3", "version must be"),
        ('shapes = "stars"', "^e.toml: shapes must be"),
        ('c = 2\n[[question]]\nkind = "value"', "c= has no meaning in value"),
    ],
)
def test_a_mistake_at_the_top(text, words):
    Path("e.toml").write_text(text)
    with pytest.raises(gt.GameTreeError, match=words):
        gt.exam("e.toml")


def test_the_command_takes_a_file_or_options(capsys):
    assert cli.main(["paper", str(FILE), "--seed", "0", "-o", "out"]) == 2
    assert "leave out --seed" in capsys.readouterr().err
    assert cli.main(["mark", ".", "a.csv", "-o", "b.csv"]) == 2
    assert "holds no exam.json" in capsys.readouterr().err


def everything_in(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}
