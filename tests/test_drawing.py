import io
import re
import shutil
import subprocess
from itertools import pairwise
from xml.etree import ElementTree

import numpy
import pytest
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from oracle import FIRST_EXAM, cases
from PIL import Image
from pypdf import PdfReader

import gametree as gt
from gametree import games
from gametree.drawing.film import film
from gametree.drawing.nodes import TONES
from gametree.drawing.palette import DARK, GREY, LIGHT
from gametree.drawing.scene import Box, Line, Text, text_width
from gametree.drawing.slides import slides
from gametree.drawing.web import film_data

AWKWARD = ["<b>", "a&b", 'say"', "$x_1$", "back\\slash", "50%", "</script>", "{#~^}"]
RUN = gt.trace(gt.alphabeta, gt.tree(FIRST_EXAM))


def awkward_tree():
    return gt.tree({"top": {name: i for i, name in enumerate(AWKWARD)}})


def extent(part):
    """The left and right ends of everything that a part draws."""
    ends = []
    for element in part.elements:
        if isinstance(element, Line):
            ends += [x for x, _ in element.points]
        elif isinstance(element, Box):
            ends += [element.x - element.width / 2, element.x + element.width / 2]
        else:
            width = text_width(element.text, element.size)
            left = (
                element.x
                - width * {"start": 0, "middle": 0.5, "end": 1}[element.anchor]
            )
            ends += [left, left + width]
    return part.x + min(ends), part.x + max(ends)


def check_tidy(tree, scene, centred=True):
    parts = {name: scene.parts[f"node:{name}"] for name in tree}
    for depth in range(tree.height + 1):
        # In order on every level, so no two edges can cross.
        level = [extent(parts[n.name]) for n in tree.nodes.values() if n.depth == depth]
        assert all(left[1] <= right[0] for left, right in pairwise(level))
        assert level[0][0] >= 0 and level[-1][1] <= scene.width
    for node in tree.nodes.values():
        if node.children and centred:
            ends = parts[node.children[0]].x + parts[node.children[-1]].x
            assert parts[node.name].x == pytest.approx(ends / 2)


@pytest.mark.parametrize("shapes", ["squares", "triangles"])
def test_layout_is_tidy(shapes):
    fixed = [[[2, 1], [1, 2]], [1, [[2, 3, 4], 5], 6], [[-123456.5, 1], [1e9]]]
    trees = [*map(gt.tree, fixed), awkward_tree(), gt.unfold(games.TakeAway(6, 3))]
    for tree in trees + [case.tree for case in cases(60)]:
        run = gt.trace(gt.alphabeta, tree, fail="hard")
        check_tidy(tree, gt.draw(run, shapes=shapes).scene)


def test_graphviz_layout_keeps_the_order():
    tree = gt.tree([1, [[2, 3, 4], 5], 6])
    check_tidy(tree, gt.draw(tree, layout="graphviz").scene, centred=False)


def test_nothing_moves_between_steps():
    whole = film(RUN)
    for changed in whole.changes:
        assert all(
            part[:2] == whole.scene.parts[key][:2] for key, part in changed.items()
        )
    roots = {slide.parts["node:Root"][:2] for slide in slides(whole, range(len(RUN)))}
    assert len(roots) == 1


@pytest.mark.slow
def test_the_payload_grows_with_the_steps():
    def per_step(depth, search):
        run = gt.trace(search, gt.random_tree([2] * depth))
        return len(str(film_data(film(run))["steps"])) / len(run)

    for search in (gt.minimax, gt.alphabeta, gt.sss_star):
        assert per_step(10, search) < 2 * per_step(6, search)


def contrast(one, other):
    def light(colour):
        parts = [byte / 255 for byte in bytes.fromhex(colour[1:])]
        linear = [
            c / 12.92 if c < 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in parts
        ]
        return 0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2] + 0.05

    return max(light(one), light(other)) / min(light(one), light(other))


@pytest.mark.parametrize("palette", [LIGHT, DARK, GREY])
def test_text_has_contrast(palette):
    pairs = [(fill, ink) for fill, ink, _ in TONES.values()]
    pairs += [("tag", "ink"), ("bad_fill", "bad"), ("faint", "good")]
    assert all(contrast(palette[a], palette[b]) >= 4.5 for a, b in pairs)
    assert contrast(palette["MAX"], palette["MIN"]) >= 3


def test_each_format_is_what_it_says(tmp_path):
    for suffix in ("svg", "png", "pdf", "dot"):
        gt.draw(RUN).save(tmp_path / f"tree.{suffix}")
    texts = [e.text for e in ElementTree.parse(tmp_path / "tree.svg").iter()]
    assert {"≤ 21", "≥ 86", "β cut", "Root"} <= set(texts)
    assert Image.open(tmp_path / "tree.png").format == "PNG"
    assert "Root" in PdfReader(tmp_path / "tree.pdf").pages[0].extract_text()
    assert gt.load(tmp_path / "tree.dot") == RUN.tree


def test_blank_filled_and_grey():
    def texts(picture):
        return [m.text for _, _, m in picture.scene.elements() if isinstance(m, Text)]

    assert texts(gt.draw(RUN, filled=False)) == texts(gt.draw(RUN.tree))
    assert texts(gt.draw(RUN.tree)).count("49") == 1
    assert texts(gt.draw(RUN.tree, filled=True)).count("49") == 5
    image = Image.open(io.BytesIO(gt.draw(RUN, grey=True).render(".png")))
    assert all(r == g == b for _, (r, g, b) in image.getcolors(10_000))


