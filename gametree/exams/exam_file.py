"""`exam`: an exam from a TOML file, from a dictionary, or from where it was saved."""

import json
import os
import re
import secrets
import tomllib
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from gametree.exams.contents import Contents, Counterparts
from gametree.exams.fairness import fairness_notes
from gametree.exams.own_question import OWN_KEYS, OwnQuestion, from_course
from gametree.exams.paper import Paper
from gametree.exams.record import RECORD, read_record, write_record
from gametree.model.errors import GameTreeError, about, check_count, check_option
from gametree.model.files import as_path, reading
from gametree.model.progress import Progress
from gametree.model.tree import Tree
from gametree.model.words import listed
from gametree.notation.atoms import number_in, shown
from gametree.notation.random_tree import check_seed
from gametree.notation.text import decode, tidy
from gametree.questions.advice import ADVICE_KEYS, Advice, advice_in
from gametree.questions.dealing.deal import check_taken, question_sets
from gametree.questions.dealing.options import (
    FOR_TREES,
    GENERATOR,
    OPTIONS,
    OUTLINE,
    PARTICULAR,
    READING,
    Options,
    check_names,
    options_used_in,
)
from gametree.questions.kinds.index import kind_called
from gametree.questions.question import Question

Keyed = Mapping[str, Any]
ByNumber = dict[int, Question]

HEADING: Keyed = {"title": "Game trees", "instructions": "", "page": "A4"}
HEADING = {**HEADING, "variants": 1, "seed": None}
TREE_KEYS = ("tree_file", *options_used_in(READING, OUTLINE))
FOR_ANY = ("marks", *ADVICE_KEYS)
KEYS_WITH = {
    "kind": (*FOR_ANY, "new_tree", "seed", "tree_file", *OPTIONS),
    "prompt": (*FOR_ANY, "shapes", *TREE_KEYS, *OWN_KEYS),
    "exercise": (*FOR_ANY, "lines"),
}
TEXT_KEYS = ("title", "instructions", "prompt", "solution", "options", "answer")
USUAL_MARKS, MOST_VARIANTS, MOST_PRINTED, LONGEST_TITLE = 2, 300, 36, 300
ESCAPED = r"[\b\f]|\r(?!\n)|(?<![\n\t])\t[a-z]"  # what TOML makes of \beta or \theta
BACKSLASHES = "Put text that has a backslash in 'single quotes'."
SHORT_SEED = "A student could find this seed by trying. For a real exam, leave it out."
SECRET_SEED = (
    f"The seed is new and secret. It is only in key.pdf and {RECORD}, so keep them: "
    "without it, this exam cannot be set again."
)


def exam(source: str | os.PathLike[str] | Keyed) -> Paper:
    """An exam from a TOML file, or from a dictionary with the same keys.

    Given the folder that an exam was saved in, it opens that exam as it was set.
    """
    if isinstance(source, Mapping):
        return _from_table(source, Path())
    path = as_path(source)
    if os.path.isdir(path):
        path /= RECORD
        if not os.path.exists(path):
            raise GameTreeError(
                f"{source} holds no {RECORD}. Give the folder that `gametree paper` "
                "wrote."
            )
    with reading(path):
        return _from_table(_parsed(decode(path.read_bytes())), path.parent)


def _parsed(text: str) -> Keyed:
    is_record = text.lstrip().startswith("{")
    try:
        table: Keyed = json.loads(text) if is_record else tomllib.loads(tidy(text))
    except (ValueError, RecursionError) as error:
        name = "JSON" if is_record else "TOML"
        cure = f" {BACKSLASHES}" if "\\" in str(error) and not is_record else ""
        raise GameTreeError(f"This is not valid {name}. {error}.{cure}") from None
    return table


@dataclass
class Group:
    """Generated questions that are told the same, and so share their tree."""

    told: Keyed
    options: Options
    kinds: dict[int, str] = field(default_factory=dict)  # by the question's number

    def variants(self, seed: int | str) -> Iterator[ByNumber]:
        named = "Questions" if len(self.kinds) > 1 else "Question"
        with about(f"{named} {listed(map(str, self.kinds), most=30)}"):
            kinds, seed = list(self.kinds.values()), self.told.get("seed", seed)
            for asked in question_sets(kinds, seed, self.options):
                for question in asked:
                    _check_printable(question.tree)
                yield dict(zip(self.kinds, asked, strict=True))

    def needs_seed(self, variant: ByNumber) -> bool:
        """Whether the exam's seed makes any difference to these questions."""
        picked = {name for n in self.kinds for name in getattr(variant[n], "drawn", ())}
        has_tree = any(kind_called(kind).has_tree for kind in self.kinds.values())
        draws_a_tree = has_tree and self.options.tree is None
        is_drawn = draws_a_tree or self.options.multiple_choice
        return "seed" not in self.told and (is_drawn or not picked <= set(self.told))


