"""How a tree, a graph or a strategy shows itself in a notebook."""

from gametree.drawing.bundle import Bundle, scene_bundle
from gametree.drawing.picture import draw
from gametree.model.errors import GameTreeError

LEGIBLE = 1500  # a wider picture gets zoom, pan and folding


def show_picture(subject: object) -> Bundle:
    try:
        scene = draw(subject).scene
    except GameTreeError as error:
        return {"text/plain": f"{subject!r}\n{error}"}, {}
    if max(scene.width, scene.height) <= LEGIBLE:
        return scene_bundle(scene)
    from gametree.widgets.component import with_poster  # which loads ipywidgets
    from gametree.widgets.parts import Picker

    picker = Picker()
    picker.show(scene)
    return with_poster(picker, scene)
