"""Trees in Graphviz's DOT language."""

import html
import json
import re
from collections import Counter
from itertools import pairwise

from gametree.model.drafts import Position, check_limits
from gametree.model.errors import Misread, doubt
from gametree.model.game import CHANCE, MAX, MIN, Mover
from gametree.notation.atoms import (
    MOVER,
    NUMBER,
    mover_in,
    number_in,
    payoffs_in,
    probability_in,
    shown,
)
from gametree.notation.drafts import Typed, typed_node, watched
from gametree.notation.links import link
from gametree.notation.objects import set_edge, set_player
from gametree.notation.outcomes import hold_probabilities
from gametree.notation.storage import read_position

DOT_START = re.compile(
    r"""(?i)\s*+(?:strict\s++)?(?:di)?graph\b\s*+(?:"(?:[^"\\]|\\.)*+"|[\w.]*+)\s*+\{"""
)
_TOKEN = re.compile(
    r"""[\s;,]*+ ( "(?:[^"\\]|\\.)*+" | <(?:[^<>]|<[^<>]*+>)*+> | -> | --
    | [-−]?(?:[\w.]|[^\0-\x7f\s])++ | \S | \Z )""",
    re.VERBOSE | re.DOTALL,
)
_MOVER_WORD = re.compile(  # but not the end of "Take a chance"
    rf"(?i)(?<![\w-])(?!(?<=\w )chance){MOVER}(?![^\W\d]|-)"
)
SQUARES = {"box", "square", "rect", "rectangle", "triangle"}
CIRCLES = {"circle", "ellipse", "oval", "doublecircle", "invtriangle"}
Attributes = dict[str, str]


class _Graph:
    """Reads the statements. Subgraphs nest, so they are kept on a stack."""

    def __init__(self, text: str, start: int) -> None:
        self.tokens = watched(_TOKEN.finditer(text, start))
        self.token, self.at = "", start
        self.nodes: dict[str, Typed] = {}
        self.said: dict[Typed, Attributes] = {}
        self.edges: list[tuple[Typed, Typed, int]] = []
        self.said_of_edge: dict[Typed, Attributes] = {}  # by the child
        self.take()
        self.read_statements(start - 1)
        if self.token:
            raise Misread(self.at, "The graph has ended, but here is more. Remove it.")

    def take(self) -> str:
        taken, match = self.token, next(self.tokens, None)
        self.token, self.at = (match[1], match.start(1)) if match else ("", self.at)
        return taken

    def take_text(self) -> str:
        token = self.token
        if token in ("", "->", "--") or (len(token) == 1 and token in '{}[]=:"<>+-'):
            found = shown(token) if token else "the end of the text"
            closed = " That is never closed." if token in ('"', "<") else ""
            raise Misread(self.at, f"Expected a name or a value, not {found}.{closed}")
        self.take()
        if token[0] == "<":  # an HTML label: keep its words
            lines = re.sub(r"(?i)<br[^>]*+>|</td>", "\n", token[1:-1])
            return html.unescape(re.sub("<[^>]*+>", "", lines))
        if token[0] != '"':
            return token
        escapes = {"n": "\n", "l": "\n", "r": "\n", "\n": "", "\\": "\\", '"': '"'}
        text = re.sub(r"(?s)\\(.)", lambda m: escapes.get(m[1], m[0]), token[1:-1])
        return re.sub(r"&#?\w{1,8};", lambda m: html.unescape(m[0]), text)

    def take_attributes(self) -> Attributes:
        attributes = {}
        while self.token == "[":
            opened, _ = self.at, self.take()
            while self.token != "]":
                if self.token in ("", "}", "[", "->"):
                    raise Misread(opened, "This [ is never closed. Add its ].")
                key = self.take_text().lower()
                if self.token != "=":
                    raise Misread(self.at, f"Expected = after {shown(key)}.")
                self.take()
                attributes[key] = self.take_text()
            self.take()
        return attributes

    def read_statements(self, opened: int) -> None:
        defaults: dict[str, Attributes] = {"node": {}, "edge": {}, "graph": {}}
        members: dict[Typed, int] = {}  # the nodes in this pair of braces, and where
        chain: list[dict[Typed, int]] = []  # the ends so far of a -> b -> {c d}
        stack = []
        while True:
            at, keyword = self.at, self.token.lower()
            if not keyword:
                raise Misread(opened, "This { is never closed. Add its }.")
            if keyword in defaults and not chain:
                self.take()
                defaults = defaults | {
                    keyword: defaults[keyword] | self.take_attributes()
                }
                continue
            if keyword in ("subgraph", "{"):
                if self.take() != "{" and self.token != "{":
                    self.take_text()
                if keyword == "{":
                    stack.append((opened, defaults, members, chain))
                    opened, members, chain = at, {}, []
                    if len(stack) > 20:
                        raise Misread(at, "Subgraphs may be nested at most 20 deep.")
                continue
            if keyword == "}" and not chain:
                self.take()
                if not stack:
                    return
                end = members
                opened, defaults, members, chain = stack.pop()
            else:
                name = self.take_text()
                if self.token == "=" and not chain:  # an attribute of the graph
                    self.take()
                    self.take_text()
                    continue
                while self.token == ":":  # a port
                    self.take()
                    self.take_text()
                if name not in self.nodes:
                    self.nodes[name] = typed_node(at, name)
                    self.said[self.nodes[name]] = defaults["node"]
                    check_limits(len(self.nodes), at=at)
                end = {self.nodes[name]: at}
            members |= end
            chain.append(end)
            if self.token in ("->", "--"):
                self.take()
            else:
                self.finish(chain, defaults["edge"])
                chain = []

    def finish(self, chain: list[dict[Typed, int]], edge: Attributes) -> None:
        attributes = self.take_attributes()
        if len(chain) == 1 and attributes:
            for draft in chain[0]:
                self.said[draft] = self.said[draft] | attributes
        elif "invis" not in (edge | attributes).get("style", ""):  # only for layout
            for parents, children in pairwise(chain):
                check_limits(len(self.edges) + len(parents) * len(children))
                self.edges += [
                    (p, c, at) for p in parents for c, at in children.items()
                ]
                if edge or attributes:
                    self.said_of_edge |= dict.fromkeys(children, edge | attributes)


