"""`gametree lab`: put the course in a folder, and open JupyterLab on it."""

import os
from pathlib import Path

from gametree.model.errors import GameTreeError
from gametree.model.files import COURSE, IN_CHECKOUT, write_atomically
from gametree.model.words import counted

FIRST = "notebooks/00-start-here.ipynb"
DEFAULT_FOLDER = "gametree-course"


def copy_course(folder: Path) -> int:
    """Copy the notebooks that the folder lacks, and say how many. Overwrites none."""
    copied = 0
    try:
        for part in ("notebooks", "exercises"):
            (folder / part).mkdir(parents=True, exist_ok=True)
            for notebook in sorted((COURSE / part).glob("*.ipynb")):
                target = folder / part / notebook.name
                if not os.path.lexists(target):
                    write_atomically(target, notebook.read_bytes())
                    copied += 1
    except OSError as error:
        raise GameTreeError(
            f"Cannot put the course in {folder}: {error.strerror}. Name another folder."
        ) from None
    return copied


def course_folder(given: str | None) -> Path:
    if given is not None:
        return Path(given).expanduser().resolve()
    if IN_CHECKOUT:
        return COURSE
    here = Path.cwd()
    return here if (here / FIRST).exists() else here / DEFAULT_FOLDER


def run_lab(given: str | None, options: list[str]) -> None:
    folder = course_folder(given)
    if copied := copy_course(folder):
        print(f"Copied {counted(copied, 'notebook')} to {folder}", flush=True)
    os.chdir(folder)

    from jupyterlab.labapp import LabApp

    defaults = {
        "--LabApp.default_url": f"/lab/tree/{FIRST}",
        "--LabApp.app_settings_dir": Path(__file__).parent / "lab_settings",
    }
    taken = {option.partition("=")[0] for option in options}
    ours = [f"{name}={value}" for name, value in defaults.items() if name not in taken]
    LabApp.launch_instance([*ours, *options])
