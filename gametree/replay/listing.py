"""An algorithm's real source, as lessons and the stepper show it."""

import ast
import inspect
import re
import textwrap
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import cache
from itertools import accumulate, pairwise
from types import ModuleType
from typing import Any, NamedTuple, TypeVar

import gametree as gt
from gametree.model.errors import GameTreeError
from gametree.model.words import listed

Search = TypeVar("Search", bound=Callable[..., object])
Flags = Mapping[str, bool]


@dataclass(frozen=True)
class Listing:
    code: str
    preamble: str = ""  # the imports that it needs, and what it needs from inside
    # For each line of the file, the line of code, from 0, that stands for it.
    lit_by: Mapping[int, int] = field(default_factory=dict, compare=False)

    @property
    def text(self) -> str:
        return f"{self.preamble}\n\n{self.code}".strip()

    def __repr__(self) -> str:
        return self.text

    def _repr_markdown_(self) -> str:
        return f"````python\n{self.text}\n````"


class Shown(NamedTuple):
    functions: tuple[Callable[..., object], ...] = ()
    flags: Callable[..., Flags] | None = None


def shows(
    *functions: Callable[..., object], flags: Callable[..., Flags] | None = None
) -> Callable[[Search], Search]:
    """Makes these functions the listing of a search.

    `flags(**options)` gives the truth of each `flag` in `a if flag else b`, so that
    only the chosen side is shown.
    """

    def attach(search: Search) -> Search:
        vars(search)["shown"] = Shown(functions, flags)
        return search

    return attach


def shown_for(thing: object) -> Shown:
    return getattr(thing, "shown", Shown())


def source(thing: Any, **options: object) -> Listing:
    """The code of a search, less its watcher, or of any function or class as it is.

    Options such as `cut=">"` are filled in. The package's own code starts with the
    imports that it needs.
    """
    functions, flags = shown_for(thing)
    settled = flags(**options) if flags else {}
    try:
        if functions:
            return _listing_of(functions, tuple(settled.items()))
        code = textwrap.dedent(inspect.getsource(thing)).strip()
    except (OSError, TypeError):
        raise GameTreeError(f"There is no source to show for {thing!r}.") from None
    return Listing(code, _preamble(code, thing))


@cache
def _listing_of(
    functions: tuple[Callable[..., object], ...], flags: tuple[tuple[str, bool], ...]
) -> Listing:
    lines: list[str] = []
    lit_by: dict[int, int] = {}
    for function in functions:
        editor = _Editor(function, dict(flags))
        if lines:
            lines.append("")
        lit_by |= editor.write(lines)
    code = "\n".join(line.rstrip() for line in lines)
    for function in functions:
        code = re.sub(rf"\b{function.__name__}\b", function.__name__.lstrip("_"), code)
    return Listing(code, _preamble(code, functions[0]), lit_by)


