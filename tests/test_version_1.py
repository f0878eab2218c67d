"""Generator version 1 is released: each seed keeps its tree, options and answer.

`samples/digests-1.json` was made by the release itself. If a digest differs, undo the
change, or make it part of a new version. Never make the sample again.
"""

import hashlib
import json
from itertools import product
from pathlib import Path

import pytest

import gametree as gt

SAMPLE = Path(__file__).parent / "samples/digests-1.json"
KINDS = gt.QUESTION_KINDS[:16]
LEVELS = ["easy", "medium", "hard"]
OPTIONS = [
    {},
    {"cut": ">"},
    {"fail": "hard"},
    {"ties": "deepest"},
    {"deep": True},
    {"equal_leaves": True},
    {"equal_leaves": True, "shape": "4x2x2"},
    {"equal_leaves": True, "cut": ">", "ties": "deepest", "multiple_choice": True},
    {"multiple_choice": True},
    {"multiple_choice": True, "shape": "ragged", "deep": True},
    {"shape": "ragged"},
    {"shape": "2x2"},
    {"shape": "2x3x2"},
    {"shape": gt.tree([1, [[2, 3, 4], 5], [6, [7, 8]]])},
    {"tree": [[[3, 5], 9], [[1, 2], [0, -1, 7]], [4, 8]], "multiple_choice": True},
]
SEEDS = {"few": [0], "many": [*range(1, 12), "Ada"]}
SIZES = ["few", pytest.param("many", marks=pytest.mark.slow)]


def pinned(question):
    """All that a seed promises. Wording is free to improve."""
    tree = question.tree
    marked = sorted(question.looks)  # the unknown leaf, and its branch
    return [tree.to_nested(), tree.leaves, question.answer, question.options, marked]


def digest(make, calls):
    made = []
    for call in calls:
        try:
            made.append(make(**call))
        except gt.GameTreeError:
            made.append("refused")
    assert made.count("refused") < len(made) / 2
    return hashlib.sha256(json.dumps(made).encode()).hexdigest()[:20]


def question_digest(kind, size):
    calls = [
        {"seed": seed, "level": level, **options}
        for level, options, seed in product(LEVELS, OPTIONS, SEEDS[size])
    ]
    return digest(lambda **call: pinned(gt.question(kind, version=1, **call)), calls)


def paper_digest(level, size):
    def make(**call):
        paper = gt.paper(level=level, version=1, **call)
        return [paper.marks, [list(map(pinned, row)) for row in paper.variants]]

    calls = [{"variants": 2}]
    if size == "many":
        calls = [{"variants": 3, "seed": 7, **options} for options in OPTIONS]
        calls += [{"variants": 12, "seed": "Ada"}, {"variants": 3, "kinds": KINDS}]
        calls += [{"variants": 3, "kinds": [kind]} for kind in KINDS]
    return digest(make, calls)


@pytest.mark.parametrize("size", SIZES)
@pytest.mark.parametrize("kind", KINDS)
def test_questions(kind, size):
    assert question_digest(kind, size) == json.loads(SAMPLE.read_bytes())[size][kind]


@pytest.mark.parametrize("size", SIZES)
@pytest.mark.parametrize("level", LEVELS)
def test_papers(level, size):
    released = json.loads(SAMPLE.read_bytes())[size][f"{level} papers"]
    assert paper_digest(level, size) == released


@pytest.mark.parametrize("kind", KINDS)
def test_a_new_diagnosis_changes_no_option(kind, monkeypatch):
    def options():
        return [gt.question(kind, s, multiple_choice=True).options for s in range(4)]

    before, asking = options(), type(gt.question(kind))
    known = asking.mistakes

    def more_mistakes(question):
        for answer in question.near_misses():
            yield "a new mistake", answer
        yield from known(question)
        for (name, _), answer in zip(
            known(question), question.near_misses(), strict=False
        ):
            yield name, answer  # another way to make a known mistake

    monkeypatch.setattr(asking, "mistakes", more_mistakes)
    assert options() == before
