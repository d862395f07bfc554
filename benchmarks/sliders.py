"""Key press to picture in JupyterLab, for every slider, beside a bare `interact` line plot."""

from statistics import median
from typing import Any

import nbformat
from nbformat.v4 import new_code_cell, new_notebook

from tools.lab import Lab, open_lab
from tools.notebooks import NOTEBOOKS, ROOT, read

from .measure import header, row, verdict

BARE_PLOT = """
import matplotlib.pyplot as plt, numpy as np
from ipywidgets import interact

@interact(k=(1, 60))
def plot(k=1):
    x = np.linspace(0, 6, 200)
    plt.plot(x, np.sin(k * x / 10))
    plt.show()
"""
# Every step calls both of the student's functions, each watched and on copies of its arguments.
STUDENTS_SLIDER = f"""
import sys
sys.path.append({str(ROOT / "tests")!r})
from right_answers import algebraic_circle, geometric_circle

helpers.results(
    "A student's fits",
    show_outliers,
    algebraic_circle=algebraic_circle,
    geometric_circle=geometric_circle,
)
"""
# After this, window.frame resolves to the milliseconds from the next key press until the new
# picture is loaded and the browser starts to paint, or to null if the picture stays the same.
STOPWATCH = """() => { window.frame = new Promise(resolve => {
    const kernel = window.jupyterapp.shell.currentWidget.sessionContext.session.kernel;
    let start, sent = false;
    const finish = result => {
        document.removeEventListener("load", loaded, true);
        kernel.iopubMessage.disconnect(heard);
        resolve(result);
    };
    const loaded = () => start && requestAnimationFrame(() => finish(performance.now() - start));
    const heard = (_, message) => {
        sent ||= message.buffers?.length > 0 || message.header.msg_type == "display_data";
        const ours = start && message.parent_header.msg_type == "comm_msg";
        if (ours && message.content.execution_state == "idle" && !sent) finish(null);
    };
    window.addEventListener("keydown", e => start = e.timeStamp, {capture: true, once: true});
    document.addEventListener("load", loaded, true);
    kernel.iopubMessage.connect(heard);
}); }"""


def position(handle: Any) -> tuple[int, int]:
    """How many steps the handle is from its left end, and from its right end."""
    low, now, high = (float(handle.get_attribute(f"aria-value{k}")) for k in ("min", "now", "max"))
    return round(now - low), round(high - now)


def press(lab: Lab, handle: Any, key: str) -> float | None:
    handle.focus()
    lab.page.evaluate(STOPWATCH)
    lab.page.keyboard.press(key)
    milliseconds = lab.page.evaluate("window.frame")
    lab.page.wait_for_timeout(80)
    return milliseconds


def jump(lab: Lab, handle: Any, end: int) -> list[float | None]:
    return [press(lab, handle, ["Home", "End"][end])] if position(handle)[end] else []


def sweep(lab: Lab, handle: Any, back: bool = False) -> list[float]:
    """The time at every position of one slider, which then goes `back` or to its left end."""
    home, times = position(handle)[0], jump(lab, handle, 0)
    times += [press(lab, handle, "ArrowRight") for _ in range(position(handle)[1])]
    times += jump(lab, handle, 0)
    times += [press(lab, handle, "ArrowRight") for _ in range(home if back else 0)]
    return [time for time in times if time is not None]


def report(lab: Lab, box: Any, name: str, unit: float) -> None:
    """Time the sliders of one cell, in multiples of `unit` milliseconds."""
    handles = box.locator(".noUi-handle").all()
    box.scroll_into_view_if_needed()
    usual = [sweep(lab, handle, back=handle is not handles[-1]) for handle in handles]
    slowest = max(map(max, usual))
    for end in (0, 1) if len(handles) > 1 else ():  # with the others at their ends
        for handle in handles:
            if sum(position(handle)) < 50:  # the long ones cost the same throughout
                for other in handles:
                    jump(lab, other, end)
                slowest = max([slowest, *sweep(lab, handle)])
    medians = [median(times) / unit for times in usual]
    row(
        name,
        ", ".join(box.locator(".widget-slider .widget-label").all_inner_texts()),
        ", ".join(f"{m:.2f}×" for m in medians),
        f"{slowest / unit:.1f}×",
        verdict(max(medians) <= 1.5 and slowest <= 8 * unit),
    )


def slider_cells(lab: Lab, name: str) -> list[Any]:
    """Run a notebook, and find its cells with sliders."""
    lab.run(name)
    lab.page.wait_for_timeout(2000)
    return lab.page.locator(".jp-CodeCell:has(.noUi-handle)").all()


def bare_milliseconds(lab: Lab) -> float:
    cells, kernel = [new_code_cell(BARE_PLOT)], {"name": "python3", "display_name": ""}
    bare = new_notebook(cells=cells, metadata={"kernelspec": kernel})
    nbformat.write(bare, lab.folder / "bare.ipynb")
    handle = slider_cells(lab, "bare.ipynb")[0].locator(".noUi-handle")
    unit = median(filter(None, [press(lab, handle, "ArrowRight") for _ in range(40)]))
    lab.close_notebook()
    return unit


def report_students_slider(lab: Lab, unit: float) -> None:
    worked = read(lab.folder / "03_circles.ipynb")
    worked.cells.append(new_code_cell(STUDENTS_SLIDER))
    nbformat.write(worked, lab.folder / "worked.ipynb")
    box = slider_cells(lab, "worked.ipynb")[-1]
    box.get_by_text("A student's fits, from").wait_for()  # else this is a slider of the lesson's
    report(lab, box, "03, on a student's functions", unit)
    lab.close_notebook()


def main() -> None:
    with open_lab() as lab:
        unit = bare_milliseconds(lab)
        print(f"\nThe bare `interact` line plot takes {unit:.0f} ms.")
        header("Notebook", "Sliders", "Median of each", "Slowest position", "Targets 1.5× and 8×")
        for path in NOTEBOOKS:
            for box in slider_cells(lab, path.name):
                report(lab, box, path.name[:2], unit)
            lab.close_notebook()
        report_students_slider(lab, unit)
