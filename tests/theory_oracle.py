"""Equilibria and take-away games by brute force, with none of the package's logic."""

import re
from fractions import Fraction
from functools import cache
from itertools import count, product
from math import inf

SEATS = {"MAX": 1, "MIN": 2}


class Equilibria:
    """Every deviation by every player is tried, in the game and in each subgame."""

    def __init__(self, tree):
        self.tree, self.players = tree, range(1, (tree.numbered_players or 2) + 1)
        self.owner = {
            node.name: SEATS.get(node.player, node.player)
            for node in tree.nodes.values()
            if node.children and node.player != "CHANCE"
        }
        self.profiles = self.plans(self.owner)

    def plans(self, names):
        choices = product(*(self.tree[name].children for name in names))
        return [dict(zip(names, moves, strict=True)) for moves in choices]

    def strategies(self, player):
        return self.plans([name for name in self.owner if self.owner[name] == player])

    def gets(self, player, profile, name):
        node = self.tree[name]
        if name in profile:
            return self.gets(player, profile, profile[name])
        if node.children:
            return sum(
                self.tree[child].probability * self.gets(player, profile, child)
                for child in node.children
            )
        both = (
            node.value if isinstance(node.value, tuple) else (node.value, -node.value)
        )
        paid = both[player - 1]
        return paid if abs(paid) == inf else Fraction(str(paid))

    def is_stable(self, profile, name):
        return all(
            self.gets(player, profile | plan, name) <= self.gets(player, profile, name)
            for player in self.players
            for plan in self.strategies(player)
        )

    def nash(self):
        return [p for p in self.profiles if self.is_stable(p, self.tree.initial)]

    def is_perfect(self, profile):
        inner = (name for name in self.tree if self.tree[name].children)
        return all(self.is_stable(profile, name) for name in inner)

    def perfect(self):
        return list(filter(self.is_perfect, self.nash()))


def options(heaps, take):
    for at, heap in enumerate(heaps):
        for amount in range(1, heap + 1):
            if take is None or amount in take:
                after = [*heaps[:at], heap - amount, *heaps[at + 1 :]]
                yield (heap, heap - amount), tuple(sorted(after))


@cache
def wins(heaps, take=None, misere=False):
    after = [position for _, position in options(heaps, take)]
    return any(not wins(each, take, misere) for each in after) if after else misere


@cache
def mex(heaps, take=None):
    below = {mex(position, take) for _, position in options(heaps, take)}
    return next(value for value in count() if value not in below)


def numbers(text):
    return tuple(map(int, re.findall(r"\d+", text)))


def rules_in(prompt):
    take = numbers(re.search(r"a move takes (.*?) counter", prompt)[1])
    return take or None, "cannot move wins" in prompt


def right_answers(question):
    """From the prompt and the tree, as sets of the words that an answer is made of."""
    kind, prompt = question.kind, question.prompt
    if kind == "losing-piles":
        piles = range(int(re.search(r"from 0 to (\d+)", prompt)[1]) + 1)
        return [{str(p) for p in piles if not wins((p,), *rules_in(prompt))}]
    if kind == "winning-move":
        heaps, rules = numbers(prompt.partition(".")[0]), rules_in(prompt)
        moves = [m for m, after in options(heaps, rules[0]) if not wins(after, *rules)]
        texts = [f"{a} to {b}" if heaps[1:] else f"take {a - b}" for a, b in moves]
        return [{text} for text in texts or ["none"]]
    game = Equilibria(question.tree)
    if kind == "full-strategies":
        who = re.search(r"does (?:Player )?(\w+) have", prompt)[1]
        return [{str(len(game.strategies(SEATS.get(who) or int(who))))}]
    if kind == "nash":
        return [{frozenset(profile.values()) for profile in game.nash()}]
    return [set(profile.values()) for profile in game.perfect()]


def is_right(question, text):
    given = set(text.split(", "))
    if question.kind == "nash":
        given = {frozenset(p.split(", ")) for p in re.findall(r"\((.*?)\)", text)}
    if question.kind == "losing-piles":
        given -= {"none"}
    return given in right_answers(question)
