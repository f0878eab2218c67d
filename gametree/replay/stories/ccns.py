"""The CCNS-style search, step by step, with each node's target."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

from gametree.model.game import MAX
from gametree.model.words import counted, listed, numeral
from gametree.replay.frames import Prediction, Step
from gametree.replay.growing_script import GrowingScript, prediction
from gametree.replay.listing import Listing, listing_of
from gametree.replay.recorder import Event
from gametree.search.ccns import Target, _ccns, _meet, _split

if TYPE_CHECKING:
    from gametree.replay.trace import Trace


def title(options: Mapping[str, Any]) -> str:
    return f"CCNS-style search (security {options.get('security', 2)})"


def listing(**options: Any) -> Listing:
    return listing_of(_ccns, _meet, _split)


def tell(run: "Trace") -> list[Step]:
    story, spare = Story(run), run.options.get("security", 2) - 1
    story.follow()
    if not run.result.settled:
        story.finish("The budget has no room to go on, so the move is not secured.")
    elif len(run.tree[story.root].children) < 2:
        story.finish("There is no other move to beat.", line="return root.children")
    else:
        reason = "Every target is met"
        if spare:
            leaves = counted(spare, "leaf", "leaves")
            reason += f": no change to {leaves} of this tree makes another move better"
        story.finish(reason + ".", line="return best")
    return story.steps


def _bound(target: Target) -> str:
    return f"{'≥' if target.side is MAX else '≤'} {numeral(target.x)}"


class Story(GrowingScript):
    def __init__(self, run: "Trace") -> None:
        super().__init__(run)
        self.targets: dict[str, Target] = {}

    def on_read(self, event: Event) -> None:
        super().on_read(event)
        if not self.steps:
            said = (
                "The search secures a move, not a value. It hands down targets: a "
                "bound, and a security c, the fewest changed leaves that may break it."
            )
            self.step("start", None, said, line="root = tree.root")

    def on_expanded(self, event: Event) -> None:
        self.expanding = f"tree.expand({'root' if event.node == self.root else 'node'})"
        super().on_expanded(event)

    def hand_down(self, event: Event) -> list[str]:
        for name in list(self.targets):
            if event.node in self.tree.path(name)[:-1]:
                del self.targets[name]
                self.set(name, note="", edge="plain", badge="")
        for name, *facts in event.facts["jobs"]:
            target = self.targets[name] = Target(*facts)
            self.set(name, note=f"{_bound(target)}\nc={target.c}", edge="path")
        return [name for name, *_ in event.facts["jobs"]]

    def on_aim(self, event: Event) -> None:
        again = "A target failed, so the root starts again. " * bool(self.targets)
        best, *rest = self.hand_down(event)
        mine, theirs = self.targets[best], self.targets[rest[0]]
        first, second = numeral(self.values[best]), numeral(self.values[rest[0]])
        tied = self.values[best] == self.values[rest[0]]
        ranking = f"{best} is best at {first}, and {rest[0]} next at {second}"
        if tied:
            ranking = f"{best} and {rest[0]} tie at {first}"
        said = (
            f"{again}{ranking}. Midway is {numeral(mine.x)}, so {best} must stay "
            f"{_bound(mine)}, and {listed(rest)} {_bound(theirs)}."
        )
        prompt = f"{again}Which child is given the target {_bound(mine)}?"
        ask = None if tied else Prediction(prompt, self.tree[self.root].children, best)
        self.step("aim", self.root, said, line="jobs = [(best", ask=ask)

    def on_split(self, event: Event) -> None:
        name, node = event.node, self.tree[event.node]
        target, given = self.targets[name], self.hand_down(event)
        c, first, line = target.c, given[0], "shares of c"
        said = f"{node.player} moves at {name} and wants {_bound(target)}"
        if node.player is not target.side:
            said = (
                f"{node.player} moves at {name} and would like to break "
                f"{_bound(target)}, so every child must hold it with security {c}."
            )
            line = "(n, below)"
        elif self.over(first):
            said += f". The game is over at {first}, which is enough alone."
        elif len(given) > 1:
            shares = " + ".join(str(self.targets[child].c) for child in given)
            said += f", so {listed(given)} share its security: {c} = {shares}."
        elif c > 1:
            said += f". Only {first} supports that, so it must carry all of c = {c}."
        else:
            said += f", so its best child, {first}, takes the target."
        prompt = (
            f"{node.player} moves at {name}, whose target is {_bound(target)} with "
            f"security {c}. What security does {first} get?"
        )
        options = tuple(str(share) for share in range(1, c + 1))
        ask = prediction(prompt, options, str(self.targets[first].c))
        self.step("split", name, said, line=line, ask=ask)

    def on_met(self, event: Event) -> None:
        name, target = event.node, self.targets[event.node]
        self.set(name, note=f"{_bound(target)}\nmet", edge="best")
        value, line = numeral(self.values[name]), "if node.over or"
        if event.facts["over"]:
            why = f"the game is over there, so its {value} cannot change"
        elif target.is_easy():
            why = f"it is worth {value}, and security 1 asks for no more"
        else:
            why, line = "each target that it handed down is met", "jobs = split"
        self.step("met", name, f"{name} meets {_bound(target)}: {why}.", line=line)

    def on_failed(self, event: Event) -> None:
        name, target = event.node, self.targets[event.node]
        self.set(name, note=f"{_bound(target)}\nfailed", edge="wrong")
        said = (
            f"{name} is now worth {numeral(self.values[name])}, which is not "
            f"{_bound(target)}, so its target fails."
        )
        self.step("failed", name, said, line="return False")
