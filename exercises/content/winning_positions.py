"""Exercises for lesson 10, Winning positions."""

import random

import gametree as gt
from gametree.model.words import listed
from gametree.questions.answers.sets import NameSet
from gametree.questions.marks import Mark
from gametree.study.coding import coding
from gametree.study.written import (
    Written,
    choice,
    choices,
    exercise,
    number,
    things,
)

RULES = "Players move in turn along the arrows. Whoever moves into t wins."
LADDER = {"a": ["b", "c"], "b": ["d", "e"], "c": ["e"], "d": ["e", "t"], "e": ["t"]}
LOOPS = {
    "a": ["b", "c"],
    "b": ["a", "e"],
    "c": ["d", "e"],
    "d": ["c", "e"],
    "e": ["t", "f"],
    "f": ["e"],
}
DETOUR = {
    "a": ["b", "c"],
    "b": ["a"],
    "c": ["d", "e"],
    "d": ["t"],
    "e": ["f"],
    "f": ["d"],
}


def _labelled(moves, label, prompt, **rest):
    result = gt.classify(moves)

    def reason(state):
        found = result.label(state)
        if not result.graph[state]:
            return f"{state} is terminal, so the player to move there has lost."
        if found == "lost":
            options = listed(result.graph[state])
            return f"{state} is lost: it leads only to {options}, won for the opponent."
        best = result.best(state)
        if found == "won":
            return f"{state} is won, by a move to {best}, which is lost."
        return f"{state} is drawn: no move wins, but one leads to {best}, also drawn."

    run = gt.trace(gt.classify, moves)
    return things(
        f"{RULES} {prompt} Click them, or type their names.",
        getattr(result, label),
        sorted(result.graph),
        reason,
        picture=result.graph,
        figure=run,
        run=run,
        **rest,
    )


@exercise
def lost_states():
    return _labelled(
        LADDER,
        "lost",
        "Which states are lost for the player whose turn it is?",
        hints=[
            "Start at t. Whose turn is it there, and who has won?",
            "A state is won if some move leads to a lost one, and lost if every move "
            "leads to a won one.",
        ],
        why="Work back from t, which is lost because the other player moved into it.",
    )


@exercise
def broken_conditions():
    graph = gt.position_graph(LADDER)
    check = gt.check_invariant(graph, {"a"}, {"a", "d"}, {"b", "t"})
    failures = {failure.condition: failure.reason for failure in check.failures}
    holds = {
        1: "Play starts at a, which is in MyPos.",
        2: "Only t is terminal, and it is not in MyPos.",
        3: "I can move from a to b, and from d to t. One such move each is enough.",
    }
    return things(
        f"{RULES} I start at a, with MyPos = {{a, d}} and YourPos = {{b, t}}. Which "
        "conditions are broken?\n"
        + "\n".join(f"{n}. {text}" for n, text in check.conditions.items()),
        failures,
        check.conditions,
        (holds | failures).get,
        picture=graph,
        hints=[
            "Take each state of each set in turn.",
            "I need only one good move. All of your moves must be covered.",
        ],
        why=" ".join(failures.values()),
    )


@exercise
def drawn_states():
    return _labelled(
        LOOPS,
        "drawn",
        "From which states can neither player force a win?",
        hints=[
            "Label the won and the lost states first, working back from t.",
            "Being on a loop is not enough: a player may have a winning way out.",
        ],
        why="They are the states left over when retrograde analysis stops. From each, "
        "every move to a labelled state hands the opponent a win.",
    )


@exercise
def rank():
    result, run = gt.classify(DETOUR), gt.trace(gt.classify, DETOUR)
    ranks = [f"{s} is {result.label(s)} ({r})" for s, r in result.rank.items()]
    return number(
        f"{RULES} The player to move at a can force a win. In how many moves, counting "
        "both players', if the winner hurries and the loser delays?",
        result.rank["a"],
        {3: "That needs the loser to go from c to d. The loser can hold out longer."},
        picture=result.graph,
        figure=run,
        run=run,
        hints=[
            "This is the rank of a: the round in which it gets its label.",
            "A won state is one above its lowest lost child. A lost state is one above "
            "its highest child.",
        ],
        why=f"With ranks in brackets, {listed(ranks)}.",
    )


@exercise
def what_is_proved():
    never_lose = "I have a strategy that never loses"
    ended = "If I keep to the sets and the game ends, I have won"
    return choices(
        "On some finite bare graph, MyPos and YourPos meet all four conditions. Which "
        "of these must be true?",
        {
            "I can force a win": "With a→b, b→a, MyPos = {a} and YourPos = {b}, all "
            "four hold and the game never ends.",
            never_lose: "Always move into YourPos. Then it is never my turn at a "
            "terminal state.",
            "No state is in both sets": "With a→a, both sets can be {a}. A drawn "
            "state can be safe for me whoever is to move.",
            ended: "No state in MyPos is terminal, so the game ends on your turn.",
        },
        [never_lose, ended],
        hints=["Does any condition say that the loop ends?", "Try a graph with a→a."],
    )


