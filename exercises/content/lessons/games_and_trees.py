"""The questions in lesson 1, Games and their trees."""

from dataclasses import replace

import gametree as gt
from gametree import games
from gametree.model.words import counted, numeral
from gametree.replay.steps import Look
from gametree.study.ask import guess, tree_task, verdict
from gametree.study.written import exercise, number


@exercise
def shortest_play():
    tree = gt.unfold(games.TakeAway(7, 4))
    depths = [tree[leaf].depth for leaf in tree.leaves]
    return number(
        "In G(7, 4) there are seven counters, and a move takes one, two or three. How "
        "many plies has its shortest play?",
        min(depths),
        why="Two moves take at most six counters, so it needs a third. The longest "
        f"play takes one counter at a time, and has {max(depths)} plies.",
    )


@exercise
def grow_the_tree():
    game = games.TakeAway(3, 3)

    def first_fault(tree, name, state):
        node, there = tree[name], f"At {name} the pile has {game.show(state)}"
        if game.is_terminal(state):
            pays = game.utility(state, gt.MAX)
            if node.children:
                return f"{there}, so it should be a leaf."
            if node.value != pays:
                return f"{there}. Who took the last, and what does that pay MAX?"
            return None
        actions = game.actions(state)
        if len(node.children) != len(actions):
            has = counted(len(node.children), "child", "children")
            return f"{there}, and {name} has {has}. How many moves are there?"
        for child, action in zip(node.children, actions, strict=True):
            if fault := first_fault(tree, child, game.result(state, action)):
                return fault
        return None

    def piles(tree, name, state):
        yield name, Look(note=f"{state[0]} left")
        for child, action in zip(
            tree[name].children, game.actions(state), strict=False
        ):
            yield from piles(tree, child, game.result(state, action))

    def check(tree):
        fault = first_fault(tree, tree.initial, game.initial)
        size = f"{len(tree)} nodes and {len(tree.leaves)} plays"
        mark = verdict(not fault, fault or f"That is G(3, 3), with {size}.")
        return replace(mark, looks=dict(piles(tree, tree.initial, game.initial)))

    model = gt.tree(gt.unfold(game).to_nested())
    return tree_task(
        "Grow the tree of G(3, 3), with “take 1” to the left of “take 2”. A leaf holds "
        "what MAX gets: 1 or −1. Adding a child to a leaf gives it two, so remove one "
        "where there is only one move.",
        gt.tree([0]),
        model,
        check,
        f"Only A pays {numeral(model.leaves['A'])}: it is the one play of three plies, "
        "in which MAX moves last.",
        edits=("shape", "values"),
    )


@exercise
def ten_more_counters():
    before, after = (gt.census(games.TakeAway(m, 3)).nodes for m in (30, 40))
    options = {"a third more": 4 / 3, "twice as many": 2, "10 times as many": 10}
    options["over 100 times as many"] = 100
    return guess(
        f"G(30, 3) has {before:,} nodes. How many has G(40, 3)?",
        options,
        min(options, key=lambda words: abs(options[words] - after / before)),
        why=f"It has {after:,}, which is {after / before:.0f} times as many. Each "
        f"counter multiplies the tree by about {(after / before) ** 0.1:.1f}.",
    )
