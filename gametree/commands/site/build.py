"""Putting the site together beside its folder, which it takes only once it is whole."""

import argparse
import json
import sys
from contextlib import ExitStack
from pathlib import Path
from string import Template
from tempfile import TemporaryDirectory
from urllib.parse import quote

from gametree.commands.lab import HERE
from gametree.commands.site.contents import added_files, course_files, front_page
from gametree.commands.site.runtime import python_for_the_site
from gametree.commands.site.tools import Files, check_tools, run_tool, write_into
from gametree.drawing.web import module, stylesheet
from gametree.model.errors import GameTreeError
from gametree.model.files import OUR_PACKAGE, as_path
from gametree.model.words import counted
from gametree.search.values import SEARCH_MENU

KERNEL = "@jupyterlite/pyodide-kernel-extension"
EXTENSIONS = [KERNEL, "@jupyter-widgets/jupyterlab-manager", "anywidget"]
OUR_EXTENSIONS = [HERE / "labextensions/gametree", OUR_PACKAGE / "browser/page"]
PYTHON = "static/python"
LOADED = [
    "comm",
    "ipykernel",
    "ipython",
    "jedi",
    "micropip",
    "piplite",
    "pyodide-kernel",
]
SETTINGS = {
    "appName": "gametree",
    "exposeAppInBrowser": True,  # for the browser tests
    # There is one kernel, so never ask which, whatever a notebook was written with.
    "settingsOverrides": {
        "@jupyterlab/notebook-extension:tracker": {"autoStartDefaultKernel": True},
        # It fails on a saved output, whose lines JupyterLite leaves as a list.
        "@jupyterlab/toc-extension:registry": {"includeOutput": False},
    },
    "litePluginSettings": {
        f"{KERNEL}:kernel": {
            "pyodideUrl": f"./{PYTHON}/start.js",
            "disablePyPIFallback": True,
            "loadPyodideOptions": {"packages": LOADED},
        }
    },
}


def run_site(args: argparse.Namespace) -> None:
    folder = as_path(args.folder).resolve()
    course, added = course_files(args.without), added_files(args.add)
    check_tools()
    try:
        _check_place(folder, args.overwrite)
        with TemporaryDirectory(prefix=".gametree-", dir=folder.parent) as name:
            work = Path(name)
            _put_in_place(_build(work, course, added), folder, work / "old")
    except OSError as error:
        raise GameTreeError(
            f"Cannot build the site in {folder}: {error.strerror or error}."
        ) from None
    if added:
        print("Anyone with the link can read what you added:", *added, sep="\n  ")
    count = sum(name.endswith(".ipynb") for name in course | added)
    print(f"Built a site of {counted(count, 'notebook')} in {folder}.")
    print(f'To try it: python -m http.server --bind 127.0.0.1 -d "{args.folder}"')


def _check_place(folder: Path, overwrite: bool) -> None:
    if not folder.parent.is_dir():
        raise GameTreeError(f"There is no folder {folder.parent}. Make it first.")
    if not folder.exists() or not any(folder.iterdir()):
        return
    if not (folder / PYTHON / "packages.json").exists():
        raise GameTreeError(f"{folder} holds other files. Name a new or empty folder.")
    if not overwrite:
        raise GameTreeError(f"{folder} holds a site. Replace it with --overwrite.")


def _put_in_place(site: Path, folder: Path, old: Path) -> None:
    """What else was put at the top of an old site stays, such as .git or CNAME."""
    folder.mkdir(exist_ok=True)
    old.mkdir()
    with ExitStack() as undo:
        for new in list(site.iterdir()):
            target = folder / new.name
            if target.exists():
                undo.callback(target.rename(old / new.name).rename, target)
            undo.callback(new.rename(target).rename, new)
        undo.pop_all()


def _build(work: Path, course: Files, added: Files) -> Path:
    extensions = [*map(_extension, EXTENSIONS), *OUR_EXTENSIONS]
    print("Downloading and preparing Python for the browser…", flush=True)
    python = python_for_the_site(work, extensions[0], course)

    print("Building the pages…", flush=True)
    source, site = work / "source", work / "site"
    options = {
        "apps": ["lab"],
        "federated_extensions": list(map(str, extensions)),
        "ignore_sys_prefix": True,  # another extension might ask for outside files
        "no_sourcemaps": True,
        "output_dir": str(site),
    }
    settings = {
        "jupyter_lite_config.json": {"LiteBuildConfig": options},
        "jupyter-lite.json": {"jupyter-config-data": SETTINGS},
    }
    write_into(
        source, {name: json.dumps(data).encode() for name, data in settings.items()}
    )
    write_into(source / "files", course | added)
    command = [sys.executable, "-m", "jupyterlite_core", "build"]
    run_tool(command, source, "JupyterLite could not build the site.")
    write_into(site / PYTHON, python)

    # JupyterLite reads its settings from the front page, so the rest of it must stay.
    first = quote(front_page(course | added))
    leave = f'<head><script>location.replace("lab/index.html?path={first}")</script>'
    page = (site / "index.html").read_bytes().replace(b"<head>", leave.encode(), 1)
    write_into(site, {"index.html": page, "tree.html": _tree_page(), ".nojekyll": b""})
    return site


def _tree_page() -> bytes:
    home = OUR_PACKAGE / "browser/tree_page"
    menu = (f'<option value="{name}">{label}' for name, label in SEARCH_MENU.items())
    page = Template((home / "tree.html").read_text(encoding="utf-8")).substitute(
        stylesheet=stylesheet(), searches="".join(menu), script=module(home / "page.js")
    )
    return page.encode()


def _extension(name: str) -> Path:
    from jupyter_core.paths import jupyter_path

    # This environment's comes first, since it matches the Python packages.
    places = [Path(sys.prefix, "share/jupyter"), *map(Path, jupyter_path())]
    for place in places:
        if (found := place / "labextensions" / name).is_dir():
            return found
    raise GameTreeError(f"JupyterLab's extension {name} is missing. Install it again.")
