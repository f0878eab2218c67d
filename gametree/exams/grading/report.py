"""The teacher's page: what to check, the spread of marks, and the commonest slips."""

import textwrap
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from statistics import fmean, median

from gametree.exams.contents import Contents, full_answer
from gametree.exams.grading.marked import Answered, MarkedScript
from gametree.exams.grading.pages import html_table, marked_picture, tag
from gametree.exams.grading.queries import Query, queries_in
from gametree.exams.own_question import OwnQuestion
from gametree.model.words import counted, numeral
from gametree.questions.question import Question
from gametree.questions.slips.mistakes import MISTAKES

BANDS, LONGEST_BAR, MOST_SLIPS = 10, 30, 6

Sighting = tuple[MarkedScript, Answered]


def summary_of(
    exam: Contents, scripts: Sequence[MarkedScript], unmarked: Sequence[str]
) -> str:
    totals = _totals(scripts)
    students = counted(len(scripts), "student")
    said = f"Exam {exam.fingerprint}: {students}, {len(totals):,} with a total."
    if totals:
        mean, middle = (numeral(round(each(totals), 2)) for each in (fmean, median))
        said += (
            f" Out of {numeral(sum(exam.marks))}, the mean is {mean} and the median "
            f"{middle}; the lowest is {numeral(min(totals))} and the highest "
            f"{numeral(max(totals))}."
        )
    if queries := queries_in(scripts, gathered=False):
        said += f" To check: {len(queries):,}."
    if unmarked:
        said += f" Files not marked: {len(unmarked):,}."
    return said


def report_body(
    exam: Contents, scripts: Sequence[MarkedScript], unmarked: Sequence[str]
) -> str:
    parts = [tag("h1", exam.title), tag("p", summary_of(exam, scripts, unmarked))]
    if unmarked:
        parts += [tag("h2", "Files not marked"), *(tag("p", why) for why in unmarked)]
    parts += [*_spread(exam, scripts), *_by_question(exam, scripts)]
    parts += [*_wrong_answers(scripts), *_slips(scripts), *_handed_in(scripts)]
    return "\n".join([*parts, *_to_check(queries_in(scripts, gathered=True))])


def _is_homework(scripts: Sequence[MarkedScript]) -> bool:
    return any(entry.first is not None for entry in scripts[0].script.entries)


def _totals(scripts: Sequence[MarkedScript]) -> list[float]:
    return [marked.total for marked in scripts if marked.total is not None]


def _spread(exam: Contents, scripts: Sequence[MarkedScript]) -> list[str]:
    shares = (round(BANDS * total / sum(exam.marks), 9) for total in _totals(scripts))
    counts = Counter(min(int(share), BANDS - 1) for share in shares)
    heading = tag("h2", "The spread of marks")
    if not counts:
        return [heading, tag("p", "No student has a total yet.")]
    scale, width, rows = min(1, LONGEST_BAR / max(counts.values())), 100 // BANDS, []
    for band in reversed(range(BANDS)):
        top = "100%" if band == BANDS - 1 else f"under {(band + 1) * width}%"
        bar = "▇" * max(round(counts[band] * scale), min(1, counts[band]))
        rows.append([f"{band * width}% to {top}", counts[band], bar])
    return [heading, html_table(["Total", "Students", ""], rows)]


def _by_question(exam: Contents, scripts: Sequence[MarkedScript]) -> list[str]:
    rows = []
    for index, (question, most) in enumerate(
        zip(exam.variants[0], exam.marks, strict=True)
    ):
        column = [marked.answers[index] for marked in scripts if marked.answers]
        earned = [each.earned for each in column if each.earned is not None]
        mean = numeral(round(fmean(earned), 2)) if earned else "–"
        full, none = earned.count(most), earned.count(0)
        counts = [full, len(earned) - full - none, none, len(column) - len(earned)]
        if _is_homework(scripts):
            firsts = [each.first.earned for each in column]
            hinted = sum(m.script.entries[index].hints > 0 for m in scripts)
            counts += [firsts.count(most), hinted]
        rows.append([f"{index + 1}. {_title(question)}", numeral(most), mean, *counts])
    headings = [
        "Question",
        "Out of",
        "Mean",
        "Full marks",
        "Some",
        "None",
        "Not yet marked",
    ]
    headings += ["Right at once", "Took hints"] if _is_homework(scripts) else []
    return [tag("h2", "Each question"), html_table(headings, rows)]


