"""Quizzes for course systems.

Moodle and Canvas are not run. Their files are read back here by the rules that their
importers' source gives, and marked by those rules. nbgrader is run for real.
"""

import csv
import io
import json
import random
import re
import runpy
import subprocess
import tomllib
import zipfile
from base64 import b64decode
from html import unescape
from pathlib import Path
from urllib.parse import unquote
from xml.etree import ElementTree

import nbformat
import pytest
from PIL import Image
from test_exam_files import FILE, NASTY, TIED, exam_of

import gametree as gt
from gametree import cli
from gametree.study.written import exercises_of, lessons

ROOT = Path(__file__).parent.parent
GAP = re.compile(r"\{1:([A-Z_]+):(.*?)\}")
CHANCE = "max(chance(1/3: 8, 2/3: 3), min(4, 5))"


def words_in(html):
    return " ".join(unescape(re.sub("<[^>]*>", " ", html)).split())


def moodle(exam):
    """The questions in each category, and what the command says."""
    said = repr(exam.export("q.xml", "moodle", overwrite=True))
    pools = {}
    for item in ElementTree.parse("q.xml").getroot():
        if item.get("type") == "category":
            pool = pools[item.findtext("category/text")] = []
        else:
            pool.append(item)
    return list(pools.values()), said


def gaps_in(item):
    """Each gap's type, and its options' weights. One layer of escapes is undone."""
    for kind, body in GAP.findall(item.findtext("questiontext/text")):
        if kind == "NUMERICAL":
            yield kind, list(map(float, body.removeprefix("=").split(":")))
            continue
        assert not re.search(r"(?<!\\)#", body)  # which would begin its feedback
        options = [re.fullmatch(r"%(-?\d+)%(.+)", o).groups() for o in body.split("~")]
        undone = {unescape(text).replace("\\#", "#"): w for w, text in options}
        yield kind, {words_in(text): int(w) / 100 for text, w in undone.items()}


def ticked_in_moodle(weights, ticked):
    gains = sum(weight for weight in weights.values() if weight > 0)
    each = (weights[t] / gains if weights[t] > 0 else weights[t] for t in ticked)
    return max(0, sum(each))


def canvas(exam):
    said = repr(exam.export("q.zip", "qti", overwrite=True))
    with zipfile.ZipFile("q.zip") as package:
        files = {name: package.read(name) for name in package.namelist()}
    [quiz] = [data for name, data in files.items() if re.search(r"_\w{60,}\.xml", name)]
    root = ElementTree.fromstring(re.sub(b' xmlns="[^"]*"', b"", quiz))
    return root.findall("assessment/section/section"), files, said


def type_of(item):
    return item.findtext(".//qtimetadatafield[fieldlabel='question_type']/fieldentry")


def canvas_options(item):
    """Each option's words, and whether full marks need it."""
    earning = item.find(".//respcondition[setvar]/conditionvar")
    right = {
        e.text for e in [*earning.findall("varequal"), *earning.findall("and/varequal")]
    }
    return {
        words_in(label.findtext(".//mattext")): label.get("ident") in right
        for label in item.iter("response_label")
    }


def test_moodle_has_pools_pictures_and_feedback():
    exam = gt.exam(FILE)
    [instructions, *pools], said = moodle(exam)
    assert "50 minutes" in words_in(instructions[0].findtext("questiontext/text"))
    assert [len(pool) for pool in pools] == [3, 3, 3, 1, 1, 1, 1, 1]
    assert [pool[0].get("type") for pool in pools] == [
        *("cloze", "cloze", "multichoice", "numerical"),
        *("numerical", "cloze", "essay", "essay"),
    ]
    assert re.findall(r"Question (\d)", said) == ["7", "8"]
    for pool, column in zip(pools, exam.columns, strict=True):
        for item, question in zip(pool, column, strict=False):
            assert question.task() in words_in(item.findtext("questiontext/text"))
            why = words_in(item.findtext("generalfeedback/text"))
            assert all(line in why for line in question.solution.lines)
            assert bool(item.findall("questiontext/file")) == bool(question.picture)
            for field in item.findall("*[text]"):
                shown = re.findall('@@PLUGINFILE@@/([^"]+)', field.findtext("text"))
                assert shown == [file.get("name") for file in field.findall("file")]
                for file in field.findall("file"):
                    assert Image.open(io.BytesIO(b64decode(file.text))).width > 300
            assert {a.get("fraction") for a in item.findall("answer")} <= {"0", "100"}
    number = pools[3][0].find("answer")
    assert abs(float(number.findtext("text")) - 4.667) < float(
        number.findtext("tolerance")
    )


