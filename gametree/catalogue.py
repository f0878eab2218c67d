"""The one table of where things are. Nothing is imported until it is asked for.

So `import gametree` is quick, and the core can use a topic without importing it.
"""

import sys
from importlib import import_module
from importlib.util import find_spec
from typing import Any


def _by_name(*paths: str) -> dict[str, str]:
    return {path.rpartition(".")[2]: path for path in paths}


# What `gametree` offers. Editors read the same list from __init__.pyi.
PUBLIC = _by_name(
    "model.errors.GameTreeError",
    "model.game.Game",
    "model.game.MAX",
    "model.game.MIN",
    "model.game.CHANCE",
    "model.tree.Tree",
    "model.lottery.weighted_mean",
    "model.unfold.unfold",
    "notation.reading.tree",
    "notation.reading.load",
    "notation.random_tree.random_tree",
    "replay.trace.trace",
    "replay.listing.source",
    "search.colour.colour",
    "search.minimax.minimax",
    "search.alphabeta.alphabeta",
    "search.sss_star.sss_star",
    "search.solve.solve",
    "search.moves.best_moves",
    "search.moves.move_values",
    "search.strategies.best_strategy",
    "search.strategies.check_strategy",
    "search.strategies.count_strategies",
    "search.strategies.initial_clusters",
    "search.strategies.optimal_strategies",
    "search.strategies.strategies",
    "drawing.picture.draw",
    "drawing.animation.animate",
    "drawing.plot.plot",
    "drawing.table.table",
    "widgets.stepper.stepper",
    "widgets.explore.explore",
    "widgets.workbench.workbench",
    "widgets.strategy_checker.strategy_checker",
    "widgets.play.play",
    "questions.question.question",
    "questions.question.QUESTION_KINDS",
    "exams.short_form.paper",
    "exams.exam_file.exam",
    "questions.ask.ask",
    "questions.exercise.exercise",
    "questions.practice.practice",
    "questions.course_view.progress",
    "topics.relevance.irrelevant_leaves.irrelevant_leaves",
    "topics.relevance.leaf_explorer.leaf_explorer",
    "topics.real_time.deepening.iterative_deepening",
    "topics.real_time.quiescence.quiescence",
    "topics.real_time.evaluator_board.evaluator_board",
    "topics.conspiracy.conspiracy_number.conspiracy_number",
    "topics.conspiracy.conspiracy_search.conspiracy_search",
    "topics.conspiracy.ccns.ccns",
    "topics.conspiracy.explorer.conspiracy_explorer",
    "topics.winning_positions.position_graph.position_graph",
    "topics.winning_positions.retrograde.classify",
    "topics.winning_positions.invariant.check_invariant",
    "topics.winning_positions.painter.invariant_painter",
    "topics.finite_games.conditions.check_finite",
    "topics.finite_games.game_sorter.game_sorter",
    "topics.solving.census.census",
    "topics.solving.solver_board.solver_board",
    "topics.chance.expectiminimax.expectiminimax",
    "topics.chance.star1.star1",
    "topics.more_players.maxn.maxn",
    "topics.monte_carlo.mcts.mcts",
)

# What `gametree.games` offers, as in games/__init__.pyi.
GAMES = _by_name(
    "games.take_away.TakeAway",
    "games.tic_tac_toe.TicTacToe",
    "games.connect_four.ConnectFour",
    "topics.real_time.chess.Chess",
    "topics.finite_games.real_take_away.RealTakeAway",
    "topics.finite_games.supergame.Supergame",
    "topics.finite_games.supergame.Hypergame",
    "topics.solving.ghost.Ghost",
    "topics.chance.pig.Pig",
)

# The public searches that the workbench and `gametree draw` offer, and their labels.
TREE_SEARCHES = {
    "alphabeta": "Alpha-beta",
    "minimax": "Minimax",
    "colour": "Colouring",
    "sss_star": "SSS*",
    "expectiminimax": "Expectiminimax",
    "star1": "Star1",
    "maxn": "Max-n",
}

