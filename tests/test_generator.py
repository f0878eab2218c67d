"""Generator version 2: its variants are fair, and each seed keeps its question.

`samples/digests-2.json` was made by the release itself, and `digests-2-added.json` when
its kinds and options were added. If a digest differs, undo the change, or make it part
of a new version. Never make a sample again.
"""

import hashlib
import json
from collections import Counter
from itertools import product
from pathlib import Path

import pytest
from question_oracle import Oracle

import gametree as gt

SAMPLE = Path(__file__).parent / "samples/digests-2.json"
KINDS = gt.QUESTION_KINDS[:22]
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
RANGES = {"easy": (1, 20), "medium": (1, 99), "hard": (-50, 50)}
WIDER = [{"players": "max, chance, min", "bounds": (0, 10)}, {"players": "1, 2, 3"}]


def described(question):
    tree = question.tree
    shape = [[n.name, n.parent, str(n.probability)] for n in tree.nodes.values()]
    return [
        shape,
        tree.leaves,
        question.answer,
        question.options,
        sorted(question.looks),
    ]


def digest(make, calls):
    made = []
    for call in calls:
        try:
            made.append(make(**call))
        except gt.GameTreeError:
            made.append("refused")
    assert made.count("refused") < len(made) / 2
    return hashlib.sha256(json.dumps(made).encode()).hexdigest()[:20]


def question_digest(kind):
    def make(**call):
        return described(gt.question(kind, version=2, **call))

    calls = [{"level": level, **options} for level, options in product(LEVELS, OPTIONS)]
    if kind == "initial-clusters":  # the release filled these options in another way
        calls.remove({"level": "easy", "multiple_choice": True})
    return digest(make, [{"seed": 3, **call} for call in calls + WIDER])


def paper_digest(level):
    def make(**call):
        paper = gt.paper(level=level, version=2, **{"seed": 0, **call})
        return [paper.marks, [list(map(described, row)) for row in paper.variants]]

    calls = [{"variants": 2, "seed": 7, **options} for options in OPTIONS]
    calls += [{"variants": 2, "kinds": "value,line", **options} for options in WIDER]
    calls += [{"variants": 25, "seed": "Ada"}, {"variants": 3, "kinds": KINDS}]
    return digest(make, calls)


@pytest.mark.slow
@pytest.mark.parametrize("kind", KINDS)
def test_questions(kind):
    assert question_digest(kind) == json.loads(SAMPLE.read_bytes())[kind]


@pytest.mark.slow
@pytest.mark.parametrize("level", LEVELS)
def test_papers(level):
    assert paper_digest(level) == json.loads(SAMPLE.read_bytes())[f"{level} papers"]


ADDED = dict.fromkeys(gt.QUESTION_KINDS[22:27], ({}, {"multiple_choice": True}))
ADDED |= dict.fromkeys(gt.QUESTION_KINDS[3:6], ({"player": "min"},))


def added_digest(kind):
    def make(**call):
        alone = gt.question(kind, 3, **call)
        variants = [asked for [asked] in gt.paper(3, 7, kinds=kind, **call).variants]
        return [
            [q.drawn, q.answer, q.tree and described(q)] for q in [alone, *variants]
        ]

    calls = product(LEVELS, ADDED[kind])
    return digest(make, [{"level": level, **options} for level, options in calls])


@pytest.mark.slow
@pytest.mark.parametrize("kind", ADDED)
def test_added_kinds_and_options(kind):
    sample = SAMPLE.with_name("digests-2-added.json")
    assert added_digest(kind) == json.loads(sample.read_bytes())[kind]


def test_it_is_the_only_generator():
    assert gt.question("pruned", 4) == gt.question("pruned", 4, version=2)
    assert gt.paper(1, 4).variants == gt.paper(1, 4, version=2).variants
    for make in (lambda: gt.question("value", version=1), lambda: gt.paper(version=1)):
        with pytest.raises(gt.GameTreeError, match=r"version 1 is gone.*CHANGELOG"):
            make()


def best_fixed_guess(keys, leaves):
    """By trying every set of leaves, as bits."""
    masks = Counter(sum(1 << leaves.index(leaf) for leaf in key) for key in keys)

    def earned(guess):
        total = 0
        for key, count in masks.items():
            size = key.bit_count()
            found, wrong = (guess & key).bit_count(), (guess & ~key).bit_count()
            total += count * max(0, found / size - wrong / (len(leaves) - size))
        return total / len(keys)

    return max(map(earned, range(2 ** len(leaves))))


@pytest.mark.parametrize(
    ("level", "count"),
    [
        ("medium", 8),
        pytest.param("easy", 20, marks=pytest.mark.slow),
        pytest.param("medium", 120, marks=pytest.mark.slow),
        pytest.param("hard", 20, marks=pytest.mark.slow),
    ],
)
def test_variants_are_fair(level, count):
    paper = gt.paper(count, 918273645501, level=level, version=2)
    (low, high), keys = RANGES[level], []
    for row in paper.variants:
        tree, oracle = row[0].tree, Oracle(row[0].tree)
        assert all(oracle.is_right(question, question.answer) for question in row)
        assert oracle.has_deep_cut() == (level == "hard")
        cuts = gt.trace(gt.alphabeta, tree).cuts
        assert {tree[cut.node].player for cut in cuts} == {gt.MAX, gt.MIN}
        assert all(low <= value <= high for value in tree.leaves.values())
        keys.append(oracle.pruned())
    assert max(map(len, keys)) - min(map(len, keys)) <= 2
    assert all(len({q.answer for q in column}) > 2 for column in paper.columns)
    if count == 120:
        assert best_fixed_guess(keys, list(tree.leaves)) < 0.3


def test_more_variants_leave_the_earlier_ones_alone():
    more, fewer = (gt.paper(n, 7, kinds="pruned", version=2) for n in (5, 3))
    assert more.variants[:3] == fewer.variants


def test_a_guess_that_pays_is_reported():
    paper = gt.paper(20, kinds="pruned,entry-windows", shape="3x3", version=2)
    paying = [note for note in paper.notes if "written unseen" in note]
    assert [note.split()[2] for note in paying] == ["(pruned)", "(entry-windows)"]


@pytest.mark.parametrize("kind", ["is-strategy", "pruned", "inspected", "sss-solved"])
def test_every_option_has_as_many_leaves(kind):
    for seed in range(8):
        question = gt.question(kind, seed, version=2, multiple_choice=True)
        sets = [set(text.split(",")) for _, text in question.options]
        assert len(sets) >= 4
        assert len(set(map(len, sets))) == 1
        assert len(set(map(frozenset, sets))) == len(sets)


@pytest.mark.parametrize("kind", KINDS)
def test_a_new_diagnosis_changes_no_option(kind, monkeypatch):
    def options():
        small = [[3, 5], [2, 9]]  # with too few lookalikes to fill the options
        return gt.question(kind, tree=small, multiple_choice=True).options

    before = options()
    monkeypatch.setattr(type(gt.question(kind)), "slips", property(lambda q: 1 / 0))
    assert options() == before
