"""Alpha-beta: minimax that skips what cannot matter."""

import operator
from collections.abc import Iterator
from functools import cached_property
from math import inf

from gametree.model.checks import checked_range
from gametree.model.errors import GameTreeError, check_option
from gametree.model.game import MAX, Evaluator, Game, State
from gametree.model.size import HOPELESS_THOUGH_PRUNED
from gametree.model.tree import cut_rule_for
from gametree.model.watcher import MAX_VISITS, Bound, Result, Watcher
from gametree.model.words import listed, numeral
from gametree.model.wrappers import limited
from gametree.replay.listing import Flags, shows
from gametree.replay.recording import Cut, Event, Recording
from gametree.replay.steps import Prediction
from gametree.replay.story import TreeStory, numerals, prediction, tells, value_options
from gametree.search.cuts import IN_WORDS, OpenCall, claim, cut_at, explain_cut, follow

CUT_RULES = {">=": operator.ge, ">": operator.gt}
SIGNS = {">=": "≥", ">": ">"}


def _alphabeta(
    game: Game,
    state: State,
    alpha: float,
    beta: float,
    strict: bool,
    hard: bool,
    watch: Watcher,
) -> float:
    """A result ≤ alpha is only an upper bound, and one ≥ beta a lower bound."""
    if game.is_terminal(state):
        return watch.read(state, game.utility(state, MAX))
    player = game.player(state)
    best = -inf if player is MAX else inf
    for action in watch.enter(state, player, game.actions(state)):
        child = game.result(state, action)
        value = _alphabeta(game, child, alpha, beta, strict, hard, watch)
        if player is MAX:
            if value > best:
                best = value
            if value > alpha:
                alpha = value
            watch.back_up(state, action, value, alpha, beta)
        else:
            if value < best:
                best = value
            if value < beta:
                beta = value
            watch.back_up(state, action, value, alpha, beta)
        if alpha > beta if strict else alpha >= beta:
            watch.cut(state)
            break
    return watch.leave(
        state,
        (min(alpha, beta) if player is MAX else max(alpha, beta)) if hard else best,
    )


def check_rules(cut: str, fail: str) -> None:
    flags = _flags(cut, fail)
    if flags["strict"] and flags["hard"]:
        raise GameTreeError(
            "cut='>' cannot go with fail='hard': a value clamped to α or β never "
            "passes a strict test. Use cut='>=' or fail='soft'."
        )


def _flags(cut: str = ">=", fail: str = "soft", **others: object) -> Flags:
    check_option("cut", cut, CUT_RULES)
    check_option("fail", fail, ["soft", "hard"])
    return {"strict": cut == ">", "hard": fail == "hard"}


@shows(_alphabeta, flags=_flags)
def alphabeta(
    game: Game,
    depth: int | None = None,
    evaluate: Evaluator | None = None,
    cut: str | None = None,
    fail: str = "soft",
    *,
    window: tuple[float, float] = (-inf, inf),
    max_nodes: int = MAX_VISITS,
    watch: Watcher | None = None,
) -> Result:
    """Minimax's value and move, from fewer leaves.

    `cut` says whether a node is left when α >= β, as is usual, or only when α > β, as
    in a Pacman test. With `fail="soft"` a node returns the best value it saw; "hard"
    clamps that to α, β.
    `window` is the root's α and β. A result that is not inside it is only a bound,
    and has a `sign` to say which.
    """
    cut = cut_rule_for(game, cut)
    check_rules(cut, fail)
    alpha, beta = checked_range("window", window)
    game, watch = limited(game, depth, evaluate), watch or Watcher()
    with watch.over(game, max_nodes) as root:
        value = _alphabeta(game, root, alpha, beta, watch=watch, **_flags(cut, fail))
        found = watch.result(value)
    low, high = value <= alpha and alpha > -inf, value >= beta and beta < inf
    if (low or high) and not game.is_terminal(root):
        reached = high if game.player(root) is MAX else low
        move = found.move if reached else None
        return Bound(value, move, found.visited, "≤" if low else "≥")
    return found


