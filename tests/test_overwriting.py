"""Replacing an exam or its marks: all of the files, or none, and never some of each."""

import os
from itertools import count
from pathlib import Path

import pytest
from simulated_class import saved
from test_exam_files import everything_in, exam_of

import gametree as gt
from gametree.exams.paper import Paper


def replacing_an_exam(monkeypatch):
    """Typesetting is left out: each file just says which exam it is from."""
    monkeypatch.setattr(
        Paper, "_files", lambda self: [self.title.encode()] * (len(self.variants) + 8)
    )
    exam_of({"prompt": "?"}, title="Old", variants=3).save("out")
    Path("out/answers.xlsx").unlink()
    new = exam_of({"prompt": "?"}, title="New", variants=2)
    return lambda: new.save("out", overwrite=True)


def replacing_the_marks(monkeypatch):
    Path("in").mkdir()

    def results(*names):
        rows = [["student", "1"], *([name, "8"] for name in names)]
        return exam_of({"prompt": "?", "answer": 8}).mark(saved(rows, Path("in/a.csv")))

    results("Old 1", "Old 2").save("out/marks.csv")
    new = results("New 1")
    return lambda: new.save("out/marks.csv", overwrite=True)


each_saving = pytest.mark.parametrize("start", [replacing_an_exam, replacing_the_marks])


@each_saving
@pytest.mark.parametrize(
    ("step", "failure", "is_done_first"),
    [
        ("fsync", OSError(28, "No space left"), False),
        ("fsync", KeyboardInterrupt, True),
        ("replace", PermissionError(13, "It is open in another program"), False),
        ("replace", KeyboardInterrupt, False),
        ("replace", KeyboardInterrupt, True),
    ],
)
def test_a_failure_at_any_step_changes_nothing(
    monkeypatch, start, step, failure, is_done_first
):
    save, real = start(monkeypatch), getattr(os, step)
    before = everything_in(Path("out"))
    for failing in count(1):
        calls = count(1)

        def sometimes(*args, calls=calls, failing=failing):
            fails = next(calls) == failing
            if is_done_first or not fails:
                real(*args)
            if fails:
                raise failure

        monkeypatch.setattr(os, step, sometimes)
        try:
            written = save()
            break
        except (gt.GameTreeError, KeyboardInterrupt):
            assert everything_in(Path("out")) == before
    assert failing > 3
    assert set(everything_in(Path("out"))) == set(written)


@each_saving
def test_a_crash_at_any_moment_mixes_nothing_and_loses_nothing(monkeypatch, start):
    save, real, moments = start(monkeypatch), os.replace, []
    before = everything_in(Path("out"))

    def noting(*args):
        real(*args)
        moments.append(everything_in(Path("out")))

    monkeypatch.setattr(os, "replace", noting)
    save()
    assert len(moments) > len(before)
    for files in moments:
        placed = {
            p: data for p, data in files.items() if p.suffix not in (".old", ".new")
        }
        assert len({before.get(path) == data for path, data in placed.items()}) < 2
        assert set(before.values()) <= set(files.values())
