"""A notebook opens well on the first visit, the next day and after a restart."""

import json

import nbformat
import pytest
from browser import driver
from browser.driver import PANEL, PRELUDE, press
from jupyterlab.commands import get_app_dir
from nbformat.sign import NotebookNotary
from playwright.sync_api import expect

pytestmark = pytest.mark.slow

VIEW = "application/vnd.jupyter.widget-view+json"
FIRST = "notebooks/00-start-here.ipynb"
GONE = "Error displaying widget"


def is_asleep(lab, pictures):
    expect(lab.start_button).to_be_enabled()
    # By now ipywidgets has asked the kernel for its widgets, and would complain.
    lab.wait_for_kernel()
    expect(lab.notebook.locator(".jp-OutputArea img")).to_have_count(pictures)
    expect(lab.notebook.locator(".gametree")).to_have_count(0)
    expect(lab.notebook).not_to_contain_text(GONE)


def works(lab):
    stepper = lab.widget(0)
    press(stepper, "Last step")
    expect(stepper).to_contain_text("The value is 3")
    press(lab.widget(2), "take 1")
    expect(lab.widget(2)).to_contain_text("The computer played")


def test_run_save_restart_the_server_and_reopen(own_lab):
    lab = own_lab
    is_asleep(lab, pictures=4)
    lab.start()
    works(lab)
    assert (lab.folder / FIRST).read_text(encoding="utf-8").count(VIEW) == 3

    lab.reload()  # the kernel is still there, so the widgets are too
    expect(lab.widget(2)).to_contain_text("The computer played")
    expect(lab.start_button).to_be_hidden()

    lab.server.stop()
    expect(lab.notebook.locator(".gametree")).to_have_count(0)
    lab.server.start()
    lab.reload()
    is_asleep(lab, pictures=4)
    count = f"""async () => {{
        const kernel = {PANEL}.sessionContext.session.kernel;
        const reply = await kernel.requestExecute({{ code: "0" }}).done;
        return reply.content.execution_count;
    }}"""
    assert lab.page.evaluate(count) == 1  # nothing has run unasked
    lab.start()
    works(lab)

    lab.restart_kernel()
    is_asleep(lab, pictures=4)
    lab.start()
    works(lab)

    lab.page.evaluate(f"{PANEL}.sessionContext.shutdown()")
    is_asleep(lab, pictures=4)
    lab.start()
    works(lab)
    assert "Fail to get yarn" not in lab.server.log.read_text()


def test_a_reload_after_run_all_or_with_a_busy_kernel_keeps_the_game(own_lab):
    lab = own_lab
    lab.start()
    assert lab.run_all() == []
    works(lab)
    lab.page.keyboard.press("Shift+Enter")
    lab.wait_until_saved()
    hold = lab.folder / "notebooks/hold"
    hold.touch()
    code = "import os, time\nwhile os.path.exists('hold'): time.sleep(0.05)"
    kernel = f"{PANEL}.sessionContext.session.kernel"
    lab.page.evaluate(f"code => void {kernel}.requestExecute({{ code }})", code)
    lab.page.reload()
    lab.page.get_by_role("button", name="▶ Start").click()
    expect(lab.notebook).to_contain_text("Waiting for the kernel")
    hold.unlink()
    expect(lab.start_button).to_be_hidden()
    expect(lab.widget(2)).to_contain_text("The computer played")


def test_a_reload_keeps_a_widget_whose_state_comes_as_jupyterlab_gives_up(own_lab):
    """It looks for 2 s. So the state is late, and the clock jumps as it comes."""
    own_lab.show(
        "import ipywidgets, time\n"
        "answer = ipywidgets.Widget._handle_control_comm_msg\n"
        "late = lambda message: (time.sleep(1), answer(message))\n"
        "ipywidgets.Widget._handle_control_comm_msg = late\n"
        'gt.question("value", 1)'
    )
    own_lab.wait_until_saved()
    own_lab.page.add_init_script(
        """const [now, Socket] = [Date.now, WebSocket];
        window.WebSocket = class extends Socket {
            constructor(...given) {
                super(...given);
                this.addEventListener("message", ({ data }) => {
                    const text = data.byteLength ? new TextDecoder().decode(data) : "";
                    if (text.includes("update_states")) Date.now = () => now() + 2000;
                });
            }
        };"""
    )
    own_lab.reload()
    expect(own_lab.notebook.get_by_label("Your answer")).to_be_visible()
    assert own_lab.page.evaluate("Date.now() - new Date()") > 1000


def test_a_second_tab_raises_no_dialog_and_its_restart_is_noticed(own_lab):
    lab = own_lab
    other = driver.Lab(lab.page.context.new_page(), [], lab.server)
    other.page.goto(f"{lab.url}/lab/workspaces/other/tree/{FIRST}")
    other.wait_for_notebook(FIRST)
    lab.start()
    other.start_button.click()
    expect(other.start_button).to_be_hidden()
    works(other)
    other.page.wait_for_timeout(2000)
    assert other.page.locator(".jp-Dialog").count() == 0
    other.restart_kernel()
    is_asleep(lab, pictures=4)
    lab.start()
    works(lab)


def test_start_may_be_pressed_before_the_kernel_is_ready(lab):
    driver.write_notebook(lab.folder / "eager.ipynb", PRELUDE, "gt.game_sorter()")
    lab.command("docmanager:open", path="eager.ipynb")
    for _ in range(2):
        lab.start()
        press(lab.widget(), "Check")
        expect(lab.widget()).to_contain_text("✓ Right.")
        lab.page.evaluate(f"void {PANEL}.sessionContext.restartKernel()")
    lab.start()
    lab.close_notebook()


