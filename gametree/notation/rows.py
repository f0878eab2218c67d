"""A row of leaves, and the shape that makes it a tree."""

import math
import re
from collections.abc import Sequence
from numbers import Integral
from typing import Any

from gametree.model.drafts import MAX_LEVELS, MAX_NODES, check_limits
from gametree.model.errors import GameTreeError, Misread
from gametree.model.words import counted, listed
from gametree.notation.atoms import NUMBER, not_a_number, number_in, shown, unquote
from gametree.notation.commas import has_decimal_commas, lone_number
from gametree.notation.drafts import Typed, typed_node, with_depths
from gametree.notation.items import items, leaf_from, refuse_too_many, stray, unquoted
from gametree.notation.text import blank

TIMES = r"\ *+(?:[xX×✕*]|by)\ *+"
Shape = tuple[int, ...]  # how many children a node has, level by level


def read_shape(given: object) -> Shape:
    """
    >>> read_shape("2x3"), read_shape([2, 3]), read_shape("2^3")
    ((2, 3), (2, 3), (2, 2, 2))
    """
    parts: Sequence[Any] = given if isinstance(given, list | tuple) else [given]
    if isinstance(given, str):
        text = " ".join(given.split()).strip("()[]: ")
        parts = [number_in(part) for part in re.split(rf"{TIMES}|, ?| ", text)]
        if power := re.fullmatch(r"(\d{1,9}) ?\^ ?(\d{1,9})", text):
            parts = [int(power[1])] * min(int(power[2]), MAX_LEVELS + 1)
    if not parts or not all(isinstance(n, Integral) and int(n) > 0 for n in parts):
        raise GameTreeError(
            f"{shown(str(given))} is not a shape. Say how many children a node has "
            "on each level, from the root down, like 2x2x3."
        )
    shape, width, nodes = tuple(map(int, parts)), 1, 1
    for branching in shape:
        width *= branching
        nodes += width
        check_limits(nodes, len(shape))
    return shape


def reshape(root: Typed, shape: Shape) -> Typed:
    """Fold a flat row into this shape. A tree that is nested must have it already."""
    name, size = "x".join(map(str, shape)), math.prod(shape)
    if any(child.children for child in root.children):
        for draft, depth in with_depths(root):
            wanted = shape[depth] if depth < len(shape) else 0
            if len(draft.children) != wanted:
                has = counted(len(draft.children), "child", "children")
                raise Misread(
                    draft.at,
                    f"{draft.name or 'A node'} at depth {depth} has {has}, but in a "
                    f"{name} tree it has {wanted}. Leave the shape out, or correct it.",
                )
        return root
    level = root.children or [root]
    if len(level) != size:
        verb = "does" if len(level) == 1 else "do"
        verb += " not fill" if len(level) < size else " not fit"
        raise Misread(
            level[min(size, len(level) - 1)].at,
            f"{counted(len(level), 'value')} {verb} a {name} tree, "
            f"which has {counted(size, 'leaf', 'leaves')}.",
        )
    for branching in reversed(shape):
        starts = range(0, len(level), branching)
        level = [Typed(children=level[i : i + branching]) for i in starts]
    if root.children:
        level[0].name, level[0].player = root.name, root.player
    return level[0]


def read_row(text: str, shape: Shape | None, header: str = "") -> Typed:
    """`header` is the line above, which may hold a name for each value."""
    if caption := re.match(rf"\s*+(?!{NUMBER})[^\W\d][\w ]*+[:\t,;]", text):
        rest = text[caption.end() :]
        if not re.search(rf"(?<![\w.\"])(?!{NUMBER})[^\W\d]", rest) and (
            len(re.findall(NUMBER, rest[:1000])) > 1
        ):
            text = blank(caption[0]) + rest  # "Leaves: 3 5 2 9" names no leaf
    two = rf"[ \t]*+{NUMBER}(?:, |[; \t])\s*+{NUMBER}"
    text = re.sub(rf"(?m)^[^\W\d][\w ]*+:(?={two})", lambda m: blank(m[0]), text)
    if re.fullmatch(r"\s*+[^\s=]+\.[a-zA-Z]{2,4}\s*+", text) and "inf" not in text:
        cause = "looks like the name of a file. Read a file with gt.load."
        raise GameTreeError(f"{shown(text.strip())} {cause}")
    plain = unquoted(text)
    refuse_too_many(plain)
    size = math.prod(shape) if shape else None
    leaves = _leaves(text, has_decimal_commas(plain, bracketed=False, leaves=size))
    if shape is None:
        if len(leaves) == 1:
            return leaves[0]
        raise Misread(leaves[0].at, _needs_shape(len(leaves)))
    names = [name.strip() for name in re.split("[\t;,]", header) if name.strip()]
    if len(names) == 1 and re.fullmatch(r"(?:\s*+[^\W\d]\d*+\b)*+", header):
        names = header.split()
    if len({len(name.split()) for name in names[1:]}) > 1:  # prose with commas in it
        names = []
    if not any(leaf.name for leaf in leaves) and len(leaves) > 1:
        if len(names) == len(leaves) + 1:  # the first cell is a caption
            del names[0]
        if len(names) == len(leaves):
            for leaf, name in zip(leaves, names, strict=True):
                leaf.name = unquote(name)
    return Typed(children=leaves)


def _leaves(text: str, decimal_commas: bool) -> list[Typed]:
    leaves: list[Typed] = []
    label: Typed | None = None  # a name with only a separator after it: "A 3" or "A,3"
    labels: list[Typed] = []
    for item in items(text, decimal_commas):
        if item["other"] == "" and not item["name"]:
            break
        if item["call"] and not item["name"] and label is None:  # A(3)
            label = typed_node(item.start("item"), value=unquote(item["word"]))
        elif item["close"] and leaves and text[item.start() - 1] != item["close"]:
            continue
        elif item["call"] or not (item["number"] or item["word"]):
            raise stray(item)
        else:
            leaf = leaf_from(item)
            if isinstance(leaf.value, str):  # a quoted cell of a CSV file, perhaps
                value = lone_number(leaf.value)
                leaf.value = leaf.value if value is None else value
            if isinstance(leaf.value, str) and not leaf.name and label is None:
                label = leaf
                continue
            if label and (leaf.name or isinstance(leaf.value, str)):
                beside = "\n" not in item["gap"] and not leaf.name
                label = leaf if beside else label  # in "A,NaN" the fault is NaN
                break
            if label:
                labels.append(label)
                leaf.name, leaf.at, label = label.value, label.at, None
            leaves.append(leaf)
            if len(leaves) > MAX_NODES:
                check_limits(len(leaves), at=leaf.at)
    if label is None and 0 < len(labels) < len(leaves):
        label = labels[0]  # more likely a mistyped value than the only name
    if label:
        raise Misread(label.at, not_a_number(label.value))
    if not leaves:
        raise Misread(len(text.rstrip()), "There are no values. List the leaves.")
    return leaves


def _needs_shape(size: int) -> str:
    shapes: list[Sequence[int]] = []
    for branching in (2, 3, 4, 5):
        levels = round(math.log(size, branching))
        if levels > 1 and branching**levels == size:
            shapes.append([branching] * levels)
    shapes = shapes or [[n, size // n] for n in (2, 3) if size % n == 0 and size > n]
    names = ["x".join(map(str, shape)) for shape in shapes] or [str(size)]
    return (
        f"{size:,} values with no shape could make many trees. Add brackets, "
        f"or give a shape, such as {listed(names, 'or')}."
    )
