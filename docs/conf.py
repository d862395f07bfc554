"""Sphinx settings for the book. tools/book puts the notebooks beside these pages."""

project = html_title = "Regression Companion"
html_theme = "furo"
templates_path, html_static_path, html_css_files = ["_templates"], ["_static"], ["book.css"]
html_js_files = ["sliders.js", "small_screens.js", "downloads.js"]  # furo puts them after the text
html_show_copyright = html_copy_source = html_use_index = False
extensions = ["myst_nb", "sphinx.ext.mathjax"]

# In parts, MathJax is a third smaller, and has no menu whose options call on outside servers.
mathjax_path = "mathjax/startup.js"
mathjax3_config = {"loader": {"load": ["input/tex", "output/chtml", "a11y/assistive-mml"]}}

nb_execution_mode = "off"  # tools/book has run the lessons
nb_render_markdown_format = "myst"
nb_code_prompt_show, nb_code_prompt_hide = "Show the code", "Hide the code"
myst_enable_extensions = ["dollarmath"]
myst_heading_anchors = 3
myst_heading_slug_func = "tools.book.jupyter_anchor"
