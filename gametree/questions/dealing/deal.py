"""`question`, and the sets of questions that make the variants of an exam."""

import random
from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from itertools import chain, count
from typing import Any

from gametree.model.errors import GameTreeError
from gametree.model.game import CHANCE, Mover
from gametree.model.tree import Tree
from gametree.model.words import listed
from gametree.notation.random_tree import check_seed
from gametree.notation.settings import read_turns
from gametree.questions.answers.nodes import Line
from gametree.questions.answers.profiles import Moves, Profiles
from gametree.questions.dealing.multiple_choice import as_choice, dealt
from gametree.questions.dealing.options import (
    FOR_TREES,
    GENERATOR,
    PARTICULAR,
    Options,
    checked_options,
    options_used_in,
)
from gametree.questions.dealing.recipe import Asked, Recipe, check_takes
from gametree.questions.dealing.variants import RESEEDINGS, Variants
from gametree.questions.kinds.index import kind_called, kinds_taking
from gametree.questions.rules import Rules
from gametree.questions.tree_question import Kind, TreeQuestion
from gametree.search.values import exact_values

OWN_LEAVES, OWN_PLIES = 128, 40  # the most that your own tree may have


def question(kind: str, seed: int | str = 0, **options: Any) -> TreeQuestion:
    """A question of one of the `QUESTION_KINDS`, which can mark an answer.

    `level` is "easy", "medium" or "hard". `shape` is like "3x2x2", or "ragged", and
    `tree` is your own. `cut`, `fail`, `ties` and `shapes` are your course's
    conventions. docs/questions.md has every option. The same arguments give the same
    question on every Python and in every release.
    """
    check_seed(seed)
    if options.get("tree") is not None:  # before it is read, as it may be a game
        check_taken(["tree"], [kind])
    chosen, takes = checked_options(options), kind_called(kind).takes
    check_taken(chosen.given(PARTICULAR, *FOR_TREES), [kind])
    rules = chosen.rules(takes)
    asking = kind_called(kind, rules)
    if not asking.has_tree:
        asked = TreeQuestion(asking, None, rules, seed, chosen.level)
        asked.check()
    elif chosen.own_tree is None:
        asked = _generated(asking, rules, seed, chosen)
    else:
        asked = on_own_tree(asking, chosen.own_tree, rules, seed, chosen.level)
    return as_choice(asked) if chosen.multiple_choice else asked


def _generated(
    asking: Kind, rules: Rules, seed: int | str, options: Options
) -> TreeQuestion:
    level, shape = options.level, _shape_given(asking, options)
    deep, tied = options.deep, options.equal_leaves
    turns = _turns(asking, options)
    # A small fixed shape has so few answers that the likeliest would stand out.
    offers_leaves = options.multiple_choice and asking.asks_for_leaves
    if shape is None and offers_leaves and not turns:
        shape = "ragged"
    elif shape is None:
        shape = asking.shape(level, deep, tied)
    both = level != "easy" and asking.needs_both_cuts
    recipe = Recipe((asking,), level, shape, rules, deep, tied, both, turns)
    dice = random.Random(f"{GENERATOR} {asking.name} {level} {recipe.name} {seed}")
    drawn = recipe.draw(dice, seed)
    [asked] = dealt(recipe, drawn) if offers_leaves else drawn
    return asked


def _shape_given(kind: Kind, options: Options) -> object:
    """The usual ragged trees are too big for a kind that has players of its own."""
    return None if kind.players and options.shape == "ragged" else options.shape


def _turns(kind: Kind, options: Options) -> tuple[Mover, ...]:
    given = kind.players if options.players is None else options.players
    return tuple(read_turns(None, given)[1])


def check_taken(given: Collection[str], kinds: Sequence[str]) -> None:
    """Refuses an option that none of these kinds takes."""
    records = list(map(kind_called, kinds))
    asked = listed(dict.fromkeys(kinds or ["these questions"]), "or", 30)
    for name in given:
        if name in options_used_in(PARTICULAR):
            if not any(name in kind.takes for kind in records):
                raise GameTreeError(
                    f"{name}= has no meaning in {asked}. It is for "
                    f"{kinds_taking(name)}."
                )
        elif records and not any(kind.has_tree for kind in records):
            cure = listed(f"{option}=" for option in records[0].takes)
            raise GameTreeError(
                f"{name}= has no meaning in {asked}, where there is no tree. Say what "
                f"the game is with {cure}."
            )