def test_animations_have_a_frame_a_step(tmp_path):
    run = gt.trace(gt.alphabeta, gt.tree([[3], [2, 9]]))
    for suffix in ("gif", "pdf"):
        gt.animate(run).save(tmp_path / f"run.{suffix}")
    pages = PdfReader(tmp_path / "run.pdf").pages
    assert Image.open(tmp_path / "run.gif").n_frames == len(pages) == len(run)
    assert any("Alpha cut" in page.extract_text() for page in pages)


def test_names_stay_text():
    tree = awkward_tree()
    picture = gt.draw(gt.trace(gt.minimax, tree))
    texts = {e.text for e in ElementTree.fromstring(picture.render(".svg")).iter()}
    assert set(AWKWARD) <= texts
    in_pdf = PdfReader(io.BytesIO(picture.render(".pdf"))).pages[0].extract_text()
    assert all(name in in_pdf for name in AWKWARD)
    assert gt.tree(picture.render(".dot").decode()) == tree
    page = gt.animate(gt.trace(gt.minimax, tree)).render(".html").decode()
    assert page.count("</script>") == 2 and "<b>" not in page
    assert "<b>" not in gt.table([{"<b>": "<b>"}])._repr_html_()


@pytest.mark.skipif(not shutil.which("pdflatex"), reason="pdflatex is not installed")
def test_tikz_compiles(tmp_path):
    pictures = [gt.draw(RUN, step=20), gt.draw(awkward_tree(), filled=True)]
    pictures.append(gt.draw(gt.unfold(games.TakeAway(3, 3)), shapes="triangles"))
    body = "\n\n".join(picture.render(".tex").decode() for picture in pictures)
    start = r"\documentclass{article}\usepackage{tikz}\begin{document}"
    (tmp_path / "a.tex").write_text(
        f"{start}\n{body}\\end{{document}}", encoding="utf-8"
    )
    command = ["pdflatex", "-interaction=nonstopmode", "a.tex"]
    subprocess.run(command, cwd=tmp_path, check=True, capture_output=True)
    text = "".join(page.extract_text() for page in PdfReader(tmp_path / "a.pdf").pages)
    assert re.search(r"a&b.*50%", text, re.DOTALL)


@pytest.mark.parametrize(
    ("attempt", "cause"),
    [
        (lambda: gt.draw(RUN).save("tree.bmp"), "End it with .svg"),
        (lambda: gt.draw(RUN, step=999), "steps 0 to 41"),
        (lambda: gt.draw(RUN.tree, step=1), "needs a run"),
        (lambda: gt.draw([1, 2]), "Cannot draw this list"),
        (lambda: gt.draw(RUN.tree, layout="round"), "'tidy' or 'graphviz'"),
        (lambda: gt.draw(gt.tree(range(20_000), shape=20_000)), "at most 20,000"),
        (lambda: gt.stepper(RUN.tree), "Record one first"),
        (lambda: gt.trace(RUN.tree, gt.minimax), "search first"),
        (lambda: gt.trace(gt.minimax, RUN.tree, cut=">"), "no option cut"),
        (lambda: gt.trace(gt.best_moves, RUN.tree), "no steps to record"),
        (lambda: gt.plot({"a": {1: "x"}}), "y is a number"),
        (lambda: gt.explore(lambda m: m, k=range(3)), "must match"),
        (lambda: gt.explore(lambda m: m, m=3), "such as m=range"),
    ],
)
def test_refusals(attempt, cause):
    with pytest.raises(gt.GameTreeError, match=cause):
        attempt()


def pixels(figure):
    canvas = FigureCanvasAgg(figure)
    canvas.draw()
    return numpy.asarray(canvas.buffer_rgba())[..., :3].astype(int)


def test_on_your_own_axes_it_is_the_same_picture():
    run = gt.trace(gt.alphabeta, gt.tree([[3, 12, 8], [2, 4, 6], [14, 5, 2]]))
    alone = numpy.asarray(Image.open(io.BytesIO(gt.draw(run).render(".png"))))
    height, width, _ = alone.shape
    figure = Figure((2 * width / 100, height / 100), 100)  # another scale in points
    right = figure.add_axes((0.5, 0, 0.5, 1))
    assert gt.draw(run, ax=right) is right
    drawn = pixels(figure)
    assert (drawn[:, : width - 1] == 255).all()
    assert abs(drawn[:, -width:] - alone).mean() < 1 < (255 - alone).mean()
    for kind in ("svg", "pdf"):
        figure.savefig(io.BytesIO(), format=kind, bbox_inches="tight")


def test_ax_must_be_one_axes():
    with pytest.raises(gt.GameTreeError, match="one matplotlib Axes, not a ndarray"):
        gt.draw(gt.tree([1, 2]), ax=Figure().subplots(1, 2))


def test_the_workbench_lays_out_with_graphviz_on_request():
    def places(scene):
        return [part.x for key, part in scene.parts.items() if key.startswith("node:")]

    tree = gt.tree([1, [[2, 3, 4], 5], 6])
    bench = gt.workbench(tree)
    tidy, expected = places(bench.poster()), gt.draw(bench.run, layout="graphviz")
    bench.layout_choice.value = "graphviz"
    assert places(bench.poster()) == places(expected.scene) != tidy
    assert bench.file_content("tree.svg", True, False) == expected.render(".svg")
    bench.switch_view()
    assert not bench.stepper.film.scene.branches  # which only the tidy layout has
    assert gt.workbench(tree, layout="graphviz").poster() == bench.poster()
