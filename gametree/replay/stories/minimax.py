"""Minimax, step by step."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

from gametree.model.game import MAX
from gametree.model.words import listed, numeral
from gametree.replay.frames import Prediction, Step
from gametree.replay.tree_script import TreeScript, numerals, value_options

if TYPE_CHECKING:
    from gametree.replay.trace import Trace


def title(options: Mapping[str, Any]) -> str:
    return "Minimax"


def tell(run: "Trace") -> list[Step]:
    script, values = TreeScript(run), {}
    script.step(
        "start",
        None,
        "MAX wants a high value and MIN a low one, so values will be backed up from "
        "the leaves, each player taking the child that suits it best.",
        line="def minimax",
    )
    for kind, name, facts in run.events:
        node = run.tree[name]
        if kind == "enter":
            script.arrive(name)
            said = (
                f"{node.player} moves at {name}, which has no value until "
                f"{listed(node.children)} {'have' if node.children[1:] else 'has'} one."
            )
            script.step(kind, name, said, line="for action in actions")
            continue
        value = values[name] = facts["value"]
        if kind == "read":
            script.read_leaf(name, value, line="game.utility")
        else:
            below = [values[child] for child in node.children]
            best = [child for child in node.children if values[child] == value]
            extreme = "greatest" if node.player is MAX else "least"
            said = f"{node.player} takes the {extreme} of {numerals(below)}"
            if len(below) == 1:
                said = f"{node.player} has only one move, to {best[0]}"
            said += f", so {name} is worth {numeral(value)}"
            if len(best) > 1:
                said += f"; {listed(best)} tie, and the first is kept"
            prompt = f"{node.player} moves at {name}. Which value goes up?"
            ask = Prediction(prompt, value_options(below), numeral(value))
            script.set(name, text=numeral(value), tone="done")
            script.set(best[0], edge="best")
            script.step(
                "back_up",
                name,
                said + ".",
                line="best = pick",
                ask=ask if len(ask.options) > 1 else None,
            )
        script.depart(name)
    script.finish(line="return best")
    return script.steps
