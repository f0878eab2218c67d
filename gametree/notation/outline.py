"""A tree as an indented outline, one node a line."""

import re

from gametree.model.drafts import MAX_NODES, check_limits
from gametree.model.errors import Misread
from gametree.notation.atoms import (
    ATOM,
    MINUS,
    MOVER,
    NUMBER,
    QUOTED,
    mover_in,
    not_a_number,
    number_in,
    unquote,
)
from gametree.notation.brackets import read_brackets
from gametree.notation.drafts import Typed, typed_node, watched, with_depths
from gametree.notation.items import DECIMAL
from gametree.notation.objects import from_dicts

# Indentation may be drawn in lines. A dash is a bullet only with a space after it.
_MARGIN = re.compile(
    r"""(?P<indent>(?:[ \t│┃]|\|(?![-_]))*+)
    (?P<bullet> [├└┣┗╰][─━]*+ | [|+`\\][-_]{2,}+(?![\d.]) | [|+`\\]-(?=\ )
      | [•◦▪▫‣⁃●○■□·∙\uf0a7\uf0b7] | \*++
      | (?:[-–—+>]|o(?=\t)|(?:\d{1,3}|[a-zA-Z]|[ivx]{2,4})[.)])(?=[ \t]++\S) | -$
    )?[ \t]*+""",
    re.VERBOSE,
)
ASSIGN_MARK = "(?:[=:＝：→]|->)"
ASSIGN = rf"\s*+{ASSIGN_MARK}\s*+"
_NAMED = re.compile(
    rf"(?P<name>(?>{QUOTED})|(?:(?!->)[^=:＝：→])++){ASSIGN}(?P<rest>.*)"
)
_ODDS = re.compile(r"(0?\.\d++|\d++/\d++|\d++%) *+: *+(?=[^\W\d])")  # before a word
_SPACED = re.compile(rf"({ATOM})[ \t]++({NUMBER})|({ATOM}) *+[(\[]({NUMBER})[)\]]")


def margin(line: str) -> re.Match[str]:
    found = _MARGIN.match(line)
    assert found is not None  # it can be empty
    return found