class _Editor:
    """Cuts pieces out of a function's text, which keeps its comments and layout."""

    def __init__(self, function: Callable[..., object], flags: Flags) -> None:
        lines, self.first_line = inspect.getsourcelines(function)
        self.source = [line.encode() for line in lines]  # ast counts in bytes
        self.starts = [0, *accumulate(map(len, self.source))]
        self.flags, self.hidden_names = flags, {"watch", *flags}
        self.cut_out: set[int] = set()
        self.speaks_for: dict[int, int] = {}  # a hidden line, and a shown one
        [definition] = ast.parse("".join(lines)).body
        assert isinstance(definition, ast.FunctionDef)
        names = [a.arg for a in definition.args.args if a.arg not in self.hidden_names]
        self.heading = f"def {definition.name}({', '.join(names)}):"
        self.cut(0, self.starts[definition.body[0].lineno - 1])
        for node in ast.walk(definition):
            self.edit(node)
            if isinstance(node, ast.FunctionDef | ast.If | ast.For | ast.While):
                self.edit_block(node.body, node.lineno)
                self.edit_block(getattr(node, "orelse", []), node.lineno)

    def edit_block(self, block: list[ast.stmt], above: int) -> None:
        """A call on its own speaks for the statement before it, or else round it."""
        for statement in block:
            match statement:
                case ast.Expr(
                    ast.Constant() | ast.Call(ast.Attribute(ast.Name("watch")))
                ):
                    first, last = statement.lineno, statement.end_lineno or 0
                    self.cut(self.starts[first - 1], self.starts[last])
                    self.speaks_for |= dict.fromkeys(range(first, last + 1), above)
                case _:
                    above = statement.lineno

    def edit(self, node: ast.AST) -> None:
        match node:
            case ast.Call(ast.Attribute(ast.Name("watch")), [*_, handed_back]):
                self.keep(handed_back, of=node)
            case ast.IfExp(ast.Name(flag), yes, no) if flag in self.flags:
                self.keep(yes if self.flags[flag] else no, of=node)
            case ast.AnnAssign(name, annotation):
                self.cut(self.end(name), self.end(annotation))
            case ast.Call(args=arguments):
                for before, argument in pairwise(arguments):
                    if ast.unparse(argument) in self.hidden_names:
                        self.cut(self.end(before), self.end(argument))

    def start(self, node: ast.expr) -> int:
        return self.starts[node.lineno - 1] + node.col_offset

    def end(self, node: ast.expr) -> int:
        assert node.end_lineno and node.end_col_offset
        return self.starts[node.end_lineno - 1] + node.end_col_offset

    def cut(self, start: int, end: int) -> None:
        self.cut_out.update(range(start, end))

    def keep(self, part: ast.expr, of: ast.expr) -> None:
        self.cut(self.start(of), self.start(part))
        self.cut(self.end(part), self.end(of))

    def write(self, lines: list[str]) -> dict[int, int]:
        """Add what is left to these lines. Says which stands for each of the file's."""
        lines.append(self.heading + "\n")
        places = {}
        for number, line in enumerate(self.source, 1):
            numbered = enumerate(line, self.starts[number - 1])
            left = bytes(byte for at, byte in numbered if at not in self.cut_out)
            if left and lines[-1].endswith("\n"):
                lines.append("")
            lines[-1] += left.decode()
            places[number] = len(lines) - 1
        places |= {number: places[other] for number, other in self.speaks_for.items()}
        return {self.first_line + number - 1: at for number, at in places.items()}


def _preamble(code: str, thing: Any) -> str:
    """Imports for the names that our code uses, and a comment on the private ones."""
    module = inspect.getmodule(thing)
    if module is None or not module.__name__.startswith("gametree."):
        return ""
    nodes = list(ast.walk(ast.parse(code)))
    used = {node.id for node in nodes if isinstance(node, ast.Name)}
    used &= vars(module).keys()
    used -= {getattr(node, "name", "") for node in nodes}  # what it defines itself
    for kind in inspect.get_annotations(thing).values():  # and must be given
        if isinstance(kind, type) and kind.__module__.startswith("gametree."):
            used |= {kind.__name__} - {"Watcher", "Player", *dir(gt)}

    homes = _imports_of(module) | dict.fromkeys(dir(gt), "from gametree import")
    imports: dict[str, list[str]] = {}
    for name, home in homes.items():
        if name in used:
            imports.setdefault(home, []).append(name)
    lines = [f"{home} {', '.join(names)}" for home, names in imports.items()]
    if private := sorted(used - homes.keys()):
        said = f"To run, this needs the package's own {listed(private, most=99)}."
        lines += [f"# {line}" for line in textwrap.wrap(said, 76)]
    return "\n".join(lines)


def _imports_of(module: ModuleType) -> dict[str, str]:
    """Each name that it takes from outside the package, and the words that do so."""
    homes: dict[str, str] = {}
    for node in ast.parse(inspect.getsource(module)).body:
        if isinstance(node, ast.Import):
            homes |= {alias.name: "import" for alias in node.names}
        elif isinstance(node, ast.ImportFrom) and "gametree" not in str(node.module):
            homes |= {alias.name: f"from {node.module} import" for alias in node.names}
    return homes
