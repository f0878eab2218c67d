"""`gametree site`, short of a browser: what goes on it, and how a build fails."""

import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from gametree.cli import main
from gametree.commands.site import build, contents, tools
from gametree.model.errors import GameTreeError
from notebooks import NOTEBOOKS, ROOT

NOTEBOOK = {"cells": [{"cell_type": "markdown", "source": "é"}], "metadata": {}}


def test_the_notebooks_are_the_same_files():
    assert contents.course_files([]) == {
        path.relative_to(ROOT).as_posix(): path.read_bytes() for path in NOTEBOOKS
    }


@pytest.mark.parametrize("without", [["5", "13"], ["05,13"]])
def test_a_lesson_goes_with_its_exercises_and_no_link_is_left_to_it(without):
    files = contents.course_files(without)
    assert set(contents.course_files([])) - set(files) == {
        "notebooks/05-strategies.ipynb",
        "exercises/05-strategies.ipynb",
        "notebooks/13-for-teachers.ipynb",
    }
    text = "".join(
        "".join(cell["source"])
        for content in files.values()
        for cell in json.loads(content)["cells"]
    )
    assert "05-strategies" not in text and "13-for-teachers" not in text
    assert "| 5. Strategies (not on this site) |" in text
    assert "[6. SSS\\*](06-sss-star.ipynb)" in text


@pytest.mark.parametrize("word", ["17", "alpha-beta", "-1"])
def test_an_unknown_lesson_is_refused(word):
    with pytest.raises(GameTreeError, match=f"no lesson {word}. .* from 0 to 16"):
        contents.course_files([word])


def test_the_front_page_is_the_first_lesson_that_is_left():
    def front(*without):
        return contents.front_page(contents.course_files(without))

    assert front("1") == "notebooks/00-start-here.ipynb"
    assert front("0", "1") == "notebooks/02-colouring.ipynb"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_added_files_and_folders(tmp_path, encoding):
    for name in ["a.ipynb", "week/b.ipynb", "week/.ipynb_checkpoints/b.ipynb"]:
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        Path(name).write_text(json.dumps(NOTEBOOK, ensure_ascii=False), encoding)
    Path("week/tree.txt").write_bytes(b"[1, 2]\r\n")
    Path("week/gametree-progress.json").write_text("{}")
    files = contents.added_files(["a.ipynb", "week/", "./a.ipynb"])
    assert list(files) == ["notebooks/a.ipynb", "week/b.ipynb", "week/tree.txt"]
    assert json.loads(files["week/b.ipynb"].decode()) == NOTEBOOK
    assert files["week/tree.txt"] == b"[1, 2]\r\n"


@pytest.mark.parametrize(
    ("added", "said"),
    [
        (["gone.ipynb"], "Cannot read .*gone.ipynb: No such file"),
        (["half.ipynb"], "half.ipynb is not a whole notebook"),
        (["one/tree.txt", "two/tree.txt"], "would both be notebooks/tree.txt"),
    ],
)
def test_a_bad_addition_is_refused(added, said):
    Path("half.ipynb").write_text('{"cells": [')
    with pytest.raises(GameTreeError, match=said):
        contents.added_files(added)


def everything_in(folder):
    return {path: path.is_file() and path.read_bytes() for path in folder.rglob("*")}


@pytest.fixture
def old_site(tmp_path):
    files = {"static/python/packages.json": b"old", "files/gone.ipynb": b"old"}
    tools.write_into(tmp_path / "site", files | {"CNAME": b"games.example"})
    return tmp_path / "site"


@pytest.fixture
def npm(tmp_path_factory, monkeypatch):
    """The only program on PATH, and it fails as it does with no network."""
    if os.name == "nt":
        pytest.skip("The stand-in for npm is a shell script")
    script = tmp_path_factory.mktemp("bin") / "npm"
    script.write_text("#!/bin/sh\necho 'npm error code ENOTFOUND' >&2\nexit 1\n")
    script.chmod(0o755)
    monkeypatch.setenv("PATH", str(script.parent))
    return script


def refusal(capsys, *words):
    """It must leave everything as it was."""
    before = everything_in(Path.cwd())
    assert main(["site", *words]) == 2
    assert everything_in(Path.cwd()) == before
    return capsys.readouterr().err


def test_no_npm(npm, capsys):
    npm.unlink()
    assert "Install Node.js" in refusal(capsys, "site")


def test_no_extra(capsys, monkeypatch):
    monkeypatch.setitem(sys.modules, "jupyterlite_core", None)
    assert "`site` extra" in refusal(capsys, "site")


@pytest.mark.parametrize("words", [["new"], ["site", "--overwrite"]])
def test_a_failed_download(npm, old_site, capsys, words):
    said = refusal(capsys, *words)
    assert "npm could not download" in said and "ENOTFOUND" in said


def test_a_place_that_is_taken_or_missing(npm, old_site, capsys):
    assert "--overwrite" in refusal(capsys, "site")
    assert "holds other files" in refusal(capsys, ".", "--overwrite")
    assert "Not a directory" in refusal(capsys, "site/CNAME")
    assert "There is no folder" in refusal(capsys, "no/site")


@pytest.fixture
def quick_build(npm, monkeypatch):
    def built(work, course, added):
        names = ["files/new.ipynb", "index.html", "static/python/packages.json"]
        tools.write_into(work / "site", dict.fromkeys(names, b"new"))
        return work / "site"

    monkeypatch.setattr(build, "_build", built)


def test_a_new_site_replaces_the_old_and_keeps_what_stood_beside_it(
    quick_build, old_site
):
    assert main(["site", "site", "--overwrite"]) == 0
    assert [path.name for path in (old_site / "files").iterdir()] == ["new.ipynb"]
    assert (old_site / "static/python/packages.json").read_bytes() == b"new"
    assert (old_site / "CNAME").read_bytes() == b"games.example"
    assert list(old_site.parent.iterdir()) == [old_site]


def test_a_failure_while_replacing_puts_the_old_site_back(
    quick_build, old_site, capsys, monkeypatch
):
    rename, calls = Path.rename, []

    def fails_once(path, target):
        calls.append(path)
        if len(calls) == 4:
            raise PermissionError(13, "Permission denied")
        return rename(path, target)

    monkeypatch.setattr(Path, "rename", fails_once)
    assert "Permission denied" in refusal(capsys, "site", "--overwrite")


@pytest.mark.skipif(not shutil.which("actionlint"), reason="No actionlint on PATH")
def test_the_workflow_in_the_docs(tmp_path):
    page = (ROOT / "docs/site.md").read_text(encoding="utf-8")
    (workflow,) = re.findall(r"^```yaml\n(.*?)^```", page, re.M | re.S)
    (tmp_path / "pages.yml").write_text(workflow, encoding="utf-8")
    subprocess.run(["actionlint", tmp_path / "pages.yml"], check=True)
