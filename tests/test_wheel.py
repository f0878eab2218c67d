import os
import shutil
import subprocess
import sys
import zipfile

import pytest

from notebooks import NOTEBOOKS, ROOT

pytestmark = pytest.mark.skipif(not shutil.which("uv"), reason="uv builds the wheel")


@pytest.mark.slow
def test_the_wheel_carries_the_whole_course(tmp_path):
    subprocess.run(
        ["uv", "build", "-q", "--wheel", "-o", tmp_path], cwd=ROOT, check=True
    )
    [wheel] = tmp_path.glob("*.whl")
    with zipfile.ZipFile(wheel) as archive:
        assert [name for name in archive.namelist() if "/." in name] == []
        archive.extractall(tmp_path / "site")
    code = """
from pathlib import Path
import gametree as gt
from gametree.commands.lab import copy_course, course_folder
assert "site" in Path(gt.__file__).parts
gt.stepper(gt.trace(gt.minimax, gt.tree([1, 2])))
assert gt.games.Ghost().actions("")
print(copy_course(course_folder(None)))
"""
    environment = {**os.environ, "PYTHONPATH": str(tmp_path / "site")}
    copied = subprocess.check_output(
        [sys.executable, "-c", code], cwd=tmp_path, env=environment
    )
    assert (tmp_path / "site/gametree/py.typed").exists()
    assert (tmp_path / "site/gametree/__init__.pyi").exists()
    assert list(
        tmp_path.glob("site/*.data/data/share/jupyter/labextensions/*/entry.js")
    )
    assert (tmp_path / "site/gametree/commands/labextensions/gametree").is_dir()
    assert int(copied) == len(NOTEBOOKS)
    assert (tmp_path / "gametree-course/notebooks/00-start-here.ipynb").exists()
    assert list((tmp_path / "site/gametree/course/exercises/content").glob("*.py"))