def test_starting_leaves_the_reader_where_they_were(lab):
    lab.open("notebooks/04-alpha-beta.ipynb")
    heading = lab.notebook.locator("h2").nth(5)
    for _ in range(3):  # cells take their true height only once they are in sight
        heading.evaluate("e => e.scrollIntoView({ block: 'start' })")
        lab.page.wait_for_timeout(300)
    before = heading.bounding_box()["y"]
    lab.start()
    lab.page.wait_for_timeout(4000)
    assert lab.notebook.locator(".gametree-stepper").count() > 1
    assert heading.bounding_box()["y"] == pytest.approx(before, abs=3)
    lab.close_notebook()


def test_the_reader_may_scroll_while_it_starts(lab):
    wait = "import os, time\nwhile os.path.exists('hold'): time.sleep(0.05)"
    cells = PRELUDE, wait, *["pass\n" * 10] * 12
    driver.write_notebook(lab.folder / "long.ipynb", *cells)
    lab.open("long.ipynb")
    scroller = lab.notebook.locator(".jp-WindowedPanel-outer")
    (lab.folder / "hold").touch()
    try:
        lab.start_button.click()
        expect(lab.notebook).to_contain_text("cell 2 of 14")
        scroller.hover()
        lab.page.mouse.wheel(0, 1200)
        expect(scroller).to_have_js_property("scrollTop", 1200)
    finally:
        (lab.folder / "hold").unlink()
    expect(lab.start_button).to_be_hidden()
    assert scroller.evaluate("e => e.scrollTop") == pytest.approx(1200, abs=100)
    lab.close_notebook()


def test_a_broken_cell_does_not_keep_the_rest_asleep(lab):
    cells = PRELUDE, "def minimax(game, state", "gt.game_sorter()"
    driver.write_notebook(lab.folder / "broken.ipynb", *cells)
    lab.open("broken.ipynb")
    lab.start()
    expect(lab.widget()).to_contain_text("Right first time")
    lab.close_notebook()


def test_an_interrupt_stops_the_start(lab):
    cells = PRELUDE, "import time; print('asleep'.upper()); time.sleep(600)", "6 * 7"
    driver.write_notebook(lab.folder / "slow.ipynb", *cells)
    lab.open("slow.ipynb")
    lab.start_button.click()
    expect(lab.notebook).to_contain_text("ASLEEP")
    lab.command("notebook:interrupt-kernel")
    expect(lab.notebook).not_to_contain_text("Starting")
    expect(lab.notebook.locator(".jp-OutputArea-executeResult")).to_have_count(0)
    lab.close_notebook()


def test_only_our_widgets_are_touched_even_as_first_released(lab):
    theirs = """
import anywidget, ipywidgets
class Theirs(anywidget.AnyWidget):
    _esm = "export default { render({ el }) { el.textContent = 'theirs' } }"
display(ipywidgets.Button(), Theirs())"""
    ours = PRELUDE + "gt.workbench()", "gt.exercise('minimax/write-minimax')"
    path = lab.folder / "mixed.ipynb"
    driver.write_notebook(path, *ours, theirs)
    lab.open(path.name)
    lab.start()
    lab.close_notebook()
    notebook = nbformat.read(path, 4)
    for cell in notebook.cells[:2]:
        del cell.outputs[0].metadata["gametree"]
    nbformat.write(notebook, path)
    with NotebookNotary(data_dir=str(lab.server.home / "DATA")) as notary:
        notary.sign(notebook)

    lab.open(path.name)
    outputs = lab.notebook.locator(".jp-OutputArea-output")
    expect(outputs.filter(has_text=GONE)).to_have_count(2)
    expect(outputs.nth(0).locator("img")).to_be_visible()
    expect(outputs.nth(1)).to_contain_text("minimax(game, state)")
    lab.close_notebook()


def test_another_project_s_notebook_has_no_bar(lab):
    driver.write_notebook(lab.folder / "other.ipynb", "import math")
    lab.open("other.ipynb")
    assert lab.start_button.count() == 0
    lab.close_notebook()


def test_the_site_s_settings_hold_and_run_all_needs_no_extension(browser, tmp_path):
    site = tmp_path / "site"
    (site / "settings").mkdir(parents=True)
    for folder in ("static", "schemas", "themes"):
        (site / folder).symlink_to(f"{get_app_dir()}/{folder}")
    theme = {"@jupyterlab/apputils-extension:themes": {"theme": "JupyterLab Dark"}}
    (site / "settings/overrides.json").write_text(json.dumps(theme))
    (site / "settings/page_config.json").write_text(
        '{"disabledExtensions": ["gametree"]}'
    )
    old = nbformat.read(driver.ROOT / FIRST, 4)
    old.metadata.pop("gametree")
    old.cells[0].source = "# An earlier version"
    (tmp_path / "course/notebooks").mkdir(parents=True)
    nbformat.write(old, tmp_path / "course" / FIRST)

    with driver.jupyterlab(browser, tmp_path, f"--app-dir={site}") as lab:
        expect(lab.page.locator("body")).to_have_attribute(
            "data-jp-theme-light", "false"
        )
        expect(lab.notebook).to_contain_text("An earlier version")
        said = lab.server.log.read_text()
        assert f"newer version of 1 notebook:\n  {FIRST}\n" in said
        assert lab.start_button.count() == 0
        assert lab.run_all() == []
        works(lab)
        assert lab.page.get_by_text("Jupyter news").count() == 0
