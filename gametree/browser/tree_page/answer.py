"""What the page is to show for an address. That is only ever read as data."""

import json
from typing import Any
from urllib.parse import parse_qsl

import gametree as gt
from gametree.drawing.film import film
from gametree.drawing.tree_stage import check_drawable
from gametree.drawing.web import film_data
from gametree.model.errors import GameTreeError, check_option
from gametree.model.tree import cut_rule_for
from gametree.notation.atoms import read_numbers
from gametree.notation.describing import how_read
from gametree.replay.trace import options_for
from gametree.search.values import SEARCH_MENU, by_the_menu, search_asked_for

USUAL = {"fail": "soft", "ties": "leftmost", "player": "max"}
USUAL |= {"bounds": "", "leaves": ""}


def answer_to(address: str) -> str:
    """As JSON: the settings that apply, how it was read, and a film or why not."""
    given = dict(parse_qsl(address.replace("+", "%2B")))  # +inf has a plus sign
    answer: dict[str, Any] = {}
    try:
        tree = gt.tree(given.get("tree", ""), root=given.get("root"))
        check_drawable(tree)
        answer["reading"] = how_read(tree)
        name = given.get("search", search_asked_for(tree).__name__)
        check_option("search", name, SEARCH_MENU)
        offered = USUAL | {"cut": cut_rule_for(tree, None)} | given
        offered = {key: offered[key] for key in [*USUAL, "cut"]}
        options = options_for(getattr(gt, name), **offered)
        answer["settings"] = {"search": name, **options}
        if "bounds" in options:
            options["bounds"] = read_numbers(offered["bounds"] or "-inf inf")
        run = gt.trace(getattr(gt, name), tree, **options)
        answer["film"] = film_data(film(run, shapes=given.get("shapes", "squares")))
    except GameTreeError as error:
        answer["refusal"] = by_the_menu(str(error))
    return json.dumps(answer)
