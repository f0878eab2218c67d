import gc
import os
import sys

import pytest

# The tests start hundreds of Pythons, and each would compile all that it imports.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
sys.dont_write_bytecode = False
# At its usual threshold the garbage collector takes a fifth of the time.
gc.set_threshold(100_000)


@pytest.fixture(autouse=True)
def working_folder(tmp_path, monkeypatch):
    """Exercises keep their progress in the working folder, so each test has its own."""
    monkeypatch.chdir(tmp_path)


def pytest_collection_modifyitems(config, items):
    if "other_notebooks" not in config.option.markexpr:
        items[:] = [i for i in items if not i.get_closest_marker("other_notebooks")]
