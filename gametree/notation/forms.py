"""Working out which notation a text is in."""

import re

from gametree.model.errors import GameTreeError, Misread, doubt
from gametree.model.game import CHANCE, MIN
from gametree.notation.atoms import (
    ATOM,
    BREAKS,
    CLOSE,
    CLOSER,
    MOVER,
    NUMBER,
    OPEN,
    OPENER,
    player_in,
)
from gametree.notation.brackets import read_brackets
from gametree.notation.dot import DOT_START, read_dot
from gametree.notation.drafts import Typed, with_depths
from gametree.notation.items import unquoted
from gametree.notation.outline import ASSIGN, ASSIGN_MARK, margin, read_outline
from gametree.notation.rows import TIMES, Shape, read_row, read_shape
from gametree.notation.storage import JSON_START, read_json
from gametree.notation.text import SAVED, blank, without_comments

MAX_TITLES = 10  # lines
_LINE = re.compile(r"(?m)^.*[^\s,;]")  # an empty row of a spreadsheet is no line
_SHAPE = re.compile(
    rf"""(?i)\s*+(?P<word>shape\s*+[:=]?\s*+)?"?
    (?P<shape>\d++(?:(?:{TIMES}\d++)++|\^\d++|(?(word)|(?!))))"?
    (?:\ *+[:：]|(?=[\s,;]++(?:{NUMBER}|{OPENER})|[\ \t,;]*+(?:\n|\Z)))""",
    re.VERBOSE,
)
_BRACKETS = re.compile(
    rf"\s*+(?:{ATOM}\s*+[=:＝：]\s*+)?(?:(?!{NUMBER}){ATOM} *+)?['’‘`]?{OPENER}"
    rf"""|\s*+["']{OPENER}.*{CLOSER}["']\s*+\Z"""
)
_TURN = re.compile(
    r"(?i)\s*+(?:root(?: player| node)?(?: is|\s*+[:=])?\s*+)?(max|min)"
    r"(?: root| at the root| to move| to play| first| moves first| starts)?[\s.:]*+"
)
_CAPTION = re.compile(  # "Question 3:" or "(a)" on the line of the tree itself
    r"\s*+(?:[^\W\d][\w.()]*+ [\w .,()-]*+:|\([a-z]\)(?= )|>>>)"
    rf"(?= *+(?:{OPENER}|(?i:max|min|chance|gt\.tree)\(|\d++{TIMES}\d))"
)
_ROOT = re.compile(
    rf"(?i)root|{MOVER}|.*[ (\[]{MOVER}[)\]]?|{MOVER} \w+|(?:.* \()?player \d\)?"
)
_DATA = re.compile(  # what a title never has: two values together, or nested brackets
    rf"""(?:^|[:=]|{OPENER})\s*+{NUMBER}[\s,;]++(?:{NUMBER}|{OPENER})
    | {OPENER}\s*+{OPENER} | [:=]\s*+{OPENER} | -> | {MOVER}{OPENER} | =\s*+$
    | ^\s*+{OPENER}[^\d∞]*+.+{CLOSER}[\s,;]*+$
    | ^\s*+{NUMBER}\s*+(?:\(\w++\)|[,;\t])""",
    re.VERBOSE,
)


def read_text(
    text: str, shape: Shape | None, root_given: bool
) -> tuple[Typed, Shape | None]:
    """The drafts, and the shape, which the text may give."""
    if not text.startswith(SAVED) or re.search(r"\n\s*+[^{\]]", text):
        text = without_comments(text)  # what `save` writes has none
    if not _LINE.search(text):
        raise GameTreeError("The text is empty. Write a tree, like [[3, 5], [2, 9]].")
    titles: list[re.Match[str]] = []
    for _ in range(MAX_TITLES):
        if said := _SHAPE.match(text):
            shape = _agreed_shape(said, shape)
        elif said := _title(text, shape):
            titles.append(said)
        else:
            break
        text = blank(text[: said.end()]) + text[said.end() :]
    root = _read_form(text, shape, titles[-1][0] if titles else "")
    for title in sorted(titles, key=lambda title: not _TURN.fullmatch(title[0])):
        if turn := _TURN.fullmatch(title[0]):
            if root.player not in (None, player_in(turn[1])):
                cause = (
                    f"This says {turn[1]} moves first, but the root is {root.player}."
                )
                raise Misread(title.start(), f"{cause} Correct one of them.")
            root.player = player_in(turn[1])
        elif not root.player and not root_given:
            _refuse_turns_in_prose(title)
        if not root_given:
            _doubt_chance_in_prose(title, root)
    return root, shape


