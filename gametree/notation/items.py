"""The pieces that brackets, rows and outlines are all made of."""

import re
from collections.abc import Iterator
from functools import lru_cache

from gametree.model.drafts import MAX_NODES, check_limits
from gametree.model.errors import Misread
from gametree.notation import atoms
from gametree.notation.atoms import ATOM, CLOSER, NUMBER, OPENER, shown, unquote
from gametree.notation.drafts import Typed, typed_node, watched

DECIMAL = rf"[{atoms.MINUS}+]?\d++,\d++(?:[eE][-+]?\d++)?(?![^{atoms.BREAKS}])"
ODDS = rf"[{atoms.MINUS}]?{atoms.DIGITS}%?"
ARROW = r"\s++(?:->|→)"


@lru_cache
def _item_pattern(decimal_commas: bool) -> re.Pattern[str]:
    comma = f"{DECIMAL}|" if decimal_commas else ""
    return re.compile(
        rf"""(?P<gap>[\s,;，；、]*+) (?P<item>
        (?: (?P<odds>{ODDS}) \s*+ [:：] \s*+ (?={ATOM}(?:\s*+[=:]|{ARROW})) )?
        (?: (?P<move>{ATOM}) {ARROW} \s*+ )?
        (?: (?P<name>{ATOM}) \s*+ (?P<sign>[=:＝：]) \s*+ )?
        (?: ['’‘`]? (?P<open>{OPENER}) | (?P<close>{CLOSER})
          | (?P<number>{comma}{NUMBER}) (?: \ *+ \( (?!{NUMBER}) (?P<label>{ATOM}) \) )?
          | (?P<word>{ATOM}) (?: (?P<space>\s*+) (?P<call>{OPENER}) )?
          | (?P<other>.|\Z) ) )""",
        re.VERBOSE,
    )


def items(text: str, decimal_commas: bool = False) -> Iterator[re.Match[str]]:
    """Each bracket, number or word, with its name and the separators before it."""
    return watched(_item_pattern(decimal_commas).finditer(text))


def leaf_from(item: re.Match[str]) -> Typed:
    name, value = item["name"] or item["label"], None
    if item["name"] and item["label"]:
        raise Misread(item.start("label"), "This leaf has two names. Keep one.")
    if item["number"]:
        value = atoms.number_in(item["number"].replace(",", "."))
    if value is None:
        value = item["number"] or unquote(item["word"])
    return node_from(item, name, value)


def node_from(item: re.Match[str], name: str | None, value: object = None) -> Typed:
    """A node, with what stands before it: 1/4: heads -> A=8."""
    node = typed_node(item.start("item"), name and unquote(name), value)
    odds, move, sign = item.group("odds", "move", "sign")
    node.probability, node.move = odds, unquote(move) if move else ""
    node.keyed = sign in (":", "：")
    return node


def stray(item: re.Match[str]) -> Misread:
    at, found = item.start("item"), item["item"]
    if before := item["name"] or item["move"]:
        return Misread(at, f"{shown(before)} has no value after it. Add one.")
    if found in "\"'“‘":
        return Misread(at, "This quotation mark is never closed. Add its partner.")
    return Misread(at, f"{shown(found)} does not belong here. Remove it.")


def unquoted(text: str) -> str:
    """The text with quoted names masked, so that their punctuation is not seen."""
    quoted = rf"(?<![^{atoms.BREAKS}])(?:{atoms.QUOTED})"
    return re.sub(quoted, lambda name: "x" * len(name[0]), text)


def refuse_too_many(text: str) -> None:
    """Count values and plain brackets, which is far quicker than reading them."""
    if len(text) > MAX_NODES:
        comma = "," if re.search("[;\t]|\\d\n", text) else ""  # it may be decimal
        value = rf"(?<![\w.])(?<!e[-+])\d[\d./{comma}]*+(?!\s*+[=:])"
        pattern = rf"{value}|\[(?=[-\d\[])|\((?=\()"
        check_limits(re.subn(pattern, "", text, count=MAX_NODES + 1)[1])
