"""The programs that the build needs: giving them files, and saying why one failed."""

import shutil
import subprocess
from collections.abc import Sequence
from importlib.util import find_spec
from pathlib import Path

from gametree.model.errors import GameTreeError

Files = dict[str, bytes]  # by their paths
SITE_EXTRA = ("jupyterlite_core", "jupyterlite_pyodide_kernel", "pip")


def check_tools() -> None:
    if not all(map(find_spec, SITE_EXTRA)):
        raise GameTreeError(
            "Building the site needs gametree's `site` extra. In a clone, run "
            '`pip install ".[site]"`, or use `uv run gametree site`.'
        )
    if not shutil.which("npm"):
        raise GameTreeError(
            "Building the site needs npm, to download Python for the browser, and "
            "there is none on PATH. Install Node.js, which includes it."
        )


def run_tool(command: Sequence[str | Path], folder: Path, failure: str) -> None:
    done = subprocess.run(
        command,
        cwd=folder,
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        errors="replace",
    )
    if done.returncode:
        last = [f"  {line}" for line in done.stdout.splitlines() if line.strip()][-12:]
        raise GameTreeError("\n".join([f"{failure} Nothing was changed.", *last]))


def write_into(folder: Path, files: Files) -> None:
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)
