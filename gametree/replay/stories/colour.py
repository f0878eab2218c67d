"""Colouring, step by step."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

from gametree.model.game import MAX, MIN, Player
from gametree.model.words import listed, numeral
from gametree.replay.frames import Prediction, Step
from gametree.replay.tree_script import TreeScript

if TYPE_CHECKING:
    from gametree.replay.trace import Trace


def title(options: Mapping[str, Any]) -> str:
    return "Colouring"


def tell(run: "Trace") -> list[Step]:
    script, tree = TreeScript(run), run.tree
    colours: dict[str, Player] = {}
    script.step(
        "start",
        None,
        "Each node will take the colour of the player who can force a win from it, "
        "starting with the leaves.",
        line="def colour",
    )
    for kind, name, facts in run.events:
        node = tree[name]
        script.arrive(name)
        if kind == "enter":
            said = (
                f"{node.player} moves at {name}, whose colour depends on "
                f"{listed(node.children)}."
            )
            script.step(kind, name, said, line="for action in actions")
            continue
        if kind == "read":
            winner = colours[name] = MAX if facts["value"] > 0 else MIN
            script.count(name)
            script.set(name, tone=winner.name, text=winner if node.position else None)
            said = (
                f"Leaf {name} is worth {numeral(tree.utility(name, MAX))}, a win for "
                f"{winner}, so it takes {winner}'s colour."
            )
            script.step(kind, name, said, line="winner = who_won")
        else:
            winner = colours[name] = facts["value"]
            script.set(name, tone=winner.name, text=winner.name)
            if winner is node.player:
                child = next(c for c in node.children if colours[c] is winner)
                script.set(child, edge="best")
                said = f"{winner} can move to {child}, which has {winner}'s own colour"
                line = "known[state] = mover"
            else:
                said = f"Every move that {node.player} has leads to {winner}'s colour"
                line = "known[state] = mover.opponent"
            prompt = f"{node.player} moves at {name}. Whose colour does it take?"
            ask = Prediction(prompt, ("MAX", "MIN"), winner.name)
            said += f", so {name} takes {winner}'s colour."
            script.step("back_up", name, said, line=line, ask=ask)
        script.depart(name)

    winner, stack = colours[tree.initial], [tree.initial]
    while stack:
        node = tree[stack.pop()]
        script.set(node.name, edge="chosen")
        own = [child for child in node.children if colours[child] is winner]
        stack += own[:1] if node.player is winner else own
    said = f"The root has {winner}'s colour, so {winner} wins"
    if len(tree) > 1:
        said += ": the thickest edges keep to that colour whatever the other side does"
    script.step("finish", None, said + ".")
    return script.steps
