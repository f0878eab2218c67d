"""What a notebook is sent, so that a picture shows even where widgets cannot."""

import base64
import gzip
import hashlib
from dataclasses import replace
from typing import Any

from gametree.drawing.palette import LIGHT, Palette
from gametree.drawing.scene import Scene
from gametree.drawing.svg import to_themed_svg

Bundle = tuple[dict[str, Any], dict[str, Any]]  # data and metadata, by MIME type
WIDEST = 2400  # of a bigger scene, only the part around the root is sent
STILL = "application/vnd.gametree.svg+gzip"  # which our JupyterLab extension shows


def png_bundle(png: bytes, width: float, alt: str, content: str) -> Bundle:
    """`content` settles the picture, so its digest tells when a saved one is stale."""
    digest = hashlib.sha256(content.encode()).hexdigest()[:16]
    data = {"text/plain": alt, "image/png": base64.b64encode(png).decode()}
    return data, {"image/png": {"width": round(width), "alt": alt, "digest": digest}}


def scene_bundle(scene: Scene, palette: Palette = LIGHT) -> Bundle:
    from gametree.drawing.native import show_scene

    if scene.width > WIDEST or scene.height > WIDEST:
        scene = _top_middle(scene)
    data, metadata = show_scene(scene, palette)
    if palette is LIGHT:  # a grey picture is shown as it will be printed
        zipped = gzip.compress(to_themed_svg(scene).encode(), mtime=0)
        data[STILL] = base64.b64encode(zipped).decode()
    return data, metadata


def _top_middle(scene: Scene) -> Scene:
    width, height = min(scene.width, 1000), min(scene.height, 400)
    root = scene.parts[f"node:{scene.branches[0].name}"] if scene.branches else None
    left = max(0, (root.x if root else scene.width / 2) - width / 2)
    parts = {
        key: part._replace(x=part.x - left)
        for key, part in scene.parts.items()
        if part.y < height + 100
    }
    return replace(scene, width=width, height=height, parts=parts)
