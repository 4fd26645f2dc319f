"""A student's JupyterLab, started from the handout's environment and worked in Chromium."""

import json
import secrets
import shutil
import subprocess
import symtable
import time

import pytest
from playwright.sync_api import expect, sync_playwright

from autograder import cells
from autograder.answers import Solutions, catalogue
from autograder.course import Course
from benchmarks.student import shows_widget, solved_lab
from support.courses import PROJECT

LABS = Course.open(PROJECT).labs()
PATIENCE = 120_000  # milliseconds
# Nothing is fetched, and every cell is on the page whether or not it is in view.
OPTIONS = [
    "--LabApp.news_url=None",
    "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
    "--LabApp.extension_manager=readonly",
    "--LabApp.expose_app_in_browser=True",
]
SETTINGS = {
    "notebook-extension/tracker": {"windowingMode": "none"},
    "apputils-extension/notification": {"fetchNews": "false"},
}


class Lab:
    def __init__(self, browser, folder, server):
        self.folder, self.page = folder, browser.new_page()
        self.page.set_default_timeout(PATIENCE)
        self.page.goto(f"{server['url']}lab?token={server['token']}")
        self.page.locator(".jp-Launcher").wait_for()

    def command(self, name, **arguments):
        self.page.evaluate("both => { jupyterapp.commands.execute(...both) }", [name, arguments])

    def open(self, notebook):
        """Returns its tab's contents, once its kernel is ready."""
        name = f"{secrets.token_hex(4)}.ipynb"
        (self.folder / name).write_text(json.dumps(notebook))
        self.command("docmanager:open", path=name)
        self.page.wait_for_function(
            """name => {
                const session = jupyterapp.shell.currentWidget?.sessionContext
                return session?.path == name && session.kernelDisplayStatus == "idle"
            }""",
            arg=name,
        )
        return self.page.locator("#" + self.page.evaluate("jupyterapp.shell.currentWidget.id"))


@pytest.fixture(scope="module")
def lab(student, tmp_path_factory):
    folder, home = tmp_path_factory.mktemp("work"), tmp_path_factory.mktemp("jupyter")
    for name, values in SETTINGS.items():
        file = home / f"lab/user-settings/@jupyterlab/{name}.jupyterlab-settings"
        file.parent.mkdir(parents=True)
        file.write_text(json.dumps(values))
    places = {f"JUPYTER_{kind}_DIR": str(home) for kind in ("CONFIG", "DATA", "RUNTIME")}
    command = [student.root / "bin/python", "-m", "jupyterlab", "--no-browser", "--allow-root"]
    expect.set_options(timeout=PATIENCE)
    with (
        subprocess.Popen(
            [*command, "--ip=127.0.0.1", "--port=0", *OPTIONS],
            cwd=folder,
            env=student.variables | places,
        ) as server,
        sync_playwright() as playwright,
    ):
        try:
            browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
            while not list(home.glob("jpserver-*-open.html")):
                assert server.poll() is None
                time.sleep(0.1)
            yield Lab(browser, folder, json.loads(next(home.glob("jpserver-*.json")).read_text()))
        finally:
            server.terminate()


def type_and_check(tab, number, code):
    """Replaces the text of a cell, and runs it and the check below it."""
    keyboard = tab.page.keyboard
    tab.locator(".jp-Cell").nth(number).locator(".cm-content").click()
    keyboard.press("ControlOrMeta+a")
    keyboard.insert_text(code)
    keyboard.press("Shift+Enter")
    expect(tab.locator(".jp-Cell").nth(number + 1)).to_contain_class("jp-mod-active")
    keyboard.press("Shift+Enter")


def test_wrong_answer_gets_its_hint_and_right_answer_passes(lab, handout):
    name, course = "inverse_document_frequency", Course.open(PROJECT)
    entry = catalogue(course, Solutions.read(course, "tfidf"))[name]
    notebook = cells.read_notebook(handout / "03-tf-idf/03-tf-idf.ipynb")
    kept = ("imports", name, f"{name}-check", "progress")
    notebook["cells"] = [cell for cell in notebook["cells"] if cells.grade_id(cell) in kept]
    tab = lab.open(notebook)
    verdict, progress = (tab.locator(".jp-Cell").nth(n).get_by_role("status") for n in (2, 3))

    lab.command("notebook:run-all-cells")
    expect(verdict).to_contain_text(f"{name}: not attempted yet")
    expect(progress).to_contain_text("0 of")

    type_and_check(tab, 1, entry.mistakes[0].code)
    expect(verdict).to_contain_text(entry.mistakes[0].hint.replace("`", ""))
    expect(verdict).to_contain_text("you gave")

    type_and_check(tab, 1, entry.right[0].code)
    expect(verdict).to_contain_text(f"✓ {name}: all")
    lab.command("notebook:run-all-cells")
    expect(progress).to_contain_text("1 of")


def needed_by_the_widget(notebook):
    """The widget's cell, and the earlier ones that bind a name that it uses, and so on."""
    code = [cell for cell in notebook["cells"] if cell["cell_type"] == "code"]
    last = code.index(next(filter(shows_widget, code)))
    kept, wanted = [], set()
    for cell in reversed(code[: last + 1]):
        bound, used = names_in(symtable.symtable(cell["source"], "", "exec"))
        if bound & wanted or not kept or cell is code[0]:
            kept.insert(0, cell)
            wanted = (wanted | used) - bound
    return notebook | {"cells": kept}


def names_in(scope):
    """The global names that a scope binds, and those that it uses."""
    symbols = [symbol for symbol in scope.get_symbols() if symbol.is_global()]
    used = {s.get_name() for s in symbols if s.is_referenced()}
    bound = {s.get_name() for s in symbols if s.is_assigned() or s.is_imported()}
    return bound, used.union(*(names_in(inner)[1] for inner in scope.get_children()))


@pytest.mark.parametrize("name", LABS)
def test_widget_responds_to_each_of_its_controls(name, lab):
    tab = lab.open(needed_by_the_widget(solved_lab(Course.open(PROJECT), name)))
    lab.command("notebook:run-all-cells")
    widget, error = tab.locator(".wordlabs-widget"), tab.locator("[data-mime-type$=error]")
    result = widget.locator(".wordlabs-result")
    expect(result.or_(error)).to_be_visible()
    assert error.all_inner_texts() == []
    controls = widget.locator("[role=slider], input[type=text], select").all()
    assert controls
    words = iter(["sea", "water", "land"])
    for control in controls:
        before = result.inner_html()
        match control.evaluate("element => element.tagName"):
            case "INPUT":
                control.fill(next(words))
            case "SELECT":
                control.select_option(index=int(control.evaluate("e => e.selectedIndex == 0")))
            case _:
                at_start = control.evaluate("e => +e.ariaValueNow == +e.ariaValueMin")
                control.press("End" if at_start else "Home")
        changed = "([result, before]) => result.innerHTML != before"
        lab.page.wait_for_function(changed, arg=[result.element_handle(), before])
        assert "the code stopped" not in result.inner_text()
