"""Trees in brackets: [[3, 5], [2, 9]], ((3 5) (2 9)), max(min(3, 5), 2) or a dict."""

import re

from gametree.model.errors import Misread
from gametree.notation.atoms import CLOSE, CLOSER, OPEN, unquote
from gametree.notation.commas import has_decimal_commas
from gametree.notation.drafts import Typed, check_progress, typed_node
from gametree.notation.heads import Head, apply_heads, lift_first_words
from gametree.notation.items import items, leaf_from, refuse_too_many, stray, unquoted
from gametree.notation.objects import from_dicts

BRACKET_KINDS = dict(
    zip(OPEN + CLOSE, "([{([{[" * 2, strict=True)
)  # each bracket's kind


def read_brackets(text: str) -> Typed:
    text = re.sub(rf"(?<={CLOSER})\.\s*+\Z", "", text)  # the end of a sentence
    plain = unquoted(text).replace("；", ";")
    dicts = "{" in plain or "｛" in plain
    if not re.search("[{｛][^:]*+:", plain[:10_000]):
        refuse_too_many(plain)
    root = _parse(text, has_decimal_commas(plain, bracketed=True), commas="," in plain)
    if dicts:
        root = from_dicts(root)
    if re.search(r"[^\W\d]|[▲△▼▽]", text):
        # In [[x, 5], [y, 9]] the letters are more likely unknown values than names.
        names = "," not in plain or bool(re.search("['\"]", text))
        lift_first_words(
            root, names, lisp="," not in plain and text.lstrip(" \n'")[0] == "("
        )
    return root


def _parse(text: str, decimal_commas: bool, commas: bool) -> Typed:
    top, count = typed_node(0), 0
    heads: list[Head] = []
    lone: set[Typed] = set()
    stack: list[tuple[Typed, int, list[str]]] = [(top, 0, [])]
    after_number = False
    for item in items(text, decimal_commas):
        gap, _, name, opener, closer, number, _, word, space, call, other = (
            item.groups()
        )
        parent, opened, gaps = stack[-1]
        at = item.start("item")
        if len(gap) > 1 and gap != ", " and len("".join(gap.split())) > 1 and at:
            raise Misread(at, "A value is missing before this, between two separators.")
        if other is not None or (closer and name):
            if name or other:
                raise stray(item)
            continue
        if closer:
            if parent is top:
                raise Misread(at, f"This {closer} closes nothing. Remove it.")
            if BRACKET_KINDS[closer] != parent.bracket:
                cause = f"This {closer} does not match the {text[opened]} before it."
                raise Misread(at, f"{cause} Use the same kind at both ends.")
            if len(gaps) > 1:
                _check_gaps(gaps, opened)
            if len(parent.children) == 1 and parent.bracket == "(" and not gap.strip():
                lone.add(parent)
            stack.pop()
            after_number = False
            continue
        if parent is top and top.children and not (name and top.children[0].name):
            raise Misread(
                at,
                "The tree has ended, but here is more. Remove it, "
                "or put one more pair of brackets round the whole tree.",
            )
        if gap.strip() and not parent.children and parent is not top:
            raise Misread(at, "A value is missing before this, after the bracket.")
        if decimal_commas and "," in gap and (number or after_number):
            raise Misread(
                at,
                "Commas are both decimal marks and separators here. "
                "Put semicolons between all values, or write decimals with a point.",
            )
        if opener or call:
            child = typed_node(at, name and unquote(name))
            child.bracket = BRACKET_KINDS[opener or call]
            if call:
                first = parent is not top and not parent.children and not name
                heads.append(Head(word, bool(space), child, parent if first else None))
            stack.append((child, item.end() - 1, []))
        else:
            child = leaf_from(item)
            if number and after_number and not name and not item["label"]:
                gaps.append(gap)
        parent.children.append(child)
        after_number, count = bool(number), count + 1
        check_progress(count, len(stack) - 1, at)
    if len(stack) > 1:
        opened = stack[-1][1]
        partner = CLOSE[OPEN.index(text[opened])]
        raise Misread(
            opened, f"This {text[opened]} is never closed. Add its {partner}."
        )
    if len(top.children) == 1:
        apply_heads(heads, lone, commas)
        return top.children[0]
    raise Misread(
        top.children[1].at if top.children else 0,
        "Expected one tree. Put one pair of brackets round the whole of it; "
        "for a dict of children, use { }.",
    )


def _check_gaps(gaps: list[str], at: int) -> None:
    """[3,5 2,9], [3,5, 2,9] and [3 5; 2 9] are not plain lists of four values."""
    kinds = {gap.strip() or ("\n" if "\n" in gap else " ") for gap in set(gaps)}
    if "," not in gaps:
        kinds.discard("\n")  # a long line was wrapped
    paired = set(gaps[::2]) == {","} and "," not in gaps[1::2] and len(gaps) % 2
    if len(kinds) > 1 or paired:
        raise Misread(
            at,
            "The values in this bracket are separated in more than one way, which "
            "could mean groups or decimal commas. Put brackets round each group, "
            "and write decimals with a point.",
        )
