"""The text of each section of the built site, for docs/_static/search.js.

Sphinx's own index knows only which words are on which page, so it cannot find a phrase.
"""

import json
from collections.abc import Iterator
from pathlib import Path

from bs4 import BeautifulSoup

NOT_PROSE = ".headerlink, .download, .toctree-wrapper, .hide.above-input, figure, summary, div.math"


def sections_of(page: Path) -> Iterator[dict[str, str]]:
    soup = BeautifulSoup(page.read_text(encoding="utf-8"), "html.parser")
    for element in soup.select(NOT_PROSE):
        element.extract()
    for formula in soup.select("span.math"):  # a symbol reads well in an excerpt, but TeX does not
        tex = formula.get_text()[2:-2]
        formula.replace_with("…" if {*tex} & {*"\\{^"} else tex)
    sections = [(s, s.find(["h1", "h2", "h3", "h4"])) for s in soup.select("article section")]
    titles = [heading.extract().get_text() if heading else "" for _, heading in sections]
    for section, _ in sections:
        section.extract()  # so that none holds the text of those below it
    for (section, _), title in zip(sections, titles):
        text = " ".join(section.get_text().split())
        yield {
            "url": f"{page.name}#{section['id']}",
            "page": titles[0],
            "title": title,
            "text": text,
        }


def write_index(site: Path) -> None:
    pages = [p for p in sorted(site.glob("*.html")) if p.stem not in ("search", "genindex")]
    sections = [section for page in pages for section in sections_of(page)]
    index = f"const SECTIONS = {json.dumps(sections, ensure_ascii=False)};"
    (site / "searchindex.js").write_text(index, encoding="utf-8")
