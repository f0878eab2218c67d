"""Exercises for lesson 9, Conspiracy numbers."""

import gametree as gt
from gametree.model.words import counted, listed
from gametree.questions.answers.nodes import LeafSet
from gametree.questions.marks import Mark
from gametree.search.minimax import node_values
from gametree.study.coding import coding
from gametree.study.written import Written, choice, exercise, number, things
from gametree.topics.conspiracy.conspiracy_number import conspiracy_numbers

FLAT = [[6, 8, 7], [2, 3, 9], [5, 9, 4]]
DEEP = [[[5, 4], [2, 6]], [[3, 0], [4, 7]], [[1, 2], [8, 3]]]


def _children(tree, x):
    """The value and the conspiracy number of each child of the root, in words."""
    values = node_values(tree)
    return listed(
        f"{name} (worth {values[name]}) has cn {gt.conspiracy_number(tree, x, name)}"
        for name in tree[tree.initial].children
    )


@exercise
def raise_the_root():
    tree, x = gt.tree(FLAT), 9
    each = [gt.conspiracy_number(tree, x, name) for name in tree["Root"].children]
    return number(
        f"What is cn(Root, {x}): the fewest leaves that must change for the root to "
        f"be worth {x}?",
        gt.conspiracy_number(tree, x),
        {
            each[0]: "That raises N1. The best child is not always the cheapest.",
            sum(each): "That raises every child, and MAX needs only one.",
        },
        picture=tree,
        hints=[
            f"To raise a MIN node to {x}, every leaf below {x} under it must change.",
            "Count that for each MIN node. MAX needs only one of them.",
        ],
        why=f"{_children(tree, x)}. One child will do, so take the least.",
    )


@exercise
def lower_the_root():
    tree, x = gt.tree(FLAT), 3
    each = [gt.conspiracy_number(tree, x, name) for name in tree["Root"].children]
    return number(
        f"What is cn(Root, {x})?",
        gt.conspiracy_number(tree, x),
        {
            min(each): "If one child falls, MAX takes another that is above 3.",
            sum(each): "N2 is below 3 already, so it need not change.",
        },
        picture=tree,
        hints=[
            f"Which children of the root are worth more than {x}?",
            "Each of those must fall, and one leaf is enough to lower a MIN node.",
        ],
        why=f"{_children(tree, x)}. Sum over the children above {x} only.",
    )


@exercise
def find_a_conspiracy():
    tree, x = gt.tree(DEEP), 2
    smallest = conspiracy_numbers(tree, x)[1]

    def judge(answer):
        leaves = sorted(answer)
        changed = tree.with_leaves(dict.fromkeys(leaves, x))
        value = gt.minimax(changed).value
        said = f"With {listed(leaves)} changed to {x}, the root is worth {value}."
        if value > x:
            values = node_values(changed)
            above = [name for name in tree["Root"].children if values[name] > x]
            return Mark("wrong", 0, f"{said} MAX can still take {listed(above, 'or')}.")
        if len(leaves) > len(smallest):
            return Mark("partial", 0.5, f"{said} But fewer leaves can do it.")
        return Mark("right", 1, f"{said} No smaller set can do it.")

    return Written(
        f"Name a smallest set of leaves that can bring the root down to {x}.",
        ",".join(smallest),
        judge,
        wrong=[",".join(smallest[1:]), ",".join(tree.leaves)],
        picture=tree,
        form=LeafSet(tree),
        hints=[
            f"Back up the values. Which children of the root are above {x}?",
            f"Under each, find the MAX node with the fewest leaves above {x}.",
        ],
        why=f"{_children(tree, x)}. So it takes "
        f"{counted(len(smallest), 'leaf', 'leaves')}: {listed(smallest)}.",
    )


