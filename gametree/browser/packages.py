"""Fetching a package from the site when it is first imported, and not before."""

import io
import sys
import sysconfig
from collections.abc import Mapping
from importlib import import_module, invalidate_caches
from importlib.abc import Loader
from importlib.machinery import ModuleSpec
from types import ModuleType
from zipfile import ZipFile

from js import XMLHttpRequest

from gametree.model.errors import GameTreeError

ON_A_DESKTOP = "The course has it when it is installed on your own computer."
LACKING = {
    "matplotlib": "no matplotlib, but gt.draw and gt.plot work without it",
    "PIL": "no Pillow, so it cannot make a GIF",
    "numba": "no numba",
}


class NotOnTheSite(GameTreeError, ModuleNotFoundError):
    pass


class WheelFinder(Loader):
    """Comes last in `sys.meta_path`, so it hears only of what is not yet here."""

    def __init__(self, wheels: Mapping[str, str]) -> None:
        self.wheels = wheels  # the address of the wheel that holds each module

    def find_spec(self, name: str, *_: object) -> ModuleSpec | None:
        if name in LACKING:
            raise NotOnTheSite(f"The site has {LACKING[name]}. {ON_A_DESKTOP}")
        return ModuleSpec(name, self) if name in self.wheels else None

    def exec_module(self, module: ModuleType) -> None:
        """The module is only a stand-in, which the real one replaces."""
        name = module.__name__
        with ZipFile(io.BytesIO(download(self.wheels[name]))) as wheel:
            wheel.extractall(sysconfig.get_path("purelib"))
        invalidate_caches()
        del sys.modules[name]
        import_module(name)


def download(address: str) -> bytes:
    """It blocks, as an import must. A browser allows that in the kernel's worker."""
    request = XMLHttpRequest.new()
    request.open("GET", address, False)
    request.responseType = "arraybuffer"
    try:
        request.send()
    except Exception as error:  # JavaScript's, which has no class of its own
        cause = str(error).partition(":")[0]
    else:
        if request.status == 200:
            return bytes(request.response.to_bytes())
        cause = f"status {request.status}"
    raise GameTreeError(
        f"Cannot fetch {address} ({cause}). Check your connection, and try again."
    )


def fetch_on_import(wheels: Mapping[str, str]) -> None:
    sys.meta_path.append(WheelFinder(wheels))