# The kinds of question. Their order is released, so a new one goes last.
KINDS = {
    "winner": "questions.kinds.winner.Winner",
    "value": "questions.kinds.values.RootValue",
    "best-move": "questions.kinds.best_play.BestMove",
    "is-strategy": "questions.kinds.is_strategy.IsStrategy",
    "best-strategy": "questions.kinds.strategies.BestStrategy",
    "count-strategies": "questions.kinds.strategies.CountStrategies",
    "pruned": "questions.kinds.pruning.Pruned",
    "inspected": "questions.kinds.pruning.Inspected",
    "alpha-cuts": "questions.kinds.pruning.AlphaCuts",
    "beta-cuts": "questions.kinds.pruning.BetaCuts",
    "initial-clusters": "questions.kinds.sss_star.InitialClusters",
    "sss-solved": "questions.kinds.sss_star.SssSolved",
    "irrelevant": "topics.relevance.question.Irrelevant",
    "node-values": "questions.kinds.node_values.NodeValues",
    "reorder": "questions.kinds.reorder.Reorder",
    "unknown-leaf": "questions.kinds.unknown_leaf.UnknownLeaf",
    "minimax-values": "questions.kinds.values.MinimaxValues",
    "node-bounds": "questions.kinds.node_bounds.NodeBounds",
    "entry-windows": "questions.kinds.node_values.EntryWindows",
    "line": "questions.kinds.best_play.LineOfPlay",
    "ucb": "topics.monte_carlo.ucb_question.UcbScores",
    "mcts-update": "topics.monte_carlo.update_question.MctsUpdate",
}

# For each job, who does it for which class. A class is given as package.Name.
SPECIALISTS = {
    "save": {"gametree.Tree": "notation.storage.save"},
    "values": {"gametree.Tree": "search.values.exact_values"},
    "to_graphviz": {"gametree.Tree": "drawing.dot.tree_diagram"},
    "show": {
        "gametree.Tree": "widgets.display.show_picture",
        "gametree.Strategy": "widgets.display.show_picture",
        "gametree.PositionGraph": "widgets.display.show_picture",
        "gametree.Question": "questions.quiz.show_quiz",
    },
    "stage": {
        "gametree.Tree": "drawing.tree_stage.TreeStage",
        "networkx.DiGraph": "topics.winning_positions.graph_stage.GraphStage",
    },
    "solve": {
        "gametree.ConnectFour": "topics.solving.connect_four_plan.ConnectFourPlan",
    },
    "play": {
        "gametree.RealTakeAway": "topics.finite_games.endless_play.RealPlay",
        "gametree.Hypergame": "topics.finite_games.endless_play.HyperPlay",
    },
    "winning_line": {"gametree.ConnectFour": "games.connect_four.winning_four"},
    "why_over": {"gametree.Ghost": "topics.solving.ghost.finished_word"},
    "look_ahead": {"gametree.Pig": "topics.chance.pig.usual_look_ahead"},
}

MONTE_CARLO_OPPONENT = "topics.monte_carlo.opponent.MonteCarloOpponent"

# What a web page must do another way: who does each job on a desktop, and who there.
BY_PLATFORM = {
    "show_scene": ("drawing.mpl.scene_as_png", "browser.pictures.scene_as_svg"),
    "png": ("drawing.mpl.to_png", "browser.pictures.png_by_typst"),
    "small_png": ("drawing.mpl.to_small_png", "browser.pictures.png_by_typst"),
    "pdf": ("drawing.mpl.to_pdf", "browser.pictures.pdf_by_typst"),
    "graphviz": ("drawing.diagram.run_graphviz", "browser.graphs.run_viz"),
    "show_diagram": ("drawing.diagram.diagram_as_png", "browser.graphs.diagram_as_svg"),
    "fonts": (
        "exams.printing.typeset.fonts_of_matplotlib",
        "browser.pictures.fonts_of_the_site",
    ),
    "lock": ("questions.record.lock_beside", "browser.storage.lock_in_browser"),
    "write": ("model.files.write_atomically", "browser.storage.write_to_drive"),
    "numba_advice": (
        "topics.solving.connect_four_plan.how_to_get_numba",
        "browser.packages.numba_is_lacking",
    ),
}


def fetch(path: str) -> Any:
    """The thing at one of the paths above."""
    module, _, name = path.rpartition(".")
    return getattr(import_module(f"gametree.{module}"), name)


def native(job: str) -> Any:
    """What does this job on the platform that we are running on."""
    on_a_desktop, in_a_browser = BY_PLATFORM[job]
    return fetch(in_a_browser if sys.platform == "emscripten" else on_a_desktop)


def is_installed(path: str) -> bool:
    """False if its folder has been left out: the core works without the rest."""
    try:
        return find_spec(f"gametree.{path.rpartition('.')[0]}") is not None
    except ModuleNotFoundError:
        return False


def specialist(job: str, subject: object) -> Any:
    """What does this job for the subject's class or a base of it. None if nothing."""
    for base in type(subject).__mro__:
        package = base.__module__.partition(".")[0]
        path = SPECIALISTS[job].get(f"{package}.{base.__name__}")
        if path and is_installed(path):
            return fetch(path)
    return None
