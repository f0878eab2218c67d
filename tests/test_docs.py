"""Every example in the docs runs, and every link leads somewhere."""

import doctest
import re
import shlex

import pytest
from test_pacman_tests import TIED

from gametree.cli import main
from notebooks import ROOT

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
FILES = {"toml": "exam.toml", "csv": "answers.csv"}  # what a block is saved as
each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)


@pytest.mark.slow
@each_page
def test_examples(page, tmp_path):
    (tmp_path / "tree.txt").write_text("[[3, 12, 8], [2, 4, 6], [14, 5, 2]]")
    (tmp_path / "tie.test").write_text(TIED)
    names = {"__name__": "example"}
    text = page.read_text(encoding="utf-8")
    for language, code in re.findall(r"^```(\w*)\n(.*?)^```", text, re.M | re.S):
        if language == "python":
            exec(code, names)
        elif language in FILES:
            (tmp_path / FILES[language]).write_text(code, encoding="utf-8")
        elif language == "pycon":
            test = doctest.DocTestParser().get_doctest(code, {}, page.name, None, 0)
            test.globs = names
            runner = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS)
            assert runner.run(test, clear_globs=False).failed == 0
        else:
            commands = (
                r"^(?:\$ )?(?:uv run )?gametree ((?:solve|draw|paper|mark|export) .*)"
            )
            for command in re.findall(commands, code.replace("\\\n", ""), re.M):
                assert main(shlex.split(command, comments=True)) == 0, command


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text(encoding="utf-8"), re.M)
    return {re.sub(r"[^\w -]", "", h).lower().replace(" ", "-") for h in headings}


@pytest.mark.parametrize("page", [*PAGES, ROOT / "CHANGELOG.md"], ids=lambda p: p.name)
def test_links(page):
    prose = re.sub(r"```.*?```|`.*?`", "", page.read_text(encoding="utf-8"), flags=re.S)
    for path, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", prose):
        target = page.parent / path if path else page
        assert target.exists(), path
        assert not anchor or anchor in anchors(target), f"{path}#{anchor}"


def test_the_readme_lists_every_page():
    readme = PAGES[0].read_text(encoding="utf-8")
    assert [page.name for page in PAGES[1:] if f"docs/{page.name}" not in readme] == []