def test_each_exam_has_moodle_categories_of_its_own():
    def categories(seed):
        exam_of({"kind": "value"}, seed=seed, instructions="Go.").export(
            "q.xml", "moodle", overwrite=True
        )
        return {e.text for e in ElementTree.parse("q.xml").findall("*/category/text")}

    one, other = categories(1), categories(2)
    assert len(one) == 2 and one == categories(1)
    assert not one & other
    assert not any(path.startswith(("$", "top/")) for path in one)


def test_canvas_keeps_its_solutions_back():
    files = canvas(exam_of({"prompt": "?", "answer": 1}, instructions="Go."))[1]
    [meta] = [data for name, data in files.items() if name.endswith("_meta.xml")]
    assert b"<show_correct_answers>false<" in meta
    assert b"<hide_results>always<" in meta


@pytest.mark.parametrize("marks", [0.375, "2/3", "1/3", 0.005, 7])
def test_a_right_answer_earns_just_the_most_in_nbgrader(marks):
    exam_of({"prompt": "?", "answer": 1, "marks": marks}).export("q.ipynb", "nbgrader")
    *_, answer, test = nbformat.read("q.ipynb", 4).cells
    *lines, last, _ = test.source.splitlines()
    names = {}
    exec("\n".join([answer.source, *lines]), names)
    assert float(repr(eval(last, names))) == test.metadata.nbgrader.points


def test_ticks_in_moodle_earn_what_they_do_on_paper():
    exam, dice = gt.paper(4, 0, kinds="pruned,inspected"), random.Random(0)
    for pool, column in zip(moodle(exam)[0], exam.columns, strict=True):
        for item, question in zip(pool, column, strict=True):
            [(_, weights)] = gaps_in(item)
            leaves = list(question.tree.leaves)
            assert list(weights) == leaves
            right = question.answer.split(",")
            assert ticked_in_moodle(weights, right) == pytest.approx(1)
            assert ticked_in_moodle(weights, leaves) < 1e-9
            for _ in range(30):
                ticked = dice.sample(leaves, dice.randint(1, 9))
                gap = question.mark(ticked).score - ticked_in_moodle(weights, ticked)
                assert -1e-9 < gap < 0.01 * len(set(ticked) - set(right)) + 1e-9


def right_in_moodle(item, question):
    """What the file gives full marks, as it would be typed on paper."""
    texts = {question.form.in_print(text): label for label, text in question.options}
    gaps = list(gaps_in(item))
    if not gaps:
        right = item.findall("answer[@fraction='100']")
        return [texts.get(t, t) for t in (words_in(a.findtext("text")) for a in right)]
    if gaps[0][0].startswith("MULTIRESPONSE"):
        return [[texts.get(t, t) for t, weight in gaps[0][1].items() if weight > 0]]
    cells = (g[0] if kind == "NUMERICAL" else max(g, key=g.get) for kind, g in gaps)
    return [{name: [next(cells) for _ in columns] for name, columns in question.fields}]


@pytest.mark.slow
def test_every_kind_is_marked_rightly_or_said_to_be_converted():
    exam = gt.paper(2, 5, kinds=gt.QUESTION_KINDS, version=2)
    pools, said = moodle(exam)
    essays = set()
    for pool, column in zip(pools, exam.columns, strict=True):
        for item, question in zip(pool, column, strict=True):
            if item.get("type") == "essay":
                essays.add(question.kind)
                assert f"({question.kind}) is an essay" in said
                continue
            answers = right_in_moodle(item, question)
            assert {question.mark(answer).score for answer in answers} == {1}
    assert essays == {"reorder", "node-bounds", "ucb", "mcts-update"}

    groups, _, said = canvas(exam)
    for group, column in zip(groups, exam.columns, strict=True):
        for item, question in zip(group.findall("item"), column, strict=True):
            if type_of(item) == "essay_question":
                assert f"({question.kind}) is an essay" in said
            elif type_of(item) == "numerical_question":
                low, high = (float(item.findtext(f".//var{s}")) for s in ("gte", "lte"))
                assert low < float(question.answer) < high < low + 0.001
            else:
                options = canvas_options(item)
                labels = {text: label for label, text in question.options}
                right = [labels.get(t, t) for t in options if options[t]]
                assert question.mark(",".join(right)).score == 1
                assert len(right) <= len(options) / 2  # or ticking all would pay


