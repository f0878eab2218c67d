"""What Colab and Binder need of us. Neither can be run here."""

import re
import sys
from types import SimpleNamespace

import pytest

import gametree as gt
from gametree.widgets.component import VIEW
from notebooks import ROOT


@pytest.mark.parametrize(
    "show",
    [
        lambda: gt.stepper(gt.trace(gt.minimax, gt.tree([1, 2]))),
        lambda: gt.question("value"),
        gt.workbench,
    ],
)
def test_in_colab_an_output_names_the_manager_of_custom_widgets(show, monkeypatch):
    assert VIEW not in show()._repr_mimebundle_()[1]
    output = SimpleNamespace(
        enable_custom_widget_manager=lambda: None,
        _widgets=SimpleNamespace(_installed_url="manager.js"),
    )
    monkeypatch.setitem(sys.modules, "google.colab.output", output)
    _, metadata = show()._repr_mimebundle_()
    assert metadata[VIEW] == {"colab": {"custom_widget_manager": {"url": "manager.js"}}}


def test_binder_can_read_the_version_of_python():
    """repo2docker takes it only after an equals sign."""
    [minor] = re.findall(r"- python=3\.(\d+)", (ROOT / "environment.yml").read_text())
    assert int(minor) >= 11