@exercise
def find_the_invariant():
    graph = gt.position_graph(
        {p: [p - x for x in (1, 3, 4) if x <= p] for p in range(15, -1, -1)}
    )
    lost = sorted(gt.classify(graph).lost)

    def judge(answer):
        yours = set(map(int, answer))
        check = gt.check_invariant(graph, {15}, set(graph) - yours, yours)
        if check.wins:
            return Mark("right", 1, check.verdict)
        first = check.failures[0]
        return Mark("wrong", 0, f"Condition {first.condition} fails. {first.reason}")

    return Written(
        "A move takes 1, 3 or 4 counters, and whoever takes the last one wins. I start "
        "with 15. List a YourPos that proves I win, if MyPos is every other pile from "
        "0 to 15.",
        ", ".join(map(str, lost)),
        judge,
        ["0, 5, 10", "0, 2, 7, 9", "2, 7, 9, 14"],
        hints=[
            "0 is terminal, so it cannot be in MyPos. Work upwards from there.",
            "A pile goes in YourPos just when no move from it leads into YourPos.",
        ],
        why="These are the piles lost for the mover: those that leave 0 or 2 when "
        "divided by 7. The pile shrinks, so not losing is winning here.",
        form=NameSet(sorted(graph)),
    )


@exercise
def follow_the_ranks():
    result = gt.classify(DETOUR)
    ranks = {state: result.rank[state] for state in result.graph["a"]}
    return choice(
        f"{RULES} Both b and c are lost for the player to move. Which rule for my move "
        "at a is sure to win?",
        {
            "Always go to b": f"You come straight back to a, for ever. The rank of b "
            f"is {ranks['b']}, above the {result.rank['a']} of a.",
            "Go to either, as I please": "That never loses, but it allows going to b "
            "every time, which never wins.",
            "Always go to c": f"The rank falls from {result.rank['a']} to "
            f"{ranks['c']}, and I can keep it falling to 0.",
        },
        f"Always go to {result.best('a')}",
        picture=result.graph,
        hints=["Play each rule out.", "Which move makes the rank fall?"],
    )


@exercise
def lost_piles():
    return gt.question("losing-piles", take={2, 3, 7}, up_to=16)


@exercise
def win_at_nim():
    return gt.question("winning-move", heaps=(6, 11, 14))


@exercise
def two_piles():
    return gt.question("winning-move", heaps=(12, 9), take={1, 3, 4})


def _graphs():
    rng = random.Random(10)
    for size in sorted([2, 3, 4, 5, 6, 7] * 25):
        states = "abcdefg"[:size]
        yield {s: sorted(rng.sample(states, rng.choice([0, 1, 2]))) for s in states}


def escapes(moves, my_pos, your_pos):
    return {s for s in your_pos if any(t not in my_pos for t in moves[s])}


@exercise
def write_condition_4():
    rng = random.Random(4)

    def some(states):
        return {state for state in states if rng.random() < 0.5}

    return coding(
        "Write escapes(moves, my_pos, your_pos), which returns the set of all "
        "counterexamples to condition 4: the states of YourPos with a move that does "
        "not lead into MyPos. moves[state] lists the states one move away.",
        escapes,
        [(moves, some(moves), some(moves)) for moves in _graphs()],
        bugs=[("any(", "all("), ("not in my_pos", "in your_pos")],
        hints=[
            "One bad move is enough to make a state a counterexample.",
            "A state can be in neither set, or in both. Test only for my_pos.",
        ],
        why="A terminal state has no moves, so it is never a counterexample.",
    )


def won_states(moves):
    won, lost = set(), set()
    for _ in moves:  # each round labels a state, until there are none to label
        lost = {s for s in moves if all(t in won for t in moves[s])}
        won = {s for s in moves if any(t in lost for t in moves[s])}
    return won


@exercise
def write_retrograde():
    return coding(
        "Write won_states(moves), which returns the set of states where the player to "
        "move can force a win. moves[state] lists the states one move away, and a "
        "state with none is lost. The graph may loop.",
        won_states,
        [(moves,) for moves in _graphs()],
        bugs=[
            ("all(", "any("),
            ("set(), set()", "set(moves), set()"),
            ("for _ in moves", "for _ in [0]"),
        ],
        hints=[
            "Recursion would go round a loop for ever. Grow two sets, won and lost.",
            "Start with both empty. Apply the two rules until nothing changes.",
        ],
        why="Starting from nothing gives the least fixed point. Starting with every "
        "state won would give the greatest, which keeps the drawn states too.",
    )
