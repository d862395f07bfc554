"""Sphinx settings for the book. tools/book.py puts the notebooks beside these pages."""

project = html_title = "Regression Companion"
html_theme = "furo"
html_static_path, html_css_files = ["_static"], ["book.css"]
html_show_copyright = False
extensions = ["myst_nb", "sphinx.ext.mathjax", "sphinx-mathjax-offline"]

nb_execution_mode = "off"  # the stored outputs are what nbval has checked
nb_render_markdown_format = "myst"
nb_code_prompt_show, nb_code_prompt_hide = "Show the code", "Hide the code"
myst_enable_extensions = ["dollarmath"]
myst_heading_anchors = 3
myst_heading_slug_func = "tools.book.jupyter_anchor"
