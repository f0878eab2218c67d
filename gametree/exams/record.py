"""`exam.json`: every question with all that was drawn for it, and so with no seed."""

import json
from collections.abc import Mapping
from dataclasses import asdict, replace
from functools import cache
from hashlib import sha256
from typing import Any

from gametree.exams.contents import Contents
from gametree.exams.own_question import OwnQuestion
from gametree.model.errors import GameTreeError
from gametree.model.tree import Tree
from gametree.notation.atoms import number_in, write_number
from gametree.notation.reading import tree as read_tree
from gametree.notation.storage import write_json
from gametree.questions.advice import Advice, advice_in
from gametree.questions.dealing.multiple_choice import MultipleChoice
from gametree.questions.kinds.index import kind_called
from gametree.questions.kinds.is_strategy import IS_STRATEGY, draw_sets, spoilt_sets
from gametree.questions.question import Question
from gametree.questions.rules import Rules
from gametree.questions.tree_question import TreeQuestion

RECORD, RECORD_FORMAT, RECORD_VERSION = "exam.json", "gametree-exam", 2
TEXTS = ("title", "instructions", "page", "settings")
NUMBERS = ("bounds", "window")  # kept as text, since JSON has no ∞ and no fractions


def write_record(exam: Contents) -> str:
    trees: dict[str, int] = {}  # each is kept once

    def place_of(tree: object) -> int | None:
        if not isinstance(tree, Tree):
            return None
        return trees.setdefault(write_json(tree), len(trees))

    record: dict[str, object] = {"format": RECORD_FORMAT, "version": RECORD_VERSION}
    record |= {name: getattr(exam, name) for name in (*TEXTS, "notes", "marks")}
    record["variants"] = [
        [{"tree": place_of(q.picture), "shapes": q.shapes, **_stored(q)} for q in row]
        for row in exam.variants
    ]
    record["trees"] = list(map(json.loads, trees))
    if any(question.advice != Advice() for question in exam.variants[0]):
        record["advice"] = [asdict(question.advice) for question in exam.variants[0]]
    return json.dumps(record, default=float) + "\n"


def _stored(question: Question) -> dict[str, Any]:
    if isinstance(question, OwnQuestion):
        return {"own": question.given}
    assert isinstance(question, TreeQuestion)
    rules = question.rules
    particulars = {
        name: list(map(write_number, given)) if name in NUMBERS else given
        for name, given in {**rules.particulars, **question.drawn}.items()
    }
    stored = {
        "kind": question.kind,
        "level": question.level,
        "rules": {"cut": rules.cut, "fail": rules.fail, "ties": rules.ties},
        "particulars": particulars,
    }
    if isinstance(question, MultipleChoice):
        stored["options"] = dict(question.options)
    return stored


def read_record(record: Mapping[str, Any]) -> dict[str, Any]:
    """The fields of its `Contents`."""
    try:
        if record["format"] != RECORD_FORMAT:
            raise GameTreeError("This is not the record of an exam.")
        if record["version"] > RECORD_VERSION:
            raise GameTreeError(
                f"This record has format version {record['version']}, which is newer "
                f"than this gametree can read ({RECORD_VERSION}). Upgrade gametree."
            )
        return _fields(record)
    except GameTreeError:
        raise
    except (AttributeError, LookupError, TypeError, ValueError) as error:
        raise GameTreeError(
            f"This record is damaged ({error!r}). Make the exam again, with the seed "
            "that key.pdf gives."
        ) from None


def _fields(record: Mapping[str, Any]) -> dict[str, Any]:
    @cache
    def tree_at(place: int | None) -> Any:
        return None if place is None else read_tree(json.dumps(record["trees"][place]))

    @cache  # so a question that several variants share is one object
    def question(index: int, text: str) -> Question:
        stored = json.loads(text)
        advice = advice_in(record["advice"][index] if "advice" in record else {})
        if "own" in stored:
            picture = tree_at(stored["tree"])
            return OwnQuestion(stored["own"], picture, stored["shapes"], advice)
        asked = _generated(stored, tree_at(stored["tree"]))
        asked.advice = advice
        return asked

    marks = tuple(map(float, record["marks"]))
    variants = tuple(
        tuple(question(at, json.dumps(stored)) for at, stored in enumerate(row))
        for row in record["variants"]
    )
    if not marks or set(map(len, variants)) != {len(marks)}:
        raise ValueError("the questions and their marks differ in number")
    # Advice is no part of it, so that a hint can be mended after work has begun.
    printed = [record[name] for name in ("title", "marks", "variants", "trees")]
    return {
        **{name: str(record[name]) for name in TEXTS},
        "variants": variants,
        "marks": marks,
        "notes": tuple(record["notes"]),
        "fingerprint": sha256(json.dumps(printed).encode()).hexdigest()[:6],
    }


def _generated(stored: Mapping[str, Any], tree: Tree) -> Question:
    particulars = {
        name: tuple(map(number_in, given)) if name in NUMBERS else given
        for name, given in stored["particulars"].items()
    }
    rules = Rules(**stored["rules"], shapes=stored["shapes"], particulars=particulars)
    asking = kind_called(stored["kind"], rules)
    if asking is IS_STRATEGY and stored.get("generator") == 1:
        asking = replace(asking, draw=_sets_of_generator_1)
    # Format 1 kept a seed in place of what it drew. Otherwise a seed only shuffles the
    # options that an export may add, and need only differ between variants.
    seed = stored.get("seed", stored["tree"] if asking.has_tree else str(particulars))
    asked = TreeQuestion(asking, tree, rules, seed, stored["level"])
    asked.check()
    if "options" not in stored:
        return asked
    return MultipleChoice(asked, tuple(stored["options"].items()))


def _sets_of_generator_1(asked: TreeQuestion) -> dict[str, Any]:
    return draw_sets(asked, lambda q, right, dice: (right, spoilt_sets(q, dice)))
