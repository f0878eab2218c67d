"""A class of made-up students, who make known slips."""

import csv
import json
import random
from contextlib import chdir

from gametree.study import record


def answer_to(question, skill, dice):
    if not question.answer:
        return ""
    slips = getattr(question, "slips", [])
    if dice.random() < skill:
        return question.answer
    if slips and dice.random() < 0.9:
        return question.form.write(dice.choice(slips[:6])[1])
    return dice.choice([label for label, _ in question.options] or ["", "", "?? ask"])


def class_of(size, exam, seed=0):
    """The rows of their sheet, with its headings."""
    dice, rows = random.Random(seed), []
    for index in range(size):
        variant, skill = index % len(exam.variants), dice.uniform(0.3, 1)
        answers = [answer_to(q, skill, dice) for q in exam.variants[variant]]
        rows.append([f"s{index + 1:04}", variant + 1, *answers])
    return [["student", "variant", *range(1, len(exam.marks) + 1)], *rows]


def saved(rows, path, encoding="utf-8", **dialect):
    with path.open("w", encoding=encoding, newline="") as file:
        csv.writer(file, **dialect).writerows(rows)
    return path


def opened(notebook, folder):
    """A homework, as a new kernel in that folder finds it."""
    record._shared.cache_clear()
    names, cells = {}, json.loads(notebook.read_bytes())["cells"]
    folder.mkdir(parents=True, exist_ok=True)
    with chdir(folder):
        exec("".join(cells[1]["source"]), names)
    return names["homework"]


def give(quiz, answer, check=True):
    """Put an answer, given as text, in the boxes."""
    question = quiz.question
    if question.fields:
        cells = {cell[:2]: cell[2] for cell in question.read(answer)}
        values = [cells.get((r, c), "") for r, cs in question.fields for c in cs]
    elif question.options:
        values = [label in question.read(answer) for label, _ in question.options]
    else:
        values = [answer]
    quiz.form.hear(values, check, quiz.form.serial)


def hand_in(homework, student, folder):
    """Gives the file that is downloaded into the folder."""
    card, files = homework.hand_in(), {}
    card.download = files.__setitem__
    card.student.hear([student], False, card.student.serial)
    card.save()
    [(name, content)] = files.items()
    folder.mkdir(parents=True, exist_ok=True)
    (folder / name).write_bytes(content)
    return folder / name
