"""Files, which JupyterLite keeps in the browser's own storage."""

from contextlib import AbstractContextManager, nullcontext
from pathlib import Path

from gametree.model.errors import GameTreeError

DRIVE = "/drive"  # whatever is outside it goes when the page is closed


def lock_in_browser(path: Path, seconds: float) -> AbstractContextManager[object]:
    """There are no locks, and a lock file would outlive a tab that was closed."""
    if not path.is_relative_to(DRIVE):
        raise GameTreeError(
            "This browser is not letting Python keep files. Open the site by an "
            "https address, in a window that is not private, and reload it."
        )
    return nullcontext()


def write_to_drive(path: Path, data: bytes) -> None:
    """Text, in one step: the usual way takes a dozen, too many for each key typed."""
    from gametree_site import put  # which only the page provides, and not the build

    put(str(path), data.decode())
