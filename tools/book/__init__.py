"""The static site. __main__.py has the steps, and docs/_static what runs in the browser."""

from ..notebooks import ROOT

SITE = ROOT / "build" / "book"


def jupyter_anchor(title: str) -> str:
    """The anchor that JupyterLab gives a heading, so that one link works there and in the book."""
    return title.replace(" ", "-")
