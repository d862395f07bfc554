"""Notebook 7 itself, and what can be tried here of Colab and VS Code."""

import json
import os
from importlib.util import find_spec

import nbformat
import pytest
from conftest import needs_browser
from lessons import cells_tagged, each_notebook, lesson, outputs_of, text_of
from nbformat.v4 import new_code_cell

from helpers import cli
from helpers.workspace.history import origin_of
from helpers.workspace.merge import merged
from helpers.workspace.short_cells import code_of, in_full, shortened
from helpers.workspace.stills import WIDGET_VIEW
from tools import figures
from tools.lab import open_lab
from tools.notebooks import ROOT, execute, read
from tools.release import VERSION

OLD_WIDGETS = ROOT / "build" / "ipywidgets-7"
IN_CI = os.environ.get("REQUIRE_BROWSER")


@needs_browser
@pytest.mark.skipif(not (IN_CI or find_spec("notebook")), reason="needs the notebook package")
def test_notebook_7_folds_slides_checks_and_saves(tmp_path):
    cli.main(["copy", str(tmp_path)])
    name = "05_model_selection.ipynb"
    with open_lab(tmp_path, notebook_7=True) as lab:
        lab.run(name)
        page = lab.page
        assert page.evaluate("window.jupyterapp.name") == "Jupyter Notebook"
        assert page.locator(".jp-InputPlaceholder").count() == len(
            cells_tagged(lesson("05"), "hide-input")
        )
        before = page.locator(".widget-image").first.get_attribute("src")
        page.locator(".noUi-handle").first.hover()  # Notebook 7 keeps the arrow keys to itself
        page.mouse.down()
        page.mouse.move(1100, 500, steps=5)
        page.mouse.up()
        page.wait_for_function(
            "old => document.querySelector('.widget-image').src != old", arg=before
        )
        assert page.locator(".widget-readout").first.inner_text() == "9"
        assert page.get_by_text("sine_regression: not attempted yet").is_visible()
        assert page.locator("[data-mime-type='application/vnd.jupyter.stderr']").count() == 0
        lab.command("docmanager:save")
    saved = (tmp_path / name).read_text(encoding="utf-8")
    assert WIDGET_VIEW not in saved and "To wake its sliders" in saved
    assert saved != (ROOT / "notebooks" / name).read_text(encoding="utf-8")


@each_notebook
@pytest.mark.skipif(
    not (IN_CI or OLD_WIDGETS.is_dir()),
    reason="needs: pip install --no-deps --target build/ipywidgets-7 -r .ci/ipywidgets-7.txt",
)
def test_the_lesson_runs_and_its_sliders_move_on_colabs_ipywidgets(path, tmp_path, monkeypatch):
    monkeypatch.setenv("PYTHONPATH", os.pathsep.join([str(OLD_WIDGETS), str(ROOT)]))
    notebook = read(path)
    notebook.cells.append(new_code_cell("print(__import__('ipywidgets').__version__)"))
    execute(run := figures.watched(notebook), tmp_path)
    assert text_of([run.cells[-2]]).startswith("7.7.")
    assert [o.text for o in outputs_of(run.cells) if o.get("name") == "stderr"] == []
    stored = json.loads((figures.STORE / f"{path.stem}.json").read_text())
    assert figures.differing(figures.numbers_in(run), stored) == []


@each_notebook
def test_drawing_cells_fold_in_jupyter_and_in_colab(path):
    for cell in cells_tagged(read(path), "hide-input"):
        assert cell.metadata.jupyter.source_hidden, cell.id
        assert cell.metadata.cellView == "form" and cell.source.startswith("# @title "), cell.id


@each_notebook
def test_the_short_form_has_no_long_drawing_cell_and_loses_nothing(path):
    short = shortened(read(path))
    nbformat.validate(short)
    assert max(len(cell.source.splitlines()) for cell in cells_tagged(short, "hide-input")) <= 4
    assert in_full(short) == read(path)


def test_the_short_form_draws_the_same(tmp_path):
    execute(run := figures.watched(shortened(lesson("05"))), tmp_path)
    stored = json.loads((figures.STORE / "05_model_selection.json").read_text())
    assert figures.differing(figures.numbers_in(run), stored) == []
    assert text_of(run.cells[1:-1]) == text_of(lesson("05").cells)


def test_an_update_takes_the_short_calls_for_ours_and_keeps_what_was_added():
    worked = shortened(new := lesson("05"))
    next(cell for cell in worked.cells if cell.id == "show-data").source += "\nmine = 1"
    ours = {cell.source for cell in new.cells}
    [added] = [c for c in merged(worked, origin_of(worked), new).cells if c.source not in ours]
    assert added.source.splitlines()[1:] == ["mine = 1"]


def test_a_call_for_an_unknown_cell_says_so():
    with pytest.raises(ValueError, match="has no cell 'gone'"):
        code_of("05_model_selection", "gone", VERSION)