def _agreed_shape(said: re.Match[str], given: Shape | None) -> Shape:
    try:
        shape = read_shape(said["shape"])
    except GameTreeError as error:
        raise Misread(said.start("shape"), str(error)) from None
    if given and given != shape:
        other = "x".join(map(str, given))
        cause = f"The text says {said['shape']}, but the shape given is {other}."
        raise Misread(said.start("shape"), f"{cause} Keep one of them.")
    return shape


def _read_form(text: str, shape: Shape | None, header: str) -> Typed:
    text = re.sub(rf"(?s)\A(\s*+)[“‘]({OPENER}.*{CLOSER})[”’]\s*+\Z", r"\1 \2", text)
    if quoted := re.fullmatch(
        rf"""(?s)(\s*+)(["'`])({OPENER}.*{CLOSER})\2\s*+""", text
    ):
        text = f"{quoted[1]} {quoted[3]}"
    match _form(text, shape):
        case "dot":
            return read_dot(text)
        case "json":
            return read_json(text)
        case "outline":
            return read_outline(text)
        case "row":
            return read_row(text, shape, header)
    flat = re.fullmatch(rf"(\s*+{OPENER})([^\[\]{{}}()]*+){CLOSER}\s*+", text)
    if shape and flat and ";" in text:  # the shape can settle what its commas mean
        return read_row(blank(flat[1]) + flat[2], shape)
    root = read_brackets(text)
    # In "tree = [...]" the word is no name, unless other inner nodes have names.
    variable = re.match(rf"\s*+{ATOM}\s*+[=:]\s*+(?!{MOVER}|player\d)", text)
    below = (draft for draft, depth in with_depths(root) if depth and draft.children)
    if variable and root.children and not any(draft.name for draft in below):
        root.name = None
    return root


def _form(text: str, shape: Shape | None) -> str:
    if DOT_START.match(text):
        return "dot"
    if JSON_START.match(text):
        return "json"
    first, second = _first_lines(text)
    if first is None:
        return "row"
    bulleted = margin(first[0])["bullet"]
    deeper = second and _is_below(first[0], second[0])
    if _BRACKETS.match(text) and not bulleted:
        # "A(3), B(5)" is a row. "Root (max)" and "A: [B, C]" can begin an outline.
        if shape and re.match(rf"\s*+{ATOM} *+\({NUMBER}\)", text):
            return "row"
        entry = second and re.match(rf"\s*+{ATOM}{ASSIGN}", second[0])
        worded = re.match(rf"\s*+[^\W\d].*{OPENER}", first[0])
        whole = (deeper or entry) and worded and _balanced(unquoted(first[0]))
        return "outline" if whole else "brackets"
    values_first = re.match(rf"\s*+(?:{NUMBER}|{ATOM}[\s=:,;]++{NUMBER})", first[0])
    if second is None or (shape and values_first and not bulleted):
        return "row"
    table = not shape and re.search(ASSIGN_MARK, first[0])
    return "outline" if bulleted or deeper or table else "row"


def _first_lines(text: str) -> tuple[re.Match[str] | None, re.Match[str] | None]:
    lines = _LINE.finditer(text)
    return next(lines, None), next(lines, None)


def _is_below(line: str, following: str) -> bool:
    above, below = margin(line), margin(following)
    return len(below["indent"]) > len(above["indent"]) or bool(below["bullet"])


def _balanced(line: str) -> bool:
    return sum(map(line.count, OPEN)) <= sum(map(line.count, CLOSE))