def _title(question: Question) -> str:
    if isinstance(question, OwnQuestion):
        return textwrap.fill(question.stem, 50, max_lines=1, placeholder=" …")
    return question.title


def _first_faults(scripts: Sequence[MarkedScript]) -> Iterator[Sighting]:
    for marked in scripts:
        for first in (each.first for each in marked.answers):
            if first.mark.status in ("partial", "wrong") and not first.is_overruled:
                yield marked, first


def _at_first(scripts: Sequence[MarkedScript]) -> str:
    return " at the first attempt" if _is_homework(scripts) else ""


def _slips(scripts: Sequence[MarkedScript]) -> list[str]:
    seen: dict[tuple[int, str], list[Sighting]] = defaultdict(list)
    for marked, each in _first_faults(scripts):
        for slip in each.mark.mistakes:
            seen[each.number, slip].append((marked, each))

    def weight(key: tuple[int, str]) -> float:
        """An answer that two slips would give counts a half for each."""
        return sum(1 / len(each.mark.mistakes) for _, each in seen[key])

    common = sorted(seen, key=weight, reverse=True)[:MOST_SLIPS]
    said = "A slip is counted where it leads to exactly the answer that was given."
    if not common:
        said = "No answer is evidence of a known slip."
    parts = [_slip(number, slip, seen[number, slip]) for number, slip in common]
    heading = tag("h2", f"The commonest slips{_at_first(scripts)}")
    return [heading, tag("p", said), *parts]


def _slip(number: int, slip: str, sightings: list[Sighting]) -> str:
    marked, example = min(sightings, key=lambda pair: len(pair[1].mark.mistakes))
    question, shared = example.question, sum(not e.mark.mistake for _, e in sightings)
    count = counted(len(sightings), "answer is", "answers are")
    count += f" what you get if you {MISTAKES[slip]}."
    if shared:
        count += f" Another slip would also explain {shared:,} of them."
    lines = [
        f"For example, in variant {marked.script.variant}: {question.task()}",
        f"Given: {example.text}",
        f"Right: {full_answer(question)}",
    ]
    parts = [
        tag("h3", f"Question {number}: {slip}"),
        tag("p", count),
        tag("p", "\n".join(lines)),
        marked_picture(example),
        tag("p", f"The student is told: {example.mark.feedback}"),
    ]
    return "\n".join(["<section>", *parts, "</section>"])


def _wrong_answers(scripts: Sequence[MarkedScript]) -> list[str]:
    """Those that several gave to one question, and that no known slip explains."""
    seen: dict[tuple[int, str], list[Sighting]] = defaultdict(list)
    for marked, each in _first_faults(scripts):
        if not each.mark.mistakes:
            written = each.question.form.write(each.question.read(each.text))
            seen[id(each.question), written].append((marked, each))
    rows = []
    for key in sorted(seen, key=lambda key: -len(seen[key]))[:MOST_SLIPS]:
        (_, each), *others = seen[key]
        if others:
            answers = [full_answer(each.question, given) for given in (key[1], "")]
            rows.append([each.number, *answers, len(seen[key]), each.mark.feedback])
    headings = ["Question", "Given", "Right", "Students", "They are told"]
    heading = tag("h2", f"Wrong answers that several gave{_at_first(scripts)}")
    said = tag("p", "Those that a known slip explains are below.")
    return [heading, said, html_table(headings, rows)] if rows else []


def _handed_in(scripts: Sequence[MarkedScript]) -> list[str]:
    if not _is_homework(scripts):
        return []
    rows = []
    for marked in scripts:
        script, total = marked.script, marked.total
        hints = sum(entry.hints for entry in script.entries)
        marks = "–" if total is None else numeral(total)
        place = [script.handed_in, script.file]
        rows.append([script.student, script.variant or "–", marks, hints, *place])
    headings = ["Student", "Variant", "Total", "Hints", "Downloaded", "File"]
    return [tag("h2", "Who handed in"), html_table(headings, rows)]


def _to_check(queries: Sequence[Query]) -> list[str]:
    if not queries:
        return []
    advice = (
        "In the file of marks, correct the answer or fill in its mark. To rule once "
        "for all who gave the same wording, write a mark such as “1 for all” in one of "
        "their rows. Then mark that file, as you did the answers."
    )
    headings = ["Who", "Question", "Answer", "Why"]
    rows = [[each.who, each.question, each.answer, each.why] for each in queries]
    return [tag("h2", "To check"), tag("p", advice), html_table(headings, rows)]
