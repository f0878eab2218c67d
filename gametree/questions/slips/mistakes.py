"""The mistakes that can be named, and when an answer is evidence of one."""

from collections.abc import Sequence
from typing import Any

# Each ends the sentence "That is the answer you get if you …".
MISTAKES = {
    "the other cut rule": "use the other cut rule where α = β",
    "no deep cuts": "miss the deep cuts, by comparing a node only with its parent: "
    "α and β come down from every ancestor",
    "α not carried across siblings": "do not carry α across siblings: what one child "
    "has secured is handed to the next",
    "players swapped": "swap the players, taking MAX for MIN and MIN for MAX",
    "right to left": "search from right to left",
    "read given for pruned": "list the leaves that are read, not those pruned",
    "pruned given for read": "list the leaves that are pruned, not those read",
    "alpha and beta swapped": "swap the names: an alpha cut happens at a MIN node, "
    "and a beta cut at a MAX node",
    "both kinds of cut": "list every pruned leaf, whichever kind of cut lost it",
    "the other fail rule": "mix up fail-soft, which returns the best value seen, and "
    "fail-hard, which clamps it to α and β",
    "a path for a strategy": "give one path: a strategy must meet every reply",
    "MIN's strategy for MAX's": "give MIN's best strategy: MAX's keeps one move at a "
    "MAX node, and every move at a MIN node",
    "a MIN reply uncovered": "leave a MIN reply uncovered",
    "two moves at a MAX node": "keep more than one move at a MAX node",
    "MAX's strategy for MIN's": "give MAX's best strategy: MIN's keeps one move at a "
    "MIN node, and every move at a MAX node",
    "a MAX reply uncovered": "leave a MAX reply uncovered",
    "two moves at a MIN node": "keep more than one move at a MIN node",
    "opponent ignored": "let the first player choose at every level, as if the other "
    "would help",
    "paths counted": "take a sum for the product wherever the opponent moves, which "
    "counts paths: a strategy must meet every reply",
    "unreached nodes counted": "also count choices at nodes that the strategy never "
    "reaches, as full strategies do",
    "the other tie rule": "break ties in the queue by the other rule",
    "alpha-beta given for SSS*": "run alpha-beta in place of SSS*",
    "initial clusters only": "stop at the initial clusters",
    "best strategy only": "list only the leaves of the best strategy",
    "every leaf that SSS* reads": "go on past the initial clusters, to the end of SSS*",
    "pruned given for irrelevant": "list the leaves that alpha-beta prunes: a leaf "
    "can be read and still be irrelevant",
    "unread given for irrelevant": "list the leaves that SSS* never reads: a leaf can "
    "be read and still be irrelevant",
    "relevant given for irrelevant": "list the leaves that do matter",
    "inequality reversed": "turn the inequality round, and so say when it is searched",
    "worst child first": "put each player's worst move first, not the best",
    # Alpha-beta
    "the root's window ignored": "start the root at −∞ and +∞, and not as you are told",
    "never cutting": "never cut at all",
    "never cutting at MIN": "never cut at a MIN node",
    "never cutting at MAX": "never cut at a MAX node",
    "cutting one child late": "cut one child late: the test comes straight after the "
    "child that changes α or β",
    "one cut missed": "miss one cut",
    "one cut too many": "make one cut where α is still below β",
    "the bound returned": "return α or β in place of the node's own value",
    "cutting only leaves": "cut only leaves: a cut can skip a whole subtree",
    "the test reversed": "turn the test round, and stop where you should go on",
    "α not handed down": "do not hand α down to a node's children",
    "β not handed down": "do not hand β down to a node's children",
    "a child's α and β copied up": "copy a child's α and β up to its parent: only "
    "its value goes up",
    "the wrong end updated": "change β at MAX nodes and α at MIN nodes",
    "both ends updated": "change both α and β at every node",
    "α or β overwritten": "write a node's value over its α or β, even where the one "
    "handed down was tighter",
    "the cause counted as pruned": "count the leaf that caused a cut as pruned: it "
    "has to be read first",
    "only the first leaf of a cut": "count only the first leaf that each cut skips",
    # Tables
    "the window on entry": "give the α and β that a node starts with, not those that "
    "it returns with",
    "the window on return": "give the α and β that a node returns with, not those "
    "that it starts with",
    "α and β swapped": "write α and β the wrong way round",
    "true values for bounds": "give true minimax values, which use leaves that "
    "alpha-beta never reads",
    "bounds taken as exact": "take every value that is returned as exact",
    "bounds reversed": "turn the bounds round: after a cut, a MIN node can only fall "
    "and a MAX node only rise",
    "bounds by the window": "call a value a bound whenever it is outside the window, "
    "though all its leaves may have been read",
    "a bound only at a cut": "put a bound only where a cut is made: a bound can be "
    "passed up to the parent",
    # Values and strategies
    "one level flipped": "take MAX for MIN, or MIN for MAX, on one level",
    "the opponent at every level": "let the second player choose at every level",
    "one node flipped": "take MAX for MIN, or MIN for MAX, at one node",
    "one leaf misread": "misread one leaf, for its neighbour or without its sign",
    "one child overlooked": "overlook one child",
    "negatives by size": "compare negative numbers by size, as if −7 were above −2",
    "minus signs dropped": "overlook the minus signs",
    "an average for a minimum": "take an average at MIN nodes, and not the minimum",
    "the leftmost child for the best": "take the leftmost child for the best",
    "the last child backed up": "back up the last child seen, and not the best",
    "sum for product": "take a sum for the product on one level of the opponent's "
    "nodes",
    "choices added up": "add up the moves at all of that player's nodes",
    # Chance
    "weights ignored": "take the outcomes of chance as equally likely",
    "a sum for a mean": "add the outcomes of chance, with no weights",
    "a mean divided again": "divide a weighted sum by the number of outcomes: the "
    "probabilities have done that already",
    "weights in reverse": "pair probabilities with outcomes in reverse order",
    "the likeliest outcome": "take the likeliest outcome of chance, and not the mean",
    "chance taken for MIN": "treat a chance node as if it were MIN",
    "chance taken for MAX": "treat a chance node as if it were MAX",
    "never cutting at chance": "never cut at a chance node: bounds on the leaves "
    "allow it",
    # More players
    "the root's payoff for all": "let every player choose by Player 1's payoff",
    "all against the root": "let the others work against Player 1: each cares only "
    "for its own payoff",
    "the greatest total": "choose by the total of the payoffs, and not the mover's own",
    "the best of each payoff": "take the best of each payoff: one child's go up "
    "together",
    "ties to the right": "break ties to the right",
    # The strategic form
    "reduced strategies counted": "count reduced strategies: those choose only at "
    "nodes that they can reach",
    "leaves counted": "count the leaves, which are outcomes and not strategies",
    "profiles counted": "count profiles, which have a strategy for every player",
    "another player's strategies": "count another player's strategies",
    "only the subgame perfect": "keep only the subgame-perfect ones: a Nash "
    "equilibrium may rest on an empty threat",
    "one player's best replies": "check only one player's best replies",
    "only the play": "give only the moves of the play: a strategy has one at every "
    "node",
    # Take-away games
    "won piles for lost": "list the piles that are won for the player to move",
    "the other ending": "mix up normal play and misère play",
    "the empty pile forgotten": "leave out 0, where the player cannot move",
    "every smaller move allowed": "let a move take any number up to the greatest",
    "the nim-sum taken": "take the nim-sum from a heap: the heap must become its own "
    "size xor the nim-sum",
    "sizes for Grundy values": "add the heaps' sizes, as in plain Nim, and not their "
    "Grundy values",
    # Monte Carlo tree search
    "log base 10": "use the logarithm to base 10, and not ln",
    "log base 2": "use the logarithm to base 2, and not ln",
    "no logarithm": "leave out the logarithm",
    "no square root": "leave out the square root",
    "n outside the root": "divide by n after taking the square root",
    "n inside the logarithm": "take ln(N/n) for (ln N)/n",
    "n for N": "take the logarithm of the child's visits, and not the parent's",
    "no exploration": "leave out the exploration term",
    "c left out": "leave out c",
    "c under the root": "put c under the square root",
    "N and n swapped": "swap the parent's visits and the child's",
    "wins for the mean": "take w for w/n",
    "the best score played": "play the move with the best UCB score, and not the "
    "most visited",
    "the best mean played": "play the move with the best w/n, and not the most visited",
    "the best mean selected": "select the child with the best w/n, and not the best "
    "score",
    "the root player's view": "score every node for the root's player, as if the "
    "opponent would help",
    "the view of the player to move": "score each node for the player who is to move "
    "there, and not the one who moved into it",
    "a win for every node": "count a win at every node on the path",
    "visits only": "count the visit, and never the win",
    "wins only": "count the win, and never the visit",
    "visits only for the winner": "count a visit only where there is a win",
    "only the new node": "update only the node that was added",
    "a loss subtracted": "take a win away for a loss",
    "a draw as nothing": "count a draw as a loss, and not as half a win",
}

