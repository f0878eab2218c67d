"""Run the notebooks, and save them with fresh outputs.

Usage: python tests/notebooks.py [NOTEBOOK ...]
"""

import base64
import hashlib
import io
import json
import sys
import tempfile
import time
from pathlib import Path

import nbformat
from nbclient import NotebookClient
from PIL import Image

from gametree.drawing.bundle import STILL

ROOT = Path(__file__).resolve().parent.parent
NOTEBOOKS = [
    path
    for folder in ("notebooks", "exercises")
    for path in sorted((ROOT / folder).glob("*.ipynb"))
]
# Between them these show every kind of widget, so a browser always runs them.
SHOWCASE = [
    ROOT / f"{name}.ipynb"
    for name in (
        "notebooks/02-colouring",
        "notebooks/05-strategies",
        "notebooks/07-leaves-that-matter",
        "notebooks/08-real-time",
        "notebooks/09-conspiracy-numbers",
        "notebooks/10-winning-positions",
        "notebooks/11-finite-games",
        "notebooks/12-solving-games",
        "notebooks/13-for-teachers",
        "exercises/01-games-and-trees",
        "exercises/exam-practice",
        "exercises/progress",
    )
]
PICTURE = ("text/plain", "image/png", STILL)
KERNEL = {"display_name": "Python 3", "language": "python", "name": "python3"}


def run(path):
    """The notebook as it should be saved: readable with no kernel, and no trust."""
    notebook = nbformat.read(path, 4)
    with tempfile.TemporaryDirectory() as folder:
        NotebookClient(
            notebook,
            timeout=600,
            record_timing=False,
            store_widget_state=False,
            resources={"metadata": {"path": folder}},
        ).execute()
        assert not list(Path(folder).glob("*progress*")), "It answers an exercise."
    notebook.metadata = {
        "gametree": edition(notebook),
        "kernelspec": KERNEL,
        "language_info": {"name": "python"},
    }
    for cell in notebook.cells:
        if cell.cell_type == "code":
            cell.outputs = _tidied(cell.outputs)
    return notebook


def edition(notebook):
    """It goes up when the cells change, and `gametree lab` then tells of it."""
    sources = json.dumps([cell.source for cell in notebook.cells])
    digest = hashlib.sha256(sources.encode()).hexdigest()[:16]
    last = notebook.metadata.get("gametree", {"edition": 0, "digest": ""})
    return {"digest": digest, "edition": last["edition"] + (digest != last["digest"])}


def _tidied(outputs):
    kept = []
    for output in outputs:
        if "gametree" in output.get("metadata", {}):
            output.metadata.gametree = {}  # still a poster, but of no widget
        if output.output_type == "stream":
            if output.name == "stderr" and output.text.startswith("\r"):
                continue  # a progress line
            if kept and kept[-1].get("name") == output.name:
                kept[-1].text += output.text
                continue
        elif "image/png" in output.data:
            output.data = {k: v for k, v in output.data.items() if k in PICTURE}
        else:
            output.data.pop("application/vnd.jupyter.widget-view+json", None)
        kept.append(output)
    return kept


def summary(cell):
    """What must not change in a cell's outputs. Pixels vary with the fonts.

    A cell tagged "varies" depends on the clock, a secret seed or Graphviz's version.
    """
    if "varies" in cell.metadata.get("tags", []):
        return [sorted(output.get("data", ["text"])) for output in cell.outputs]
    return [
        (
            output.get("text"),
            {k: v for k, v in output.get("data", {}).items() if k not in PICTURE[1:]},
            output.get("metadata", {}).get("image/png", {}).get("digest"),
        )
        for output in cell.outputs
    ]


def _shrunk(png):
    file = io.BytesIO()
    image = Image.open(io.BytesIO(base64.b64decode(png))).convert("RGB")
    image.quantize(128, Image.Quantize.MAXCOVERAGE).save(file, "png", optimize=True)
    return base64.b64encode(file.getvalue()).decode()


def refresh(path):
    notebook = run(path)
    for cell in notebook.cells:
        for output in cell.get("outputs", []):
            if "image/png" in output.get("data", {}):
                output.data["image/png"] = _shrunk(output.data["image/png"])
    nbformat.write(nbformat.from_dict(notebook), path)


if __name__ == "__main__":
    for path in map(Path, sys.argv[1:] or NOTEBOOKS):
        start = time.monotonic()
        refresh(path)
        print(f"{path.parent.name}/{path.name}: {time.monotonic() - start:.1f} s")
