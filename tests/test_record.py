import json
import random
import subprocess
import sys
from collections import Counter
from pathlib import Path

import pytest
from filelock import FileLock

import gametree as gt
from gametree.study import record as record_module
from gametree.study.progress_file import no_progress, read_progress
from gametree.study.record import Record

SAMPLES = Path(__file__).parent / "samples"
FIRST = (SAMPLES / "progress-v1.json").read_text()
SECOND = (SAMPLES / "progress-v2.json").read_text()
THIRD = (SAMPLES / "progress-v3.json").read_text()
SINCE_SECOND = {"version": 3, "topics": []}


@pytest.fixture
def path(tmp_path):
    return tmp_path / "progress.json"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_version_1_opens_whole_and_is_saved_as_version_3(path, encoding):
    path.write_text(FIRST, encoding)
    record = Record(path)
    assert (record.average("pruned"), record.average("winner")) == (0.5, None)
    assert (record.news, path.read_text(encoding)) == ("", FIRST)
    record.note_work("minimax/back-up", {"hints": 1})
    added = {"unfinished": {}, "exercises": {"minimax/back-up": {"hints": 1}}}
    assert json.loads(path.read_text()) == json.loads(FIRST) | SINCE_SECOND | added


def test_version_1_s_exam_is_listed_with_its_score(path):
    path.write_text(FIRST)
    practice = gt.practice(file=path)
    assert practice.exam_table.data["rows"] == [["2026-03-14", "medium", "62%"]]
    practice.pick_exam(0)
    assert "has no review" in practice.status.text


def test_version_2_opens_whole(path):
    path.write_text(SECOND)
    assert Record(path).data == json.loads(SECOND) | SINCE_SECOND
    exercise = gt.exercise("alpha-beta/first-cut", file=path)
    assert (exercise.form.answer, exercise.hinted) == ("E,F", 1)
    assert str(exercise.reply).startswith("Partly right (67%).")


def test_a_mock_exam_of_generator_1_keeps_its_score_and_answers(path):
    path.write_text(SECOND)
    practice = gt.practice(file=path)
    assert practice.exam_table.data["rows"] == [["2026-12-25", "easy", "50%"]]
    practice.pick_exam(0)
    assert "has no review" in practice.status.text
    practice.start_exam()  # a new one, since no other questions may take its answers
    assert set(practice.exam.answers) == {""}
    before, after = json.loads(SECOND), json.loads(path.read_text())
    assert after["exams"] == before["exams"]
    assert after["unfinished"]["5a391f50"] == before["unfinished"]["5a391f50"]


def test_version_3_opens_whole(path):
    path.write_text(THIRD)
    assert Record(path).data == json.loads(THIRD)
    assert gt.practice(file=path).topics == ["Minimax", "Chance"]
    path.write_bytes((SAMPLES / "progress-v3-generator-2.json").read_bytes())
    practice = gt.practice(file=path)
    practice.start_exam()
    assert [mark.score for mark in practice.exam.marks] == [1, 1, 1, 0]


def test_two_notebooks_add_to_one_file(path):
    one, other = Record(path), Record(path)
    assert list(path.parent.iterdir()) == []
    for _ in range(4):
        one.add([("value", 1)])
        other.add([("value", 0), ("winner", 1)])
    one.sync()
    assert one.kinds["value"] == {"asked": 8, "recent": [0, 1, 0, 1, 0]}
    assert one.data == other.data == Record(path).data


WRITER = """
import sys
from pathlib import Path
from gametree.study.record import Record
record = Record(Path(sys.argv[1]))
print(flush=True)
sys.stdin.read()
for i in range(40):
    record.add([("value", 1)])
    record.note_work(f"{sys.argv[2]}/{i}", {"hints": 1})
while record.unsaved:
    record.sync()
"""


def test_three_programs_writing_at_once_lose_nothing(path):
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    writers = [
        subprocess.Popen([sys.executable, "-c", WRITER, path, name], **pipes)
        for name in "abc"
    ]
    for writer in writers:
        writer.stdout.readline()
    for writer in writers:
        writer.stdin.close()
    assert [writer.wait() for writer in writers] == [0, 0, 0]
    record = Record(path)
    assert (record.kinds["value"]["asked"], len(record.data["exercises"])) == (120, 120)


@pytest.fixture(params=["a full disk", "a lock that is held"])
def failing(request, path, monkeypatch):
    """Calls a function while no save can succeed."""

    def refuse(*_):
        raise gt.GameTreeError("No space left.")

    def call(function):
        with monkeypatch.context() as patch:
            if request.param == "a full disk":
                patch.setattr(record_module, "write", refuse)
                return function()
            patch.setattr(record_module, "LOCK_SECONDS", 0)
            with FileLock(path.with_name(".progress.json.lock")):
                return function()

    return call


def test_a_failed_save_loses_neither_notebook_s_answers(path, failing):
    one, other = Record(path), Record(path)
    one.add([("value", 1)])
    failing(lambda: one.add([("value", 0.5)]))
    assert "not being saved" in one.news and one.average("value") == 0.75
    other.add([("value", 0), ("winner", 1)])
    one.sync()
    assert one.news == ""
    assert Record(path).kinds == {
        "value": {"asked": 3, "recent": [1, 0, 0.5]},
        "winner": {"asked": 1, "recent": [1]},
    }


def test_an_unsaved_answer_outlives_its_widget(path, failing):
    failing(lambda: gt.exercise("colouring/losing-piles", file=path).check("6 12 18"))
    assert not path.exists()
    gt.progress(file=path)
    assert Record(path).work("colouring/losing-piles")["status"] == "right"