def _from_table(table: Keyed, home: Path) -> Paper:
    if "format" in table:
        return Paper(**read_record(table))
    keys = [*HEADING, "tree_file", *OPTIONS, "question"]
    check_names(table, keys, "at the top of an exam")
    head, shared = _heading(table), _options_in(table, home)
    groups, own, marks, advice = _questions(table.get("question"), shared, home)
    seed = secrets.token_bytes(10).hex("-", 2) if head["seed"] is None else head["seed"]
    rows = _variants(groups, own, seed, head["variants"])
    variants = tuple(tuple(row[number] for number in sorted(row)) for row in rows)
    for question, given in zip(variants[0], advice, strict=True):
        question.advice = given  # the record keeps it once, for all the variants

    notes = fairness_notes(list(zip(*variants, strict=True)))
    needs_seed = any(group.needs_seed(rows[0]) for group in groups)
    is_secret = needs_seed and head["seed"] is None
    notes += [SECRET_SEED] if is_secret else []
    notes += [SHORT_SEED] if needs_seed and len(str(seed)) < 8 else []
    told = {"Seed": seed, **shared, "version": GENERATOR}
    settings = "; ".join(f"{k} {v}" for k, v in told.items() if k != "tree") + "."
    drawn = Contents(
        head["title"], variants, marks, head["page"], settings, tuple(notes)
    )
    drawn.instructions = head["instructions"]
    # By way of its record, so that what is printed is just what will be marked.
    paper = Paper(**read_record(json.loads(write_record(drawn))), is_kept=not is_secret)
    for number, column in enumerate(paper.columns, 1):
        with about(f"Question {number}"):
            _check_feedback(column)
    return paper


def _heading(table: Keyed) -> Keyed:
    head = {name: table.get(name, usual) for name, usual in HEADING.items()}
    check_count("variants", count := head["variants"], 1)
    if count > MOST_VARIANTS:
        raise GameTreeError(f"variants may be at most {MOST_VARIANTS}, not {count:,}.")
    for name in ("title", "instructions"):
        if not isinstance(head[name], str):
            raise GameTreeError(f"{name} must be text, in quotes.")
    if len(head["title"]) > LONGEST_TITLE:
        raise GameTreeError(f"title may have at most {LONGEST_TITLE} characters.")
    head["page"] = str(head["page"]).capitalize()
    check_option("page", head["page"], ["A4", "Letter"])
    if head["seed"] == "":
        raise GameTreeError("seed is empty. Leave it out, to have a secret one.")
    check_seed(0 if head["seed"] is None else head["seed"])
    return head


def _options_in(table: Keyed, home: Path) -> Keyed:
    for key in (*TEXT_KEYS, "answer_set", *ADVICE_KEYS):
        held = table.get(key)
        held = [*held, *held.values()] if isinstance(held, Mapping) else held
        texts = held if isinstance(held, list) else [held]
        if any(re.search(ESCAPED, str(text)) for text in texts):
            raise GameTreeError(f"{key} holds a control character. {BACKSLASHES}")
    given = {name: table[name] for name in OPTIONS if table.get(name) is not None}
    if "tree_file" in table:
        if "tree" in table:
            raise GameTreeError("Give tree or tree_file, not both.")
        given["tree"] = home / as_path(table["tree_file"])
    return given


def _questions(
    entries: object, shared: Keyed, home: Path
) -> tuple[list[Group], ByNumber, tuple[float, ...], list[Advice]]:
    """Those to be generated, the teacher's own, and the marks and advice of all."""
    for_all = Options(**shared)
    if not isinstance(entries, list | tuple) or not entries:
        raise GameTreeError("Begin each question with [[question]], on its own line.")
    groups, own, marks, advice = list[Group](), ByNumber(), [], []
    for number, entry in enumerate(entries, 1):
        with about(f"Question {number}"):
            _check_keys(entry)
            given, usual = _options_in(entry, home), USUAL_MARKS
            advice.append(advice_in(entry))
            if "kind" in entry:
                usual = kind_called(entry["kind"]).marks
                _group_for(entry, given, shared, groups).kinds[number] = entry["kind"]
            else:
                own[number] = _own(
                    entry, {"shapes": for_all.shapes, **given}, advice[-1]
                )
            marks.append(_as_marks(entry.get("marks", usual)))
    kinds = [kind for group in groups for kind in group.kinds.values()]
    check_taken(for_all.given(PARTICULAR, *FOR_TREES), kinds)
    return groups, own, tuple(marks), advice


