"""Compiles what a kernel imports as it starts, which a browser would take seconds to.

It runs inside Pyodide, where the build's folder is /build.
"""

import py_compile
import site
import sys
from importlib import import_module, invalidate_caches
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

BUILD = Path("/build")
AT_FIRST = ["piplite", "pyodide_kernel", "gametree.widgets.workbench"]
AT_FIRST += ["gametree.widgets.play", "gametree.study.exercise"]


def _bytecode(source: bytes, name: str) -> bytes:
    """Python is not to check it against its source, whose date means nothing."""
    Path("/tmp/source.py").write_bytes(source)
    unchecked = py_compile.PycInvalidationMode.UNCHECKED_HASH
    py_compile.compile("/tmp/source.py", "/tmp/code", name, True, -1, unchecked)
    return Path("/tmp/code").read_bytes()


def precompile() -> None:
    packages = Path(site.getsitepackages()[0])
    for path in (BUILD / "first").iterdir():
        ZipFile(path).extractall(packages)
    invalidate_caches()
    for name in AT_FIRST:
        import_module(name)
    modules = {getattr(m, "__file__", None): m for m in sys.modules.values()}

    with ZipFile(BUILD / "bytecode.zip", "w", ZIP_DEFLATED) as made:
        for file, module in modules.items():
            if file and Path(file).is_relative_to(packages):
                cached = Path(str(module.__spec__ and module.__spec__.cached))
                code = _bytecode(Path(file).read_bytes(), file)
                made.writestr(str(cached.relative_to(packages)), code)

    # The standard library stays in its archive, where bytecode replaces the source.
    library = next(place for place in sys.path if place.endswith(".zip"))
    with (
        ZipFile(library) as old,
        ZipFile(BUILD / "stdlib.zip", "w", ZIP_DEFLATED) as new,
    ):
        for name in old.namelist():
            file, source = f"{library}/{name}", old.read(name)
            if file in modules:
                new.writestr(f"{name}c", _bytecode(source, file))
            else:
                new.writestr(name, source)


if __name__ == "__main__":
    precompile()