@exercise
def likely_values():
    tree, values = gt.tree(FLAT), range(1, 10)
    cn = {x: gt.conspiracy_number(tree, x) for x in values}
    likely = [x for x in values if cn[x] < 2]

    def reason(x):
        if cn[x] == 0:
            return f"The root is worth {x} already, so cn(Root, {x}) is 0."
        leaves = listed(conspiracy_numbers(tree, x)[1])
        return f"cn(Root, {x}) is {cn[x]}: a smallest conspiracy is {leaves}."

    return things(
        "With threshold 2, a value is likely if its conspiracy number at the root is "
        "below 2. Which whole numbers from 1 to 9 are likely?",
        likely,
        values,
        reason,
        picture=tree,
        hints=[
            "How high can one changed leaf take the root? How low?",
            "A MIN node can rise only to its second least leaf, and the root can fall "
            "only to its second best child.",
        ],
        why=f"One leaf can move the root anywhere from {likely[0]} to {likely[-1]}. "
        "The search would attack the end that is further from its value.",
    )


@exercise
def hand_down_a_target():
    key = "The 7 and the 6 each get security 1"
    return choice(
        "In the CCNS-style search, a MAX node has the target ≥ 5 with security 2. Its "
        "children are estimated at 7, 6 and 3. What does it hand down?",
        {
            "Every child gets security 2": "A MIN node would do that, since MIN can "
            "use any child to break the bound. The 3 could not even meet it.",
            key: "MAX wants the bound, so its supporters share the security. Both "
            "must be wrong for it to break, which takes two leaves.",
            "The 7 alone gets security 1": "Then one changed leaf could sink the 7, "
            "and nothing would have been asked of the 6.",
            "The 7 alone gets security 2": "That would be safe, but it means a deeper "
            "search. It is kept for when there is only one supporter.",
        },
        key,
        hints=[
            "Is the player to move for the bound, or against it?",
            "Which children satisfy ≥ 5? Their securities must add up to 2.",
        ],
    )


@exercise
def what_is_secured():
    key = "No one changed leaf of the searched tree makes another move better"
    return choice(
        "The CCNS-style search meets all its targets with security 2. What is now "
        "certain?",
        {
            "The move is the best in the real game": "Two estimates can be wrong "
            "together, and then the move may be too.",
            "No one changed leaf alters the root's value": "That is what "
            "conspiracy-number search secures. Here the value may move, as long as "
            "the best move stays on its side of the bound.",
            "No two changed leaves make another move better": "Security c withstands "
            "c − 1 changed leaves.",
            key: "The promise is about the move, and about the searched tree only.",
        },
        key,
        hints=[
            "Does this search secure a value, or a move?",
            "Security c is the fewest changed leaves that might break a bound.",
        ],
    )


def cn(game, state, x, value):
    if value[state] == x:
        return 0
    if game.is_terminal(state):
        return 1
    children = [game.result(state, action) for action in game.actions(state)]
    sign = game.player(state).sign
    if sign * x > sign * value[state]:
        return min(cn(game, child, x, value) for child in children)
    better = [child for child in children if sign * value[child] > sign * x]
    return sum(cn(game, child, x, value) for child in better)


@exercise
def write_cn():
    trees = [gt.tree(nested) for nested in (5, [5, 2], [[5, 2], [3, 4]], FLAT, DEEP)]
    trees += [gt.tree(DEEP, root="min")]
    return coding(
        "Write cn(game, state, x, value), the conspiracy number of a node for x. "
        "value[state] is any node's minimax value, and every leaf can change. "
        "game.player(state).sign is 1 for MAX and −1 for MIN.",
        cn,
        [(t, t.initial, x, node_values(t)) for t in trees for x in range(10)],
        bugs=[("for child in better", "for child in children"), ("min(", "sum(")],
        hints=[
            "Deal first with a node that is worth x, and then with a leaf.",
            "If the mover likes x better than the node's value, take the least cn. "
            "If not, sum over the children that the mover likes better than x.",
        ],
        why="It is a least where one child will do, and a sum where several must.",
    )
