"""The topics that a student can choose to practise, and what is asked on each."""

from collections.abc import Collection, Sequence
from typing import Any

from gametree.catalogue import KINDS
from gametree.model.errors import GameTreeError, check_option
from gametree.model.words import listed
from gametree.questions.generate import kind_called

# With the options that its questions need. Each kind says which topics it is in.
TOPICS: dict[str, dict[str, Any]] = {
    "Colouring": {},
    "Minimax": {},
    "Strategies": {},
    "Alpha-beta": {},
    "SSS*": {},
    "Irrelevant leaves": {},
    "Chance": {"players": "max, chance, min", "bounds": [0, 10], "cut": ">="},
    "More players": {"players": "1, 2, 3"},
    "Monte Carlo": {},
}
USUAL_TOPICS = tuple(TOPICS)[:6]  # until the student has chosen
MOCK_KINDS = (  # of an exam on those
    "value",
    "is-strategy",
    "best-strategy",
    "pruned",
    "initial-clusters",
    "sss-solved",
)


def topics_called(names: object) -> list[str]:
    """In any letter case: a list, or a text with commas."""
    names = names.split(",") if isinstance(names, str) else names
    known = {topic.casefold(): topic for topic in TOPICS}
    if not isinstance(names, Collection) or not names:
        raise GameTreeError(f"topics must list some of {listed(TOPICS, most=9)}.")
    chosen = [known.get(str(name).strip().casefold(), name) for name in names]
    for name in chosen:
        check_option("Each topic", name, TOPICS)
    return [topic for topic in TOPICS if topic in chosen]


def kinds_in(topics: Sequence[str]) -> list[str]:
    return [kind for kind in KINDS if set(kind_called(kind).topics) & set(topics)]


def exam_parts(topics: Sequence[str]) -> list[dict[str, Any]]:
    """The papers that make up a mock exam: one for each kind of tree."""
    plain = [topic for topic in topics if not TOPICS[topic]]
    kinds = [kind for kind in MOCK_KINDS if kind in kinds_in(plain)]
    if tuple(topics) != USUAL_TOPICS:
        for topic in plain:  # two questions on each, where it has two kinds
            own = kinds_in([topic])
            unasked = [kind for kind in reversed(own) if kind not in kinds]
            kinds += unasked[: max(0, 2 - len(own) + len(unasked))]
    parts = [{"kinds": kinds}] if kinds else []
    wider = (topic for topic in topics if TOPICS[topic])
    return parts + [{"kinds": kinds_in([t])[-2:], **TOPICS[t]} for t in wider]
