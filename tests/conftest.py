import pytest


@pytest.fixture(autouse=True)
def working_folder(tmp_path, monkeypatch):
    """Exercises keep their progress in the working folder, so each test has its own."""
    monkeypatch.chdir(tmp_path)
