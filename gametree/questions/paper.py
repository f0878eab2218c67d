"""`paper`: variants of an exam, with a key."""

import random
import sys
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from math import inf
from os import PathLike
from pathlib import Path
from typing import Any

from gametree.catalogue import KINDS
from gametree.drawing.bundle import Bundle, png_bundle
from gametree.model.errors import GameTreeError, check_count, check_option
from gametree.model.files import as_path, write_atomically
from gametree.model.progress import Progress
from gametree.model.tree import Tree
from gametree.model.words import counted, listed
from gametree.notation.atoms import number_in
from gametree.notation.turns import read_turns
from gametree.questions import typeset
from gametree.questions.generate import Recipe, kind_called
from gametree.questions.question import (
    as_choice,
    as_level,
    check_options,
    classes_for,
    on_own_tree,
    own_tree,
)
from gametree.questions.rules import Rules
from gametree.questions.tree_question import TreeQuestion
from gametree.questions.variants import Variants

DEFAULT_KINDS = (
    "value",
    "is-strategy",
    "best-strategy",
    "pruned",
    "initial-clusters",
    "sss-solved",
)
PAPER_SHAPES = {"easy": "3x2x2", "medium": "2x2x2x2", "hard": "2x2x2x2"}
MOST_VARIANTS, MOST_PRINTED, LONGEST_TITLE = 300, 36, 300


@dataclass(frozen=True, repr=False)
class Paper(typeset.Contents):
    def save(self, folder: str | PathLike[str], overwrite: bool = False) -> list[Path]:
        """Write a PDF for each variant, `key.pdf` and `key.csv`."""
        place, count = as_path(folder), len(self.variants)
        names = [
            f"variant-{n:0{max(2, len(str(count)))}}.pdf" for n in range(1, count + 1)
        ]
        paths = [place / name for name in [*names, "key.pdf", "key.csv"]]
        try:
            _check_room(paths, overwrite)
            place.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            cause = error.strerror or error
            raise GameTreeError(f"Cannot make the folder {place}: {cause}.") from None
        with Progress() as progress:  # typeset everything before replacing anything
            files = []
            for index in range(count):
                progress.say(f"Typesetting variant {index + 1} of {count}")
                files.append(typeset.variant(self, index))
            files += [typeset.key(self, progress), typeset.key_csv(self)]
        for path, data in zip(paths, files, strict=True):
            write_atomically(path, data)
        if stale := sorted({p.name for p in place.glob("variant-*.pdf")} - set(names)):
            print(
                f"Left from an earlier paper, and not in this key: {listed(stale)}.",
                file=sys.stderr,
            )
        return paths

    def __repr__(self) -> str:
        questions = counted(len(self.marks), "question")
        return f"<Paper: {counted(len(self.variants), 'variant')} of {questions}>"

    def _repr_mimebundle_(self, **options: object) -> Bundle:
        content = repr(
            [self.title, [(q.prompt, q.tree.leaves) for q in self.variants[0]]]
        )
        return png_bundle(typeset.first_page(self), 620, repr(self), content)


def paper(
    variants: int = 1,
    seed: int | str = 0,
    *,
    title: str = "Game trees",
    kinds: str | Sequence[str] | None = None,
    marks: object = None,
    shape: object = None,
    level: str | int = "medium",
    cut: str = ">=",
    fail: str = "soft",
    ties: str = "leftmost",
    deep: bool = False,
    equal_leaves: bool = False,
    multiple_choice: bool = False,
    page: str = "A4",
    tree: object = None,
    version: int = 1,
    shapes: str = "squares",
    players: object = None,
    **particulars: Any,
) -> Paper:
    """Variants of one exam, whose questions share a tree. `save` writes the PDFs.

    `marks` is one number for all, a list, or a dictionary by kind. The other options
    are those of `question`. Anyone with the package and the seed can compute the key.
    """
    check_count("variants", variants, 1)
    flags = {
        "deep": deep,
        "equal_leaves": equal_leaves,
        "multiple_choice": multiple_choice,
    }
    check_options(seed, version, **flags)
    if variants > MOST_VARIANTS:
        raise GameTreeError(
            f"variants may be at most {MOST_VARIANTS}, not {variants:,}."
        )
    if not isinstance(title, str) or len(title) > LONGEST_TITLE:
        raise GameTreeError(
            f"title must be text of at most {LONGEST_TITLE} characters."
        )
    page = str(page).capitalize()
    check_option("page", page, ["A4", "Letter"])
    level, names = as_level(level), _kinds(kinds)
    rules = Rules(cut, fail, ties, shapes, particulars)
    worth, asking = _marks(marks, names), classes_for(names, rules)
    if tree is None:
        shape = shape if shape is not None else PAPER_SHAPES["hard" if deep else level]
        turns = tuple(read_turns(None, players)[1])
        shared = tuple(kind for kind in asking if kind.shares_tree)
        groups = [shared] if shared else []
        groups += [(kind,) for kind in asking if not kind.shares_tree]
        recipes = [
            Recipe(
                group,
                level,
                shape,
                rules.with_only([name for kind in group for name in kind.takes]),
                deep,
                equal_leaves and group is groups[0],
                players=turns,
            )
            for group in groups
        ]
        _check_size(recipes[0].skeleton(random.Random(0)))
        shape = recipes[0].name
        sets = _generated(recipes, variants, f"{version} paper {level} {shape} {seed}")
    else:
        own, shape = own_tree(tree, shape, players, deep, equal_leaves), "your own tree"
        _check_size(own)
        sets = [
            [on_own_tree(kind, own, rules, f"{seed} {n}", level) for kind in asking]
            for n in range(variants)
        ]
    rows = [sorted(asked, key=lambda q: names.index(q.kind)) for asked in sets]
    notes = _notes(rows, own_tree=tree is not None)
    more = [name for name, on in flags.items() if on]
    more += [f"{k} {v}" for k, v in {"players": players, **particulars}.items() if v]
    settings = (
        f"Seed {seed}; version {version}; level {level}; shape {shape}; cut {cut}; "
        f"fail {fail}; {'; '.join([f'ties {ties}', *more])}."
    )
    final = tuple(
        tuple(map(as_choice, row) if multiple_choice else row) for row in rows
    )
    return Paper(title, final, worth, page, settings, notes)


