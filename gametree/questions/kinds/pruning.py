"""Which leaves alpha-beta reads, and which it prunes."""

from dataclasses import replace
from itertools import accumulate, pairwise
from operator import mul

from gametree.model.game import CHANCE
from gametree.model.words import counted, numeral, reckoned
from gametree.questions.answers.sets import Names
from gametree.questions.marks import Fault, joined, step_at
from gametree.questions.slips.summary import summarise
from gametree.questions.tree_question import (
    Kind,
    Mistakes,
    TreeQuestion,
    as_it_is_told,
    first_leaf_hint,
    leaf_set,
    some_but_not_all,
    usual_shape,
)
from gametree.replay.recording import Cut
from gametree.replay.trace import Trace
from gametree.search.alphabeta import SIGNS
from gametree.search.cuts import explain_cut

WINDOW = (
    "α is the best that MAX is already sure of on the path from the root, and β the "
    "same for MIN. Hand both down, and test them after each child."
)
STAR1 = (
    "It leaves a chance node as soon as the mean must be at most α or at least β, even "
    "from the middle of an outcome."
)
UNSEEN = (
    "At a chance node, put the least and then the most that a leaf can be for each "
    "outcome not yet seen."
)
NO_PRUNING = (
    "The players' payoffs are unrelated, so any unread leaf could be the one that its "
    "mover wants."
)


def how_it_prunes(q: TreeQuestion) -> str:
    if q.tree.numbered_players:
        return "It goes from left to right, and knows nothing of an unread payoff."
    stops = f"stops searching a node once α {SIGNS[q.rules.cut]} β"
    said, known = f"Alpha-beta goes from left to right, and {stops}.", ""
    if not q.tree.is_two_player:
        said = f"It is Star1: it goes from left to right, and {stops}. {STAR1}"
        known = "Nothing is known of an unread leaf."
    if "bounds" in q.rules.particulars:
        return f"{said} {q.rules.in_words()} Those are the root's α and β."
    return joined(said, q.rules.in_words() or known)


def returning(q: TreeQuestion) -> str:
    returns = {"soft": "the best value it saw", "hard": "a value clamped to α and β"}
    return f"A node returns {returns[q.rules.fail]} (fail-{q.rules.fail})."


def why_read_or_pruned(run: Trace, name: str) -> Fault:
    """Why the search came to this node, or why it did not."""
    tree, path = run.tree, run.tree.path(name)
    cut = next((cut for cut in run.cuts if set(cut.children) & set(path)), None)
    if cut is None:
        said = f"{name} is {'searched' if tree[name].children else 'read'}"
        step = step_at(run, name, "read", "enter")
        return Fault(said + _why_on(run, path), name, step, run)
    step = step_at(run, cut.node, "cut")
    if not tree.is_two_player:
        lead = "" if name in cut.children else f"{name} is pruned."
        return Fault(joined(lead, run.steps[step].sentence), name, step, run)
    article = "a deep" if cut.deep else "an" if cut.kind == "alpha" else "a"
    said = f"{name} is pruned by {article} {cut.kind} cut: {explain_cut(cut)}."
    return Fault(joined(said, *_ideas_in(cut)), name, step, run)


def _ideas_in(cut: Cut) -> list[str]:
    """What a student who misses this cut may not know."""
    ideas = {
        f"There α = β = {numeral(cut.bound)}, and a tie cuts.": cut.value == cut.bound,
        "α and β come down from every ancestor, not just the parent.": cut.deep,
        "A MAX node cuts, just as a MIN node does.": cut.kind == "beta",
    }
    return [idea for idea, is_needed in ideas.items() if is_needed]


def _why_on(run: Trace, path: list[str]) -> str:
    """The last chance to cut this path off, and why it was not taken."""
    tree = run.tree
    if tree.numbered_players:
        return f". {NO_PRUNING}"
    for parent, branch in reversed(list(pairwise(path))):
        children = tree[parent].children
        if place := children.index(branch):
            seen = [e for e in run.events if e.kind == "back_up" and e.node == parent]
            written = numeral if tree.is_two_player else reckoned
            alpha, beta = (written(seen[place - 1].facts[x]) for x in ("alpha", "beta"))
            why = f"a cut needs α {SIGNS[run.options.get('cut', '>=')]} β"
            if tree[parent].player is CHANCE:
                why = "the outcomes still to come could bring its mean between them"
            return (
                f": after {children[place - 1]}, {parent} has α = {alpha} and "
                f"β = {beta}, and {why}."
            )
    return ": nothing comes before it."


def cut_rule_decides(q: TreeQuestion) -> bool:
    assert q.asking.reading
    soft = replace(q.rules, fail="soft")
    one, other = (summarise(q.tree, rules) for rules in (soft, soft.other_cut()))
    answers = {q.form.held(q.asking.reading(q, search)) for search in (one, other)}
    return len(answers) > 1


