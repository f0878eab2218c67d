"""A class of made-up students, who make known slips."""

import csv
import random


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
