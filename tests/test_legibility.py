"""Labels take room only where they stand, and slides and papers can be read."""

import io
import random
from itertools import combinations

import pytest
from pypdf import PdfReader

import gametree as gt
from gametree import games
from gametree.drawing.film import film
from gametree.drawing.scene import Box, text_width
from gametree.drawing.slides import slides
from gametree.exams.printing.typeset import variant_data

NAMED = (
    '["advance the queen" -> [[3,5,1],[6,9],[4,2]], castle -> [[1,2,7],[0,-1],[8,3]], '
    '"take the pawn" -> [[5,4,9],[7,1],[2,6]]]'
)
TREE = gt.tree(NAMED)
WIDE = str(gt.random_tree("3x3x2x2").to_nested())
RUN = gt.trace(gt.alphabeta, TREE)


def texts_on(page):
    """Each piece of text in a PDF's page, and its size in points."""
    found = []

    def note(text, matrix, text_matrix, font, size):
        if text.strip():
            found.append((text, abs(size * matrix[0] * text_matrix[0])))

    page.extract_text(visitor_text=note)
    return found


def pages_of(animation):
    return PdfReader(io.BytesIO(animation.render(".pdf"))).pages


def test_a_long_label_takes_room_only_where_it_stands():
    def width(tree):
        return gt.draw(tree).scene.width

    bare = gt.tree(TREE.to_nested())
    assert width(TREE) < width(bare) + 10
    assert width(bare.with_leaves({"B": 123456789})) < width(bare) + 100


def check_no_labels_overlap(scene):
    plates = [
        (part.x, part.y, plate.width)
        for key, part in scene.parts.items()
        for plate in part.elements
        if key.startswith("label:") and isinstance(plate, Box)
    ]
    assert plates
    for (x, y, width), (other_x, other_y, other) in combinations(plates, 2):
        assert y != other_y or abs(x - other_x) >= (width + other) / 2 - 0.01


def test_no_two_labels_overlap():
    dice = random.Random(0)
    for seed in range(40):
        drafts = gt.random_tree([dice.randint(2, 3)] * 3, seed).drafts()
        for name, draft in drafts.items():
            if name != "Root" and dice.random() < 0.5:
                draft.move = name.lower() + "o" * dice.randint(1, 20)
        tree = gt.Tree(drafts["Root"])
        shapes = dice.choice(["squares", "triangles"])
        scene = film(gt.trace(gt.alphabeta, tree), shapes=shapes).scene
        check_no_labels_overlap(scene)


def test_the_room_does_not_tell_which_leaves_will_be_read():
    tree = gt.tree([[100000, 200000], [300000, 400000], [900000, 800000]])
    scene = film(gt.trace(gt.sss_star, tree)).scene
    xs = [scene.parts[f"node:{leaf}"].x for leaf in tree.leaves]
    assert xs[1] - xs[0] == xs[3] - xs[2] == xs[5] - xs[4]


def test_a_word_that_begins_every_move_of_a_game_is_written_on_the_first_level():
    def labels(tree):
        parts = gt.draw(tree).scene.parts
        return [parts[f"label:{name}"].elements[1].text for name in list(tree)[1:4]]

    assert labels(gt.unfold(games.TakeAway(4, 3))) == ["take 1", "1", "1"]
    own = gt.tree('["go a" -> ["go b" -> 1, "go c" -> 2]]')
    assert labels(own) == ["go a", "go b", "go c"]


@pytest.mark.parametrize(
    "run",
    [
        RUN,
        gt.trace(gt.alphabeta, TREE, fail="hard"),
        gt.trace(gt.minimax, TREE),
        gt.trace(gt.sss_star, TREE),
        gt.trace(gt.best_strategy, TREE),
        gt.trace(gt.check_strategy, TREE, leaves="A,D"),
    ],
    ids=lambda run: run.title,
)
def test_a_slide_is_16_by_9_and_has_no_text_under_10_points(run):
    steps = range(1, len(run), 7)
    pages = pages_of(gt.animate(run, steps=steps, title="Week 5"))
    for step, page in zip(steps, pages, strict=True):
        assert (page.mediabox.width, page.mediabox.height) == (960, 540)
        words = page.extract_text()
        assert "Week 5" in words and "advance the queen" in words
        assert f"Step {step} of {len(run) - 1}" in words
        assert min(size for _, size in texts_on(page)) >= 10


def test_slides_of_the_cuts_or_of_a_range():
    cuts = pages_of(gt.animate(RUN, steps="cuts"))
    assert len(cuts) == len(RUN.cuts) == 2
    assert all(" cut: " in page.extract_text() for page in cuts)
    typed = gt.animate(RUN, steps="10-12")
    assert typed.render(".pdf") == gt.animate(RUN, steps=range(10, 13)).render(".pdf")


def test_a_title_stays_text_in_a_web_page():
    page = gt.animate(RUN, title="</title><b>Week 5").render(".html").decode()
    assert "&lt;b&gt;Week 5: Alpha-beta" in page and "<b>" not in page


