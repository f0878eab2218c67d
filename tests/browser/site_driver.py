"""The site on a plain static server, under a sub-path, with a page on it."""

import base64
import json
import time
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

from browser.driver import PANEL, Lab, watched_page

FIRST = "notebooks/00-start-here.ipynb"


class Handler(SimpleHTTPRequestHandler):
    def send_head(self):
        if self.server.refused and self.server.refused in self.path:
            return self.send_error(503)
        if self.server.delayed and self.server.delayed in self.path:
            time.sleep(8)
        return super().send_head()

    def end_headers(self):
        if self.server.isolates:
            self.send_header("Cross-Origin-Opener-Policy", "same-origin")
            self.send_header("Cross-Origin-Embedder-Policy", "require-corp")
        super().end_headers()

    def copyfile(self, source, target):
        data = source.read()
        self.server.sent.append((self.path, len(data)))
        target.write(data)

    def log_message(self, *_):
        pass


@contextmanager
def served(folder):
    """`sent` lists the path and size of every file that the server has sent."""
    handler = partial(Handler, directory=folder.parent.parent)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        place = f"{folder.parent.name}/{folder.name}"
        server.url = f"http://127.0.0.1:{server.server_port}/{place}"
        server.course, server.refused, server.sent = None, None, []
        server.delayed, server.isolates = None, False
        Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield server
        finally:
            server.shutdown()


class Site(Lab):
    scratch = "notebooks/scratch.ipynb"

    def reload(self, path=None):
        path = path or self.page.evaluate(f"{PANEL}.context.path")
        self.page.goto(f"{self.url}/lab/index.html?path={path}")
        self.wait_for_notebook(path)

    def stored(self, path):
        """The text of a file in the browser's storage."""
        return self.stored_bytes(path).decode()

    def stored_bytes(self, path):
        script = "path => jupyterapp.serviceManager.contents.get(path, {content: true})"
        file = self.page.evaluate(script, path)
        if file["format"] == "base64":
            return base64.b64decode(file["content"])
        is_text = file["format"] == "text"
        return (file["content"] if is_text else json.dumps(file["content"])).encode()

    def fetched(self, word):
        return any(word in path for path, _ in self.server.sent)

    def run_timed(self):
        """Run the notebook a cell at a time, and give each code cell's seconds."""
        script = f"""async index => {{
            const notebook = {PANEL}.content;
            if (notebook.widgets[index].model.type !== "code") return false;
            notebook.activeCellIndex = index;
            await jupyterapp.commands.execute("notebook:run-cell");
            return true;
        }}"""
        seconds = {}
        for index in range(self.page.evaluate(f"{PANEL}.content.widgets.length")):
            start = time.monotonic()
            if self.page.evaluate(script, index):
                seconds[index] = time.monotonic() - start
        return seconds


@contextmanager
def visit(browser, server, first=FIRST, **options):
    """A first visit to the front page, from a browser that has kept nothing."""
    page, faults = watched_page(browser, **options)
    site = Site(page, faults, server)
    try:
        page.goto(f"{server.url}/")
        site.wait_for_notebook(first)
        yield site
    finally:
        page.context.close()
