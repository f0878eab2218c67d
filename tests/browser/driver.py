"""Real JupyterLab in real Chromium, for the tests to drive."""

import os
import re
import secrets
import shutil
import socket
import subprocess
import sys
import time
import warnings
from contextlib import contextmanager, suppress
from pathlib import Path
from urllib.parse import urlsplit

import nbformat
from playwright.sync_api import TimeoutError as PageTimeout
from playwright.sync_api import expect, sync_playwright

ROOT = Path(__file__).resolve().parents[2]
AXE = ROOT / "node_modules/axe-core/axe.min.js"
SCREEN = {"width": 1366, "height": 768}
PRELUDE = "import gametree as gt\nfrom gametree import games\n"
PANEL = "jupyterapp.shell.currentWidget"
expect.set_options(timeout=30_000)


def find_chromium():
    names = [
        os.environ.get("CHROMIUM"),
        "chromium",
        "chromium-browser",
        "google-chrome",
    ]
    return next(filter(None, (shutil.which(name) for name in names if name)), None)


@contextmanager
def chromium():
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(
            executable_path=find_chromium(), args=["--disable-quic"]
        )
        yield browser
        browser.close()


def watched_page(browser, **options):
    """A page, and a list that gathers its script errors and outside requests."""
    page, faults = browser.new_context(**{"viewport": SCREEN} | options).new_page(), []
    page.on("dialog", lambda dialog: dialog.accept())  # "Leave site?"
    page.set_default_timeout(60_000)

    def note(request):
        url = urlsplit(request.url)
        if url.scheme.startswith("http") and url.hostname != "127.0.0.1":
            faults.append(f"request to {request.url}")

    def note_error(error):
        """JupyterLab has errors of its own. Our scripts have data: and blob: URLs."""
        frames = re.findall(r"\n +at (?!JSON\.parse ).*", error.stack or "")
        if not frames or "/static/" not in frames[0]:
            faults.append(f"script error: {error}")

    page.on("request", note)
    page.on("pageerror", note_error)
    return page, faults


def phone_page(browser, width=360, height=740):
    size = {"width": width, "height": height}
    touch = {"is_mobile": True, "has_touch": True}
    return watched_page(browser, viewport=size, screen=size, **touch)


def press(widget, name):
    widget.get_by_role("button", name=name, exact=True).first.click()


def serious_findings(element):
    """What axe-core finds seriously wrong with an element, for accessibility."""
    if not element.page.evaluate("'axe' in window"):
        element.page.evaluate(AXE.read_text(encoding="utf-8"))
    violations = element.evaluate("async e => (await axe.run(e)).violations")
    return [
        f"{found['id']}: {found['nodes'][0]['html'][:200]}"
        for found in violations
        if found["impact"] in ("serious", "critical")
    ]


