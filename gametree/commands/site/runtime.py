"""The Python that the site runs: Pyodide, Viz.js, the wheels and this package."""

import json
import shutil
import sys
from collections.abc import Iterable, Mapping
from hashlib import sha256
from importlib.metadata import version
from io import BytesIO
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from gametree.commands.site.tools import Files, run_tool, write_into
from gametree.exams.printing.typeset import font_folders
from gametree.model.files import COURSE, OUR_PACKAGE

VIZ = "@viz-js/viz@3.31.0"
# Versions that have run together. pip is not let add dependencies, since it would
# choose them for this machine and not for a browser.
AT_START = [
    "asttokens==3.0.2",
    "comm==0.2.3",
    "executing==2.3.0",
    "graphviz==0.21",
    "ipython==9.19.1",
    "ipython-pygments-lexers==1.2.0",
    "lazy-loader==0.6",
    "matplotlib-inline==0.2.2",
    "micropip==0.11.1",
    "psygnal==0.17.0",
    "pure-eval==0.2.4",
    "pygments==2.21.1",
    "stack-data==0.6.3",
    "traitlets==5.16.1",
    "typing-extensions==4.16.0",
]
AS_INSTALLED = ["anywidget", "ipywidgets"]  # since their scripts are copied from here
# Each of these is imported by its own name, unless `IMPORTED_AS` gives another.
WHEN_IMPORTED = [
    "beautifulsoup4==4.15.0",
    "bespon==0.7.0",
    "chess==2.1.0",
    "et-xmlfile==2.0.0",
    "jedi==0.19.2",
    "markdown==3.11.5",
    "networkx==3.7",
    "openpyxl==3.1.5",
    "parso==0.8.8",
    "prompt-toolkit==3.0.53",
    "pypdf==7.4.2",
    "soupsieve==4.1.6",
    "text2qti==0.8.0",
    "typst==0.15.2",
    "wcwidth==0.9.6",
]
IMPORTED_AS = {"beautifulsoup4": "bs4"}
# Not every server knows that .mjs is a script.
FROM_NPM = {
    "pyodide.js": "pyodide/pyodide.mjs",
    "pyodide.asm.js": "pyodide/pyodide.asm.mjs",
    "pyodide.asm.wasm": "pyodide/pyodide.asm.wasm",
    "viz.js": "@viz-js/viz/dist/viz.js",
}
OUR_FILES = ["python.js", "start.js", "drive.js", "tree_page/worker.js", "NOTICE"]
FOR_TREE_PAGE = ("gametree-", "lazy_loader-")
FONTS = ["DejaVuSans.ttf", "DejaVuSans-Bold.ttf", "DejaVuSerif.ttf", "LICENSE_DEJAVU"]
UNREACHABLE = "Check your connection, and run this again."


def python_for_the_site(work: Path, kernel: Path, course: Files) -> Files:
    """`work` is a folder to download into, and `kernel` JupyterLite's extension."""
    modules = _from_npm(work)
    files = {name: (modules / path).read_bytes() for name, path in FROM_NPM.items()}
    files |= _read_all(OUR_PACKAGE / "browser" / name for name in OUR_FILES)
    about = json.loads((modules / "pyodide/pyodide-lock.json").read_bytes())["info"]

    widgets = [f"{name}=={version(name)}" for name in AS_INSTALLED]
    first = _read_all(_wheels([*AT_START, *widgets], about, work / "wheels"))
    for name in ("ipykernel", "piplite", "pyodide_kernel"):
        first |= _read_all(kernel.glob(f"static/pypi/{name}-*.whl"))
    first |= _archive("gametree", _this_package(course))
    files["python_stdlib.zip"], bytecode = _precompiled(first, work)
    first |= _named_by_contents("bytecode", bytecode)
    later = _read_all(_wheels(WHEN_IMPORTED, about, work / "later"))
    fonts = Path(font_folders()[0])
    later |= _archive("dejavu", _read_all(fonts / name for name in FONTS))

    packages = {name.partition("-")[0].lower(): name for name in later}
    index = {
        "kernel": list(first),
        "tree page": [name for name in first if name.startswith(FOR_TREE_PAGE)],
        "later": {IMPORTED_AS.get(k, k): name for k, name in packages.items()},
        "lockFileContents": {"info": about, "packages": {}},
    }
    return files | first | later | {"packages.json": json.dumps(index).encode()}


def _from_npm(work: Path) -> Path:
    from jupyterlite_pyodide_kernel.constants import PYODIDE_VERSION

    command = [shutil.which("npm") or "npm", "install", "--prefix", str(work)]
    command += ["--ignore-scripts", "--no-audit", "--no-fund", "--loglevel=error"]
    failure = f"npm could not download Pyodide and Viz.js. {UNREACHABLE}"
    run_tool([*command, f"pyodide@{PYODIDE_VERSION}", VIZ], work, failure)
    return work / "node_modules"


def _wheels(wanted: list[str], about: Mapping[str, str], folder: Path) -> list[Path]:
    command = [sys.executable, "-m", "pip", "download", "--quiet", "--no-deps"]
    command += ["--only-binary=:all:", f"--python-version={about['python']}"]
    command += [f"--platform=pyemscripten_{about['abi_version']}_{about['arch']}"]
    command += ["--disable-pip-version-check", f"--dest={folder}"]
    failure = f"pip could not download the browser's packages. {UNREACHABLE}"
    run_tool([*command, *wanted], folder.parent, failure)
    return sorted(folder.glob("*.whl"))


def _precompiled(first: Files, work: Path) -> tuple[bytes, bytes]:
    """The standard library with bytecode in it, and the packages' bytecode."""
    write_into(work / "first", first)
    script = Path(__file__).with_name("precompile.mjs")
    command = [shutil.which("node") or "node", str(script)]
    run_tool(
        command, work, "Node.js could not run Pyodide. It needs version 20 or later."
    )
    return (work / "stdlib.zip").read_bytes(), (work / "bytecode.zip").read_bytes()


def _read_all(paths: Iterable[Path]) -> Files:
    return {path.name: path.read_bytes() for path in paths}


def _this_package(course: Files) -> Files:
    """As a wheel holds it, but of the notebooks only what `gt.progress` reads."""
    files = {}
    for path in OUR_PACKAGE.rglob("*"):
        name = path.relative_to(OUR_PACKAGE)
        if path.is_file() and not {"__pycache__", "course"} & set(name.parts):
            files[name.as_posix()] = path.read_bytes()
    for path in COURSE.glob("exercises/content/**/*.py"):
        files[f"course/{path.relative_to(COURSE).as_posix()}"] = path.read_bytes()
    for title, content in course.items():
        if title.startswith("exercises/"):
            cells = [cell | {"outputs": []} for cell in json.loads(content)["cells"]]
            files[f"course/{title}"] = json.dumps({"cells": cells}).encode()
    return files


def _archive(package: str, files: Files) -> Files:
    packed = BytesIO()
    with ZipFile(packed, "w") as archive:
        for name in sorted(files):
            archive.writestr(ZipInfo(f"{package}/{name}"), files[name], ZIP_DEFLATED)
    return _named_by_contents(package, packed.getvalue())


def _named_by_contents(title: str, data: bytes) -> Files:
    """So that no browser goes on using an old one."""
    return {f"{title}-{sha256(data).hexdigest()[:12]}.zip": data}
