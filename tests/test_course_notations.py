"""The notations that courses hand out, and the kinds of misreading that they invite."""

import random
from fractions import Fraction
from pathlib import Path

import pytest
from test_notation import CHANGES
from tree_writers import WRITERS, nodes_of, random_nested

import gametree as gt
from gametree.cli import main
from gametree.notation.describing import how_read
from gametree.notation.writing import write

PLAIN = [[6, 8], [1, 7]]
FOREST = "\\begin{forest}\n%s\n\\end{forest}"
EDGES = "s -> x -> {6 8}; s -> y -> {1 7}"
RECORDS = '{"children": [{"children": [{"value": 6}, {"value": 8}]}, [1, 7]]}'


def reading(tree):
    """Its leaves, and who moves from the root to the first of them."""
    path = tree.path(next(iter(tree.leaves)))[:-1]
    return tree.to_nested(), " ".join(str(tree.player(name)) for name in path)


@pytest.mark.parametrize("writer", WRITERS)
def test_random_trees_however_they_are_saved(writer):
    rng = random.Random(1)
    for change in list(CHANGES.values()) * 3:
        nested, root = random_nested(rng), rng.choice(["MAX", "MIN"])
        text = writer(nodes_of(nested, root), rng)
        if change is CHANGES["Unicode minus"]:
            text = text.replace("-9", "−9")
        tree = gt.tree(change(text))
        assert tree.to_nested() == nested, text
        assert gt.minimax(tree) == gt.minimax(gt.tree(nested, root=root)), text