@tells(alphabeta)
class AlphaBetaStory(TreeStory):
    most_plays: int | None = HOPELESS_THOUGH_PRUNED
    opening = (
        "α will be the best that MAX is already sure of on the path from the root, "
        "and β the best that MIN is sure of."
    )

    def __init__(self, run: Recording) -> None:
        super().__init__(run)
        self.rule = run.options.get("cut", ">=")
        self.window = tuple(run.options.get("window", (-inf, inf)))
        self.windows: dict[str, tuple[float, float]] = {}

    def title(self) -> str:
        fail = ", fail-hard" if self.run.options.get("fail") == "hard" else ""
        return f"Alpha-beta (cut when α {SIGNS[self.rule]} β{fail})"

    def cuts(self) -> list[Cut]:
        return [
            cut_at(self.tree, path)
            for event, path in follow(self.tree, self.run.events, self.window)
            if event.kind == "cut" and path[-1].waiting
        ]

    @cached_property
    def returns(self) -> dict[str, float]:
        return {e.node: e.facts["value"] for e in self.run.events if e.kind == "leave"}

    def events(self) -> Iterator[Event]:
        for event, path in follow(self.tree, self.run.events, self.window):
            self.path = path
            yield event

    def show_window(self, call: OpenCall) -> None:
        self.windows[call.node.name] = call.alpha, call.beta
        self.set(call.node.name, tag=f"α={numeral(call.alpha)}, β={numeral(call.beta)}")

    def on_enter(self, event: Event) -> None:
        call = self.path[-1]
        node = call.node
        self.arrive(node.name)
        self.show_window(call)
        self.hand_down(node.name, self[node.name].tag)
        why = "as nothing is known" if self.window == (-inf, inf) else "as was asked"
        if node.parent:
            why = f"passed down from {node.parent}"
        said = (
            f"{node.player} moves at {node.name}, which starts with "
            f"α = {numeral(call.alpha)} and β = {numeral(call.beta)}, {why}."
        )
        self.step("enter", node.name, said, self.due_question())

    def on_read(self, event: Event) -> None:
        self.read_leaf(event.node, event.facts["value"])

    def on_back_up(self, event: Event) -> None:
        call = self.path[-1]
        name, at_max = call.node.name, call.node.player is MAX
        child, value = call.node.children[len(call.returned) - 1], call.returned[-1]
        letter, old = "βα"[at_max], self.windows[name][not at_max]
        new = call.alpha if at_max else call.beta

        who = f"Leaf {child}" if self.tree.is_terminal(child) else child
        said = f"{who} hands up {numeral(value)}"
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
        self.hand_up(child, numeral(value))
        self.show_window(call)
        self.set(name, text=text, tone="done" if call.finished else "plain")
        ask = self.ask_value(call) if call.finished and not self.clamps(call) else None
        self.step("back_up", name, said + ".", ask)
        self.depart(child)
        if not call.finished:
            self.ask_cut(call, crossed)

    def on_cut(self, event: Event) -> None:
        if not self.path[-1].waiting:
            return
        cut = cut_at(self.tree, self.path)
        self.set(cut.node, tone="done")
        self.prune(cut.children)
        letter = "α" if cut.kind == "alpha" else "β"
        badge, kind = f"{letter} cut", f"{cut.kind} cut"
        if cut.deep:
            badge, kind = f"deep\n{badge}", f"deep {kind}"
        self.set(cut.children[0], badge=badge)
        lost = f"{listed(cut.children)} {'are' if cut.children[1:] else 'is'} pruned"
        if cut.leaves != cut.children:
            lost += f" (leaves: {listed(cut.leaves)})"
        said = f"{kind.capitalize()}: {explain_cut(cut)}, so {lost}."
        causes = [cut.cause] if cut.cause else []
        self.step("cut", cut.node, said, self.due_question(), causes)

    def clamps(self, call: OpenCall) -> bool:
        shown = claim(call)
        return shown is not None and shown[1] != self.returns[call.node.name]

    def on_leave(self, event: Event) -> None:
        call = self.path[-1]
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
            prompt = f"Which value goes up from {name}?"
            self.step("return", name, said, Prediction(name, prompt, options, returned))

    def value_found(self) -> str:
        """What the root shows, if its window has let it find only a bound."""
        shown = self[self.tree.initial].text or ""
        if not isinstance(self.run.result, Bound):
            return super().value_found()
        return shown.replace("≤", "at most").replace("≥", "at least")

    def best_play(self) -> str:
        if not isinstance(self.run.result, Bound):
            return super().best_play()
        return "as that is not inside the window, no line of best play is shown"

    def ask_value(self, call: OpenCall) -> Prediction | None:
        name, player = call.node.name, call.node.player
        answer = self.returns[name]
        options = value_options([*call.returned, answer])
        extreme = "greatest" if player is MAX else "least"
        reason = f"{player} takes the {extreme} of {numerals(call.returned)}."
        prompt = f"{player} has seen every child of {name}. Which value goes up?"
        return prediction(name, prompt, options, numeral(answer), reason)

    def ask_cut(self, call: OpenCall, crossed: bool) -> None:
        alpha, beta = numeral(call.alpha), numeral(call.beta)
        facts = f"At {call.node.name}, α = {alpha} and β = {beta}"
        if crossed:
            reason = f"α = {alpha} {SIGNS[self.rule]} β = {beta}."
        elif call.alpha == call.beta:
            reason = f"α and β are both {alpha}, and this rule cuts only when α > β."
        else:
            reason = f"α = {alpha} is still below β = {beta}."
        self.ask_whether_to_cut(call.node.name, facts, crossed, reason)
