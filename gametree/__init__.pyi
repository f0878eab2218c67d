# For editors and type checkers, which cannot follow PUBLIC in the catalogue.

from gametree import games
from gametree.drawing.animation import animate
from gametree.drawing.picture import draw
from gametree.drawing.plot import plot
from gametree.drawing.table import table
from gametree.exams.exam_file import exam
from gametree.exams.short_form import paper
from gametree.model.errors import GameTreeError
from gametree.model.game import CHANCE, MAX, MIN, Game
from gametree.model.lottery import weighted_mean
from gametree.model.tree import Tree
from gametree.model.unfold import unfold
from gametree.notation.random_tree import random_tree
from gametree.notation.reading import load, tree
from gametree.questions.ask import ask
from gametree.questions.course_view import progress
from gametree.questions.exercise import exercise
from gametree.questions.practice import practice
from gametree.questions.question import QUESTION_KINDS, question
from gametree.replay.listing import source
from gametree.replay.trace import trace
from gametree.search.alphabeta import alphabeta
from gametree.search.colour import colour
from gametree.search.minimax import minimax
from gametree.search.moves import best_moves, move_values
from gametree.search.solve import solve
from gametree.search.sss_star import sss_star
from gametree.search.strategies import (
    best_strategy,
    check_strategy,
    count_strategies,
    initial_clusters,
    optimal_strategies,
    strategies,
)
from gametree.topics.chance.expectiminimax import expectiminimax
from gametree.topics.chance.star1 import star1
from gametree.topics.conspiracy.ccns import ccns
from gametree.topics.conspiracy.conspiracy_number import conspiracy_number
from gametree.topics.conspiracy.conspiracy_search import conspiracy_search
from gametree.topics.conspiracy.explorer import conspiracy_explorer
from gametree.topics.finite_games.conditions import check_finite
from gametree.topics.finite_games.game_sorter import game_sorter
from gametree.topics.monte_carlo.mcts import mcts
from gametree.topics.more_players.maxn import maxn
from gametree.topics.real_time.deepening import iterative_deepening
from gametree.topics.real_time.evaluator_board import evaluator_board
from gametree.topics.real_time.quiescence import quiescence
from gametree.topics.relevance.irrelevant_leaves import irrelevant_leaves
from gametree.topics.relevance.leaf_explorer import leaf_explorer
from gametree.topics.solving.census import census
from gametree.topics.solving.solver_board import solver_board
from gametree.topics.winning_positions.invariant import check_invariant
from gametree.topics.winning_positions.painter import invariant_painter
from gametree.topics.winning_positions.position_graph import position_graph
from gametree.topics.winning_positions.retrograde import classify
from gametree.widgets.explore import explore
from gametree.widgets.play import play
from gametree.widgets.stepper import stepper
from gametree.widgets.strategy_checker import strategy_checker
from gametree.widgets.workbench import workbench

__all__ = [
    "CHANCE",
    "MAX",
    "MIN",
    "QUESTION_KINDS",
    "Game",
    "GameTreeError",
    "Tree",
    "alphabeta",
    "animate",
    "ask",
    "best_moves",
    "best_strategy",
    "ccns",
    "census",
    "check_finite",
    "check_invariant",
    "check_strategy",
    "classify",
    "colour",
    "conspiracy_explorer",
    "conspiracy_number",
    "conspiracy_search",
    "count_strategies",
    "draw",
    "evaluator_board",
    "exam",
    "exercise",
    "expectiminimax",
    "explore",
    "game_sorter",
    "games",
    "initial_clusters",
    "invariant_painter",
    "irrelevant_leaves",
    "iterative_deepening",
    "leaf_explorer",
    "load",
    "maxn",
    "mcts",
    "minimax",
    "move_values",
    "optimal_strategies",
    "paper",
    "play",
    "plot",
    "position_graph",
    "practice",
    "progress",
    "question",
    "quiescence",
    "random_tree",
    "solve",
    "solver_board",
    "source",
    "sss_star",
    "star1",
    "stepper",
    "strategies",
    "strategy_checker",
    "table",
    "trace",
    "tree",
    "unfold",
    "weighted_mean",
    "workbench",
]
