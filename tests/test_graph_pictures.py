"""Pictures of position graphs, and the painter that is built on them."""

import itertools
import math
from xml.etree import ElementTree

import pygraphviz
import pytest

import gametree as gt
from gametree import games
from gametree.drawing.scene import Box, Line

LOOPS = {"a": ["b", "c"], "b": ["a", "b"], "c": ["t"]}


@pytest.mark.parametrize(
    "source", [LOOPS, games.TakeAway(6, 3), games.TicTacToe("XOX.O.OX."), {1: ["1"]}]
)
def test_nodes_are_apart_and_each_arrow_joins_its_own_two(source):
    graph = gt.position_graph(source)
    scene = gt.draw(graph).scene
    nodes = [part for key, part in scene.parts.items() if key.startswith("node:")]
    boxes = [p.elements[0]._replace(x=p.x, y=p.y + p.elements[0].y) for p in nodes]
    assert len(boxes) == len(graph) and all(isinstance(box, Box) for box in boxes)
    for a, b in itertools.combinations(boxes, 2):
        gaps = (
            abs(a.x - b.x) - (a.width + b.width) / 2,
            abs(a.y - b.y) - (a.height + b.height) / 2,
        )
        assert max(gaps) > 0

    def nearest(point):
        away = [math.dist(point, (box.x, box.y)) for box in boxes]
        return list(graph)[away.index(min(away))]

    arrows = [p.elements for key, p in scene.parts.items() if key.startswith("edge:")]
    ends = [
        (nearest(shaft.points[0]), nearest(head.points[0])) for shaft, head in arrows
    ]
    assert ends == list(graph.edges)
    for x, y, element in scene.elements():
        for dx, dy in element.points if isinstance(element, Line) else ():
            assert 0 <= x + dx <= scene.width and 0 <= y + dy <= scene.height


def test_every_format_keeps_names_as_text():
    odd = '<b>&"\\N:$x_'
    picture = gt.draw(gt.position_graph({odd: ["t", odd]}))
    assert odd in ElementTree.fromstring(picture.render(".svg")).itertext()
    dot = pygraphviz.AGraph(string=picture.render(".dot").decode())
    assert len(dot.edges()) == 2
    assert odd in ElementTree.fromstring(dot.draw(prog="dot", format="svg")).itertext()
    assert picture.render(".png").startswith(b"\x89PNG")
    assert picture.render(".pdf").startswith(b"%PDF")
    assert b"tikzpicture" in picture.render(".tex")


def test_a_step_of_a_run_shows_only_the_labels_so_far():
    run = gt.trace(gt.classify, LOOPS)
    early, last = (gt.draw(run, step).render(".svg") for step in (1, -1))
    assert b"lost 0" in early and b"won 1" not in early and b"won 1" in last


def test_a_big_graph_is_refused():
    with pytest.raises(gt.GameTreeError, match="later position"):
        gt.draw(gt.position_graph(games.TakeAway(400, 3)))


def test_the_painter_goes_round_its_four_paints():
    painter, seen = gt.invariant_painter(LOOPS, "a"), []
    for _ in range(4):
        painter.pick("a")
        seen.append(("a" in painter.my_pos, "a" in painter.your_pos))
    assert seen == [(True, False), (False, True), (True, True), (False, False)]


@pytest.mark.parametrize(
    ("source", "init", "said"),
    [
        (LOOPS, "a", "Proved. I never lose"),
        (LOOPS, "c", "Proved. I win"),
        (games.TakeAway(6, 3), None, "No sets can"),
        (games.TakeAway(6, 3, misere=True), None, "Proved. I win"),
    ],
)
def test_the_painter_has_a_solution_whenever_there_is_one(source, init, said):
    painter = gt.invariant_painter(source, init)
    painter.solve()
    assert painter.verdict.text.startswith(said)


def test_the_painter_needs_a_start():
    with pytest.raises(gt.GameTreeError, match="init="):
        gt.invariant_painter(LOOPS)