# We take these to be made far more often than the rest, so they need less evidence.
COMMON = {"the other cut rule", "no deep cuts", "cutting one child late"}
COMMON |= {"never cutting at MIN", "never cutting at MAX", "the bound returned"}
MOST_NAMED = 4  # if more fit and none is common, the answer says too little
# How much likelier than a guess a slip must make an answer, to be named.
TELLING, TELLING_IF_COMMON = 20, 4


def fitting(
    given: Any, slips: Sequence[tuple[str, Any]], guesses: float
) -> tuple[str, ...]:
    """The slips that lead to exactly this answer, unless that could well be chance.

    `guesses` is how many wrong answers are as easy to come by as this one. A slip
    that can be made in many places leads to many answers, so a match says less.
    """
    answers: dict[str, set[Any]] = {}
    for name, answer in slips:
        answers.setdefault(name, set()).add(answer)
    fits = [name for name in answers if given in answers[name]]
    fits.sort(key=lambda name: (name not in COMMON, len(answers[name])))
    if len(fits) > MOST_NAMED and fits[0] not in COMMON:
        return ()
    is_telling = any(
        guesses / len(answers[name])
        >= (TELLING_IF_COMMON if name in COMMON else TELLING)
        for name in fits
    )
    return tuple(fits[:MOST_NAMED]) if is_telling else ()


def diagnosis(fits: Sequence[str]) -> str:
    if len(fits) < 2:
        return "".join(
            f"That is the answer you get if you {MISTAKES[n]}." for n in fits
        )
    *others, last = [MISTAKES[name].partition(":")[0] for name in fits]
    return (
        "More than one slip gives that answer. You get it if you "
        f"{'; if you '.join(others)}; or if you {last}."
    )
