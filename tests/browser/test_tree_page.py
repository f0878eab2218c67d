"""The site's tree.html: a link that holds a tree."""

import json
import random
from urllib.parse import quote, unquote

import pytest
import tree_writers
from browser import driver
from browser.driver import phone_page, press, watched_page
from browser.test_exported_page import CUT_OFF, nodes_in_view
from oracle import FIRST_EXAM
from playwright.sync_api import expect

import gametree as gt

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def desk(browser, server):
    page, faults = watched_page(
        browser, permissions=["clipboard-read", "clipboard-write"]
    )
    page.goto(f"{server.url}/tree.html")
    yield page
    assert faults == []
    page.context.close()


def follow(page, address):
    page.goto(f"{page.url.partition('#')[0]}#{address}")


def ends_with(page, run):
    expect(page.locator(".gt-counter")).to_contain_text(f"/ {len(run) - 1}")
    press(page, "Last step")
    expect(page.locator(".gt-sentence")).to_have_text(run.steps[-1].sentence)


@pytest.mark.parametrize("size", [(360, 740), (740, 360)])
def test_a_shared_link_is_stepped_on_a_phone(browser, server, size):
    page, faults = phone_page(browser, *size)
    server.sent.clear()
    page.goto(f"{server.url}/tree.html#tree={quote(str(FIRST_EXAM))}&cut=%3E")
    expect(page.get_by_text("Starting Python")).to_be_visible()
    run, onward = gt.trace(gt.alphabeta, gt.tree(FIRST_EXAM), cut=">"), "Next step"
    for step in run.steps[1:12]:
        expect(page.get_by_label(onward)).to_be_in_viewport(ratio=1)
        page.get_by_label(onward).tap()
        expect(page.locator(".gt-sentence")).to_have_text(step.sentence)
        assert page.evaluate(CUT_OFF) == []
    assert {"Root", "A"} <= nodes_in_view(page)
    assert sum(size for _, size in server.sent) < 16e6
    assert not any("/lab/" in path or "/build/" in path for path, _ in server.sent)

    page.get_by_role("link", name="The course").tap()
    expect(page.get_by_role("heading", name="Start here")).to_be_visible(timeout=90_000)
    assert faults == []
    page.context.close()


def test_the_address_holds_the_tree_and_the_settings(desk, browser):
    text = '["a&b#" -> [+inf, 1e+2], "50% é" -> [3, −1]]'
    desk.get_by_role("textbox", name="Tree").fill(text)
    desk.get_by_label("Root").first.select_option("min")
    desk.get_by_label("Search").select_option(label="SSS*")
    desk.get_by_label("Ties").select_option("deepest")
    expect(desk.get_by_label("Cut when")).to_be_hidden()
    run = gt.trace(gt.sss_star, gt.tree(text, root="min"), ties="deepest")
    ends_with(desk, run)
    press(desk, "Predict mode")
    press(desk, "Copy link")
    link = desk.evaluate("navigator.clipboard.readText()")
    assert link == desk.url and text in unquote(link)
    if driver.AXE.exists():
        assert driver.serious_findings(desk.locator("body")) == []

    other, _ = watched_page(browser)
    other.goto(link)
    expect(other.get_by_role("textbox", name="Tree")).to_have_value(text)
    press(other, "Last step")  # which stops at the first question
    answer = next(step.ask.answer for step in run.steps if step.ask)
    press(other.locator(".gt-options"), answer)
    other.reload()
    expect(other.get_by_text("Score: 1 of 1")).to_be_visible()
    other.context.close()


def test_every_notation_is_read(desk):
    dice = random.Random(3)
    for write in tree_writers.WRITERS:
        nested = tree_writers.random_nested(dice)
        text = write(tree_writers.nodes_of(nested), dice)
        text = text if isinstance(text, str) else json.dumps(text)
        follow(desk, f"tree={quote(text)}&search=minimax")
        ends_with(desk, gt.trace(gt.minimax, gt.tree(text)))


@pytest.mark.parametrize(
    ("address", "said"),
    [
        ("tree=[[1,2],[3", "This bracket is never closed"),
        ("tree=%E0%A4%", "Line 1"),
        ("tree=/lib/python314.zip", "the name of a file"),
        ("tree=__import__('js').close()", "Line 1"),
        ("tree=[1,2]&search=load", "search must be"),
        ("tree=[1,2]&shapes=<img src=x>", "not '<img src=x>'"),
        ("tree=max(chance(1/2: 1, 1/2: 2), 0)&search=minimax", "Search ▸ Expecti"),
    ],
)
def test_what_cannot_be_shown_gets_a_message_and_no_old_tree(desk, address, said):
    follow(desk, "tree=[1,2]")
    expect(desk.locator(".gametree-stepper")).to_be_visible()
    follow(desk, address)
    expect(desk.get_by_role("status")).to_contain_text(said)
    expect(desk.locator(".gametree-stepper")).to_be_hidden()
    expect(desk.locator("img")).to_have_count(0)


def test_a_failed_download_is_reported(browser, server, monkeypatch):
    monkeypatch.setattr(server, "refused", "gametree-")
    page, _ = watched_page(browser)
    page.goto(f"{server.url}/tree.html")
    expect(page.get_by_role("status")).to_contain_text("status 503")
    page.context.close()
