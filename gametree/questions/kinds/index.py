"""Every kind of question, by its name."""

from gametree.model.errors import check_option
from gametree.model.words import listed
from gametree.questions.kinds import (
    best_play,
    equilibria,
    irrelevant,
    is_strategy,
    monte_carlo,
    pruning,
    reorder,
    search_tables,
    sss_star,
    strategies,
    take_away,
    unknown_leaf,
    values,
)
from gametree.questions.rules import Rules
from gametree.questions.tree_question import Kind

# Their order is released, so a new one goes last.
KINDS = {
    kind.name: kind
    for kind in [
        values.WINNER,
        values.VALUE,
        best_play.BEST_MOVE,
        is_strategy.IS_STRATEGY,
        strategies.BEST_STRATEGY,
        strategies.COUNT_STRATEGIES,
        pruning.PRUNED,
        pruning.INSPECTED,
        pruning.ALPHA_CUTS,
        pruning.BETA_CUTS,
        sss_star.INITIAL_CLUSTERS,
        sss_star.SSS_SOLVED,
        irrelevant.IRRELEVANT,
        search_tables.NODE_VALUES,
        reorder.REORDER,
        unknown_leaf.UNKNOWN_LEAF,
        values.MINIMAX_VALUES,
        search_tables.NODE_BOUNDS,
        search_tables.ENTRY_WINDOWS,
        best_play.LINE,
        monte_carlo.UCB,
        monte_carlo.MCTS_UPDATE,
        equilibria.FULL_STRATEGIES,
        equilibria.NASH,
        equilibria.SUBGAME_PERFECT,
        take_away.LOSING_PILES,
        take_away.WINNING_MOVE,
    ]
}
QUESTION_KINDS = tuple(KINDS)


def kind_called(name: str, rules: Rules | None = None) -> Kind:
    """Under a root window, `value` asks what alpha-beta returns."""
    check_option("kind", name, KINDS)
    if KINDS[name] is values.VALUE and rules and "window" in rules.particulars:
        return values.VALUE_RETURNED
    return KINDS[name]


def kinds_taking(option: str) -> str:
    return listed([name for name in KINDS if option in KINDS[name].takes], most=12)