def test_deleting_the_file_starts_afresh(path, failing):
    record = Record(path)
    record.add([("value", 1)])
    failing(lambda: record.add([("pruned", 1)]))
    path.unlink()
    record.add([("winner", 0)])
    assert list(record.kinds) == list(Record(path).kinds) == ["winner"]


DAMAGE = [
    (FIRST, "0.5", "NaN"),
    (FIRST, "0.5", '"half"'),
    (FIRST, "0.625", "62.5"),
    (FIRST, "[1, 1]", "[]"),
    (FIRST, '"asked": 7', '"asked": -7'),
    (FIRST, "gametree-progress", "something-else"),
    (FIRST, '"version": 1', '"version": 2'),
    (SECOND, '"hints": 1', '"hints": "one"'),
    (SECOND, '"partial"', '"superb"'),
    (SECOND, '"draft": "E,F"', '"draft": 7'),
    (SECOND, '"at": 1', '"at": 6'),
    (SECOND, '"seed"', '"tree"'),
    (SECOND, '"answers": [', '"answers": ["", '),
]


@pytest.mark.parametrize(
    ("content", "said"),
    [
        (THIRD.replace('"version": 3', '"version": 4'), "newer"),
        ('{"format": "gametree-progress", "version": 4}', "newer"),
        *((bad, "damaged") for bad in ["", "[]", "null", FIRST[:90], "[" * 5000]),
        *((sample.replace(old, new), "damaged") for sample, old, new in DAMAGE),
    ],
    ids=lambda text: text[:20],
)
def test_a_bad_file_is_set_aside_and_never_overwritten(path, content, said):
    for turn in (1, 2):
        path.write_text(content)
        record = Record(path)
        record.add([("value", 1)])
        assert said in record.news
        assert f"progress.aside-{turn}.json" in record.news
        assert json.loads(path.read_text())["kinds"]["value"]["asked"] == 1
    assert [kept.read_text() for kept in path.parent.glob("*aside*")] == [content] * 2


def test_a_file_damaged_during_practice_is_set_aside_too(path):
    record = Record(path)
    record.add([("value", 1)])
    path.write_bytes(b"\xff\x00oops")
    record.add([("value", 0)])
    assert path.with_suffix(".aside-1.json").read_bytes() == b"\xff\x00oops"
    assert Record(path).kinds["value"]["recent"] == [1, 0]


def test_practice_goes_on_where_nothing_can_be_saved(path):
    path.mkdir()
    for record in (Record(path), Record(path / "missing" / "progress.json")):
        record.add([("value", 1)])
        record.add([("value", 0)])
        assert "not being saved" in record.news
        assert record.average("value") == 0.5
    assert list(path.iterdir()) == []


def test_only_a_json_file_is_taken(tmp_path):
    with pytest.raises(gt.GameTreeError, match=r"must end in \.json"):
        gt.progress(file=tmp_path / "essay.txt")


def test_missed_kinds_come_up_more(path):
    record, rng = Record(path), random.Random(0)
    record.add([("missed", 0), ("known", 1)])
    drawn = Counter(record.choose(["missed", "new", "known"], rng) for _ in range(1400))
    assert drawn["missed"] > 2 * drawn["new"] > 4 * drawn["known"] > 0


def loaded(path, *texts):
    view = gt.progress(file=path)
    for text in texts:
        view.upload("copy.json", text.encode())
    return json.loads(path.read_text())


@pytest.mark.parametrize("sample", [FIRST, SECOND, THIRD], ids="123")
def test_progress_is_loaded_whole_and_once(path, sample):
    whole = read_progress(sample.encode())
    assert loaded(path, sample) == whole == loaded(path, sample, sample)


def test_a_download_can_be_loaded_elsewhere(path, monkeypatch):
    path.write_text(THIRD)
    view, sent = gt.progress(file=path), {}
    monkeypatch.setattr(view, "download", sent.__setitem__)
    view.save()
    copy = sent["gametree-progress.json"].decode()
    assert loaded(path.with_name("other.json"), copy) == json.loads(THIRD)


@pytest.mark.parametrize("order", [1, -1])
def test_loading_keeps_whichever_is_further_on(path, order):
    def marked(status, score):
        return {"status": status, "score": score, "answer": status}

    def exam(seed, *answers):
        paper = {"seed": seed, "kinds": ["value", "pruned"]}
        sitting = {"date": "2026-03-01", "level": "easy", "at": 0}
        return sitting | {"paper": paper, "answers": list(answers)}

    finished = exam(1, "3", "A") | {"score": 0.5}
    home = no_progress() | {
        "exercises": {"a": marked("right", 1), "b": {"draft": "E"}, "c": {"hints": 1}},
        "kinds": {"value": {"asked": 9, "recent": [1]}},
        "unfinished": {"one": exam(1, "3", ""), "two": exam(2, "4", "B")},
    }
    school = no_progress() | {
        "exercises": {"a": marked("partial", 0.5), "b": marked("wrong", 0)},
        "kinds": {"value": {"asked": 2, "recent": [0]}},
        "unfinished": {"two": exam(2, "4", "")},
        "exams": [finished],
    }
    assert loaded(path, *map(json.dumps, [home, school][::order])) == home | {
        "exercises": home["exercises"] | {"b": marked("wrong", 0)},
        "unfinished": {"two": exam(2, "4", "B")},
        "exams": [finished],
    }


@pytest.mark.parametrize("content", [b"", b"[1, 2]", b"\x89PNG", THIRD[:90].encode()])
def test_a_damaged_file_is_not_loaded(path, content):
    path.write_text(THIRD)
    view = gt.progress(file=path)
    view.upload("copy.json", content)
    assert "copy.json is damaged" in view.moving.text
    assert path.read_text() == THIRD