def _generated(
    recipes: list[Recipe], count: int, seed: str
) -> list[list[TreeQuestion]]:
    supplies = [
        iter(Variants(recipe, random.Random(f"{seed} {recipe.kinds[0].kind}")))
        for recipe in recipes
    ]
    sets = []
    with Progress() as progress:
        for index in range(count):
            progress.say(f"Choosing variant {index + 1} of {count}")
            sets.append([question for supply in supplies for question in next(supply)])
    return sets


def _notes(rows: list[list[TreeQuestion]], own_tree: bool) -> tuple[str, ...]:
    notes = []
    for index, column in enumerate(zip(*rows, strict=True), 1):
        first, different = column[0], len({question.answer for question in column})
        start = f"Question {index} ({first.kind})"
        if different == len(rows):
            continue
        if different > 1:
            notes.append(
                f"{start} has {different} different answers in {len(rows)} variants."
            )
        else:
            why = ": it depends only on the shape" * (first.varies == "shape")
            why = ": they share your tree" if own_tree else why
            notes.append(f"{start} has the same answer in every variant{why}.")
    return tuple(notes)


def _items(given: object) -> list[Any]:
    if isinstance(given, str):
        return given.replace(",", " ").split()
    return list(given) if isinstance(given, Iterable) else [given]


def _kinds(kinds: object) -> list[str]:
    names = _items(DEFAULT_KINDS if kinds is None else kinds)
    for name in names:
        check_option("Each kind", name, KINDS)
        if names.count(name) > 1:
            raise GameTreeError(
                f"kinds has {name} twice; its answer would be the same."
            )
    if not names:
        raise GameTreeError("kinds is empty. Name at least one, such as pruned.")
    return names


def _marks(marks: object, names: list[str]) -> tuple[float, ...]:
    if marks is None or isinstance(marks, Mapping):
        for name in marks or ():
            check_option("Each kind in marks", name, names)
        marks = [(marks or {}).get(name, kind_called(name).marks) for name in names]
    given = _items(marks)
    if len(given) not in (1, len(names)):
        raise GameTreeError(
            f"marks has {len(given)} numbers for {counted(len(names), 'question')}. "
            "Give one for all, or one for each."
        )
    values = [number_in(str(mark)) for mark in given]
    for mark, value in zip(given, values, strict=True):
        if value is None or not 0 < value < inf:
            raise GameTreeError(f"A mark must be a number above 0, not {mark!r}.")
    return tuple(map(float, values * (len(names) // len(values))))


def _check_size(tree: Tree) -> None:
    if len(tree.leaves) > MOST_PRINTED:
        raise GameTreeError(
            f"A tree with {len(tree.leaves)} leaves would print too small to read. A "
            f"paper takes at most {MOST_PRINTED}."
        )


def _check_room(paths: list[Path], overwrite: bool) -> None:
    if taken := [path.name for path in paths if path.is_dir()]:
        raise GameTreeError(
            f"In {paths[0].parent}, {taken[0]} is a folder. Move it first."
        )
    if not overwrite and (
        taken := [p.name for p in paths if p.is_symlink() or p.exists()]
    ):
        raise GameTreeError(
            f"{paths[0].parent} already holds {listed(taken, most=4)}, so nothing was "
            "written. Choose another folder, or replace them with overwrite=True "
            "(--overwrite on the command line)."
        )
