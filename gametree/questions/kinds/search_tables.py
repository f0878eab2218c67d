"""Tables of what alpha-beta has at each node: its value, α and β, or a bound."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from math import inf

from gametree.model.game import MAX
from gametree.model.words import listed, numeral
from gametree.questions.answers.cells import SKIPPED
from gametree.questions.answers.numbers import Bound, Interval, Number
from gametree.questions.answers.tables import Cells, Rows, Table
from gametree.questions.kinds.pruning import (
    WINDOW,
    cut_rule_decides,
    how_it_prunes,
    returning,
    why_read_or_pruned,
)
from gametree.questions.kinds.values import rows_by_level
from gametree.questions.marks import Fault, joined
from gametree.questions.slips.summary import Summary
from gametree.questions.tree_question import (
    Kind,
    Mistakes,
    TreeQuestion,
    first_line,
    in_turn,
    step_told,
    telling_steps,
)
from gametree.replay.steps import Looks, looks_at
from gametree.search.alphabeta import CUT_RULES
from gametree.search.cuts import IN_WORDS, OpenCall, claim, follow

Claims = dict[str, tuple[str, float]]  # each node's sign ("" if exact), and its number
Explain = Callable[[TreeQuestion, str], Fault]
DASHES = "Put a dash for a node that is never entered."
WHO_UPDATES = f"{WINDOW} Only a MAX node changes its α, and only a MIN node its β."


def number_at(q: TreeQuestion, name: str) -> Number:
    """It may be rounded from any leaf, but the node's own numbers come first."""
    search = q.search
    own = [search.values[name], *search.left[name]] if name in search.left else []
    return Number(lambda: [*own, *q.tree.leaves.values(), *q.rules.window])


def numbers_in(q: TreeQuestion, example: str, *columns: str) -> Table:
    rows = rows_by_level(q.tree, *columns)
    return Table(rows, partial(number_at, q), example, "Type inf for ∞.")


def last_step_at(q: TreeQuestion, name: str) -> int:
    steps = enumerate(q.run.steps)
    return max(
        i for i, s in steps if s.node == name and s.kind in ("back_up", "return")
    )


def or_a_dash(explain: Explain) -> Explain:
    def explained(q: TreeQuestion, name: str) -> Fault:
        if name in q.search.entered:
            return explain(q, name)
        fault = why_read_or_pruned(q.run, name)
        return fault._replace(reason=f"{fault.reason} So it takes a dash.")

    return explained


def first_wrong_row(q: TreeQuestion, given: Cells) -> Fault:
    """A dash at a node that is entered is answered by why it is."""
    dashes = {row for row, _, text in given - q.key if text == SKIPPED}
    wrong = q.form.disputed(given, q.key_for(given))
    faults = [why_read_or_pruned(q.run, name) for name in wrong if name in dashes]
    return min(faults + in_turn(q, wrong), key=lambda fault: fault.step or 0)


def filled_in(q: TreeQuestion) -> Looks:
    looks = {name: replace(k, badge="") for name, k in looks_at(q.run.steps).items()}
    return dict(q.form.filled(looks, q.key, q.search.entered))


search_table = partial(
    Kind,
    topics=("Alpha-beta",),
    prunes=True,
    marks=4,
    takes=("bounds", "window"),
    why=first_wrong_row,
    figure=filled_in,
    varies="values",
    needs_both_cuts=True,
    turns_on_tie=cut_rule_decides,
)


def as_it_returns(q: TreeQuestion, name: str) -> Fault:
    step, (low, high) = last_step_at(q, name), q.search.entered[name]
    value, alpha, beta = q.form.row(q.key, name).values()
    said = f"{name} returns {value}, with α = {alpha} and β = {beta}."
    soft = "Fail-soft returns the best value seen, and not the bound."
    is_inside = low <= q.search.values[name] <= high
    return Fault(
        joined(said, q.run.steps[step].sentence, "" if is_inside else soft), name, step
    )


def left_unchanged_at_cuts(q: TreeQuestion) -> list[Cells]:
    """Many textbooks test a value first, and update α or β only if they go on."""
    search, closes = q.search, CUT_RULES[q.rules.cut]
    cuts = [name for name, window in search.left.items() if closes(*window)]
    cells = q.form.held({n: (search.values[n], *search.before[n]) for n in cuts})
    return [frozenset(cell for cell in cells if cell[0] in cuts)] if cuts else []


def misread_rows(q: TreeQuestion) -> Mistakes:
    values, entered, left = q.search.values, q.search.entered, q.search.left
    yield "the window on entry", {n: (values[n], *entered[n]) for n in left}
    yield "α and β swapped", {n: (values[n], *left[n][::-1]) for n in left}
    yield "true values for bounds", {n: (q.values[n], *left[n]) for n in left}


NODE_VALUES: Kind = search_table(
    name="node-values",
    title="Value, α and β at each node",
    task="Run alpha-beta. For each inner node, give the value that it "
    f"returns, and its α and β as it returns. {DASHES}",
    conventions=lambda q: joined(
        how_it_prunes(q),
        "At a cut, you may give α and β from before or after their last update.",
        returning(q),
    ),
    form=lambda q: numbers_in(
        q, "Root: 5, 5, inf; N1: 3, -inf, 3; N2: -", "value", "α", "β"
    ),
    reading=lambda q, search: {
        n: (search.values[n], *w) for n, w in search.left.items()
    },
    others=left_unchanged_at_cuts,
    explain=or_a_dash(as_it_returns),
    hints=(WHO_UPDATES, first_line, lambda q: telling_steps(q)[0]),
    marks=6,
    slips=misread_rows,
)


