"""`gametree lab`: put the course in a folder, and open JupyterLab on it."""

import json
import os
from contextlib import suppress
from pathlib import Path

from gametree.model.errors import GameTreeError
from gametree.model.files import COURSE, IN_CHECKOUT, write_atomically
from gametree.model.words import counted

FIRST = "notebooks/00-start-here.ipynb"
DEFAULT_FOLDER = "gametree-course"
HERE = Path(__file__).parent


def shipped() -> list[Path]:
    parts = ("notebooks", "exercises")
    return [path for part in parts for path in sorted(COURSE.glob(f"{part}/*.ipynb"))]


def copy_course(folder: Path) -> int:
    """Copy the notebooks that the folder lacks, and say how many. Overwrites none."""
    copied = 0
    try:
        for notebook in shipped():
            target = folder / notebook.relative_to(COURSE)
            target.parent.mkdir(parents=True, exist_ok=True)
            if not os.path.lexists(target):
                write_atomically(target, notebook.read_bytes())
                copied += 1
    except OSError as error:
        raise GameTreeError(
            f"Cannot put the course in {folder}: {error.strerror}. Name another folder."
        ) from None
    return copied


def outdated(folder: Path) -> list[str]:
    """The notebooks in the folder of which we ship a later edition."""
    names = []
    for notebook in shipped():
        name = notebook.relative_to(COURSE)
        # One that cannot be read is left for JupyterLab to explain.
        with suppress(OSError, ValueError, LookupError, TypeError, AttributeError):
            (kept, old), (latest, new) = _edition(folder / name), _edition(notebook)
            if kept < latest and old != new:
                names.append(name.as_posix())
    return names


def _edition(path: Path) -> tuple[int, list[str]]:
    """Its number, and the text of its cells. The first edition carried no number."""
    notebook = json.loads(path.read_bytes())
    number = notebook["metadata"].get("gametree", {}).get("edition", 1)
    return number, ["".join(cell["source"]) for cell in notebook["cells"]]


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
    if names := outdated(folder):
        print(
            f"There is a newer version of {counted(len(names), 'notebook')}:",
            *names,
            sep="\n  ",
        )
        print(
            "Yours are unchanged. To get one, rename your copy and run this again.\n"
            "Answers given in widgets carry over. Code that you wrote does not.",
            flush=True,
        )
    os.chdir(folder)
    launch(options)


def launch(options: list[str]) -> None:
    """JupyterLab with the site's own settings, opened at the first notebook."""
    from jupyter_core.paths import SYSTEM_CONFIG_PATH
    from jupyterlab.commands import get_app_dir
    from jupyterlab.labapp import LabApp

    # No prompt about Jupyter's news, unless the site has a view on that.
    overrides = Path(get_app_dir()).glob("settings/**/*.json*")
    if not any(b"apputils-extension:notification" in f.read_bytes() for f in overrides):
        SYSTEM_CONFIG_PATH.append(str(HERE / "lab_settings"))
    if not any(option.startswith("--LabApp.default_url") for option in options):
        options = [f"--LabApp.default_url=/lab/tree/{FIRST}", *options]
    # The extension as it is here: a clone's may be newer than the installed copy.
    places = [str(HERE), os.environ.get("JUPYTER_PATH")]
    os.environ["JUPYTER_PATH"] = os.pathsep.join(filter(None, places))
    LabApp.launch_instance(options)
