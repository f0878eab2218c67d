"""What a teacher should know before setting these variants."""

from collections import Counter
from collections.abc import Sequence
from statistics import fmean

from gametree.exams.contents import Counterparts
from gametree.questions.answers.cells import SKIPPED
from gametree.questions.dealing.multiple_choice import MultipleChoice
from gametree.questions.dealing.variants import SUBSET_ENTRIES, gains_in
from gametree.questions.tree_question import TreeQuestion

MANY, TOO_MUCH = 20, 0.3  # among fewer variants, some guess is bound to do well


def fairness_notes(columns: Sequence[Counterparts]) -> list[str]:
    notes = []
    for number, column in enumerate(columns, 1):
        asked = [q for q in column if isinstance(q, TreeQuestion)]
        remarks = [_repeats(asked), _guess(asked)] if asked else []
        notes += [f"Question {number} ({asked[0].kind}) {r}." for r in remarks if r]
    return notes


def _repeats(column: Sequence[TreeQuestion]) -> str:
    asked = [q.inner if isinstance(q, MultipleChoice) else q for q in column]
    different = len({question.answer for question in asked})
    if different == len(asked):
        return ""
    if different > 1:
        return f"has {different} different answers in {len(asked)} variants"
    said = "has the same answer in every variant"
    if not asked[0].asking.has_tree:
        return said
    if len({question.tree for question in asked}) == 1:
        return f"{said}: they share your tree"
    return (
        f"{said}: it depends only on the shape"
        if asked[0].asking.varies == "shape"
        else said
    )


def _guess(column: Sequence[TreeQuestion]) -> str:
    first = column[0]
    if len(column) < MANY or len({question.answer for question in column}) == 1:
        return ""
    if first.entry in SUBSET_ENTRIES:
        score, guess = _best_paying_set(column)
    elif first.fields:
        score, guess = _commonest_entries(column), "the commonest entry in each cell"
    else:
        return ""
    said = f"pays {score:.0%} of its marks for {guess}, written unseen"
    return said if score >= TOO_MUCH else ""


def _best_paying_set(column: Sequence[TreeQuestion]) -> tuple[float, str]:
    each = list(map(gains_in, column))
    order = sorted(each[0], key=lambda leaf: -sum(gains[leaf] for gains in each))
    guesses = [frozenset(order[:size]) for size in range(1, len(order))]
    scores = {guess: fmean(q.score(guess) for q in column) for guess in guesses}
    best = max(scores, key=scores.__getitem__)
    return scores[best], column[0].form.write(best)


def _commonest_entries(column: Sequence[TreeQuestion]) -> float:
    counts = Counter(cell for question in column for cell in question.key)
    # Of the entries for one cell, the last stays.
    ranked = sorted(counts, key=lambda cell: (counts[cell], cell))
    guess = frozenset(
        {cell[:2]: cell for cell in ranked if cell[2] != SKIPPED}.values()
    )
    return fmean(question.score(guess) for question in column)
