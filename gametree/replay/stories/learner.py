"""A learner's own function, as far as the game can see what it does."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

from gametree.model.checks import is_number
from gametree.model.words import counted, numeral
from gametree.replay.frames import Step
from gametree.replay.tree_script import TreeScript

if TYPE_CHECKING:
    from gametree.replay.trace import Trace


def title(options: Mapping[str, Any]) -> str:
    return "Your function"


def tell(run: "Trace") -> list[Step]:
    script, tree = TreeScript(run), run.tree
    script.step("start", None, f"The function is called on {tree.initial}.")
    path: list[str] = []
    for kind, name, facts in run.events:
        before, path = set(path), tree.path(name)
        for node in before.difference(path):
            script.depart(node)
        for node in set(path) - before:
            script.arrive(node)
        if kind == "enter":
            said = f"It asks for {tree[name].player}'s moves at {name}."
        else:
            script.count(name)
            said = f"It reads leaf {name}, which is worth {numeral(facts['value'])}."
        script.step(kind, name, said)
    for node in path:
        script.depart(node)
    met = {event.node for event in run.events}
    for name in tree:
        if name not in met:
            script.set(name, tone="pruned", edge="pruned")
    answer = repr(run.result)[:60]
    if is_number(run.value):
        script.set(tree.initial, text=numeral(run.value))
        answer = answer if isinstance(run.result, str) else numeral(run.value)
    read = counted(len(run.read), "leaf", "leaves")
    script.step("finish", None, f"It returns {answer}, having read {read}.")
    return script.steps
