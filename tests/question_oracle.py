"""Brute force for every kind of question. It shares no logic with the package."""

import re
from functools import cache
from itertools import permutations, product
from math import inf, log, sqrt


class Oracle:
    def __init__(
        self, tree, cut=">=", fail="soft", ties="leftmost", window=(-inf, inf)
    ):
        nodes, self.window = tree.nodes.values(), window
        self.root, self.cut, self.fail, self.ties = tree.initial, cut, fail, ties
        self.kids = {node.name: node.children for node in nodes}
        self.is_max = {node.name: node.player == "MAX" for node in nodes}
        self.parent = {kid: name for name, kids in self.kids.items() for kid in kids}
        self.leaves = dict(tree.leaves)

    def value(self, name, changed=None):
        if not self.kids[name]:
            return (changed or {}).get(name, self.leaves[name])
        pick = max if self.is_max[name] else min
        return pick(self.value(kid, changed) for kid in self.kids[name])

    def under(self, name):
        return [leaf for kid in self.kids[name] for leaf in self.under(kid)] or [name]

    def above(self, name):
        return [*self.above(self.parent[name]), name] if name in self.parent else [name]

    def strategies(self, name):
        below = [self.strategies(kid) for kid in self.kids[name]]
        if not below:
            return [frozenset([name])]
        if self.is_max[name]:
            return [strategy for some in below for strategy in some]
        return [frozenset().union(*parts) for parts in product(*below)]

    def optimal(self):
        every = self.strategies(self.root)
        worth = [min(self.leaves[leaf] for leaf in strategy) for strategy in every]
        top = max(worth)
        return [s for s, value in zip(every, worth, strict=True) if value == top]

    def stops(self, alpha, beta):
        return alpha > beta or (alpha == beta and self.cut == ">=")

    def alphabeta(self, changed=None, order=None, fail=None):
        """Every node entered, with (value, α, β) as it returns."""
        rows, self.handed = {}, {}

        def visit(name, alpha, beta):
            self.handed[name] = alpha, beta
            if not self.kids[name]:
                rows[name] = None
                return (changed or {}).get(name, self.leaves[name])
            seen, low, high = [], alpha, beta
            for kid in (order or self.kids)[name]:
                seen.append(visit(kid, alpha, beta))
                if self.is_max[name]:
                    alpha = max(alpha, seen[-1])
                else:
                    beta = min(beta, seen[-1])
                if self.stops(alpha, beta):
                    break
            value = max(seen) if self.is_max[name] else min(seen)
            if (fail or self.fail) == "hard":
                value = sorted([low, value, high])[1]
            rows[name] = value, alpha, beta
            return value

        visit(self.root, *self.window)
        return rows

    def known(self, name, rows):
        """What is known of a node, by giving the unread leaves every extreme."""
        unread = self.leaves.keys() - rows.keys()
        low, high = (self.value(name, dict.fromkeys(unread, x)) for x in (-inf, inf))
        seen = rows[name][0]
        assert seen in (low, high)
        return "=" if low == high else "≤" if seen == high else "≥", seen

    def table(self, question):
        """The right rows. A node that is never entered has ("-",)."""
        kind, inner = question.kind, [name for name in self.kids if self.kids[name]]
        if kind == "ucb":
            return self.ucb_table(question)
        if kind == "mcts-update":
            return self.update_table(question)
        if kind == "minimax-values":
            return {name: (self.value(name),) for name in inner}
        rows = self.alphabeta(fail="soft" if kind == "node-bounds" else None)
        row = {
            "node-values": rows.get,
            "entry-windows": self.handed.get,
            "node-bounds": lambda name: self.known(name, rows),
        }[kind]
        return {name: row(name) if name in rows else ("-",) for name in inner}

    def ucb_table(self, question):
        """From what the prompt and the picture show."""
        c = float(re.search(r"c = ([\d.]+) ", question.prompt)[1])
        total = int(question.looks[self.root].text.removeprefix("n="))
        tallies = {kid: cells(question.looks[kid].text) for kid in self.kids[self.root]}
        scores = {k: w / n + c * sqrt(log(total) / n) for k, (w, n) in tallies.items()}
        return {kid: (round(score, 3),) for kid, score in scores.items()} | {
            "selected": (max(scores, key=scores.get),),
            "played": (max(scores, key=lambda kid: tallies[kid][1]),),
        }

    def update_table(self, question):
        said = re.search(r"down to (\w+),.* ends in .*? (\w+)\.", question.prompt)
        for_max, rows = {"MAX": 1, "draw": 0.5, "MIN": 0}[said[2]], {}
        for name in self.above(said[1])[1:]:
            w, n = cells(question.looks[name].text)
            won = for_max if self.is_max[self.parent[name]] else 1 - for_max
            rows[name] = w + won, n + 1
        return rows

    def pruned(self, **options):
        return self.leaves.keys() - self.alphabeta(**options).keys()

    def lost_at(self, is_max):
        entered = self.alphabeta()
        last = {
            x: [n for n in self.above(x) if n in entered][-1] for x in self.pruned()
        }
        return {leaf for leaf, node in last.items() if self.is_max[node] == is_max}

    def has_deep_cut(self):
        """Whether some cut needs a bound from above the parent of its node."""
        rows = self.alphabeta()
        for name, row in rows.items():
            if row and self.kids[name][-1] not in rows and name in self.parent:
                siblings = self.kids[self.parent[name]]
                elder = [self.value(s) for s in siblings[: siblings.index(name)]]
                pairs = [
                    (row[0], v) if self.is_max[name] else (v, row[0]) for v in elder
                ]
                if not any(self.stops(*pair) for pair in pairs):
                    return True
        return False

    def clusters(self):
        def leftmost(name):
            parent = self.parent[name]
            return self.is_max[parent] or self.kids[parent][0] == name

        return {x for x in self.leaves if all(map(leftmost, self.above(x)[1:]))}

    def sss(self):
        place = {name: index for index, name in enumerate(self.kids)}
        queue, read = {self.root: (False, inf)}, set()

        def rank(name):
            depth = len(self.above(name)) * (self.ties == "deepest")
            return queue[name][1], depth, -place[name]

        while True:
            name = max(queue, key=rank)
            solved, merit = queue.pop(name)
            kids, parent = self.kids[name], self.parent.get(name)
            if not solved and not kids:
                read.add(name)
                queue[name] = True, min(merit, self.leaves[name])
            elif not solved:
                queue |= dict.fromkeys(
                    kids if self.is_max[name] else kids[:1], (False, merit)
                )
            elif parent is None:
                return read
            elif self.is_max[parent] or name == self.kids[parent][-1]:
                queue = {n: e for n, e in queue.items() if parent not in self.above(n)}
                queue[parent] = True, merit
            else:
                queue[self.kids[parent][self.kids[parent].index(name) + 1]] = (
                    False,
                    merit,
                )

    def irrelevant(self):
        def stuck(leaf):
            return self.value(self.root, {leaf: inf}) == self.value(
                self.root, {leaf: -inf}
            )

        return set(filter(stuck, self.leaves))

    def fewest_reads(self):
        """Over every order of the children of every node."""

        @cache
        def outcomes(name, alpha, beta):  # {value returned: fewest leaves read}
            if not self.kids[name]:
                return {self.leaves[name]: 1}
            found, is_max = {}, self.is_max[name]

            def go(rest, best, reads):
                window = (
                    (max(alpha, best), beta) if is_max else (alpha, min(beta, best))
                )
                if not rest or (reads and self.stops(*window)):
                    found[best] = min(reads, found.get(best, inf))
                    return
                for value, cost in outcomes(rest[0], *window).items():
                    go(rest[1:], (max if is_max else min)(best, value), reads + cost)

            for order in permutations(self.kids[name]):
                go(order, -inf if is_max else inf, 0)
            return found

        return min(outcomes(self.root, -inf, inf).values())

    def reads_in_order(self, leaves):
        def start(name):
            return min(map(leaves.index, self.under(name)))

        order = {name: sorted(kids, key=start) for name, kids in self.kids.items()}
        return len(self.leaves) - len(self.pruned(order=order))

    def shuffled(self, name, rng):
        kids = rng.sample(self.kids[name], len(self.kids[name]))
        return [leaf for kid in kids for leaf in self.shuffled(kid, rng)] or [name]

    def leaf_keys(self, kind):
        """Every right answer to a question about a set of leaves."""
        if kind == "best-strategy":
            return self.optimal()
        compute = {
            "pruned": self.pruned,
            "inspected": lambda: self.leaves.keys() - self.pruned(),
            "alpha-cuts": lambda: self.lost_at(is_max=False),
            "beta-cuts": lambda: self.lost_at(is_max=True),
            "initial-clusters": self.clusters,
            "sss-solved": self.sss,
            "irrelevant": self.irrelevant,
        }
        return [compute[kind]()]

    def is_right(self, question, text):
        """Judges an answer written as the package writes its keys."""
        kind, words = question.kind, text.split(",") if text != "none" else []
        top = self.value(self.root)
        if question.entry == "leaves":
            return set(words) in self.leaf_keys(kind)
        if kind == "winner":
            return text == ("MAX" if top > 0 else "MIN")
        if kind == "value":
            return as_number(text) == top
        if kind == "best-move":
            return text in self.kids[self.root] and self.value(text) == top
        if kind == "count-strategies":
            return int(text) == len(set(self.strategies(self.root)))
        if kind == "is-strategy":
            every = self.strategies(self.root)
            offered = re.findall(r"^\((\d)\) (.*)$", question.prompt, re.MULTILINE)
            return words == [
                n for n, names in offered if set(names.split(",")) in every
            ]
        if kind == "reorder":
            return self.reads_in_order(words) == self.fewest_reads()
        if kind == "line":
            whole = words == self.above(words[-1]) and words[-1] in self.leaves
            return whole and all(self.value(name) == top for name in words)
        if question.entry == "fields":
            rows = (row.split(": ") for row in text.split("; "))
            return {name: cells(row) for name, row in rows} == self.table(question)
        leaf, branch = re.match(r"Leaf (\w+) .* to (\w+)\?", question.prompt).groups()
        _, sign, bound = text.split()
        ends = {v for v in [*self.leaves.values(), as_number(bound)] if abs(v) != inf}
        return all(
            (branch not in self.alphabeta({leaf: x}))
            == compare(x, sign, as_number(bound))
            for x in {end + step for end in ends for step in (-0.1, 0, 0.1)}
        )

    def guesses(self, question, rng):
        """Some well-formed answers, near to the key and far from it."""
        kind, names, key = question.kind, list(self.leaves), question.answer
        if question.entry == "leaves":
            right = self.leaf_keys(kind)
            sets = [*right[:3], set(right[0]) ^ {rng.choice(names)}, set(names), set()]
            sets.append(rng.choice(self.strategies(self.root)))
            return [",".join(sorted(some)) or "none" for some in sets]
        if kind == "is-strategy":
            labels = [label for label, _ in question.options]
            return [*labels, ",".join(labels), "none"]
        if kind == "reorder":
            return [",".join(names), ",".join(self.shuffled(self.root, rng))]
        if kind == "line":
            return [",".join(self.above(name)) for name in self.kids]
        if question.entry == "fields":
            rows = key.split("; ")
            at = rng.randrange(len(rows))
            name = rows[at].partition(":")[0]
            others = {
                "node-values": ["-", "1, 2, 3"],
                "entry-windows": ["-", "1, 2", "-inf, inf"],
                "node-bounds": ["-", "= 1", "≤ 1", "≥ 3"],
                "minimax-values": ["1", "3"],
                "mcts-update": ["1/2", "2/2"],
                "ucb": self.kids[self.root] if at >= len(rows) - 2 else ["9.125"],
            }
            changes = [f"{name}: {other}" for other in others[kind]]
            return ["; ".join([*rows[:at], row, *rows[at + 1 :]]) for row in changes]
        if kind == "unknown-leaf":
            _, sign, bound = key.split()
            near = [f"x {other} {bound}" for other in ("<", "<=", ">", ">=")]
            return [*near, f"x {sign} {as_number(bound) + 1}"]
        return {
            "winner": ["MAX", "MIN"],
            "value": [*map(str, rng.sample(list(self.leaves.values()), 2)), "1000"],
            "best-move": list(self.kids[self.root]),
            "count-strategies": [str(rng.randrange(30)), "0"],
        }[kind]


def as_number(text):
    return float(text.replace("−", "-").replace("∞", "inf"))


def cells(row):
    words = re.split(r",? |/", row)
    return tuple(as_number(w) if re.match(r"[-−+]?(\d|∞|inf)", w) else w for w in words)


def compare(x, sign, bound):
    return {"<": x < bound, "<=": x <= bound, ">": x > bound, ">=": x >= bound}[sign]
