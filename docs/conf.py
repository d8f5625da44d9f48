"""Sphinx settings: ``sphinx-build -W docs site``."""

import re

project = "nx-spatial"
extensions = ["myst_parser", "sphinx.ext.autodoc", "sphinx.ext.napoleon", "sphinx.ext.mathjax"]
myst_enable_extensions = ["dollarmath"]
myst_heading_anchors = 3
default_role = "literal"
autodoc_typehints = "none"
autodoc_member_order = "groupwise"
html_theme = "furo"
html_show_copyright = False


def list_references(app, what, name, obj, options, lines):
    """Docstrings number their references from 1 and share a page, so footnotes become a list."""
    lines[:] = [re.sub(r"^\.\. \[(\d)\]", r"\1.", line).replace("]_", "]") for line in lines]


def setup(app):
    app.connect("autodoc-process-docstring", list_references)
