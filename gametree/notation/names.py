"""Reading a set of names as a student types it: leaves, options or anything else."""

import re
import unicodedata
from collections.abc import Iterable, Mapping
from contextlib import suppress

from gametree.model.errors import GameTreeError
from gametree.model.tree import Tree
from gametree.model.words import listed
from gametree.notation.atoms import QUOTED, number_in, quote, shown, unquote

NOTHING = {"none", "nil", "null", "nothing", "empty", "no leaves", "empty set"}
NOTHING |= {"∅", "ø", "φ", "-", "−", "–", "—"}
FILLERS = {"and", "&", "leaf", "leaves", "leaves:"}
WRAPPING = "{}[]()'\"‘’“”`$. "
DASH = r" ?(?:[-−‐‑–—…]|\.\.++|\bto\b) ?"
# The surest first, and that is a comma which is not inside a name such as (2, MAX).
SEPARATORS = (r",(?![^()]{0,40}\))", r"[,;，；、\n]", r" and |&|(?<=\))and(?=\()", " ")
LONGEST_RUN = 200  # characters of names with nothing between them


def read_leaves(tree: Tree, typed: str | Iterable[str]) -> tuple[str, ...]:
    """The leaves meant by `A,B`, `a b`, `{B, A}`, `AB`, `A-D` or `none`, in order."""
    chosen = NodeReader(tree).read(typed)
    for name in chosen:
        if tree[name].children:
            raise GameTreeError(
                f"{name} is not a leaf. The leaves under it are "
                f"{listed(tree.leaves_below(name))}."
            )
    return tuple(filter(set(chosen).__contains__, tree.leaves))


def write_leaves(tree: Tree, names: Iterable[str]) -> str:
    """Text that reads back as these nodes, whatever characters their names hold."""
    names = list(names)
    plain = ",".join(names) or "none"
    with suppress(GameTreeError):
        if NodeReader(tree).read(plain) == names:
            return plain
    return "{" + ",".join(map(quote, names)) + "}"