def needs_five_leaves(plies: int, leaves: int) -> str:
    return "is too small: only one leaf can be pruned" if leaves <= 4 else ""


def searcher(q: TreeQuestion) -> str:
    return "alpha-beta" if q.tree.is_two_player else "a search for the root's value"


def the_idea(q: TreeQuestion) -> str:
    if q.tree.numbered_players:
        return "A cut needs one player's gain to be another's loss."
    return WINDOW if q.tree.is_two_player else f"{WINDOW} {UNSEEN}"


def how_many_cuts(q: TreeQuestion) -> str:
    if q.tree.numbered_players:
        return "Take any leaf. Could huge payoffs there change what goes up?"
    cuts = q.run.cuts
    where = f", and the first is at {cuts[0].node}" if cuts[1:] else ""
    return f"The search makes {counted(len(cuts), 'cut')}{where}."


def working(q: TreeQuestion) -> list[str]:
    return [NO_PRUNING] * bool(q.tree.numbered_players) + as_it_is_told(q)


def ways_to_prune(q: TreeQuestion, given: Names) -> float:
    """Few guesses are wild: most stop at each node after some of its children."""
    ways: dict[str, int] = {}
    for node in q.tree.bottom_up():
        stopping = accumulate((ways[child] for child in node.children), mul)
        ways[node.name] = sum(stopping) or 1
    return float(min(ways[q.tree.initial], q.form.guesses(given)))


def any_of(q: TreeQuestion, words: str) -> str:
    """A pattern for those of the words that are not in the tree's own names."""
    names = " ".join(q.tree).casefold()
    spare = "|".join(word for word in words.split() if word not in names)
    return spare and rf"(?i)\b(?:{spare})\b"


def cannot_prune(q: TreeQuestion) -> bool:
    return not q.tree.is_two_player and not q.rules.particulars


PRUNED: Kind = Kind(
    name="pruned",
    title="Pruned leaves",
    topics=("Alpha-beta", "Chance"),
    task=lambda q: f"Which leaves does {searcher(q)} prune?",
    conventions=how_it_prunes,
    form=leaf_set,
    reading=lambda q, search: search.lost,
    prunes=True,
    explain=lambda q, leaf: why_read_or_pruned(q.run, leaf),
    hints=(the_idea, how_many_cuts, first_leaf_hint),
    working=working,
    marks=3,
    takes=("chance", "payoffs", "bounds", "window"),
    slips=lambda q: [("read given for pruned", q.search.read)],
    guesses=ways_to_prune,
    beside_the_point=lambda q: any_of(
        q, "read reads inspected visited searched evaluated examined explored unpruned"
    ),
    worthwhile=lambda q: cannot_prune(q) or some_but_not_all(q),
    needs_both_cuts=True,
    turns_on_tie=cut_rule_decides,
)


def how_many_it_reads(q: TreeQuestion) -> str:
    first = (why_read_or_pruned(q.run, leaf).reason for leaf in q.run.pruned[:1])
    return joined(f"It reads {len(q.key)} of the {len(q.tree.leaves)} leaves.", *first)


INSPECTED: Kind = replace(
    PRUNED,
    name="inspected",
    title="Inspected leaves",
    task=lambda q: f"Which leaves does {searcher(q)} inspect (read)?",
    reading=lambda q, search: q.tree.leaves.keys() - search.lost,
    hints=(the_idea, how_many_cuts, how_many_it_reads),
    slips=lambda q: [("pruned given for read", q.search.lost)],
    beside_the_point=lambda q: any_of(q, "pruned prunes cut skipped unread"),
)


def other_cuts(q: TreeQuestion) -> Mistakes:
    if other := q.search.lost.keys() - q.key:
        yield "alpha and beta swapped", other
        yield "both kinds of cut", q.search.lost
    yield from PRUNED.slips(q)


def lost_to(side: str) -> Kind:
    return replace(
        PRUNED,
        name=f"{side}-cuts",
        title=f"Leaves lost to {side} cuts",
        topics=("Alpha-beta",),
        task=f"Which leaves does alpha-beta lose to {side} cuts?",
        conventions=lambda q: (
            f"{how_it_prunes(q)} An alpha cut happens at a MIN node, "
            "and a beta cut at a MAX node."
        ),
        reading=lambda q, search: [x for x, cut in search.lost.items() if cut == side],
        takes=("bounds", "window"),
        slips=other_cuts,
    )


def three_plies(level: str, deep: bool, equal_leaves: bool) -> str:
    shape = usual_shape(level, deep, equal_leaves)
    return "2x2x2" if shape == "3x3" else shape


def needs_three_plies(plies: int, leaves: int) -> str:
    return (
        "has no beta cut: that needs a MAX node below a MIN node" if plies < 3 else ""
    )


ALPHA_CUTS: Kind = lost_to("alpha")
BETA_CUTS: Kind = replace(
    lost_to("beta"), shape=three_plies, objection=needs_three_plies
)
