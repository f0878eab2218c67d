"""What can be earned without looking at the tree."""

import sys
from collections import defaultdict
from itertools import product
from pathlib import Path
from statistics import fmean

sys.path.insert(0, str(Path(__file__).parent.parent))
from test_generator import RANGES, best_fixed_guess

import gametree as gt
from gametree.questions.lookalikes import demands_of

COUNT, KINDS = 200, ("pruned", "is-strategy", "alpha-cuts")


def variants(level):
    paper = gt.paper(120, 7, level=level)
    [column] = [c for c in paper.columns if c[0].kind == "pruned"]
    demands, (low, high) = [demands_of(q.tree, q.rules) for q in column], RANGES[level]
    guess = best_fixed_guess([q.key for q in column], list(column[0].tree.leaves))
    outside = sum(
        not all(low <= v <= high for v in q.tree.leaves.values()) for q in column
    )
    print(
        f"{level}: both cuts",
        sum(len(each.cutters) == 2 for each in demands),
        f"deep {sum(each.deep for each in demands)} out of range {outside}",
        f"answers {len({q.answer for q in column})} best guess {guess:.1%}",
    )


def blind_choices(options):
    """What each of twelve rules picks, from the places of the leaves in each option."""
    measures = {
        "size": len,
        "first": lambda places: min(places, default=0),
        "last": lambda places: max(places, default=0),
        "middle": lambda places: fmean(places or [0]),
        "span": lambda places: max(places, default=0) - min(places, default=0),
        "overlap": lambda places: sum(
            len(places & other) for other in options.values()
        ),
    }
    for (name, measure), best in product(measures.items(), (min, max)):
        target = best(map(measure, options.values()))
        picked = {
            label for label, places in options.items() if measure(places) == target
        }
        yield f"{best.__name__} {name}", picked


def asked(kind, on_paper):
    given = {"multiple_choice": True}
    if on_paper:
        return gt.paper(COUNT, 7, kinds=kind, **given).columns[0]
    return [gt.question(kind, seed, **given) for seed in range(COUNT)]


def options(kind, on_paper):
    hits, by_chance = defaultdict(list), []
    for question in asked(kind, on_paper):
        leaves, right = list(question.tree.leaves), set(question.answer.split(","))
        places = {
            label: {leaves.index(leaf) for leaf in text.split(",") if leaf != "none"}
            for label, text in question.options
        }
        by_chance.append(len(right) / len(places))
        for rule, picked in blind_choices(places):
            hits[rule].append(len(picked & right) / len(picked))
    rule = max(hits, key=lambda rule: fmean(hits[rule]))
    print(
        f"{kind}, {'paper' if on_paper else 'single'}:",
        f"by chance {fmean(by_chance):.0%},",
        f"by the best rule ({rule}) {fmean(hits[rule]):.0%}",
    )


if __name__ == "__main__":
    for pair in product(KINDS, (False, True)):
        options(*pair)
    for level in RANGES:
        variants(level)