MAX_FIRST = [
    "MAX\n  MIN 6 8\n  MIN 1, 7",
    "S\n  Left move 6 8\n  R (min)\t1\t7",
    "MAX (6)\n  MIN (6)\n    6\n    8\n  MIN (1)\n    1\n    7",
    "S\n  L\n    p=6, q=8\n  R\n    s: 1 t: 7",
    "S: L R\nL: p q\nR: s t\np=6 q=8\ns=1 t=7",
    "shape = [2, 2]\nleaves = [6, 8, 1, 7]",
    '{"shape": [2, 2], "leaves": [6, 8, 1, 7]}',
    {"shape": "2x2", "values": [6, 8, 1, 7], "title": "Quiz"},
    "tree = {0: [1, 2], 1: [3, 4], 2: [5, 6]}\nvalues = {3: 6, 4: 8, 5: 1, 6: 7}",
    "values = {'p': 6, 'q': 8}\ntree = {'S': ['L', 'R'], 'L': ['p', 'q'], 'R': [1, 7]}",
    {"children": [{"children": [{"utility": 6}, {"score": 8, "depth": 2}]}, [1, 7]]},
    {"L": [6, 8], "R": [1, 7]},
    "tree = {'S': {'L': [6, 8], 'R': [1, 7]}}",
    "2x2\nscores = [6, 8, 1, 7]\ndepth = 2",
    "Root: max\n  - 1st: 6 8\n  - 2nd: 1 7",
    ["S", ["L", ("p", 6), ("q", 8)], ["R", 1, 7]],
    ["S", [["L", [6, 8]], ["R", [1, 7]]]],
    {"title": "Quiz", "root": {"children": PLAIN}},
    "2x2\nint[] leaves = {6, 8, 1, 7};",
    "Root: MAX\n  L [MIN]: 6 8\n  R - min\n    1\n    7",
    "Game\n  Root\n    L (minimizer): 6 8\n    R: min\n      1\n      7",
    "# The first MIN node is worth 6\n[[6, 8], [1, 7]]",
    "\\[ \\Tree [ [ 6 8 ] [ 1 7 ] ] \\]\n\\caption{A tree}",
    "S (max) = 8\n  L: 6 8\n  R: 1 7",
    "graph TD\naccTitle: A\naccDescr {\n b --> c\n}\nS(the\ntop) --> accept & access\n"
    "accept:::min --> 6 & 8\naccess --> 1 & 7",
    "graph TD\nS -- a --x L -- b --o 6\nL == c ==x 8\nS -. d .-o R ---> 1\nR o--o 7",
    "graph TD\nS --> L & R\nL --> 6\n; L --- 8\nR --> 1 & 7",
    "graph TD\nS --> style & endgame\nstyle --> 6 & 8\nendgame --> 1 & 7",
    "2x2\nleaf,value\n1,6\n2,8\n3,1\n4,7",
    "2x2\n#,Wert\n0,6\n1,8\n2,1\n3,7",
    "2x2\nNr;Wert;Notiz\n1;6;gut\n2;8\n3;1;\n4;7;a, b",
    '2x2\nscore,visits,name\n6,1,"a, b"\n8,2,c\n1,3,d\n7,4,e',
    "2x2\nKing pawn,6\nQueen pawn,8\nc4,1\nNf3,7",
    "2x2\np,6,best\nq,8\ns,1,worst of 4\nt,7",
    "2x2\n| 1 | 2 | 3 | 4 |\n|-|-|-|-|\n| 6 | 8 | **1** | $7$ |",
    "2x2\nLeaf | p | q | s | t\n--- | --- | --- | --- | ---\nValue | 6 | 8 | 1 | 7",
    "2x2\n| # | Utility |\n|:-:|--:|\n| 1 | 6 |\n| 2 | 8 |\n| 3 | 1 |\n| 4 | 7 |\nEnd.",
    "node,parent,value\nS,,\nL,S\nR,S\np,L,6\nq,L,8\ns,R,1\nt,R,7",
    "id;parent;value\n0;-1\n1;0\n2;0\n3;1;6\n4;1;8\n5;2;1\n6;2;7",
    "name\tchildren\nS\tLeft move, R\nLeft move\t6 8\nR\t1, 7",
    "Find the value, then prune\n[[6, 8], [1, 7]]",
    "/*\nmaximizing = False\n*/\n[[6, 8], [1, 7]]",
    "tree = {'S': ['L', 'R'], 'L': [6, 8], 'R': ['s', 7]}\nvalues = {'s': 1}",
    "from,to,value\nS,L,6\nS,R,1\nL,p,6\nL,q,8\nR,s,1\nR,t,7",
    ("S", [("L", [("p", 6), ("q", 8)]), ("R", [1, 7])]),
    ("S", None, ("L", None, ("p", 6), ("q", 8)), ("R", None, ("s", 1), ("t", 7))),
    "tree = {\n'S': ['L', 'R'], 'L': ['p', 'q'], 'R': [1, 7], 'p': []}\n"
    "values = {'p': 6, 'q': 8}",
    {"root": "S", "tree": {"S": ["L", "R"], "L": [6, 8], "R": [1, 7]}},
    [
        *({"id": n, "parent": p} for n, p in [(0, None), (1, 0), (2, 0)]),
        *(
            {"id": 3 + n, "parent": 1 + n // 2, "value": v}
            for n, v in enumerate("6817")
        ),
    ],
    {
        "nodes": [{"id": "S", "x": 3}, *({"id": f"v{v}", "score": v} for v in "6817")],
        "edges": [
            *(["S", "L"], ["S", "R"], ["L", "v6"], ["L", "v8"], ["R", "v1"]),
            {"source": "R", "target": "v7", "label": "right"},
        ],
    },
    "digraph { node [shape=box]; s; x, y [shape=circle]; " + EDGES + " }",
    'digraph { s -> x, y; x -> 6, 8; y -> 1, t; t [label="" + "7"] }',
    'digraph { " " -> {" a" " b"}; " a" -> {6 8}//c\n" b" -> {1 7} }',
    'digraph { s -> {x y}; x -> {p q}; y -> {r t}; p [shape=record label="{P|6}"]\n'
    'q [label="Q\\n8\\nα=6 β=9"]; r [label="value=1\\ndepth=2"]\n'
    't [label="T\\n7\\nwin"] }',
    "See below.\n```mermaid\ngraph TD; S[Move #1]; q((8)); S ==> L & R %% both\n"
    'L -- a --> 6 & q\nR -. b .-> s@{ shape: circle, label: "1" } & t("t<br>7")\n'
    "S ~~~ t\nstyle S fill:#f9f\n```\nThat is all.",
    FOREST % "[6 [6 [6] [8]] [1 [1] [, label=below:$7$]]]",
    "\\documentclass{article}\n\\forestset{l=1}\n" + FOREST % "[[[6][8]][[1][7]]]",
    "\\Tree [.6 [.6 6 8 ] [.1 1 7 ] ]",
]
MIN_FIRST = [
    "maximizing = False\ntree = [[6, 8], [1, 7]]",
    "tree = [[6, 8], [1, 7]]\nis_max_turn = False  # MIN starts",
    "first player: min\n[[6, 8], [1, 7]]",
    '{"isMax": false, "tree": [[6, 8], [1, 7]]}',
    {"root": "min", "tree": PLAIN},
    {"isMax": False, "children": PLAIN},
    "id,parent,nodeType,value\nS,,min\nL,S\nR,S\np,L,,6\nq,L,,8\ns,R,,1\nt,R,,7",
    f"digraph {{ s [shape=circle]; x [shape=box]; y [shape=rect]; {EDGES} }}",
    f"digraph {{ {EDGES} }}\nmaximizing = False",
    FOREST % "[$\\nabla$ [[6][8]] [[1][7]]]",
    "graph TD\nmaximiser1 --> 6 & 8\nS --> maximiser1 & R\nR --> 1 & 7\nroot: min",
    "Maximizing player: no\n[[6, 8], [1, 7]]",
    {"root": {"children": PLAIN}, "root_is_max": False},
    FOREST % "[$\\triangledown$ [[6][8]] [[1][7]]]",
    "MIN1\n  MAX1: 6 8\n  MAX2: 1 7",
    {"min_0": {"L": [6, 8], "R": [1, 7]}},
    f'digraph {{ s [label="Minimiser"]; {EDGES} }}',
    f"digraph {{ s [xlabel=MIN]; {EDGES} }}",
    "graph TD\nS:::minNode --> L & R\nL --> 6 & 8\nR --> 1 & 7",
    "graph TD\nclass L,R max\nS --> L & R\nL --> 6 & 8\nR --> 1 & 7",
    FOREST % "[, min [[6][8]] [[1][7]]]",
    "MIN to move\n\\Tree [ [ 6 8 ] [ 1 7 ] ]",
]


@pytest.mark.parametrize("source", MAX_FIRST + MIN_FIRST, ids=str)
def test_each_is_read(source):
    players = "MAX MIN" if source in MAX_FIRST else "MIN MAX"
    assert reading(gt.tree(source)) == (PLAIN, players)
    if not isinstance(source, str):
        assert gt.tree(repr(source)) == gt.tree(source)


@pytest.mark.parametrize(
    "text",
    [
        "graph TD\nS[MAX] -->|bet| C{chance}\n"
        'C -->|1/4| P["P: 8"]\nC -- 75 % --> Q[Q=-2]',
        FOREST % "[S [C, edge label={node[left]{bet}}"
        "[P\\\\8, edge label={node{$\\frac14$}}] "
        "[{Q=$-2$}, edge label={node{75\\%}}]]]",
        "\\Tree [.S \\edge node[auto]{bet}; [.{C (chance)} \\edge node{0.25}; {P: 8} "
        "\\edge node{0.75}; {Q: --2} ] ]",
        "node,parent,type,move,probability,value\nS,,max\nC,S,chance,bet\n"
        "P,C,leaf,,1/4,8\nQ,C,leaf,,0.75,-2",
    ],
)
def test_names_moves_and_probabilities(text):
    assert gt.tree(text) == gt.tree("S=max(bet -> C=chance(1/4: P=8, 3/4: Q=-2))")


def test_a_dict_from_moves_to_children_names_the_moves():
    moves = "moves = {'S': {'x': 'T', 'y': 'U'}, 'T': {'z': 'V'}}"
    tree = gt.tree(f"{moves}\nvalues = {{'U': 1, 'V': 6}}")
    assert tree == gt.tree("S=max(x -> T=min(z -> V=6), y -> U=1)")


def test_a_drawn_node_is_called_what_the_picture_calls_it():
    tree = gt.tree('graph TD\nA[Top] --> B["A (MIN)"] --> C[B: 3]\nB --> D[4]')
    assert list(tree) == ["Top", "A", "B", "D"]
    assert tree.leaves == {"B": 3, "D": 4}


def test_signs_in_latex():
    tree = gt.tree(FOREST % "[[$-\\frac{1}{2}$] [$- \\infty$] [$-\\,5$]]")
    assert tree.to_nested() == [-0.5, -float("inf"), -5]


def test_payoffs_on_drawn_leaves():
    tree = gt.tree(FOREST % "[Player 2 [{(3, 1)}] [{$(0, \\frac{4}{3})$}]]")
    assert gt.maxn(tree).value == (0, Fraction(4, 3))
    firm = gt.tree('graph TD; A["Firm (Player 2)"] --> B["(3, 1)"] & C["(0, 2)"]')
    assert gt.maxn(firm).value == (0, 2)
    twice = gt.tree(FOREST % "[2 [2 [{(9, 1)}] [{(4, 4)}]] [{(0, 2)}]]")
    assert gt.maxn(twice).value == (4, 4)


@pytest.mark.parametrize(
    ("source", "cure"),
    [
        ([4, 7, 9, 2, 1, 3, 8, 5], "such as 2x2x2.*max.*the shape 8"),
        (f"values = {list(range(9))}", "such as 3x3"),
        ({"data": list(range(12))}, "such as 2x2x3"),
        ({"leaves": list(range(36))}, "such as 2x2x3x3"),
        (dict.fromkeys("ABCDEFGHIJ", 1), "such as 2x5"),
        ("LEAVES = {4, 7, 1, 8}", "a shape or square brackets"),
        ([[(1, 2), (3, 4)]], r"payoffs=True.*\[3, 5\]"),
        ("player1((1, 5), (3, 4))", "payoffs=True"),
        ("S\n  L: (1, 5)\n  R: (3, 4)", "payoffs=True"),
        (f"[{RECORDS}, {RECORDS}]", "several trees"),
        (f"[{RECORDS}]", "the root alone"),
        ({"tree1": PLAIN, "tree2": PLAIN}, "several trees"),
        ({"depth": 2, "data": [6, 8]}, "Give them one root"),
        ({"tree": PLAIN, "depth": 1}, "is for the search"),
        ("alpha = 3\n[[6, 8], [1, 7]]", "is for the search"),
        ("scores = [6, 8]\ndepth = 2", "is for the search"),
        ({"tree": [6, 8], "is_max": 0}, "“is_max” is outside"),
        ({"nodes": [{"id": "s"}], "relations": [["s", "a"]]}, "“relations”.*“edges”"),
        ({"value": 3, "left": {"value": 1}}, "“left”.*under “children”"),
        ((6, [(6, [6])]), "Write max"),
        ("max([3, 5])", "Write max"),
        (("S", 6, [6, 8]), "Put it in the list"),
        ("[6 [6] [8]]", "LaTeX"),
        ("[.6 [.5 6 ] [.1 7 ] ]", "LaTeX"),
        ("3: 1,6\n2,8\n3,1", "decimals with a point"),
        ("MAX\n MIN 1 6 8\n MIN 2 7 9", "Put a colon"),
        ("2x3\n1 6\n2 8\n3 1", "leaf,value"),
        ("2x2\n1. 6\n2. 8", "leaf,value"),
        ("2x2\nLeaf,Value\n1,6\n2,8", "2 values do not fill"),
        ("Players: MAX, MIN\nmax(chance(6, 8), 1)", "give players="),
        (["x", 6, 8], "To name a node"),
        ("MIN: A\n  6\n  8", "Remove those"),
        ("root: S\nS: 6 8", "one root"),
        (f"digraph {{ S [label=MIN]; {EDGES} }}", "S and s have no parent"),
    ],
    ids=str,
)
def test_what_has_two_readings_is_refused_with_the_cure(source, cure):
    with pytest.raises(gt.GameTreeError, match=cure):
        gt.tree(source)


@pytest.mark.parametrize(
    "source",
    [
        {"tree": [6, 8], "about": "chance"},
        {"minLeft": [6, 8]},
        {"value": 6, "children": [6, 8]},
        {"isMax": 0, "children": [6, 8]},
        "# MIN to move\n[6, 8]",
        "MAX moves second\n[6, 8]",
        "shape = 2\nplayer = -1\nscores = [6, 8]",
        "minRoot=[6, 8]",
        "id,parent,who,value\nS,,min\np,S,,6\nq,S,,8",
        "digraph { s [type=min]; s -> {6 8} }",
        'digraph { label="MIN starts"; s -> {6 8} }',
        "digraph { s [label=6]; s -> {6 8} }",
        "digraph { s [shape=pentagon]; x [shape=box]; s -> x -> 8; s -> 6 }",
        "digraph { s [shape=oval]; x [shape=circle]; s -> x -> 8; s -> 6 }",
        "graph TD\nS((S)) --> L[L] --> 8\nS --> 6",
        "[6, 8]  # MIN moves first",
        "// the minimiser is at the root\n[6, 8]",
        "Root is a MIN_NODE\n[6, 8]",
        FOREST % "where level=0{min}{} [[6][8]]",
        FOREST % "for tree={if={isodd(level)}{rectangle}{circle}} [[6][8]]",
        "\\Tree [.6 6 8 ]",
    ],
    ids=str,
)
def test_a_doubt_about_who_moves_is_refused_until_that_is_said(source):
    with pytest.raises(gt.GameTreeError, match=r"who moves is in doubt.*root: max"):
        gt.tree(source)
    for root, value in [("max", 8), ("min", 6)]:
        assert gt.minimax(gt.tree(source, root=root)).value == value
        if isinstance(source, str):
            assert gt.tree(f"root: {root}\n{source}") == gt.tree(source, root=root)


def test_a_stated_value_that_is_wrong_is_reported_once_the_players_are_known():
    said = how_read(gt.tree("S (max) = 6\n  6\n  8"))
    assert said.endswith("S is given as 6 but is worth 8. Only the leaves count.")


@pytest.mark.parametrize(
    ("source", "options"),
    [
        (list(range(8)), {"shape": 8}),
        ("max(1, 2, 3, 4, 5, 6, 7, 8)", {}),
        ([1, 2, 3, 4], {}),
        (list(range(11)), {}),
        ({"S": dict.fromkeys("ABCDEFGH", 1)}, {}),
        ("[[3, 5], # a MIN node\n [2, 9]]", {}),
        (((1, 5), (3, 4)), {}),
        ([10, [20, [1, [4, 2]]]], {}),
        ({"children": [{"children": [1]}, {"children": [2]}]}, {}),
        ("C=chance(p -> 6, q -> 8)", {"probabilities": {"C": [0.9, 0.1]}}),
        ("\\Tree [.2.67 1 2 5 ]", {"root": "chance"}),
        (write(gt.tree("max(MIN1=min(min_2=max(3)))")), {}),
    ],
    ids=str,
)
def test_what_has_one_reading_is_read(source, options):
    assert gt.tree(source, **options).height > 0


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("digraph { s -> p; p [label=<2<sup>3</sup>>] }", "has no value"),
        ('digraph { s -> p; p [label="2\\n3"] }', "has no value"),
        ('digraph { s -> p; p [label="α=2, β=3"] }', "Leaf p has no value"),
        ("digraph { s -> 1; 2 }", "s and 2 have no parent"),
        ("digraph { s -> 1 }\ndigraph { s -> 2 }", "Line 2, .*second tree"),
        ("graph TD\nS --> p[3\nS --> q[5]", "Line 2, column 9: .*closing bracket"),
        ("graph TD\nS -> 3", "Line 2, .*an arrow"),
        ("graph TD\nS -- a -- 3", "Line 2, .*an arrow"),
        ("graph TD\nS --> 3\nstyle S fill:red S --> 5", "Line 3, .*end of the line"),
        ("graph TD\nS --> L & R --> 3", "3 comes under L, and again under R"),
        (FOREST % "[S [$2^3$]]", "has no value"),
        (FOREST % "[S [$\\sqrt{4}$]]", "has no value"),
        (FOREST % "[S [3,5] [4]]", "braces round a comma"),
        (FOREST % "[S [3] 5]", "in no node"),
        (FOREST % "[S [3] [5]", "Line 2, column 1: This bracket is never closed"),
        (FOREST % "[S [3]]" * 2, "second tree"),
        ("\\Tree [.S [.L 3 ] ] 5 ]", "in no node"),
        ("name,value,score\np,1,2\nq,3,4", "Both “value” and “score”"),
        ("name,value\np,1,5\nq,3", "Line 2, .*more cells than the header"),
        ("3: name,value\np,1\nq,\ns,2", "Line 3, .*no value"),
        ("2x2\np,1\nq,2\nr,3\ns,4\nt,5", "5 values do not fit"),
        ("node;parent;value\nP;S;3,5\nQ;S;1.200", "Line 3, .*1.200 could have"),
        ("node;parent;value\nP;S;1,200\nQ;S;3", "Line 2, .*1,200 could have"),
        ("2:\n| P | Q |\n|-|-|\n| 3,5 | 1.200 |", "1.200 could have"),
        ("node;parent;value\nP;S;,5\nQ;S;3", "“,5” is not a number"),
        ("id,parent,value\n1,0\n2,1,3", "0 has no row"),
        ("parent,child,player,value\nS,p,min,3\nS,q,min,5", "S has no row"),
        ('graph TD\nS --> p["P<br>depth: 2"]', "has no value"),
        ("S\n  8 (p=0.25)", "not clear"),
        ("name,value\np,1\nq,3", "2 values with no shape"),
        (
            '{"root": "L", "nodes": {"S": {"children": ["L"]}, "L": {"value": 1}}}',
            "top",
        ),
        ('{"root": 0, "nodes": {"0": {"children": [1]}}}', "1 has no entry"),
        ("tree = {0: [1, 2]}\nvalues = {1: 5}", "2 has no entry"),
        ("maximizing = False\nmax(3, 5)", "but the root is MAX"),
    ],
)
def test_refusals(text, cause):
    with pytest.raises(gt.GameTreeError, match=cause):
        gt.tree(text)