def on_own_tree(
    asking: Kind, tree: Tree, rules: Rules, seed: int | str, level: str
) -> TreeQuestion:
    """A tree that the kind cannot use is refused now, and not when it is shown."""
    if not 2 <= len(tree.leaves) <= OWN_LEAVES or tree.height > OWN_PLIES:
        raise GameTreeError(
            f"A question needs a tree with 2 to {OWN_LEAVES} leaves and at most "
            f"{OWN_PLIES} plies. This one has {len(tree.leaves):,} and {tree.height}."
        )
    exact_values(tree)  # refuses a leaf with no value
    asked = TreeQuestion(asking, tree, rules, seed, level)
    check_takes(asking, CHANCE in tree.movers, bool(tree.numbered_players))
    asked.check()
    asked.answer  # noqa: B018
    if isinstance(asked.form, Line | Moves | Profiles):
        _check_moves_are_clear(tree)
    return asked


def _check_moves_are_clear(tree: Tree) -> None:
    for node in tree.nodes.values():
        if (
            node.move != node.name
            and node.move in tree
            and tree[node.move].parent == node.parent
        ):
            raise GameTreeError(
                f"{node.move} names both the move to {node.name} and another node, so "
                "an answer could mean either. Rename one of them."
            )


def question_sets(
    kinds: Sequence[str], seed: int | str, options: Options
) -> Iterator[Asked]:
    """An endless supply, so asking for more leaves the earlier ones as they were."""
    check_seed(seed)
    rules = options.rules([name for kind in kinds for name in kind_called(kind).takes])
    every, tree = [kind_called(kind, rules) for kind in kinds], options.own_tree
    asking = [kind for kind in every if kind.has_tree]
    supplies = [
        _without_tree(kind, rules, seed, options.level)
        for kind in every
        if not kind.has_tree
    ]
    if tree is not None:
        supplies.append(
            [on_own_tree(k, tree, rules, f"{seed} {n}", options.level) for k in asking]
            for n in count()
        )
    elif asking:
        supplies.append(_varied(_recipes(asking, rules, options), seed, options))
    for parts in zip(*supplies, strict=True):
        in_order = sorted(chain(*parts), key=lambda asked: kinds.index(asked.kind))
        yield list(map(as_choice, in_order)) if options.multiple_choice else in_order


def _without_tree(
    kind: Kind, rules: Rules, seed: int | str, level: str
) -> Iterator[Asked]:
    """Of some that are drawn, each is the one whose answer has been least used."""
    used: Counter[str] = Counter()
    for n in count():
        seeds = (f"{seed} {n} {attempt}" for attempt in range(RESEEDINGS))
        drawn = (TreeQuestion(kind, None, rules, each, level) for each in seeds)
        asked = min(drawn, key=lambda question: used[question.answer])
        used[asked.answer] += 1
        yield [asked]


def _recipes(kinds: Sequence[Kind], rules: Rules, options: Options) -> list[Recipe]:
    """One for each tree."""
    recipes = list[Recipe]()
    for group in _sharing(kinds, options.multiple_choice):
        shape, turns = _shape_given(group[0], options), _turns(group[0], options)
        deep = options.deep and not (group[0].players and recipes)  # it is for those
        if shape is None and group[0].shares_tree and not turns:
            shape = "ragged"
        elif shape is None:
            shape = group[0].shape(options.level, deep, False)
        own = rules.with_only([name for kind in group for name in kind.takes])
        tied = options.equal_leaves and not recipes
        recipes.append(
            Recipe(group, options.level, shape, own, deep, tied, players=turns)
        )
    return recipes


def _sharing(kinds: Sequence[Kind], dealing: bool) -> list[tuple[Kind, ...]]:
    """Those that share each tree. A tree can be `dealt` for only one set of leaves."""
    on_leaves = [kind for kind in kinds if dealing and kind.asks_for_leaves]
    alone = [kind for kind in kinds if not kind.shares_tree or kind in on_leaves[1:]]
    shared = tuple(kind for kind in kinds if kind not in alone and not kind.players)
    with_payoffs = tuple(kind for kind in kinds if kind.players)
    return list(filter(None, [shared, *zip(alone, strict=True), with_payoffs]))


def _varied(
    recipes: list[Recipe], seed: int | str, options: Options
) -> Iterator[Asked]:
    start = f"{GENERATOR} paper {options.level} {recipes[0].name} {seed}"

    def supply(recipe: Recipe) -> Iterator[Asked]:
        variants = Variants(recipe, random.Random(f"{start} {recipe.kinds[0].name}"))
        for asked in variants:
            if options.multiple_choice:
                asked = dealt(recipe, asked, variants.is_usual)
            yield asked

    for on_each_tree in zip(*map(supply, recipes), strict=True):
        yield list(chain(*on_each_tree))
