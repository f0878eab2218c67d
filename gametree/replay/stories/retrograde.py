"""Retrograde analysis, step by step."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

from gametree.model.game import State
from gametree.model.position_graph import Move, ending, names, turn_passes
from gametree.model.position_graph import position_graph as prepare
from gametree.model.words import listed
from gametree.replay.frames import Prediction, Script, Step
from gametree.search.retrograde import worth

if TYPE_CHECKING:
    from gametree.replay.trace import Trace

__all__ = ["prepare", "tell", "title"]
LABEL_TONES = {"won": "chosen", "lost": "wrong", "drawn": "done"}
LABEL_OPTIONS = ("won", "lost", "not known yet")


def title(options: Mapping[str, Any]) -> str:
    return "Retrograde analysis"


def tell(run: "Trace") -> list[Step]:
    script, result, graph = Script(), run.result, run.result.graph
    name, labels = names(graph), dict[State, str]()

    def mark(state: State, label: str) -> None:
        labels[state] = label
        text = f"{label} {result.rank.get(state, '')}".strip()
        script.set(state, tone=LABEL_TONES[label], text=text)

    said = (
        "Work back from the terminal states. Each label will be for the player whose "
        "turn it is there, and its number is the rank: the round in which it was found."
    )
    script.step("start", None, said, line="def classify")
    ends = [state for state in graph if not graph[state]]
    for state in ends:
        mark(state, ending(graph, state))
    groups = [
        f"{label} at {listed(found, most=4)}"
        for label in LABEL_TONES
        if (found := [name[state] for state in ends if labels[state] == label])
    ]
    said = f"Round 0 labels the terminal states, for the mover: {'; '.join(groups)}."
    script.status = "Round 0"
    script.step("read", None, said if ends else "No state is terminal.", line="_ends(")

    for _, state, facts in run.events:
        label, here = facts["label"], name[state]
        moves = worth(graph, state, labels)
        unsettled = [name[child] for child in moves if moves[child] == "drawn"]
        if not label and ("won" in moves.values() or not unsettled):
            continue  # the picture settles it, though it must wait for the next round
        script.status = f"Round {facts['round']}"
        last = facts["round"] - 1
        news = next(child for child in moves if result.rank.get(child) == last)
        said = f"Round {last} labelled {name[news]}. Look back a move, to {here}."
        script.step("enter", state, said, line="for state in")
        if label == "won":
            child = result.best(state)
            whose = (
                "the opponent" if turn_passes(graph, state, child) else "this player"
            )
            said = f"One move leads to {name[child]}, which is {labels[child]} for "
            said += f"{whose}. One such move is enough, so {here} is won"
            script.set(Move(state, child), edge="chosen")
        elif label:
            said = f"Every move lets the opponent force a win, so {here} is lost"
        else:
            said = (
                f"No move from {here} is known to win, but a move to "
                f"{listed(unsettled, 'or', 3)} is not known to lose: no label now"
            )
        if label:
            mark(state, label)
            said += f", with rank {facts['round']}"
        prompt = f"From the labels so far, what is {here} for the player to move?"
        ask = Prediction(prompt, LABEL_OPTIONS, label or LABEL_OPTIONS[2])
        line = f'= "{label}", round' if label else "moves = "
        script.step("back_up", state, said + ".", line=line, ask=ask)

    script.status, said, ask_last = "Finished", "Every state has its label.", None
    if rest := [state for state in graph if state not in labels]:
        shown = listed([name[state] for state in rest], most=4)
        line = "while newest"
        script.step("read", None, "No more states can be labelled.", line=line)
        for state in rest:
            mark(state, "drawn")
        said = (
            f"What is left is drawn: {shown}. There the mover has no winning move, "
            "but always a move to a drawn state, so best play "
            + ("ends in a tie or " if result.drawn.intersection(ends) else "")
            + "never ends."
        )
        ask_last = Prediction(
            f"How would you label {shown}?", tuple(LABEL_TONES), "drawn"
        )
    if result.won.difference(ends):
        said += " Each thick arrow is a quickest way to win."
    script.step("finish", None, said, line="return label", ask=ask_last)
    return script.steps
