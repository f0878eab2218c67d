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


# On a laptop with no Python, uv fetches the newest.
PYTHONS = {"this": sys.executable, "newest": os.environ.get("NEWEST_PYTHON")}


@pytest.mark.slow
@pytest.mark.parametrize("python", PYTHONS)
@pytest.mark.parametrize(
    "platform",
    [
        "x86_64-pc-windows-msvc",
        "x86_64-apple-darwin",
        "aarch64-apple-darwin",
        "x86_64-unknown-linux-gnu",
        "aarch64-unknown-linux-gnu",
    ],
)
def test_a_laptop_needs_no_compiler(platform, python, tmp_path):
    """`uv pip compile` would not do: it hides a locked version that has no wheel."""
    if not PYTHONS[python]:
        pytest.skip("NEWEST_PYTHON names no interpreter")
    for name in ("pyproject.toml", "README.md"):
        shutil.copy(ROOT / name, tmp_path)
    command = ["uv", "sync", "--dry-run", "--no-build", "--no-install-project"]
    command += ["--python", PYTHONS[python], "--python-platform", platform]
    done = subprocess.run(command, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    assert " + pygraphviz==" in done.stderr