def _check_keys(entry: object) -> None:
    if not isinstance(entry, Mapping):
        raise GameTreeError("Give its keys and their values, under [[question]].")
    if misplaced := entry.keys() & HEADING.keys() - {"seed"}:
        raise GameTreeError(f"Move {min(misplaced)} above the first [[question]].")
    check_names(entry, sum(KEYS_WITH.values(), tuple(KEYS_WITH)), "in a question")
    sorts = [key for key in KEYS_WITH if key in entry]
    if len(sorts) != 1:
        raise GameTreeError(
            "Give exactly one of kind (a generated question), prompt (your own) and "
            "exercise (code)."
        )
    [sort] = sorts
    check_names(entry, [sort, *KEYS_WITH[sort]], f"in a question that has {sort}")
    check_option("new_tree", entry.get("new_tree", False), [True, False])


def _group_for(entry: Keyed, given: Keyed, shared: Keyed, groups: list[Group]) -> Group:
    """What the top of the file says of trees does not reach a question's own."""
    check_taken(given.keys() & options_used_in(PARTICULAR, *FOR_TREES), [entry["kind"]])
    apart = options_used_in(*FOR_TREES) if "tree" in given else []
    told = {k: v for k, v in shared.items() if k not in [*apart, "version"]} | {**given}
    options = Options(**told)
    if options.own_tree is not None:  # the same, however it was written
        told = {k: v for k, v in told.items() if k not in TREE_KEYS}
        told["tree"] = options.own_tree, options.rules(takes=()).cut
    told |= {"seed": entry["seed"]} if "seed" in entry else {}
    alike = [group for group in groups if group.told == told]
    if not alike or entry.get("new_tree") or entry["kind"] in alike[-1].kinds.values():
        alike.append(Group(told, options))
        groups.append(alike[-1])
    return alike[-1]


def _own(entry: Keyed, told: Keyed, advice: Advice) -> OwnQuestion:
    given = from_course(entry["exercise"]) if "exercise" in entry else {}
    given |= {key: entry[key] for key in OWN_KEYS if key in entry}
    _check_printable(tree := Options(**told).own_tree)
    return OwnQuestion(given, tree, told["shapes"], advice)


def _variants(
    groups: Sequence[Group], own: ByNumber, seed: int | str, count: int
) -> list[ByNumber]:
    """A variant at a time, so that any question's refusal comes at once."""
    supplies = [
        group.variants(f"{seed} {place}" if place else seed)
        for place, group in enumerate(groups)
    ]
    rows = [dict(own) for _ in range(count)]
    with Progress() as progress:
        for number, row in enumerate(rows, 1):
            progress.say(f"Choosing variant {number} of {count}")
            for supply in supplies:
                row |= next(supply)
    return rows


def _check_feedback(column: Counterparts) -> None:
    """Refuses any that no student could ever be given."""
    for wrong, said in column[0].advice.feedback.items():
        marks = (question.mark(wrong) for question in column)
        faulty = next((m for m in marks if m.status in ("partial", "wrong")), None)
        if faulty is None:
            mark = column[0].mark(wrong)
            why = "It is right." if mark.score else mark.feedback
            raise GameTreeError(
                f"feedback is for wrong answers, and {shown(wrong)} is not one. {why}"
            )
        if not faulty.feedback.endswith(said):
            raise GameTreeError(f"feedback has {shown(wrong)} twice. Keep one.")


def _as_marks(given: object) -> float:
    value = number_in(str(given))
    if value is None or not 0 < value < 1e300:
        raise GameTreeError(f"marks must be a number above 0, not {given!r}.")
    return float(value)


def _check_printable(tree: Tree | None) -> None:
    if tree is not None and len(tree.leaves) > MOST_PRINTED:
        raise GameTreeError(
            f"A tree with {len(tree.leaves)} leaves would print too small to read. A "
            f"paper takes at most {MOST_PRINTED}."
        )
