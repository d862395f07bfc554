"""`update`, on worked copies of the released notebooks as git has them."""

import os
import re
import subprocess
from functools import cache

import nbformat
import pytest
from lessons import QUICK, answer, cells_tagged
from nbformat.v4 import new_code_cell, new_markdown_cell
from own_data import write_own_data

from helpers import cli
from helpers.workspace import update
from helpers.workspace.definitions import statements
from helpers.workspace.edits import split_settings
from helpers.workspace.history import Origin, cells_of
from helpers.workspace.stills import OURS, WIDGET_VIEW
from tools.notebooks import NOTEBOOKS, ROOT, execute, read
from tools.release import VERSION, record

COMMITS = {"0.1.0": "c4a45df", "0.2.0": "2a78f53", "0.3.0": "34b737c"}
LESSONS = list(cells_of("0.1.0"))
RIDGE, PHOTO, CIRCLES = LESSONS[1:4]


@cache
def released_text(lesson, version="0.1.0"):
    shown = subprocess.run(
        ["git", "show", f"{COMMITS[version]}:notebooks/{lesson}.ipynb"],
        cwd=ROOT,
        capture_output=True,
    )
    if shown.returncode:
        pytest.skip(f"needs the git history, for the notebooks of {version}")
    return shown.stdout.decode()


def released(lesson, version="0.1.0"):
    return nbformat.reads(released_text(lesson, version), 4)


def updated(notebook, folder, name="mine"):
    nbformat.write(notebook, folder / f"{name}.ipynb")
    assert update.update_notebook(folder / f"{name}.ipynb")
    nbformat.validate(result := read(folder / f"{name}.ipynb"))
    assert len({cell.id for cell in result.cells}) == len(result.cells)
    return result


def where(notebook, text):
    [index] = [i for i, cell in enumerate(notebook.cells) if text in cell.source]
    return index


def place_of(notebook, lesson, old_id):
    return [cell.id for cell in notebook.cells].index(Origin(lesson, "0.1.0").id_today(old_id))


