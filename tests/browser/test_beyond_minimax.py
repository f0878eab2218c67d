"""Chance, more players and Monte Carlo search, in each widget that shows them."""

import re

import pytest
from browser.driver import press
from playwright.sync_api import expect

pytestmark = pytest.mark.slow
DICE = 't = gt.tree([[3, 12, 9], [2, 4, 6], [15, 6, 0]], players=["max", "chance"])\n'


def test_an_interval_is_predicted_and_then_a_cut(lab, audit):
    widget = lab.show(
        DICE + "gt.stepper(gt.trace(gt.star1, t, bounds=(0, 15)), True, step=13)"
    )
    press(widget, "Next step")
    expect(widget).to_contain_text("What is known of the chance node N2 now?")
    press(widget, "between 0 and 2")
    expect(widget).to_contain_text("the answer is between 2 and 7")
    expect(widget.locator("svg").get_by_text("[2, 7]")).to_be_visible()
    press(widget, "Next step")
    press(widget, "Cut")
    expect(widget).to_contain_text("F is pruned")
    audit(widget)


def test_payoffs_are_predicted(lab):
    widget = lab.show(
        "t = gt.tree([[(3, 3), (0, 4)], [(4, 0), (1, 1)]], payoffs=True)\n"
        "gt.stepper(gt.trace(gt.maxn, t), predict=True)"
    )
    press(widget, "Last step")
    press(widget, "(0, 4)")
    expect(widget).to_contain_text("Right: (0, 4)")


def test_monte_carlo_asks_what_a_node_becomes_and_shows_its_scores(lab, audit):
    widget = lab.show(
        "gt.stepper(gt.trace(gt.mcts, gt.tree([[1, 1], [-1]]), iterations=3), True)"
    )
    for answer in ("N1", "1/1", "N2", "0/1", "N1"):
        press(widget, "Last step")
        press(widget, answer)
    expect(widget).to_contain_text("Score: 5 of 5")
    expect(widget.get_by_role("row", name="N1 1.000 1.177 2.177")).to_be_visible()
    audit(widget)


def test_the_workbench_makes_a_chance_node_and_keeps_it_through_a_reload(lab, audit):
    widget = lab.show("gt.workbench([[8, 2], [4, 5]])")
    widget.locator('[data-pick="N1"]').click()
    widget.get_by_label("Mover").select_option(label="Chance")
    expect(widget).to_contain_text("The value is 5")
    for label, text in [("Probabilities", "0.5 0.4"), ("Move to here", "bet")]:
        widget.get_by_role("textbox", name=label).fill(text)
        widget.get_by_role("textbox", name=label).press("Enter")
        expect(widget).to_contain_text("sum to 0.9" if "0" in text else "The value")
    widget.get_by_role("textbox", name="Probabilities").fill("1/4, 3/4")
    widget.get_by_role("textbox", name="Probabilities").press("Enter")
    expect(widget).to_contain_text("The value is 4")
    audit(widget)
    lab.wait_until_saved()
    lab.reload()
    expect(lab.widget().locator("svg").get_by_text("bet")).to_be_visible()


def test_the_workbench_takes_bounds(lab):
    widget = lab.show(DICE + "gt.workbench(t, gt.star1)")
    widget.get_by_label("Leaves lie in").fill("0, 15")
    widget.get_by_label("Leaves lie in").press("Enter")
    expect(widget).to_contain_text("Never read: F")


def test_pig_is_played(lab, audit):
    widget = lab.show("gt.play(games.Pig(), seed=1)")
    widget.get_by_role("button", name=re.compile("^roll")).click()
    expect(widget).to_contain_text("Chance gave")
    widget.get_by_role("button", name=re.compile("^hold")).click()
    expect(widget).to_contain_text("The computer played “roll” →")
    audit(widget)


def test_monte_carlo_plays_connect_four(lab):
    widget = lab.show("gt.play(games.ConnectFour(), iterations=100, seed=0)")
    press(widget, "Play 4")
    expect(widget).to_contain_text("The computer played")
    widget.get_by_role("slider", name="Iterations").press("ArrowRight")
    expect(widget).to_contain_text("from 300 in all")