def as_it_is_entered(q: TreeQuestion, name: str) -> Fault:
    (said, _, step, _), parent = step_told(q, name, "enter"), q.tree[name].parent
    if parent and (place := q.tree[parent].children.index(name)):
        elder = q.tree[parent].children[:place]
        returns = (numeral(q.search.values[child]) for child in elder)
        said += f" By then {listed(elder)} had returned {listed(returns)}."
    return Fault(said, name, step)


ENTRY_WINDOWS: Kind = search_table(
    name="entry-windows",
    title="The α and β given to each node",
    task="Run alpha-beta. For each inner node, give the α and β that it is "
    f"handed, before it looks at any child. {DASHES}",
    conventions=how_it_prunes,
    form=lambda q: numbers_in(q, "Root: -inf, inf; N2: 3, inf; N3: -", "α", "β"),
    reading=lambda q, search: search.entered,
    explain=or_a_dash(as_it_is_entered),
    hints=(
        WHO_UPDATES,
        "A first child is handed what its parent was. A later child is handed that, "
        "narrowed by the values that its elder siblings have returned.",
        lambda q: as_it_is_entered(q, list(q.search.entered)[:4][-1]).reason,
    ),
    slips=lambda q: [
        ("the window on return", q.search.left),
        ("α and β swapped", {n: w[::-1] for n, w in q.search.entered.items()}),
    ],
)


def calls(q: TreeQuestion, search: Summary) -> Iterator[OpenCall]:
    """Each, as it returns."""
    for event, path in follow(search.tree, search.events, q.rules.window):
        if event.kind == "leave":
            yield path[-1]


def claims(q: TreeQuestion, search: Summary) -> Claims:
    return {call.node.name: claim(call) or ("≥ ", -inf) for call in calls(q, search)}


def bounds_in(stated: Claims) -> Rows:
    return {
        name: [
            Interval.between(-inf if sign == "≤ " else v, inf if sign == "≥ " else v)
        ]
        for name, (sign, v) in stated.items()
    }


def both_ends(q: TreeQuestion) -> list[Cells]:
    """Of each node that is bounded on both sides."""
    proven = {call.node.name: call.proven for call in calls(q, q.search)}
    ends = {
        n: [Interval.between(*p)] for n, p in proven.items() if -inf < p[0] < p[1] < inf
    }
    cells = frozenset(cell for cell in q.form.held(ends) if cell[0] in ends)
    return [cells] if cells else []


def misread_bounds(q: TreeQuestion) -> Mistakes:
    real, entered = claims(q, q.search), q.search.entered

    def by_window(name: str, sign: str, value: float) -> tuple[str, float]:
        alpha, beta = entered[name]
        return "≤ " if value <= alpha else "≥ " if value >= beta else "", value

    def by_own_cut(name: str, sign: str, value: float) -> tuple[str, float]:
        sign = "≥ " if q.tree[name].player is MAX else "≤ "
        return sign if name in q.search.skipped else "", value

    turned = {"≤ ": "≥ ", "≥ ": "≤ ", "": ""}
    yield "true values for bounds", bounds_in({n: ("", v) for n, v in q.values.items()})
    restating: dict[str, Callable[[str, str, float], tuple[str, float]]] = {
        "bounds taken as exact": lambda n, sign, v: ("", v),
        "true values for bounds": lambda n, sign, v: ("", q.values[n]),
        "bounds reversed": lambda n, sign, v: (turned[sign], v),
        "bounds by the window": by_window,
        "a bound only at a cut": by_own_cut,
        "the bound returned": lambda n, s, v: (s, entered[n][s == "≥ "] if s else v),
    }
    for slip, restate in restating.items():
        yield slip, bounds_in({name: restate(name, *real[name]) for name in real})


def what_is_known(q: TreeQuestion, name: str) -> Fault:
    sign, value = claims(q, q.search)[name]
    unread = [leaf for leaf in q.tree.leaves_below(name) if leaf not in q.search.read]
    why = "every leaf under it was read"
    if unread:
        side = "above" if sign == "≤ " else "below"
        effect = (
            f"leaves its value open, but cannot take it {side}"
            if sign
            else "cannot change"
        )
        why = f"what is unread under it ({listed(unread)}) {effect} that"
    said = f"{name} is worth {IN_WORDS[sign]} {numeral(value)}: {why}."
    return Fault(said, name, last_step_at(q, name))


def first_bound(q: TreeQuestion) -> str:
    bounded = (name for name, (sign, _) in claims(q, q.search).items() if sign)
    return what_is_known(q, next(bounded, q.tree.initial)).reason


NODE_BOUNDS: Kind = search_table(
    name="node-bounds",
    title="Exact value, or only a bound",
    task="Run alpha-beta. For each inner node, give the best value that it has seen "
    "when it returns, and put =, ≤ or ≥ before it to say what is then known of the "
    f"node's minimax value. {DASHES}",
    conventions=lambda q: joined(
        how_it_prunes(q),
        returning(q),
        "A value is exact (=) if the leaves that were read leave no other.",
    ),
    form=lambda q: Table(
        rows_by_level(q.tree, "value"),
        lambda name: Bound(number_at(q, name)),
        "Root: 3; N2: <= 2; N3: >= 7; N4: -",
        "Type <= for ≤, and >= for ≥.",
        widest="<= −99",
    ),
    reading=lambda q, search: bounds_in(claims(q, search)),
    others=both_ends,
    always_soft=True,  # a clamped value would hide what the leaves prove
    explain=or_a_dash(what_is_known),
    hints=(
        WINDOW,
        "After a cut a MIN node could only fall, and a MAX node only rise. A node "
        "whose best child is a bound may be only a bound itself.",
        first_bound,
    ),
    takes=("window",),
    slips=misread_bounds,
)
