"""The writers of PNG and PDF on this platform. A web page has no matplotlib.

Import this only when a picture is wanted: matplotlib is slow to load.
"""

import sys

if sys.platform == "emscripten":
    from gametree.browser.pictures import pdf_by_typst as to_pdf
    from gametree.browser.pictures import png_by_typst as to_png
    from gametree.browser.pictures import png_by_typst as to_small_png
    from gametree.browser.pictures import scene_as_svg as show_scene
else:
    from gametree.drawing.mpl import scene_as_png as show_scene
    from gametree.drawing.mpl import to_pdf, to_png, to_small_png

__all__ = ["show_scene", "to_pdf", "to_png", "to_small_png"]