def test_ties_are_never_marked_wrong():
    kinds = ["best-move", "line", "best-strategy"]
    exam = exam_of(*({"kind": kind} for kind in kinds), tree=TIED)
    pools, said = moodle(exam)
    right = [
        right_in_moodle(p[0], q) for p, q in zip(pools, *exam.variants, strict=True)
    ]
    assert right[:2] == [["N1", "N2"], ["Root,N1,A", "Root,N2,D"]]
    offered = [words_in(a.findtext("text")) for a in pools[2][0].findall("answer")]
    assert len({"A,B", "C,D"} & set(offered)) == 1
    assert "(best-strategy) became multiple choice" in said
    groups, _, said = canvas(exam)
    assert [type_of(group.find("item")) for group in groups[:2]] == [
        "essay_question"
    ] * 2
    assert "only one right option" in said


def test_answers_that_no_box_takes_become_options():
    none = {"kind": "pruned", "tree": [[1, 2], [3, 4]]}
    payoffs = {"kind": "value", "players": "1, 2"}
    exam = exam_of(none, payoffs, {"kind": "unknown-leaf"})
    for said in (moodle(exam)[1], canvas(exam)[2]):
        assert said.count("became multiple choice") == 3


def test_canvas_has_pools_pictures_and_feedback():
    exam = gt.exam(FILE)
    groups, files, said = canvas(exam)
    assert [len(group.findall("item")) for group in groups] == [3, 3, 3, 1, 1, 1, 1, 1]
    assert {group.findtext(".//selection_number") for group in groups} == {"1"}
    assert [float(g.findtext(".//points_per_item")) for g in groups] == [*exam.marks]
    assert "(pruned) is marked by Canvas's rule" in said
    for item, question in zip(groups[1].findall("item"), exam.columns[1], strict=True):
        text = item.findtext("presentation/material/mattext")
        assert question.task() in words_in(text)
        [source] = re.findall('src="%24IMS-CC-FILEBASE%24/([^"]+)', text)
        assert Image.open(io.BytesIO(files[unquote(source)])).width > 300
        why = words_in(item.findtext("itemfeedback//mattext"))
        assert question.solution.lines[0] in why
        options = canvas_options(item)
        assert ",".join(filter(options.get, options)) == question.answer


@pytest.mark.parametrize(
    ("given", "inside", "outside"),
    [
        ({"answer": 0}, [0], [0.001, -0.001]),
        ({"answer": -3}, [-3], [-3.01, 3]),
        ({"answer": 1, "tolerance": 1}, [0, 2], [-0.01, 2.01]),
        ({"answer": "1/3"}, [0.333, 0.3333], [0.3]),
        ({"answer": "1/36"}, [0.0278], [0.03, 0.025]),
    ],
)
def test_numbers(given, inside, outside):
    exam = exam_of({"prompt": "?", **given})
    item = canvas(exam)[0][0].find("item")
    ranges = [[float(item.findtext(f".//var{sign}")) for sign in ("gte", "lte")]]
    answer = moodle(exam)[0][0][0].find("answer")
    value, slack = (float(answer.findtext(name)) for name in ("text", "tolerance"))
    for low, high in [*ranges, (value - slack, value + slack)]:
        assert all(low <= number <= high for number in inside)
        assert not any(low <= number <= high for number in outside)


def test_the_teachers_text_stays_text():
    nasty = f"{NASTY} ![x](no.png) <!-- c --> \\num{{1}} _a_ ```{{.python .run}}"
    options = {"options": [nasty, "1. b", "% c"], "answer": [nasty], "solution": nasty}
    asked = {"prompt": f"{nasty}\nEND_GROUP\n\n*a) x", **options}
    exam = exam_of(asked, title="a/b <c>\nd", instructions=nasty)
    [[_], [item]], _ = moodle(exam)
    [(_, weights)] = gaps_in(item)
    assert list(weights) == options["options"]
    assert nasty in words_in(item.findtext("questiontext/text"))
    [group], _, _ = canvas(exam)
    assert list(canvas_options(group.find("item"))) == options["options"]
    for place in ("presentation/material/mattext", "itemfeedback//mattext"):
        assert nasty in words_in(group.findtext(f"item/{place}"))
    exam.export("q.ipynb", "nbgrader")
    cell = nbformat.read("q.ipynb", 4).cells[1]
    assert nasty in words_in(cell.source)
    assert not set("$*`\\_") & set(cell.source.partition(">")[2])


@pytest.mark.parametrize(
    ("words", "said"),
    [
        ("--to moodle -o q.zip", "must end in .xml"),
        ("--to blackboard -o q.xml", "invalid choice"),
        ("--to moodle -o q.xml --variant 1", "variant is for nbgrader"),
        ("--to nbgrader -o q.ipynb --variant 2", "no variant 2"),
        ("--to qti -o q.zip", "Question 1 has 1.5 marks"),
        ("--to moodle -o mine.xml", "already holds mine.xml"),
    ],
)
def test_refusals(words, said, capsys):
    Path("e.toml").write_text('[[question]]\nprompt = "Why?"\nmarks = 1.5')
    Path("mine.xml").write_text("mine")
    assert cli.main(["export", "e.toml", *words.split()]) == 2
    assert said in capsys.readouterr().err
    assert Path("mine.xml").read_text() == "mine"
    assert not list(Path().glob("q.*"))