class NameReader:
    """Reads lists of these names, in any letter case that leaves no doubt."""

    def __init__(
        self,
        names: Iterable[str],
        aliases: Mapping[str, str] | None = None,
        may_run_together: bool = False,
    ) -> None:
        """`aliases` are other words, and the name that each stands for."""
        self.meanings = {name: name for name in names}
        self.everything = list(self.meanings)  # what "all" means
        self.in_order = sorted(filter(str.isdecimal, self.everything), key=int)  # 2-5
        self.meanings |= aliases or {}
        self.may_run_together = may_run_together
        self.said_none = self.lenient = False
        self.folded: dict[str, str] = {}
        for word, name in self.meanings.items():
            if self.folded.setdefault(_fold(word), name) != name:
                self.folded[_fold(word)] = ""

    def read(self, typed: object) -> list[str]:
        """The names in a text or in a Python list, in the order typed."""
        parts = [str(typed)]
        if isinstance(typed, Iterable) and not isinstance(typed, str):
            parts = [str(part) for part in typed]
        self.said_none = False
        names = [name for part in parts for name in self.read_text(part)]
        if names and self.said_none:
            raise GameTreeError("Name some or say none, but not both.")
        text = "".join("".join(parts).split())
        if not names and not self.said_none and text not in ("", "{}", "[]", "()"):
            raise self.unknown(text)
        return names

    def read_so_far(self, text: str) -> list[str]:
        """The names in a text that is still being typed. The rest is passed over."""
        self.lenient = True
        names = self.read_text(text)
        self.lenient = False
        return list(dict.fromkeys(names))

    def find(self, word: str) -> str:
        return self.meanings.get(word) or self.folded.get(_fold(word), "")

    def read_text(self, text: str) -> list[str]:
        if text in self.meanings:
            return [self.meanings[text]]
        names, start = [], 0
        for quoted in re.finditer(rf"(?<![\w'\"])(?:{QUOTED})", text):
            if name := self.meanings.get(unquote(quoted[0])):  # it may hold a comma
                names += self.split(text[start : quoted.start()], SEPARATORS)
                names.append(name)
                start = quoted.end()
        return names + self.split(text[start:], SEPARATORS)

    def split(self, text: str, separators: tuple[str, ...]) -> list[str]:
        whole = re.sub(r"[^\S\n]+", " ", text).strip()
        text = whole.strip(WRAPPING)
        if name := self.find(whole) or self.find(text):
            return [name]
        if whole.endswith(("..", "…")) and not self.lenient:
            raise GameTreeError("Write out each one, in place of the dots.")
        word = text.casefold()
        self.said_none |= word in NOTHING
        if not text or word in NOTHING or word in FILLERS:
            return []
        if word == "all":
            return self.all_of_them()
        ranged = self.may_hold_range(text)
        if ranged and (span := self.span(text)):
            return span
        if not separators:
            return self.unparted(text)
        if separators == SEPARATORS:  # which looks at the brackets
            text = whole
        if separators[0] == " " and ranged:  # keep "A - D" in one piece
            text = re.sub(DASH, "-", text)
        parts = re.split(separators[0], text)
        return [name for part in parts for name in self.split(part, separators[1:])]

    def all_of_them(self) -> list[str]:
        return list(self.everything)

    def may_hold_range(self, text: str) -> bool:
        """Not if a dash in it begins a name, as in "1 -1"."""
        signed = (word for word in text.split() if re.match(DASH, word))
        return bool(self.in_order) and not any(map(self.find, signed))

    def span(self, text: str) -> list[str]:
        """The names from one to another, if the text is like A-D."""
        ends = [self.find(end) for end in re.split(DASH, text)]
        if len(ends) != 2 or not all(end in self.in_order for end in ends):
            return []
        first, last = map(self.in_order.index, ends)
        span = self.in_order[min(first, last) : max(first, last) + 1]
        return span if first < last else span[::-1]

    def unparted(self, text: str) -> list[str]:
        try:
            return self.run_together(text)
        except GameTreeError:
            if self.lenient:
                return []
            raise

    def run_together(self, text: str) -> list[str]:
        """`ABEF`, if it splits into names in just one way."""
        if not self.may_run_together or len(text) > LONGEST_RUN:
            raise self.unknown(text)
        ways: list[list[list[str]]] = [[[]]]  # up to two, for each prefix
        for end in range(1, len(text) + 1):
            pieces = [(ways[start], self.find(text[start:end])) for start in range(end)]
            found = [[*way, name] for before, name in pieces if name for way in before]
            ways.append(found[:2])
        if len(ways[-1]) > 1:
            one, other = map(",".join, ways[-1])
            raise GameTreeError(
                f"{shown(text)} could mean {one} or {other}. Put commas between them."
            )
        # A letter that comes twice shows a word, such as "hello".
        if not ways[-1] or len(set(ways[-1][0])) < len(ways[-1][0]):
            raise self.unknown(text)
        return ways[-1][0]

    def unknown(self, text: str) -> GameTreeError:
        names = self.everything
        offer = listed(names, "or", most=12)
        if len(names) > 12:
            offer = f"those that the question names, such as {names[0]} or {names[1]}"
        return GameTreeError(f"{shown(text)} is not on offer. Choose from {offer}.")


class NodeReader(NameReader):
    """Reads the nodes of a tree. A range, or "all", is of leaves."""

    def __init__(self, tree: Tree, aliases: Mapping[str, str] | None = None) -> None:
        super().__init__(tree, aliases, may_run_together=True)
        self.everything = self.in_order = list(tree.leaves)

    def read(self, typed: object) -> list[str]:
        if not isinstance(typed, Iterable) or isinstance(typed, bytes):
            raise GameTreeError(
                f"Name leaves by their names, such as {self.everything[0]}."
            )
        return super().read(typed)

    def unknown(self, text: str) -> GameTreeError:
        cure = "put commas between them"
        if number_in(text) is not None:
            cure = "give these names, not the leaves' values"
        return GameTreeError(
            f"This tree has no leaf called {shown(text)}. Its leaves are "
            f"{listed(self.everything, most=26)}; {cure}."
        )


def _fold(name: str) -> str:
    folded = unicodedata.normalize("NFKC", name).casefold().replace("−", "-")
    return re.sub(" +", " ", folded)
