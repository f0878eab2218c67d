"""The questions in lesson 5, Strategies."""

import gametree as gt
from gametree.model.words import listed
from gametree.questions.answers.sets import NameSet
from gametree.questions.marks import Mark
from gametree.replay.steps import Look
from gametree.study.ask import Task
from gametree.study.written import exercise, number, things


@exercise
def the_note():
    tree = gt.tree([[[5, 1], [3, 8]], [[2, 9], [4, 0]]])
    return things(
        "Your note begins “Go to N2”. Click every other node at which it must give a "
        "move.",
        tree["N2"].children,
        [name for name in tree if tree[name].children and name != "Root"],
        picture=tree,
        figure=gt.check_strategy(tree, "F,G"),
        why="You do not choose at N2: MIN does, and may go either way. Play can no "
        "longer reach N3 or N4, so the note need say nothing of them.",
    )


@exercise
def count_them():
    tree = gt.tree([[[5, 1, 7], [3, 8]], [6, [4, 0]]])
    left, right = (gt.tree(part, root="min") for part in tree.to_nested())
    return number(
        "How many strategies has MAX here?",
        gt.count_strategies(tree),
        picture=tree,
        why=f"N1 counts 3 × 2 = {gt.count_strategies(left)}, and N2 counts 1 × 2 = "
        f"{gt.count_strategies(right)}. The root adds them.",
    )


class Growing(NameSet):
    example = "your choices"

    def __init__(self, tree, moves):
        super().__init__(tree, moves)
        self.tree = tree

    def after_pick(self, picked, name):
        """A new choice at a node replaces the old one, and all that followed it."""
        tree, parent = self.tree, self.tree[name].parent
        kept = [other for other in picked if parent not in tree.path(other)]
        if name in picked:
            return ",".join(kept)
        below = [other for other in picked if name in tree.path(other)]
        return ",".join([*kept, name, *below])


@exercise
def grow_a_strategy():
    leaves = "41 58 18 69 53 30 12 77 60 47 8 82 64 55 25 91"
    tree = gt.tree(leaves, shape="2x2x2x2")
    best = gt.best_strategy(tree)
    moves = [n for n in tree if n != "Root" and tree[tree[n].parent].player is gt.MAX]

    def judge(chosen):
        typed_leaves = tree.leaves.keys() & chosen  # each stands for the way to it
        chosen = {*chosen, *(name for leaf in typed_leaves for name in tree.path(leaf))}
        reached, waiting, looks = ["Root"], [], {}
        for name in reached:  # which grows as it goes
            node = tree[name]
            onward = node.children
            if node.player is gt.MAX:
                onward = [child for child in onward if child in chosen]
                if len(onward) > 1:
                    said = f"At {name} you take {listed(onward)}. Choose just one."
                    looks |= dict.fromkeys(onward, Look(tone="wrong", edge="wrong"))
                    return Mark("wrong", 0, said, looks=looks)
            looks[name] = Look(tone="chosen", edge="chosen")
            if node.children and not onward:
                waiting.append(name)
                looks[name] = Look("?", ring="current", edge="chosen")
            reached += onward
        if stray := [n for n in tree if n in chosen and n not in reached]:
            looks |= dict.fromkeys(stray, Look(tone="wrong"))
            said = f"Play cannot reach {listed(stray, 'or')}. Click to take that off."
            return Mark("wrong", 0, said, looks=looks)
        if waiting:
            said = f"MIN can take you to {listed(waiting, 'or')}. Choose a child there."
            return Mark("wrong", 0, said, looks=looks)
        worst = min(tree.leaves.keys() & reached, key=tree.leaves.get)
        said = f"That is a strategy. MIN steers to {worst}, so it guarantees "
        if tree.leaves[worst] < best.value:
            said += f"{tree.leaves[worst]}, and another does better."
            return Mark("wrong", 0, said, looks=looks)
        return Mark("right", 1, f"{said}{best.value}. None does better.", looks=looks)

    on_the_way = {name for leaf in best.leaves for name in tree.path(leaf)}
    return Task(
        "Grow the best strategy for MAX, a choice at a time. Click a child of the "
        "root, and then an answer to each of MIN's replies.",
        ",".join(name for name in moves if name in on_the_way),
        judge,
        wrong=["N1", "N1,N2", "N1,N7,N11", "N1,N8,N9"],
        why=f"Its leaves are {best}, and the least of them, {best.value}, is the "
        "minimax value.",
        picture=tree,
        looks={"Root": Look("?", ring="current")},
        figure=best,
        form=Growing(tree, moves),
    )