@pytest.mark.parametrize(
    ("text", "kind"),
    [
        ('EFG 2 R "A game" { "One" "Two" }\n\nt "" 1 "" { 1, -1 }', "Gambit"),
        (
            "\\begin{tikzpicture}\n\\node {S} child {node {3}};\n\\end{tikzpicture}",
            "TikZ",
        ),
        ('<node>\n  <leaf value="3"/>\n</node>', "XML"),
        ("   MAX\n  /   \\\n 3     5", "drawn in characters"),
        ("class Node:\n    def __init__(self, value):\n        pass", "a program"),
        ("name: S\nchildren:\n  - value: 3\n  - value: 5", "YAML"),
    ],
)
def test_what_is_not_read_is_named(text, kind):
    with pytest.raises(gt.GameTreeError, match=f"seems to be .*{kind}.*Mermaid"):
        gt.tree(text)


def test_solve_and_the_workbench_say_how_they_read_the_tree(capsys):
    text = "Question 2\n2x2\nleaf,value,note\np,6,good\nq,8\ns,1\nt,7"
    line = (
        "Read as a table: 2 levels (MAX, MIN) above 4 leaves. "
        "Passed over: “Question 2” and “note: good”."
    )
    Path("t.csv").write_text(text)
    main(["solve", "t.csv"])
    assert capsys.readouterr().out.splitlines()[0] == line
    bench = gt.workbench(text)
    assert bench.reading.text == line
    bench.root.value = gt.MIN
    assert bench.reading.text == "The tree has 2 levels (MIN, MAX) above 4 leaves."
    bench.history.undo()
    assert bench.reading.text == line


def test_the_workbench_keeps_a_refused_text_to_be_corrected():
    bench = gt.workbench()
    before, drawer = bench.tree, bench.tree_drawer
    drawer.typed.text = "[1, 2, 3, 4, 5, 6, 7, 8]"
    drawer.take_text()
    assert "such as 2x2x2" in bench.message.text
    assert (bench.tree, drawer.typed.text) == (before, "[1, 2, 3, 4, 5, 6, 7, 8]")
    drawer.typed.text = "2x2x2: " + drawer.typed.text
    drawer.take_text()
    assert bench.reading.text.startswith("Read as brackets: 3 levels")