def read_outline(text: str) -> Typed:
    if text.count("\n") > MAX_NODES:  # refuse before the long work
        check_limits(re.subn(r"\w.*", "", text, count=MAX_NODES + 1)[1])
    top, count = typed_node(None), 0
    stack: list[tuple[str, Typed]] = []  # each open node and its indentation
    bullets: dict[Typed, str] = {}
    rows: dict[Typed, bool] = {}  # lines of values, and whether they are in brackets
    for line in watched(re.finditer(r"(?m)^.*[^\s│┃|]", text)):
        left = margin(line[0])
        at, bullet = line.start() + left.end(), left["bullet"] or ""
        indent = re.sub("[│┃|]", " ", left["indent"])
        if bullet[:1] in set("├└┣┗╰|`\\") or bullet[:2] == "+-" or bullet[:2] == "**":
            indent += " " * len(bullet)
        parent = _parent(stack, indent, at) or top
        if parent.value is not None:
            raise Misread(
                at,
                "This line is indented under a leaf. Only leaves have values: "
                "remove the value above, or move this line out.",
            )
        draft = _read_line(line[0][left.end() :].rstrip(",; \t"), at)
        if draft.children and not draft.name and not draft.player:
            rows[draft] = line[0][left.end()] in "[("
        parent.children.append(draft)
        stack.append((indent, draft))
        bullets[draft] = bullet
        count += 1 + len(draft.children)
        check_limits(count // 2 if parent is top else count, len(stack) - 1, at)
    root = _root(top, bullets)
    for draft, _ in with_depths(root):
        if draft.children:
            _check_siblings(draft, bullets, rows)
    return root


def _parent(stack: list[tuple[str, Typed]], indent: str, at: int) -> Typed | None:
    closed = None
    while stack and not (indent.startswith(stack[-1][0]) and indent != stack[-1][0]):
        closed = stack.pop()[0]
    if closed is not None and closed != indent:
        raise Misread(
            at,
            "This line's indentation matches no line above it. "
            "Line siblings up, using either tabs or spaces.",
        )
    return stack[-1][1] if stack else None


def _read_line(line: str, at: int) -> Typed:
    draft = typed_node(at)
    if (value := number_in(line)) is not None and not re.match(rf"[{MINUS}]\s", line):
        return typed_node(at, value=value)
    if re.match(rf"{MOVER} ?[(\[]\s*+(?:{NUMBER}|\w++[(=]|\d++%)", line):
        return _values(line, at)
    if odds := _ODDS.match(line):
        draft = _read_line(line[odds.end() :], at + odds.end())
        if draft.name:
            draft.probability = odds[1]
        else:
            draft.name, draft.keyed = odds[1], True
        return draft
    if line[:1] != "[" and (named := _NAMED.fullmatch(line)):
        rest = named["rest"]
        if (value := number_in(rest.strip('"'))) is not None and " " not in rest:
            draft.value = value
        elif player := mover_in(rest):
            draft.player = player
        elif rest:
            draft = _values(rest, at + named.start("rest"))
            draft.at = at
        below = draft.player
        _describe(draft, named["name"].strip())
        draft.keyed = line[named.end("name")] in ":："
        if below not in (None, draft.player):
            raise Misread(at, "This line names two players. Give each its own line.")
    elif re.match(rf"[\[(]*+\s*+{NUMBER}|\[.*=", line):
        draft = _values(line, at)
        draft.at = at
        if len(draft.children) == 1 and line[0] != "[":  # 3 (A)
            return draft.children[0]
    elif re.match(rf"[{MINUS}]|[+.]?\d", line):
        raise Misread(at, not_a_number(line))
    elif line:
        _describe(draft, line)
    return draft


def _values(text: str, at: int) -> Typed:
    """A node whose children are listed on one line, with or without brackets."""
    if re.fullmatch(DECIMAL, text):
        one, two = text.replace(",", "."), text.replace(",", ", ")
        raise Misread(at, f"{text} could be one value or two. Write {one} or {two}.")
    if not re.match(rf"{MOVER}? ?[(\[]", text):
        text, at = f"[{text}]", at - 1
    try:
        draft = read_brackets(text)
    except Misread as error:
        raise Misread(at + (error.at or 0), str(error)) from None
    for below, _ in with_depths(draft):
        below.at = at + (below.at or 0)
    return draft


def _describe(draft: Typed, words: str) -> None:
    """A name, a player, or both: "B", "MIN", "B (min)", "MIN B"."""
    if player := mover_in(words.strip("()[]")):
        draft.player = player
        return
    marked = rf"(?i)(.*?\S)(?: - | *+[(\[]| )({MOVER})(?:imi[sz]er| node)?[)\]]?"
    prose = re.search(r"(?i)\w chance$", words)  # as in "Take a chance"
    if len(words) < 500 and not prose and (after := re.fullmatch(marked, words)):
        words, draft.player = after[1], mover_in(after[2])
    elif before := re.fullmatch(rf"[(\[]?({MOVER})[)\]]? ++(.++)", words):
        words, draft.player = before[2], mover_in(before[1])
        words = words[1:-1] if words[0] + words[-1] == "()" else words
    draft.name = unquote(words)


def _root(top: Typed, bullets: dict[Typed, str]) -> Typed:
    first, *others = top.children
    if not others:
        return first
    heading = not bullets[first] and not first.children and first.value is None
    if heading and all(bullets[other] for other in others):  # its list is not indented
        first.children = others
        return first
    if all(draft.name for draft in top.children):
        top.bracket = "{"
        if (root := from_dicts(top)) is not top:  # "A: B C", then a line for B and C
            return root
    raise Misread(
        others[0].at,
        "This is a second root, but a tree has one. Indent it under the first, "
        "or put a root above both. A row of leaves needs a shape.",
    )


def _check_siblings(
    parent: Typed, bullets: dict[Typed, str], rows: dict[Typed, bool]
) -> None:
    # Beside the branch "Move 1", "Move 2" is a branch that lacks its children.
    stems = {
        c.name.rpartition(" ")[0] for c in parent.children if c.children and c.name
    }
    for child in parent.children:
        if child in rows and len(parent.children) == 1:  # all its leaves on one line
            parent.children = child.children
        elif child in rows and not rows[child]:
            raise Misread(
                child.at,
                "These values could be siblings of the other lines or a level below. "
                "Put one value on each line, or a name and a colon before them.",
            )
        # "B 3" is a leaf, but only now is it clear that no children follow.
        bare = not child.children and child.value is None
        if bare and (spaced := _SPACED.fullmatch(child.name or "")):
            name, value = filter(None, spaced.groups())
            if name not in stems:
                child.name, child.value = unquote(name), value
    marks = {bullets.get(child, "")[:1] for child in parent.children}
    if "" in marks and marks & set(MINUS):
        odd = next(c for c in parent.children if bullets.get(c, "")[:1] in set(MINUS))
        raise Misread(
            odd.at,
            "The dash before this could be a bullet or a minus sign. Give all the "
            "siblings a bullet, and write a minus sign with no space after it.",
        )
