"""Alpha-beta, step by step."""

from collections.abc import Mapping
from math import inf
from typing import TYPE_CHECKING, Any

from gametree.model.errors import check_option
from gametree.model.game import MAX
from gametree.model.words import listed, numeral
from gametree.replay.cuts import Cut, OpenCall, cut_at, follow
from gametree.replay.frames import Prediction, Step
from gametree.replay.listing import Listing, listing_of
from gametree.replay.recorder import Event
from gametree.replay.tree_script import TreeScript, numerals, value_options
from gametree.search.alphabeta import CUT_RULES, _alphabeta

if TYPE_CHECKING:
    from gametree.replay.trace import Trace

SIGNS = {">=": "≥", ">": ">"}
IN_WORDS = {"": "exactly", "≤ ": "at most", "≥ ": "at least"}


def title(options: Mapping[str, Any]) -> str:
    sign, fail = SIGNS[options.get("cut", ">=")], options.get("fail", "soft")
    return f"Alpha-beta (cut when α {sign} β, fail-{fail})"


def listing(cut: str = ">=", fail: str = "soft", **others: Any) -> Listing:
    check_option("cut", cut, CUT_RULES)
    check_option("fail", fail, ["soft", "hard"])
    flags, fill = {"hard": fail == "hard"}, {"crossed": f"alpha {cut} beta"}
    return listing_of(_alphabeta, flags=flags, fill=fill)


def tell(run: "Trace") -> list[Step]:
    return Story(run).tell()


def explain_cut(cut: Cut) -> str:
    """Why the cut is safe, in this tree's numbers."""
    limit, rival = ("at most", "MAX") if cut.kind == "alpha" else ("at least", "MIN")
    if cut.cause is None:
        return f"{cut.node} is worth {numeral(cut.value)}, which nothing can improve on"
    return (
        f"{cut.node} is worth {limit} {numeral(cut.value)}, and {rival} already has "
        f"{numeral(cut.bound)} at {cut.cause}"
    )


def claim(call: OpenCall) -> tuple[str, float] | None:
    """What a node may show: a sign ("" if exact) and a number."""
    low, high = call.proven
    if low == high:
        return "", low
    if low == -inf and high == inf:
        return None
    # Of two finite ends, the one that the node returns is the one that matters.
    upper = low == -inf or (high != inf and high <= call.floor)
    return ("≤ ", high) if upper else ("≥ ", low)