@pytest.mark.parametrize(
    ("attempt", "cause"),
    [
        (lambda: gt.animate(RUN, steps="some"), "cuts, or a range"),
        (lambda: gt.animate(RUN, steps=7), "cuts, or a range"),
        (lambda: gt.animate(RUN, steps="20-10"), "earlier end first"),
        (lambda: gt.animate(RUN, steps=range(10**12)), "steps 0 to 62"),
        (lambda: gt.animate(gt.trace(gt.minimax, TREE), steps="cuts"), "No step"),
        (lambda: gt.animate(RUN, steps="cuts").render(".html"), "every step"),
        (lambda: gt.animate(RUN, title="x" * 121), "up to 120"),
    ],
)
def test_refusals(attempt, cause):
    with pytest.raises(gt.GameTreeError, match=cause):
        attempt()


def test_on_a4_no_text_is_under_7_points(tmp_path):
    kinds = "minimax-values,best-move,pruned,node-values,best-strategy,sss-solved"
    gt.paper(seed=1, tree=TREE, kinds=kinds).save(tmp_path)
    for name in ("variant-01.pdf", "solutions.pdf"):
        for page in PdfReader(tmp_path / name).pages:
            assert page.mediabox.width < page.mediabox.height
            assert "castle" in page.extract_text()
            assert min(size for _, size in texts_on(page)) >= 6.99


@pytest.mark.parametrize("page_size", ["A4", "Letter"])
def test_a_figure_is_on_each_page_that_uses_it_and_turns_no_other(tmp_path, page_size):
    dice = random.Random(page_size)
    asked = [
        f"[[question]]\nkind = '{kind}'\ntree = '{tree}'"
        for tree in (NAMED, WIDE, NAMED)
        for kind in dice.sample(["value", "pruned", "best-move", "minimax-values"], 4)
    ]
    text = "\n".join([f"seed = 1\npage = '{page_size}'", *asked])
    (tmp_path / "exam.toml").write_text(text, encoding="utf-8")
    gt.exam(tmp_path / "exam.toml").save(tmp_path)
    pages, turned = PdfReader(tmp_path / "variant-01.pdf").pages, []
    for page in pages:
        words = "".join(page.extract_text().split())
        turned.append(page.mediabox.width > page.mediabox.height)
        assert words.count("castleMIN") <= 1
        assert ("UseFigure1" in words) == ("advancethequeen" in words)
        assert ("UseFigure2" in words) == ("AJ" in words) == turned[-1]
        assert f"of{len(pages)}" in words
    assert set(turned) == {True, False}


@pytest.mark.parametrize("shape", ["3x3x2x2", "2x2x2x2x2"])
def test_the_widest_papers_have_their_figure_on_each_page(tmp_path, shape):
    gt.paper(seed=1, shape=shape).save(tmp_path)
    for page in PdfReader(tmp_path / "variant-01.pdf").pages:
        words = page.extract_text()
        assert "MAX" in words and "AF" in words  # the figure's, with a late leaf
    assert "N1" in PdfReader(tmp_path / "solutions.pdf").pages[0].extract_text()


def test_a_question_longer_than_a_page_is_continued_under_its_figure(tmp_path):
    text = f"[[question]]\nprompt = 'Explain.'\nlines = 25\ntree = '{NAMED}'"
    (tmp_path / "exam.toml").write_text(text, encoding="utf-8")
    gt.exam(tmp_path / "exam.toml").save(tmp_path)
    first, *rest = (
        p.extract_text() for p in PdfReader(tmp_path / "variant-01.pdf").pages
    )
    assert "Explain." in first and "castle" in first and rest
    assert all("continued" in words and "castle" in words for words in rest)


def test_no_badge_hides_the_move_beside_it():
    whole = film(gt.trace(gt.alphabeta, games.TakeAway(6, 3)))
    check_no_labels_overlap(whole.scene_at(len(whole.steps) - 1))


def test_a_title_in_capitals_keeps_to_its_slide():
    title = "WWW MMM " * 8 + "little " * 8
    [slide] = slides(film(RUN), [3], title)
    for text in slide.parts["words"].elements:
        assert text.anchor == "end" or text.x + text_width(text.text, text.size) < 960


def test_a_tree_that_cannot_be_read_in_print_is_refused_with_its_size(tmp_path):
    tree = gt.random_tree("3x3x2x2")
    long = tree.with_leaves({name: 10**9 + v for name, v in tree.leaves.items()})
    paper = gt.paper(seed=1, tree=long, kinds="value")
    with pytest.raises(
        gt.GameTreeError, match=r"36 leaves and 5 levels.* 2\.\d points"
    ):
        paper.save(tmp_path / "out")
    assert not list(tmp_path.glob("out/*"))
    assert "too big to print" in paper._repr_mimebundle_()[0]["text/plain"]


@pytest.mark.slow
@pytest.mark.parametrize("level", ["easy", "medium", "hard"])
def test_every_kind_prints_clearly_by_default(level):
    for kind in gt.QUESTION_KINDS:
        paper = gt.paper(3, 1, kinds=kind, level=level)
        for index in range(3):
            assert all(f["points"] >= 7 for f in variant_data(paper, index)["figures"])
