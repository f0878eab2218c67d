"""What a teacher adds to a question: hints, and feedback on answers foreseen."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from gametree.model.errors import GameTreeError

ADVICE_KEYS = ("hints", "feedback")


@dataclass(frozen=True)
class Advice:
    hints: tuple[str, ...] = ()
    feedback: Mapping[str, str] = field(default_factory=dict)  # by the wrong answer


def advice_in(entry: Mapping[str, Any]) -> Advice:
    """From a question of an exam file, or from its record."""
    hints, feedback = entry.get("hints", []), entry.get("feedback", {})
    hints = hints if isinstance(hints, list | tuple) else [hints]
    if not all(map(_is_text, hints)):
        raise GameTreeError('hints must list texts, like ["Start from 0."].')
    if not isinstance(feedback, Mapping) or not all(map(_is_text, feedback.values())):
        raise GameTreeError(
            "feedback must pair each wrong answer with a text, both in quotes, like "
            '{ "2.5" = "That is the mean." }.'
        )
    said = {str(wrong): text.strip() for wrong, text in feedback.items()}
    return Advice(tuple(hint.strip() for hint in hints), said)


def _is_text(given: object) -> bool:
    return isinstance(given, str) and bool(given.strip())
