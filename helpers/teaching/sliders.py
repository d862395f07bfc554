"""The one slider component: controls above a picture that is redrawn in place."""

from collections.abc import Callable, Iterable
from html import escape
from typing import Any

import ipywidgets as widgets
import numpy as np
from IPython.display import display
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure

from ..workspace.stills import OURS, WIDGET_VIEW
from .figures import Output, add_legend, canvas_jpeg, still

WAKE = "This is a still picture. To wake its sliders, choose Run → Run All Cells."


def show_widget(widget: widgets.Widget, otherwise: Output) -> None:
    """Display a widget. A saved notebook, which has no kernel, shows the other output instead."""
    view = {"version_major": 2, "version_minor": 0, "model_id": widget.model_id}
    data, metadata = otherwise
    display(data | {WIDGET_VIEW: view}, metadata=metadata | {OURS: {}}, raw=True)


def slider(label: str, values: Iterable[Any], start: Any = None) -> widgets.SelectionSlider:
    """A control that steps through numbers or names, beginning at `start` or else the first."""

    def tidy(value: Any) -> Any:
        """Six digits, so that 0.1 * 3 is the same position as 0.3."""
        value = value.item() if isinstance(value, np.generic) else value
        return float(f"{value:.6g}") if isinstance(value, float) else value

    values = [tidy(value) for value in values]
    return widgets.SelectionSlider(
        description=label,
        options=[(f"{v:g}" if isinstance(v, float) else str(v), v) for v in values],
        value=values[0] if start is None else tidy(start),
        style={"description_width": "11em"},
        layout={"width": "38em", "max_width": "95%"},
    )


def decades(low: int, high: int) -> list[float]:
    """The values 1, 2, 5, 10, 20, 50, … from 10**low to 10**high."""
    return [float(f"{m}e{e}") for e in range(low, high + 1) for m in (1, 2, 5)][:-2]


class Explorer:
    """See `explore`. Axes, labels and fixed data are rendered once; frames are drawn on top.

    Frames are drawn inside the control's own message. The browser holds further values back
    until that message is done and then sends only the newest, so no queue can build up.
    """

    def __init__(
        self, figure: Figure, draw: Callable[..., str], alt: str, controls: dict[str, Any]
    ) -> None:
        self.figure, self.draw, self.controls = figure, draw, controls
        self.canvas = FigureCanvasAgg(figure)
        self.fixed = {artist for ax in figure.axes for artist in ax.get_children()}
        self.caption = figure.suptitle(self.draw(**self.values), parse_math=False)
        add_legend(figure)
        figure.draw_without_rendering()  # the first frame settles the layout and the limits
        figure.set_layout_engine("none")
        for ax in figure.axes:
            ax.set_autoscale_on(False)
        for artist in [*self.moving(), self.caption]:
            artist.set_visible(False)
        self.canvas.draw()
        self.background = self.canvas.copy_from_bbox(figure.bbox)
        for artist in [*self.moving(), self.caption]:
            artist.set_visible(True)
        self.paint()

        width, _ = self.canvas.get_width_height()
        size = {"width": f"{width}px", "max_width": "100%"}
        self.image = widgets.Image(value=canvas_jpeg(figure), format="jpeg", layout=size)
        self.problem = widgets.HTML(layout={"display": "none"})
        # An Image widget has no alt text, so screen readers get an empty element with a label.
        label = widgets.HTML(f'<span role="img" aria-label="{escape(alt)}"></span>')
        self.view = widgets.VBox([self.problem, self.image, label])
        for control in controls.values():
            control.observe(self.redraw, "value")

    @property
    def values(self) -> dict[str, Any]:
        return {name: control.value for name, control in self.controls.items()}

    def moving(self) -> list[Any]:
        """What the last frame added to the axes, back to front."""
        added = [a for ax in self.figure.axes for a in ax.get_children() if a not in self.fixed]
        return sorted(added, key=lambda artist: artist.get_zorder())

    def paint(self) -> None:
        self.canvas.restore_region(self.background)
        for artist in [*self.moving(), self.caption]:
            self.figure.draw_artist(artist)

    def render(self, values: dict[str, Any]) -> None:
        """Put the frame for these values on the canvas, wherever the controls stand."""
        for artist in self.moving():
            artist.remove()
        for ax in self.figure.axes:
            ax.set_prop_cycle(None)
        self.caption.set_text(self.draw(**values))
        self.paint()

    def redraw(self, _change: object) -> None:
        try:
            self.render(self.values)
        except Exception as error:
            self.report(f"{type(error).__name__}: {error}")
            raise
        self.image.value = canvas_jpeg(self.figure)
        self.report("")

    def report(self, message: str) -> None:
        """Show an error in place of the picture, which no longer matches the controls."""
        self.problem.value = message and f"<pre>{escape(message)}</pre>"
        self.problem.layout.display = None if message else "none"
        self.image.layout.visibility = "hidden" if message else None


ON_SHOW: list[Explorer] = []  # every slider that this kernel has displayed, in order


def explore(figure: Figure, draw: Callable[..., str], alt: str, **controls: Any) -> None:
    """Display `figure` under some sliders, and call draw(**values) whenever one of them moves.

    `draw` plots what changes on the figure's axes and returns a caption with the key numbers.
    The limits, titles and legend stay as they are in the first frame.
    """
    explorer = Explorer(figure, draw, alt, controls)
    ON_SHOW.append(explorer)
    note = {"text/markdown": f"*{WAKE}*", "text/plain": WAKE}
    show_widget(widgets.VBox(list(controls.values())), (note, {}))
    show_widget(explorer.view, still(figure, alt, f"{alt}\n{explorer.caption.get_text()}"))