class Story(TreeScript):
    first_line = "def alphabeta"
    opening = (
        "α will be the best that MAX is already sure of on the path from the root, "
        "and β the best that MIN is sure of."
    )

    def __init__(self, run: "Trace") -> None:
        super().__init__(run)
        self.rule = run.options.get("cut", ">=")
        self.returns = {
            e.node: e.facts["value"] for e in run.events if e.kind == "leave"
        }
        self.windows: dict[str, tuple[float, float]] = {}
        self.pending: Prediction | None = None  # is answered by whatever comes next

    def tell(self) -> list[Step]:
        self.step("start", None, self.opening, line=self.first_line)
        for event, path in follow(self.tree, self.run.events):
            self.hear(event, path)
        self.finish(line="return best")
        return self.steps

    def hear(self, event: Event, path: list[OpenCall]) -> None:
        kind, name, facts = event
        ask, self.pending = self.pending, None
        if kind == "enter":
            self.enter(path[-1], ask)
        elif kind == "read":
            self.read_leaf(name, facts["value"], line="game.utility", ask=ask)
        elif kind == "back_up":
            self.back_up(path[-1])
        elif kind == "cut" and path[-1].waiting:
            self.cut(cut_at(self.tree, path), ask)
        elif kind == "leave":
            self.leave(path[-1])

    def show_window(self, call: OpenCall) -> None:
        self.windows[call.node.name] = call.alpha, call.beta
        self.set(call.node.name, tag=f"α={numeral(call.alpha)}, β={numeral(call.beta)}")

    def enter(self, call: OpenCall, ask: Prediction | None) -> None:
        node = call.node
        self.arrive(node.name)
        self.show_window(call)
        why = (
            f"passed down from {node.parent}" if node.parent else "as nothing is known"
        )
        said = (
            f"{node.player} moves at {node.name}, which starts with "
            f"α = {numeral(call.alpha)} and β = {numeral(call.beta)}, {why}."
        )
        self.step("enter", node.name, said, line="for action in actions", ask=ask)

    def back_up(self, call: OpenCall) -> None:
        name, at_max = call.node.name, call.node.player is MAX
        child, value = call.node.children[len(call.returned) - 1], call.returned[-1]
        letter, old = "βα"[at_max], self.windows[name][not at_max]
        new = call.alpha if at_max else call.beta

        said = (
            f"{'Leaf ' * self.tree.is_terminal(child)}{child} hands up {numeral(value)}"
        )
        if self[child].note:
            said += " (clamped)"
        elif bound := {"≤": "an upper", "≥": "a lower"}.get(
            (self[child].text or " ")[0]
        ):
            said += f" (only {bound} bound)"
        shown = claim(call)
        text = shown and shown[0] + numeral(shown[1])
        if shown and (call.finished or text != self[name].text):
            said += ", so with every child seen" if call.finished else ", so"
            said += f" {name} is worth {IN_WORDS[shown[0]]} {numeral(shown[1])}"
            joiner = ", and" if new != old else "; that"
        else:
            joiner = ", so" if new != old else ", which"
        if new != old:
            moves = "rises" if at_max else "falls"
            said += f"{joiner} {letter} {moves} from {numeral(old)} to {numeral(new)}"
        elif not call.finished:
            beats = "above" if at_max else "below"
            said += (
                f"{joiner} is not {beats} {letter} = {numeral(old)}, so {letter} stays"
            )
        crossed = CUT_RULES[self.rule](call.alpha, call.beta)
        if crossed and call.finished:
            said += f"; α {SIGNS[self.rule]} β now, but no child is left to skip"

        self.set(child, ring="", tag="")
        self.show_window(call)
        self.set(name, text=text, tone="done" if call.finished else "plain")
        line = f"if player is {call.node.player} and"
        if new != old:
            line = "alpha = max" if at_max else "beta = min"
        ask = self.ask_value(call) if call.finished and not self.clamps(call) else None
        self.step("back_up", name, said + ".", line=line, ask=ask)
        self.depart(child)
        if not call.finished:
            self.pending = self.ask_cut(call, crossed)

    def cut(self, cut: Cut, ask: Prediction | None) -> None:
        self.set(cut.node, tone="done")
        self.prune(cut.children)
        letter = "α" if cut.kind == "alpha" else "β"
        self.set(cut.children[0], badge="deep\n" * cut.deep + f"{letter} cut")
        kind = f"{'deep ' * cut.deep}{cut.kind} cut".capitalize()
        lost = f"{listed(cut.children)} {'are' if cut.children[1:] else 'is'} pruned"
        if cut.leaves != cut.children:
            lost += f" (leaves: {listed(cut.leaves)})"
        said = f"{kind}: {explain_cut(cut)}, so {lost}."
        causes = [cut.cause] if cut.cause else []
        self.step("cut", cut.node, said, line="break", ask=ask, causes=causes)

    def clamps(self, call: OpenCall) -> bool:
        shown = claim(call)
        return shown is not None and shown[1] != self.returns[call.node.name]

    def leave(self, call: OpenCall) -> None:
        name, shown = call.node.name, claim(call)
        if shown and self.clamps(call):
            returned = numeral(self.returns[name])
            letter = "α" if self.returns[name] > shown[1] else "β"
            self.set(name, tag="", note=f"returns {returned}")
            said = (
                f"{name} is worth {IN_WORDS[shown[0]]} {numeral(shown[1])}, but "
                f"fail-hard never returns a value beyond {letter}, so it returns "
                f"{returned}."
            )
            options = value_options([shown[1], self.returns[name], *call.returned])
            ask = Prediction(f"Which value goes up from {name}?", options, returned)
            self.step("return", name, said, line="best = pick", ask=ask)

    def ask_value(self, call: OpenCall) -> Prediction | None:
        name, player = call.node.name, call.node.player
        answer = self.returns[name]
        options = value_options([*call.returned, answer])
        extreme = "greatest" if player is MAX else "least"
        reason = f"{player} takes the {extreme} of {numerals(call.returned)}."
        prompt = f"{player} has seen every child of {name}. Which value goes up?"
        return (
            Prediction(prompt, options, numeral(answer), reason)
            if options[1:]
            else None
        )

    def ask_cut(self, call: OpenCall, crossed: bool) -> Prediction:
        alpha, beta = numeral(call.alpha), numeral(call.beta)
        prompt = f"At {call.node.name}, α = {alpha} and β = {beta}. Cut, or go on?"
        if crossed:
            reason = f"α = {alpha} {SIGNS[self.rule]} β = {beta}."
        elif call.alpha == call.beta:
            reason = f"α and β are both {alpha}, and this rule cuts only when α > β."
        else:
            reason = f"α = {alpha} is still below β = {beta}."
        return Prediction(
            prompt, ("Cut", "Go on"), "Cut" if crossed else "Go on", reason
        )