def _title(text: str, shape: Shape | None) -> re.Match[str] | None:
    """The first line, if it is prose that cannot be part of the tree."""
    first, second = _first_lines(text)
    if first is None or DOT_START.match(text):
        return None
    if (caption := _CAPTION.match(text)) and not second:
        return caption
    if caption and not _balanced(first[0]):  # the tree goes on below
        return caption
    if second is None or len(line := first[0]) > 1000:
        return None
    words = re.sub(rf"(?<![^{BREAKS}\"])(?:{NUMBER}|\d++\")", "", line)
    if not re.search(r"\w", words) or not _balanced(line) or _DATA.search(line):
        return None
    rest, below = text[first.end() :], _is_below(line, second[0])
    form = _form(rest, shape)
    if _SHAPE.match(rest) or form in ("dot", "json"):
        return first
    if form == "brackets" or _CAPTION.match(rest):
        nested = re.match(rf"\s*+'?{OPENER}\s*+{OPENER}", rest)
        branch = _ROOT.fullmatch(line.strip(" \t:")) or re.match(r"\s*+\w+ \(", rest)
        named = re.match(rf"\s*+[\w ]++{ASSIGN}", rest)
        if not below or nested or not (branch or named):
            return first
    elif not re.search(r"[^\W\d]", words) or _are_entries(line, second[0]):
        return None
    elif not below or (shape and form == "row"):
        return first
    return first if _heads_an_outline(first, second, text) else None


def _are_entries(line: str, following: str) -> bool:
    """Whether these are two lines of a table, such as "A,3" or "A: B C"."""
    if re.search(rf"{ASSIGN_MARK}\s*+{NUMBER}", line):
        return True
    cells, next_cells = (re.split("[,;\t]", row) for row in (line, following))
    value = rf'(?i)"?(?:{NUMBER}|[-\d.,]+"|nan|n/a|#.*)"?'
    filled = [cell for cell in cells if cell.strip()]
    if len(next_cells) > 1 and any(re.fullmatch(value, cell) for cell in filled):
        return True
    entry = rf"\s*+(?!{NUMBER})({ATOM}) *?([\s,;(])[\s\"]*+[-−+]?[\d∞]"
    one, two = re.match(entry, line), re.match(entry, following)
    named = re.match(rf"\s*+({ATOM}){ASSIGN}", following)
    _, *after = re.split(ASSIGN_MARK, line, maxsplit=1)
    listed = named and after and named[1] in re.findall(ATOM, after[0])
    return bool(listed or (one and two and one[2] == two[2]))


def _heads_an_outline(first: re.Match[str], second: re.Match[str], text: str) -> bool:
    """A line with a single branch below it is a title or a root. Which?"""
    top = margin(second[0])
    others = (margin(line[0]) for line in _LINE.finditer(text, second.end()))
    inner = _LINE.search(text, second.end()) or "[" in second[0]
    if not inner or any(len(other["indent"]) <= len(top["indent"]) for other in others):
        return False
    line = first[0].strip(" \t:")
    if _ROOT.fullmatch(line) or margin(first[0])["bullet"]:
        return False
    level = len(top["indent"]) <= len(margin(first[0])["indent"])
    if re.match(r"(?i)root\b", second[0][top.end() :]) or (level and " " in line):
        return True
    if level or " " in line or "=" in second[0]:
        raise Misread(
            first.start(),
            "This line could be a title or the root. "
            "Put # before a title, or (max) or (min) after a root.",
        )
    return False


def _refuse_turns_in_prose(title: re.Match[str]) -> None:
    """Skipping a title that says who moves would change every answer."""
    line = re.sub(r"(?i)min\W?max|max\W?min|\d\s?min", "", title[0])
    named = re.search(r"(?i)\b(max|min)(?:imi[sz]\w+)?\b", line)
    if re.search(r"(?i)\b(max|min)\W++\1\b", title[0]):
        cause = "A title cannot set the order of turns. Give it as players=."
        raise Misread(title.start(), cause)
    if named and player_in(named[1]) is MIN:
        raise Misread(
            title.start(),
            "This title mentions MIN, so who moves first is in doubt. "
            "Add a line “root: min” or “root: max”, or choose the root player.",
        )


def _doubt_chance_in_prose(title: re.Match[str], root: Typed) -> None:
    mentioned = re.search(r"(?i)\b(?:chance|expecti-?(?:mini)?max)\b", title[0])
    if mentioned and not any(d.player is CHANCE for d, _ in with_depths(root)):
        doubt(
            f"The title mentions {mentioned[0]}, but the tree has no chance node. "
            'To have some, write chance(...), or give players=["max", "chance"].'
        )