def read_dot(text: str) -> Typed:
    start = DOT_START.match(text)
    assert start is not None
    check_limits(text.count("->"))  # refuse before the long work
    graph = _Graph(text, start.end())
    said = graph.said
    joined = {draft for edge in graph.edges for draft in edge[:2]}
    drafts = [d for d in said if d in joined or "invis" not in said[d].get("style", "")]
    edges = graph.edges
    if start[0].lstrip().lower().startswith("strict"):  # a repeat is the same edge
        edges = list({edge[:2]: edge for edge in edges}.values())
    root = link(drafts, edges)
    inner = [draft for draft in drafts if draft.children]
    # In 0 -> 1, 0 -> 2 the numbers tell the nodes apart, and are not values.
    numbered = any(number_in(str(draft.name)) is not None for draft in inner)
    shapes = {said[draft].get("shape", "").lower() for draft in inner}
    telling = len(shapes) > 1 or shapes == {"invtriangle"}
    if len(inner) == 1:  # its shape may only set it apart from the leaves
        others = {said[leaf].get("shape") for leaf in root.children}
        telling = telling or not others & (SQUARES | CIRCLES)
    labels: dict[Typed, str] = {}
    for draft in drafts:
        attributes = said[draft]
        label = attributes.get("label", "").replace("\\N", str(draft.name)).strip()
        if "position" in attributes:
            draft.position = _position(attributes["position"], draft)
        if not draft.children:
            _read_leaf(draft, attributes, label, numbered, labels)
        elif "player" in attributes:
            set_player(draft, attributes["player"])
        else:
            shape = attributes.get("shape", "").lower() if telling else ""
            words = _MOVER_WORD.findall(label or str(draft.name))
            below = [graph.said_of_edge.get(child, {}) for child in draft.children]
            if len(words) == 1:
                draft.player = mover_in(words[0])
            elif hold_probabilities([edge.get("label", "") for edge in below]):
                draft.player = CHANCE
            else:
                draft.player = _drawn_as(draft, shape, "invtriangle" in shapes)
            if label and not words and number_in(label) is None and "\n" not in label:
                labels[draft] = label
    for parent, child, _ in edges:
        _read_edge(parent, child, graph.said_of_edge.get(child, {}))
    # A label is the name that people see, so use it unless two nodes would share it.
    uses = Counter(labels.get(draft, draft.name) for draft in drafts)
    ids = {draft.name for draft in drafts}
    for draft, label in labels.items():
        if uses[label] == 1 and label not in ids:
            draft.name = label
    return root


def _drawn_as(draft: Typed, shape: str, triangles: bool) -> Mover | None:
    """Where MIN has a triangle, the circle is left for chance."""
    if shape == "diamond":
        doubt(
            f"{draft.name} is a diamond, but nothing says that it is a chance node, so "
            'a player moves there. For chance, give it player="chance".'
        )
    if shape in CIRCLES:
        return CHANCE if triangles and shape != "invtriangle" else MIN
    return MAX if shape in SQUARES else None


def _read_edge(parent: Typed, child: Typed, said: Attributes) -> None:
    """A label is a move's name or, below a chance node, a probability or both."""
    label = said.get("label", "").strip()
    if said.keys() & {"move", "probability"} or child.position:
        set_edge(child, said)
        return
    *before, last = re.split(r"(?:\b[pP] ?=|[\s:(])+", label.removesuffix(")"))
    if parent.player is CHANCE and probability_in(last) is not None:
        child.probability, child.move = last, " ".join(before).strip()
    else:
        child.move = " ".join(label.split())


def _read_leaf(
    leaf: Typed, said: Attributes, label: str, numbered: bool, names: dict[Typed, str]
) -> None:
    parts = re.fullmatch(rf"(?s)(.{{1,200}}?) *+[\n=:(]\s*+({NUMBER})\)?", label)
    after = re.fullmatch(rf"({NUMBER})\s*+\((.+)\)", label)
    if "value" in said or leaf.position:
        leaf.value = said.get("value")
    elif parts and number_in(parts[1]) is None:
        names[leaf], leaf.value = parts[1], parts[2]
    elif after:
        names[leaf], leaf.value = after[2], after[1]
    elif number_in(label) is None and "xlabel" in said:
        leaf.value = said["xlabel"]
    elif label:
        leaf.value = label
    elif not numbered and number_in(str(leaf.name)) is not None:
        leaf.value, leaf.name = leaf.name, None
    if isinstance(leaf.value, str):
        leaf.value = payoffs_in(leaf.value) or leaf.value


def _position(text: str, draft: Typed) -> Position:
    try:
        return read_position(json.loads(text), draft.at)
    except (ValueError, RecursionError):
        raise Misread(draft.at, f"The position of {draft.name} is damaged.") from None