def files(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def work_through(lesson, folder):
    """Answer everything, annotate every cell, and below each one use all that it defines."""
    notebook, cells, answers = released(lesson), [], []
    for cell in notebook.cells:
        cells.append(cell)
        if cell.cell_type == "markdown":
            cell.source += f"\n\nNote on {cell.id}."
            continue
        for name, stub in re.findall(r'check\("(\w+)", (\w+)\)', cell.source):
            right = QUICK.get(name, rf"return right_answers.{name}(\2)")
            body = rf"(def {stub}\((.*)\):\n.*\n).*"
            cell.source = re.sub(body, rf"\1    {right}", cell.source)
            answers.append(name)
        if re.match(r"my_\w+ = None", cell.source):
            own = write_own_data(lesson[:2], folder)
            cell.source = cell.source.replace("None", repr(own.name), 1)
        cell.source = cell.source.replace("save = False", "save = True") + f"\n# On {cell.id}."
        names = {n for s in statements(cell.source) if s.text[:3] != "if " for n in s.defines}
        cells.append(new_code_cell(f"# Below {cell.id}.\nseen = [{', '.join(sorted(names))}]"))
    cells[1].source += f"\nimport sys\nsys.path.append({str(ROOT / 'tests')!r})"
    cells[1].source += "\nimport right_answers"
    notebook.cells = cells
    return notebook, answers


@pytest.mark.parametrize("lesson", LESSONS)
def test_a_worked_copy_keeps_its_work_in_place_runs_and_passes(lesson, tmp_path):
    worked, answers = work_through(lesson, tmp_path)
    notebook = updated(worked, tmp_path, lesson)
    assert notebook.metadata[OURS] == {"lesson": lesson, "version": VERSION}
    ours = [cell.id for cell in read(ROOT / "notebooks" / f"{lesson}.ipynb").cells]
    assert [cell.id for cell in notebook.cells if cell.id in ours] == ours
    added = []
    for cell in released(lesson).cells:
        if cell.cell_type == "markdown":
            where(notebook, f"Note on {cell.id}.")
        else:
            where(notebook, f"# On {cell.id}.")
            added.append(where(notebook, f"# Below {cell.id}."))
    assert added == sorted(added)

    execute(notebook, tmp_path)
    said = str([cell.get("outputs") for cell in notebook.cells])
    assert answers and all(f"✓ {name}: " in said for name in answers)
    assert any(tmp_path.glob("results/*")) == (lesson[:2] not in ("00", "01", "08"))


@pytest.mark.parametrize("lesson", LESSONS)
@pytest.mark.parametrize("ids", ["kept", "stripped"])
def test_an_untouched_copy_becomes_the_new_lesson(lesson, ids, tmp_path):
    assert cells_of("0.1.0")[lesson] == record({lesson: released(lesson)})[lesson]
    notebook = released(lesson)
    for number, cell in enumerate(notebook.cells if ids == "stripped" else []):
        cell.id = str(number)
    assert updated(notebook, tmp_path).cells == read(ROOT / "notebooks" / f"{lesson}.ipynb").cells


def test_the_old_file_is_kept_and_a_second_run_changes_nothing(tmp_path, capsys):
    path, theirs = tmp_path / f"{RIDGE}.ipynb", tmp_path / "scratch.ipynb"
    nbformat.write(work_through(RIDGE, tmp_path)[0], path)
    nbformat.write(nbformat.v4.new_notebook(cells=released(RIDGE).cells[1:3]), theirs)
    path.chmod(0o600)
    before, mode = files(tmp_path), path.stat().st_mode
    cli.main(["copy", str(tmp_path)])
    said = capsys.readouterr().out
    assert f"may not run: {path.name}\n" in said and f'companion update "{tmp_path}"' in said

    assert cli.main(["update", str(tmp_path)]) == 0
    backup, after = tmp_path / "before-update" / "0.1.0" / path.name, files(tmp_path)
    assert after[backup] == before[path] != after[path] and after[theirs] == before[theirs]
    assert backup.stat().st_mode == path.stat().st_mode == mode
    assert cli.main(["update", str(tmp_path)]) == 0 and files(tmp_path) == after
    assert "To update" not in capsys.readouterr().out

    path.write_text(released_text(RIDGE), encoding="utf-8")  # an open tab saves the old one again
    cli.main(["update", str(tmp_path)])
    assert backup.read_bytes() == before[path] and len(list(backup.parent.iterdir())) == 2


@pytest.mark.parametrize("step", ["fsync", "replace"])
@pytest.mark.parametrize("survived", [0, 1])
def test_an_interruption_loses_nothing(step, survived, tmp_path, monkeypatch):
    path, calls, real = tmp_path / "mine.ipynb", iter(range(survived)), getattr(os, step)
    nbformat.write(work_through(RIDGE, tmp_path)[0], path)
    before = path.read_bytes()

    def interrupted(*arguments):
        if next(calls, None) is None:
            raise KeyboardInterrupt
        real(*arguments)

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(os, step, interrupted)
        update.update_notebook(path)
    assert set(files(tmp_path).values()) == {before}
    assert update.update_notebook(path).read_bytes() == before and len(files(tmp_path)) == 2


def test_a_damaged_or_newer_notebook_is_named_and_the_others_go_on(tmp_path, capsys):
    (tmp_path / "a.ipynb").write_text('{"cells": [<<<<<<< HEAD')
    newer = read(NOTEBOOKS[0])
    newer.metadata[OURS].version = "99.0"
    nbformat.write(newer, tmp_path / "b.ipynb")
    before = files(tmp_path)
    nbformat.write(released(RIDGE), tmp_path / "c.ipynb")
    assert cli.main(["update", str(tmp_path)]) == 1
    said = capsys.readouterr()
    assert (
        "a.ipynb as it is: it is not a readable" in said.err and "99.0, which is newer" in said.err
    )
    assert "Updated c.ipynb" in said.out and before.items() <= files(tmp_path).items()


def test_a_mistyped_folder_is_not_made(tmp_path, capsys):
    assert cli.main(["update", str(tmp_path / "typo")]) == 1 and not any(tmp_path.iterdir())
    assert "no notebook in" in capsys.readouterr().err


def test_notes_stay_by_their_paragraph_with_their_pictures(tmp_path):
    notebook = released(RIDGE)
    cell = notebook.cells[3]
    cell.source = cell.source.replace("no intercept.", "no intercept (WHY NOT?).")
    cell.source = cell.source.replace(
        "the only minimum.", "the only minimum. ![](attachment:a.png)"
    )
    cell.attachments = {"a.png": {"image/png": "AAAA"}}
    result = updated(notebook, tmp_path)
    inside, behind = where(result, "WHY NOT?"), where(result, "attachment:a.png")
    assert "no intercept (WHY NOT?). The gradient" in result.cells[inside].source
    assert result.cells[behind].source == "**Your note:**\n\n![](attachment:a.png)"
    assert result.cells[behind].attachments == cell.attachments
    assert 0 < behind - where(result, "the only minimum.") <= 2


def test_a_changed_cell_of_ours_is_kept_whole_and_still_runs(tmp_path):
    notebook = released(CIRCLES)
    notebook.cells[1].source = notebook.cells[1].source.replace("points()", "points()[:2400]")
    notebook.cells[33].source = notebook.cells[33].source.replace("degrees=90", "degrees=120")
    notebook.cells.append(new_code_cell("%time near = ransac.circles_through(arc[None, :3] + 0)"))
    result = updated(notebook, tmp_path)
    assert notebook.cells[33].source in result.cells[where(result, "degrees=120")].source
    execute(result, tmp_path)
    assert "2,400 points" in str(result.cells[where(result, "[:2400]")].outputs)


def test_an_answer_in_a_pasted_cell_takes_the_place_of_the_stub(tmp_path):
    notebook = released(RIDGE)
    answer = 'def my_ridge(X, y, tau):\n    return unfinished(\n\nh.check("ridge", my_ridge)'
    notebook.cells[4] = new_code_cell(answer)
    notebook.cells.insert(0, new_markdown_cell("My name"))
    result = updated(notebook, tmp_path)
    assert where(result, "def my_ridge") == place_of(result, RIDGE, "c04")
    assert result.cells[where(result, "def my_ridge")].source == answer
    assert result.cells[0].source == "My name"


def test_settings_come_with_the_lines_that_they_need(tmp_path):
    notebook = released(PHOTO)
    mine = 'from pathlib import Path\nmy_photo = Path("me.jpg")  # from May\nmissing = "zeros"'
    cell = notebook.cells[-1]
    cell.source = mine + cell.source[cell.source.index("\n\nif my_photo") :]
    result = updated(notebook, tmp_path)
    assert result.cells[place_of(result, PHOTO, "c42")].source == mine
    assert len(result.cells) == len(read(ROOT / "notebooks" / f"{PHOTO}.ipynb").cells)


def test_work_in_a_cell_that_is_gone_goes_visibly_to_the_end(tmp_path, monkeypatch):
    today = Origin.id_today
    monkeypatch.setattr(Origin, "id_today", lambda o, i: "gone" if i == "c07" else today(o, i))
    notebook = released(RIDGE)
    notebook.cells[7].source += "\n# my remark"
    slider = nbformat.v4.new_output("display_data", {"image/png": "AAAA", WIDGET_VIEW: {}})
    notebook.cells.insert(8, new_code_cell("my_cell = 1", outputs=[slider]))
    result = updated(notebook, tmp_path)
    assert "From your earlier version" in result.cells[-2].source
    assert where(result, "# my remark") == len(result.cells) - 1
    assert where(result, "my_cell") == place_of(result, RIDGE, "c06") + 1
    assert result.cells[where(result, "my_cell")].outputs[0].data == {"image/png": "AAAA"}


@pytest.mark.parametrize("lesson", LESSONS)
def test_no_variable_of_a_released_lesson_becomes_a_setting(lesson):
    """`update` leaves a name to the new lesson, so a new meaning would break the student's code."""

    def names(sources):
        return {name for source in sources for s in statements(source) for name in s.defines}

    old = [cell.source for cell in cells_of("0.1.0")[lesson] if cell.cell_type == "code"]
    old_settings = [split_settings(s)[0] for s in old if split_settings(s)[1]]
    today = read(ROOT / "notebooks" / f"{lesson}.ipynb")
    settings = names(cell.source for cell in cells_tagged(today, "settings"))
    assert settings & names(old) <= names(old_settings)


@pytest.mark.parametrize("version", [*COMMITS][1:])
@pytest.mark.parametrize("lesson", cells_of("0.2.0"))
def test_a_worked_copy_keeps_its_answers_and_notes_and_nothing_else(lesson, version, tmp_path):
    untouched, worked = released(lesson, version), answer(released(lesson, version))
    today = read(ROOT / "notebooks" / f"{lesson}.ipynb")
    assert updated(untouched, tmp_path, "untouched").cells == today.cells
    for cell in cells_tagged(worked, "answer"):
        cell.source += f"\n\nMy words on {cell.id}."
    worked.cells[0].source += "\n\nMy note."
    mine = {c.id: c.source for tag in ("exercise", "answer") for c in cells_tagged(worked, tag)}
    notebook = updated(worked, tmp_path, lesson)
    where(notebook, "My note.")
    cells = [
        cell
        for cell in notebook.cells
        if "My note." not in cell.source or cell.id == today.cells[0].id
    ]
    assert [cell.id for cell in cells] == [cell.id for cell in today.cells]
    assert [c.source for c in cells[1:]] == [mine.get(c.id, c.source) for c in today.cells[1:]]