@pytest.mark.slow
@pytest.mark.parametrize("lesson", lessons())
def test_every_coding_exercise_can_be_set(lesson, capsys):
    names = [n for n, build in exercises_of(lesson).items() if build().entry == "code"]
    for name in names:
        exam_of({"exercise": name}).export("q.ipynb", "nbgrader", overwrite=True)
        *_, imports, answer, test = nbformat.read("q.ipynb", 4).cells
        starter = answer.source.partition("### BEGIN SOLUTION")[0]
        for source, status in [(answer.source, "right"), (starter, "unanswered")]:
            Path(f"{status}.py").write_text(
                "\n".join([imports.source, source, test.source]), encoding="utf-8"
            )
            mark = runpy.run_path(f"{status}.py")["mark"]
            assert (mark.score == 1) == (status == "right"), (name, mark.feedback)


@pytest.mark.slow
def test_the_nbgrader_cycle():
    def nbgrader(*words):
        start = ["uv", "run", "--project", ROOT, "--with", "nbgrader>=0.9"]
        done = subprocess.run([*start, "nbgrader", *words], capture_output=True)
        assert done.returncode == 0, done.stderr.decode()

    table = tomllib.loads(FILE.read_text(encoding="utf-8"))
    table["question"][3]["marks"], table["question"][4]["marks"] = 0.375, "2/3"
    exam = gt.exam(table)
    Path("source/test").mkdir(parents=True)
    exam.export("source/test/exam.ipynb", "nbgrader", variant=2)
    nbformat.validate(nbformat.read("source/test/exam.ipynb", 4))
    nbgrader("generate_assignment", "test")
    released = Path("release/test/exam.ipynb").read_text(encoding="utf-8")
    questions = exam.variants[1]
    for secret in (
        "gametree-exam",
        "MIN takes A",
        "14/3",
        questions[1].answer,
        "break",
    ):
        assert secret not in released

    pruned = questions[1].answer.split(",")
    right = {
        f"answer-{n}": f"answer_{n} = {q.answer!r}"
        for n, q in enumerate(questions[:6], 1)
    }
    right["answer-8"] = questions[7].solution.source
    partly = {
        "answer-2": f"answer_2 = {pruned[0]!r}",
        "answer-4": 'answer_4 = "4"',
        "answer-5": 'answer_5 = "lots"',
        "answer-6": 'answer_6 = "a"',
        "answer-8": right["answer-8"].replace("alpha >= beta", "False"),
    }
    for student, answers in {"all": right, "some": partly, "none": {}}.items():
        notebook = json.loads(released)
        for cell in notebook["cells"]:
            name = cell["metadata"]["nbgrader"]["grade_id"]
            cell["source"] = answers.get(name, cell["source"])
        Path(f"submitted/{student}/test").mkdir(parents=True)
        Path(f"submitted/{student}/test/exam.ipynb").write_text(json.dumps(notebook))
    nbgrader("autograde", "test")
    nbgrader("generate_feedback", "test")
    nbgrader("export")
    with Path("grades.csv").open() as file:
        rows = {row["student_id"]: row for row in csv.DictReader(file)}
    scores = {student: float(row["score"]) for student, row in rows.items()}
    some = pytest.approx(4 / len(pruned) + 1, abs=0.006)
    most = sum(exam.marks)  # of which question 7's 3 are given by hand
    assert scores == {"all": pytest.approx(most - 3), "some": some, "none": 0}
    assert float(rows["all"]["max_score"]) == pytest.approx(most)
    feedback = Path("feedback/some/test/exam.html").read_text(encoding="utf-8")
    assert f"You have 1 of the {len(pruned)} right leaves" in feedback
    assert "gametree-exam" in feedback  # so it does show the hidden tests
    assert "heron" not in feedback


def test_moodle_takes_either_window_at_a_cut(tmp_path):
    exam = gt.paper(1, 0, kinds="node-values", tree=[[4], [1, 6]])
    text = exam.export(tmp_path / "quiz.xml", "moodle").path.read_text(encoding="utf-8")
    menus = re.findall(r"MULTICHOICE:(.*?)\}", text)
    assert [menu.count("%100%") for menu in menus] == [1] * 8 + [2]
