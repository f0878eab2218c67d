"""Moodle XML: a category for each question, holding its variants."""

import re
from base64 import b64encode
from math import ceil
from xml.etree import ElementTree
from xml.etree.ElementTree import Element, SubElement

from gametree.drawing.scene import Scene, printable
from gametree.exams.contents import Contents
from gametree.exams.exports import forms
from gametree.exams.exports.content import (
    Pictures,
    explanation,
    img,
    in_turn,
    inert,
    wording,
    worked_scene,
)
from gametree.exams.exports.forms import AnswerForm, Asking, Offer, asking_for
from gametree.model.words import numeral
from gametree.questions.question import Question

TYPES = {"number": "numerical", "one": "multichoice", "essay": "essay"}  # else cloze
TABLE_CHANGE = "has a menu in each cell, and a wrong dash costs only its own cell"
MOODLE_ADVICE = (
    "Import it into the question bank, with “Get category from file” ticked. Then add "
    "to a quiz one random question from each question's category, and give it the "
    "marks in that category's name. Import it only once. In the quiz's review options, "
    "keep the right answer and the general feedback back until the quiz has closed."
)


def moodle_xml(exam: Contents) -> tuple[bytes, list[str]]:
    """The file; and for each question, how it differs from the paper."""
    quiz, pictures, changes = Element("quiz"), Pictures(), []
    title = re.sub("[/<>]", "-", printable(exam.title)[:100]).strip() or "Exam"
    # Moodle adds to any category of the same name. With no context in front, such as
    # $course$, it uses the question bank that the teacher has open.
    home = f"{title} ({exam.fingerprint})"
    if exam.instructions.strip():
        _text(SubElement(quiz, "question", type="category"), "category", home)
        item = SubElement(quiz, "question", type="description")
        _text(item, "name", "Instructions")
        _text(item, "questiontext", inert(exam.instructions), format="html")
    for number, (column, marks) in enumerate(
        zip(exam.columns, exam.marks, strict=True), 1
    ):
        asking = asking_for(column, lambda form, question: "")
        category = SubElement(quiz, "question", type="category")
        path = f"{home}/Question {number} (marks: {numeral(marks)})"
        _text(category, "category", path)
        for name, question in in_turn(asking.pool, number):
            item = _item(quiz, asking.form, question, pictures)
            _text(item, "name", name)
            SubElement(item, "defaultgrade").text = str(marks)
        changes.append(_change(asking))
    ElementTree.indent(quiz)
    return ElementTree.tostring(quiz, "utf-8", xml_declaration=True), changes


def _change(asking: Asking) -> str:
    has_menus = asking.form == "table" and not forms.is_typed(asking.pool[1])
    return TABLE_CHANGE if has_menus else asking.change


def _text(parent: Element, name: str, text: str, **attributes: str) -> Element:
    made = SubElement(parent, name, attributes)
    SubElement(made, "text").text = text
    return made


def _item(
    quiz: Element, form: AnswerForm, question: Question, pictures: Pictures
) -> Element:
    item = SubElement(quiz, "question", type=TYPES.get(form, "cloze"))

    def field(name: str, before: str, scene: Scene | None, after: str = "") -> None:
        """Each field carries its own copy of a picture."""
        if scene is None:
            _text(item, name, before + after, format="html")
            return
        file = pictures.name_of(scene)
        html = before + img(scene, f"@@PLUGINFILE@@/{file}") + after
        holder = _text(item, name, html, format="html")
        data = b64encode(pictures.files[file]).decode()
        SubElement(holder, "file", name=file, path="/", encoding="base64").text = data

    advice = forms.rounding_advice(question) if form in ("number", "table") else ""
    gaps = _ticks(forms.offer_of(question)) if form == "ticks" else ""
    gaps = _table(question) if form == "table" else gaps
    field("questiontext", wording(question, advice), question.scene(), gaps)
    why = explanation(question, forms.right_options(question, form))
    field("generalfeedback", why, worked_scene(question))
    if form == "number":
        value = forms.finite_number(question.answer) or 0.0
        answer = _text(item, "answer", repr(value), fraction="100")
        SubElement(answer, "tolerance").text = repr(forms.slack_for(question, value))
    elif form == "one":
        _settings(item, single="true", shuffleanswers="false", answernumbering="none")
        for text, right in forms.offer_of(question):
            fraction = "100" if right else "0"
            _text(item, "answer", inert(text), fraction=fraction, format="html")
    elif form == "essay":
        _settings(item, responseformat="monospaced" if question.code else "plain")
        _text(item, "graderinfo", why, format="html")
    return item


def _settings(item: Element, **settings: str) -> None:
    for name, value in settings.items():
        SubElement(item, name).text = value


def _ticks(offer: Offer) -> str:
    """In a gap any whole percentage will do; elsewhere Moodle takes only a few.

    It scales the right ones to make 100. The wrong ones are rounded up, so that ticking
    every box earns nothing.
    """
    rights = sum(right for _, right in offer)
    gain, loss = round(100 / rights), ceil(100 / max(1, len(offer) - rights))
    options = [_option(text, gain if right else -loss) for text, right in offer]
    across = all(len(text) < 8 for text, _ in offer)
    return f"<p>{{1:MULTIRESPONSE{'_H' if across else ''}:{'~'.join(options)}}}</p>"


def _option(text: str, percent: int) -> str:
    """Moodle undoes one layer of escaping here, and ends an option at a bare #."""
    return f"%{percent}%" + inert(text).replace("&#", r"&amp;\#")


def _table(question: Question) -> str:
    is_typed, menu = forms.is_typed(question), forms.menu_for(question)
    also = forms.also_right_cells(question)

    def gap(name: str, column: str, cell: str) -> str:
        if is_typed:
            value = forms.finite_number(cell) or 0.0
            slack = forms.slack_for(question, value)
            return f"{{1:NUMERICAL:={value!r}:{slack!r}}}"
        rights = {cell, also.get((name, column))}
        options = [_option(text, 100 if text in rights else 0) for text in menu]
        return f"{{1:MULTICHOICE:{'~'.join(options)}}}"

    columns, rows = question.fields[0][1], []
    head = "".join(f"<th>{inert(name)}</th>" for name in ["", *columns])
    for name, cells in question.table().items():
        gaps = (gap(name, *cell) for cell in zip(columns, cells, strict=True))
        row = "".join(f"<td>{each}</td>" for each in gaps)
        rows.append(f"<th>{inert(name)}</th>{row}")
    return f"<table>{''.join(f'<tr>{row}</tr>' for row in [head, *rows])}</table>"