class Lab:
    """`gametree lab`, with a page on it."""

    scratch = "scratch.ipynb"

    def __init__(self, page, faults, server):
        self.page, self.faults, self.server = page, faults, server
        self.url, self.folder = server.url, server.course

    @property
    def notebook(self):
        return self.page.locator("#" + self.page.evaluate(f"{PANEL}.id"))

    @property
    def start_button(self):
        return self.notebook.get_by_role("button", name="▶ Start")

    def start(self):
        self.start_button.click()
        expect(self.start_button).to_be_hidden(timeout=120_000)
        self.wait_until_saved()

    def wait_until_saved(self):
        """Until the notebook's file names every widget that it now shows."""
        path = self.page.evaluate(f"{PANEL}.context.path")
        shown = self.page.evaluate(f"{PANEL}.model.toString()")
        widgets = set(re.findall(r'"model_id": ?"(\w+)"', shown))
        for _ in range(300):
            with suppress(FileNotFoundError):  # it is being replaced
                if widgets <= set(re.findall(r"\w+", self.stored(path))):
                    return
            self.page.wait_for_timeout(100)
        raise AssertionError(f"{path} was not saved")

    def stored(self, path):
        return (self.folder / path).read_text("utf-8")

    def close_notebook(self):
        script = f"""async () => {{
            const panel = {PANEL};
            await panel.sessionContext.shutdown();
            // Closing in the middle of a save leaves a dialog that blocks later tests.
            do await new Promise(done => setTimeout(done, 300));
            while (panel.isSaving);
            panel.dispose();
        }}"""
        self.page.evaluate(script)

    def wait_for_kernel(self):
        """Until it has answered what was sent before, if there is a kernel."""
        script = f"{PANEL}.sessionContext.session?.kernel.requestKernelInfo()"
        self.page.evaluate(script)

    def restart_kernel(self):
        self.page.evaluate(f"{PANEL}.sessionContext.restartKernel()")

    def reload(self, path=None):
        """Load the page again, with only this notebook or the current one open."""
        path = path or self.page.evaluate(f"{PANEL}.context.path")
        self.page.goto(f"{self.url}/lab/tree/{path}?reset&token={self.server.token}")
        self.wait_for_notebook(path)

    def command(self, name, **arguments):
        script = (
            "async ([name, args]) => { await jupyterapp.commands.execute(name, args) }"
        )
        self.page.evaluate(script, [name, arguments])

    def open(self, path):
        self.command("docmanager:open", path=path)
        try:
            self.wait_for_notebook(path)
        except PageTimeout:
            # The page is shared, so whatever blocks it would fail every later test.
            dialogs = self.page.locator(".jp-Dialog").all_inner_texts()
            state = self.page.evaluate(
                f"""[{PANEL}?.context?.path,
                    {PANEL}?.sessionContext?.session?.kernel?.status]"""
            )
            warnings.warn(f"Reloaded for {path}: {state} {dialogs}", stacklevel=1)
            self.reload(path)

    def wait_for_notebook(self, path):
        self.page.wait_for_function(
            """path => {
                const panel = window.jupyterapp?.shell.currentWidget;
                return panel?.context?.path === path
                    && panel.sessionContext.session?.kernel?.status === "idle";
            }""",
            arg=path,
        )
        script = f"""() => {{
            const panel = {PANEL};
            panel.context.saveState.connect((_, state) => {{
                panel.isSaving = state === "started";
            }});
        }}"""
        self.page.evaluate(script)

    def run_all(self):
        """Run the open notebook, and give the errors of its cells."""
        self.command("notebook:run-all-cells")
        outputs = [o for cell in self.cells() for o in cell.get("outputs", [])]
        return [f"{o['ename']}: {o['evalue']}" for o in outputs if "ename" in o]

    def bring_to_life(self, path):
        """Run a saved notebook, see each of its widgets appear, and close it."""
        self.open(path)
        expect(self.start_button).to_be_visible()
        assert self.run_all() == []
        live = [
            index
            for index, cell in enumerate(self.cells())
            for output in cell.get("outputs", [])
            if any("widget-view" in kind for kind in output.get("data", {}))
        ]
        assert live
        for index in live:
            expect(self.go_to_cell(index).locator(".gametree").first).to_be_visible()
        expect(self.start_button).to_be_hidden()
        cells = self.cells()
        self.close_notebook()
        return cells

    def cells(self):
        return self.page.evaluate(f"{PANEL}.model.toJSON()")["cells"]

    def go_to_cell(self, index):
        self.page.evaluate(f"i => {PANEL}.content.activeCellIndex = i", index)
        self.page.evaluate(f"i => {PANEL}.content.scrollToItem(i)", index)
        return self.page.locator(".jp-Cell.jp-mod-active:visible")

    def show(self, code):
        """Run code, with `gt` and `games` imported, and give the widget it shows."""
        self.open(self.scratch)
        self.page.evaluate(
            """code => {
                const cell = jupyterapp.shell.currentWidget.content.widgets[0];
                cell.model.sharedModel.setSource(code);
                cell.inputHidden = true;
            }""",
            PRELUDE + code,
        )
        assert self.run_all() == []
        return self.widget()

    def widget(self, index=0):
        """One of the widgets of the current notebook."""
        outermost = ".jp-OutputArea-output .gametree:not(.gametree *):visible"
        widget = self.notebook.locator(outermost).nth(index)
        widget.wait_for()
        widget.scroll_into_view_if_needed()
        return widget

    def theme(self, name):
        """Switch to the "Light" or the "Dark" theme."""
        self.command("apputils:change-theme", theme=f"JupyterLab {name}")
        themed = f"body[data-jp-theme-name='JupyterLab {name}']"
        self.page.wait_for_selector(themed, state="attached")
        self.page.wait_for_selector("#jupyterlab-splash", state="detached")


class Server:
    """`gametree lab` on a course and a Jupyter home of its own, inside `folder`."""

    def __init__(self, folder, options):
        with socket.socket() as probe:
            probe.bind(("127.0.0.1", 0))
            self.port = probe.getsockname()[1]
        self.url, self.token = f"http://127.0.0.1:{self.port}", secrets.token_hex(8)
        self.home, self.course = folder / "home", folder / "course"
        self.log, self.options = folder / "server.log", options

    def start(self):
        options = [f"--port={self.port}", "--ip=127.0.0.1", "--no-browser"]
        options += ["--allow-root", "--expose-app-in-browser"]
        options += ["--ServerApp.port_retries=0", *self.options]
        private = {f"JUPYTER_{n}_DIR": str(self.home / n) for n in ("CONFIG", "DATA")}
        with self.log.open("w") as log:
            self.process = subprocess.Popen(
                [sys.executable, "-m", "gametree", "lab", self.course, *options],
                env={**os.environ, **private, "JUPYTER_TOKEN": self.token},
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
            )
        for _ in range(1200):
            assert self.process.poll() is None, self.log.read_text()
            with socket.socket() as probe:
                if probe.connect_ex(("127.0.0.1", self.port)) == 0:
                    break
            time.sleep(0.1)

    def stop(self):
        self.process.terminate()
        self.process.wait()


def write_notebook(path, *sources):
    cells = [nbformat.v4.new_code_cell(source) for source in sources]
    kernel = {"name": "python3", "display_name": "Python 3"}
    path.parent.mkdir(parents=True, exist_ok=True)
    nbformat.write(
        nbformat.v4.new_notebook(cells=cells, metadata={"kernelspec": kernel}), path
    )


@contextmanager
def jupyterlab(browser, folder, *options):
    server = Server(folder, options)
    write_notebook(server.course / "scratch.ipynb", "")
    try:
        server.start()
        page, faults = watched_page(browser)
        lab = Lab(page, faults, server)
        page.goto(f"{lab.url}/?token={server.token}")
        lab.wait_for_notebook("notebooks/00-start-here.ipynb")
        yield lab
        page.context.close()
    finally:
        server.stop()
