"""Sphinx settings: ``sphinx-build -W docs site``."""

import sys
from pathlib import Path

sys.path.append(str(Path(__file__).resolve().parent.parent))

project = "nx-spatial"
extensions = [
    "myst_parser",
    "sphinx.ext.autodoc",
    "sphinx.ext.napoleon",
    "sphinx.ext.mathjax",
    "docs.function_pages",
]
myst_enable_extensions = ["dollarmath"]
myst_heading_anchors = 3
default_role = "literal"
autodoc_typehints = "none"
autodoc_member_order = "groupwise"
html_theme = "furo"
html_title = project
html_show_copyright = False
