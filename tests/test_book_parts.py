"""The steps of the book's build, without Sphinx or a browser."""

import re

import nbformat
import pytest
from bs4 import BeautifulSoup
from lessons import answer, cells_tagged, each_notebook, lesson
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

import helpers as h
from helpers.workspace.stills import OURS
from tools.book import frames, runs
from tools.book.pages import page
from tools.book.pristine import pristine
from tools.notebooks import read

ODD_SLIDER = """
import helpers

figure, ax = helpers.panels()

def draw(word):
    ax.plot([0, 1], [0, len(word)])
    return f"<i>{word}</i>"

words = helpers.slider('<b>"a"</b>', ["</script>", "<u>'", "&lt;"], "<u>'")
helpers.explore(figure, draw, '"><s>', word=words)
"""


def essence(notebook):
    return [(c.id, c.cell_type, c.source, c.metadata) for c in notebook.cells]


@each_notebook
def test_the_pristine_lesson_is_the_stored_one(path):
    assert essence(pristine(path)) == essence(read(path))


def test_nothing_of_a_students_work_gets_into_the_book(tmp_path):
    worked = answer(lesson("05"))
    cells_tagged(worked, "answer")[0].source += "\nmine"
    cells_tagged(worked, "settings")[0].source = "my_table = 'mine.csv'"
    cells_tagged(worked, "hide-input")[0].metadata.jupyter = {}
    worked.cells[0].source += "\nmine"
    worked.cells.insert(3, new_code_cell("mine = 1"))
    worked.metadata.authors = [{"name": "mine"}]
    nbformat.write(worked, path := tmp_path / "05_model_selection.ipynb")
    assert essence(pristine(path)) == essence(lesson("05"))
    assert not re.search(r"\bmine\b", nbformat.writes(pristine(path)))

    del worked.cells[-1]
    nbformat.write(worked, path)
    with pytest.raises(ValueError, match="has lost its cell 'further-reading'"):
        pristine(path)


@each_notebook
def test_the_marks_around_live_text_are_paired(path):
    for cell in read(path).cells:
        marks = re.findall(r"<!--\s*(/?)\s*live\s*-->", cell.source)
        assert marks == ["", "/"] * cell.source.count("<!-- /live -->"), cell.id


def test_a_new_slider_needs_no_code_and_its_words_stay_text(tmp_path, monkeypatch):
    monkeypatch.setattr(runs, "RUNS", tmp_path / "runs")
    cells = [new_markdown_cell("# New"), new_code_cell(ODD_SLIDER)]
    notebook = new_notebook(cells=cells, metadata={OURS: {"lesson": "new", "version": "9"}})
    assert runs.run_lesson("new", notebook) == "new: 3 frames"
    [output] = page("new", runs.last_run("new", notebook), tmp_path).cells[1].outputs
    html = BeautifulSoup(output.data["text/html"], "html.parser")
    assert not html.select("b, i, s, u, script")
    assert html.img["alt"] == '"><s>' and (tmp_path / html.img["src"]).is_file()
    shown = [html.select_one(part).get_text() for part in (".name", "output", ".reading")]
    assert shown == ['<b>"a"</b>', "<u>'", "<i><u>'</i>"]


def test_the_numbers_of_a_text_are_read_in_every_spelling():
    text = r"In H3.4 set σ = 0.5, then −3, 10,000 or $2{,}000$, and $10^{-6}$ or 1e-3."
    assert frames.numbers_named(text) == {0.5, -3, 10_000, 2000, 1e-6, 1e-3}


def test_only_a_huge_grid_is_thinned_and_it_keeps_ends_start_words_and_named_steps():
    words = [f"kind {i}" for i in range(60)]
    controls = [h.slider("a", range(200), 77), h.slider("b", words)]
    assert frames.positions(controls[:1], set()) == [list(range(200))]
    numbers, kinds = frames.positions(controls, {13, 101})
    assert {0, 13, 77, 101, 199} <= set(numbers) and len(kinds) == 60
    assert frames.MOST_FRAMES / 2 < len(numbers) * 60 <= frames.MOST_FRAMES
    assert frames.positions(controls, set(range(200)))[0] == list(range(200))
