"""Star1 in steps, with the interval that each node is known to lie in."""

from dataclasses import dataclass, field
from math import inf

from gametree.model.game import CHANCE, MAX, Value, called
from gametree.model.lottery import lottery_at
from gametree.model.size import HOPELESS_THOUGH_PRUNED
from gametree.model.tree import Node
from gametree.model.words import listed, reckoned
from gametree.replay.recording import Cut, Event, Recording
from gametree.replay.steps import Prediction
from gametree.replay.story import TreeStory, prediction
from gametree.search.averaging import as_fraction, weighted_sum

Span = tuple[Value, Value]  # the lower end, and the upper


@dataclass
class StarCall:
    node: Node
    window: Span
    causes: list[str | None]  # the nodes that α and β came from; None for the bounds
    returned: list[Value] = field(default_factory=list)
    for_child: Span | None = None  # the window that a chance node has worked out

    @property
    def waiting(self) -> tuple[str, ...]:
        return self.node.children[len(self.returned) :]


class Star1Story(TreeStory):
    most_plays = HOPELESS_THOUGH_PRUNED

    def __init__(self, run: Recording) -> None:
        super().__init__(run)
        low, high = run.options.get("bounds", (-inf, inf))
        self.bounds: Span = as_fraction(low), as_fraction(high)
        self.known: dict[str, Span] = {}
        self.path: list[StarCall] = []
        self.made: list[Cut] = []
        self.opening = (
            "Nothing is known of the leaves, so a chance node has no bound until its "
            "last outcome is reached."
        )
        if self.bounds != (-inf, inf):
            self.opening = (
                f"Every leaf is known to be {self.in_words(self.bounds)}, so each "
                "outcome that is seen narrows what a chance node can be worth."
            )

    def title(self) -> str:
        return f"Star1 (leaves in {_bracketed(self.bounds)})"

    def cuts(self) -> list[Cut]:
        self.tell()
        return self.made

    def written(self, value: Value) -> str:
        return reckoned(value)

    def interval(self, node: Node) -> Span:
        """What the leaves read so far prove."""
        below = [self.known.get(child, self.bounds) for child in node.children]
        lows, highs = zip(*below, strict=True)
        if node.player is not CHANCE:
            pick = max if node.player is MAX else min
            return pick(lows), pick(highs)
        if inf in lows or -inf in highs:  # one infinite outcome settles the mean
            return (inf, inf) if inf in lows else (-inf, -inf)
        odds = lottery_at(self.tree, node.name).probabilities
        return (
            sum(p * low for p, low in zip(odds, lows, strict=True)),
            sum(p * high for p, high in zip(odds, highs, strict=True)),
        )

    def shown(self, node: Node) -> str | None:
        """A player's node leaves out an end that is only the bound on all leaves."""
        low, high = self.known[node.name]
        least, most = (-inf, inf) if node.player is CHANCE else self.bounds
        if low == high:
            return reckoned(low)
        if low > least and high < most:
            return _bracketed((low, high))
        if low > least:
            return f"≥ {reckoned(low)}"
        return f"≤ {reckoned(high)}" if high < most else None

    @staticmethod
    def in_words(interval: Span) -> str:
        low, high = map(reckoned, interval)
        if interval[0] == interval[1]:
            return f"exactly {low}"
        if interval[0] == -inf:
            return "unbounded" if interval[1] == inf else f"at most {high}"
        return f"at least {low}" if interval[1] == inf else f"between {low} and {high}"

    def show(self, call: StarCall) -> None:
        node = call.node
        low, high = self.known[node.name] = self.interval(node)
        alpha, beta = map(reckoned, call.window)
        tone = "done" if low == high else "plain"
        self.set(node.name, text=self.shown(node), tone=tone)
        self.set(node.name, tag=f"α={alpha}, β={beta}")

    def on_window(self, event: Event) -> None:
        self.path[-1].for_child = event.facts["alpha"], event.facts["beta"]

    def on_enter(self, event: Event) -> None:
        node, above = self.tree[event.node], self.path[-1] if self.path else None
        call = StarCall(node, self.bounds, [None, None])
        why = ": the bounds on the leaves"
        if above and above.for_child:
            call.window = above.for_child
            ends = zip(call.window, self.bounds, strict=True)
            call.causes = [None if end == bound else node.parent for end, bound in ends]
            if any(call.causes):
                why = f": beyond those, it would put {node.parent} outside its window"
        elif above:
            call.window, call.causes = above.window, above.causes.copy()
            why = f", passed down from {node.parent}"
        self.path.append(call)
        self.arrive(node.name)
        self.show(call)
        self.hand_down(node.name, self[node.name].tag)
        said = (
            f"{called(node.player)} moves at {node.name}, which starts with "
            f"{_window(call)}{why}."
        )
        self.step("enter", node.name, said, self.due_question())

    def on_read(self, event: Event) -> None:
        self.known[event.node] = event.facts["value"], event.facts["value"]
        self.read_leaf(event.node, event.facts["value"])

    def on_back_up(self, event: Event) -> None:
        call = self.path[-1]
        name, child = call.node.name, call.waiting[0]
        call.returned.append(event.facts["value"])
        before, call.window = call.window, (event.facts["alpha"], event.facts["beta"])
        self.show(call)
        said = f"{child} is {self.in_words(self.known[child])}, so {name} is "
        said += self.in_words(self.known[name])
        if self.known[name] == (-inf, inf):
            said = f"{child} is {self.in_words(self.known[child])}, but the outcomes "
            said += f"still to come could make {name} anything"
        elif call.node.player is CHANCE:
            said += f": {self.working(call.node)}"
        for end, change in enumerate(["α rises", "β falls"]):
            if call.window[end] != before[end]:
                call.causes[end] = name
                said += f", and {change} to {reckoned(call.window[end])}"
        self.set(child, ring="", tag="")
        self.hand_up(child, self[child].text or reckoned(event.facts["value"]))
        self.step("back_up", name, said + ".", self.ask_interval(call))
        self.depart(child)
        if call.waiting:
            self.ask_cut(call)

    def working(self, node: Node) -> str:
        below = [self.known.get(child, self.bounds) for child in node.children]
        texts = [reckoned(a) if a == b else _bracketed((a, b)) for a, b in below]
        return weighted_sum(lottery_at(self.tree, node.name).texts, texts)

    def closed_by(self, call: StarCall) -> str:
        """ "alpha" or "beta" if the node is known to be outside its window."""
        (low, high), (alpha, beta) = self.known[call.node.name], call.window
        if call.node.player is CHANCE:
            return "alpha" if high <= alpha else "beta" if low >= beta else ""
        if alpha < beta:
            return ""
        return "beta" if call.node.player is MAX else "alpha"

    def on_cut(self, event: Event) -> None:
        call = self.path[-1]
        if not call.waiting:
            return
        name, skipped = call.node.name, call.waiting
        at_most = self.closed_by(call) != "beta"
        cause, bound = call.causes[not at_most], call.window[not at_most]
        leaves = tuple(leaf for c in skipped for leaf in self.tree.leaves_below(c))
        kind, value = "alpha" if at_most else "beta", self.known[name][at_most]
        deep = cause not in (None, call.node.parent)
        self.made.append(Cut(name, kind, value, bound, cause, deep, skipped, leaves))
        self.set(name, tone="done")
        self.prune(skipped)
        self.set(skipped[0], badge="α cut" if at_most else "β cut")
        lost = f"{listed(skipped)} {'are' if skipped[1:] else 'is'} pruned"
        if leaves != skipped:
            lost += f" (leaves: {listed(leaves)})"
        said = f"{kind.capitalize()} cut: {self.why_safe(self.made[-1])}, so {lost}."
        self.step("cut", name, said, self.due_question(), [cause] if cause else [])

    def why_safe(self, cut: Cut) -> str:
        limit, rival, beyond = "at least", "MIN", "less"
        if cut.kind == "alpha":
            limit, rival, beyond = "at most", "MAX", "more"
        worth, bound = (
            f"{cut.node} is {limit} {reckoned(cut.value)}",
            reckoned(cut.bound),
        )
        if cut.cause is None:
            opposite = "more" if beyond == "less" else "less"
            return f"{worth}, and no leaf is {opposite} than {bound}"
        if self.tree[cut.cause].player is CHANCE:
            return f"{worth}, and {cut.cause} needs {beyond} than {bound} from it"
        return f"{worth}, and {rival} already has {bound} at {cut.cause}"

    def on_leave(self, event: Event) -> None:
        self.set(self.path.pop().node.name, tone="done")

    def ask_cut(self, call: StarCall) -> None:
        name, closed = call.node.name, self.closed_by(call)
        known = self.in_words(self.known[name])
        facts = f"{name} is {known}, with {_window(call)}"
        reason = "" if closed else f"What is left of {name} could still matter."
        self.ask_whether_to_cut(name, facts, bool(closed), reason)

    def ask_interval(self, call: StarCall) -> Prediction | None:
        """At a chance node. The wrong options drop the weights, or the unseen rest."""
        node, right = call.node, self.known[call.node.name]
        seen = [self.known[child] for child in node.children[: len(call.returned)]]
        infinite = any(abs(end) == inf for pair in [right, *seen] for end in pair)
        if node.player is not CHANCE or infinite:
            return None
        odds = lottery_at(self.tree, node.name).probabilities
        so_far = sum(p * high for p, (_, high) in zip(odds, seen, strict=False))
        as_if_min = min(high for _, high in seen)
        least = self.bounds[0] if call.waiting else as_if_min
        options = sorted({right, (so_far, so_far), (least, as_if_min), self.bounds})
        prompt = f"What is known of the chance node {node.name} now?"
        words = dict.fromkeys(map(self.in_words, options))
        return prediction(node.name, prompt, words, self.in_words(right))


def _bracketed(interval: Span) -> str:
    return f"[{reckoned(interval[0])}, {reckoned(interval[1])}]"


def _window(call: StarCall) -> str:
    return f"α = {reckoned(call.window[0])} and β = {reckoned(call.window[1])}"
