"""The site's cold start, and its slowest cells. It needs npm and Chromium."""

import statistics
import sys
import tempfile
import time
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parent.parent))
from browser.driver import chromium, watched_page
from browser.site_driver import served, visit

from gametree.cli import main
from notebooks import NOTEBOOKS, ROOT


def cold_start(browser, server, path):
    """Seconds and bytes to a live stepper, with nothing cached."""
    page, _ = watched_page(browser)
    server.sent.clear()
    start = time.monotonic()
    page.goto(f"{server.url}/{path}")
    if path == "tree.html":
        page.locator(".gametree-stepper").wait_for()
    else:
        page.get_by_role("button", name="▶ Start").click()
        page.locator(".gametree-stepper").first.wait_for(state="attached")
    measured = time.monotonic() - start, sum(size for _, size in server.sent)
    page.context.close()
    return measured


def report(browser, server):
    for path in ("tree.html", "index.html"):
        starts = [cold_start(browser, server, path) for _ in range(5)]
        seconds, sizes = zip(*starts, strict=True)
        print(f"{path}, cold: median {statistics.median(seconds):.1f} s,", end=" ")
        print(f"{min(seconds):.1f} to {max(seconds):.1f} s; {max(sizes) / 1e6:.1f} MB")
    cells, openings = {}, []
    with visit(browser, server) as site:
        site.close_notebook()
        for path in NOTEBOOKS:
            name, start = path.relative_to(ROOT).as_posix(), time.monotonic()
            site.open(name)
            openings.append(time.monotonic() - start)
            cells |= {(name, index): s for index, s in site.run_timed().items()}
            site.close_notebook()
    print(f"Opening a further notebook: median {statistics.median(openings):.1f} s")
    print(f"The slowest of {len(cells)} cells:")
    for name, index in sorted(cells, key=cells.get, reverse=True)[:5]:
        print(f"{cells[name, index]:5.1f} s  {name}, cell {index + 1}")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder, chromium() as browser:
        assert main(["site", f"{folder}/course"]) == 0
        with served(Path(folder, "course")) as server:
            report(browser, server)
