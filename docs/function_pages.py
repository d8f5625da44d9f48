"""A Sphinx extension that writes a page for each registered function, and links the tables to them.

The pages go to ``reference/generated``, which git ignores.
"""

import inspect
import re
from pathlib import Path

from sphinx.application import Sphinx

from nx_spatial.core.registry import EXPORTS, IMPLEMENTATIONS, PUBLISHED
from tests.catalog import import_everything, networkx_page

#: A table's first cell, where it is a name or a call.
FIRST_CELL = re.compile(r"^\| (`(\w+)(?:\([^`]*\))?`) \|", re.MULTILINE)

#: The page that lists each package's functions.
TABLES = {"reference/api": "nx_spatial", "reference/coverage": "networkx"}


def page(name: str, *paragraphs: str) -> str:
    return "\n\n".join([f"{name}\n{'=' * len(name)}", *filter(None, paragraphs)]) + "\n"


def our_page(name: str) -> str:
    """The docstring of a name on `nx_spatial`."""
    kind = "autoclass" if isinstance(EXPORTS[name], type) else "autofunction"
    also = f"This function is also ``networkx.{name}``." if name in PUBLISHED else ""
    return page(name, also, f".. {kind}:: nx_spatial.{name}")


def covered_page(name: str) -> str:
    """What the backend declines of a networkx function, and the link to its own page."""
    entry = IMPLEMENTATIONS[name]
    parameters = inspect.signature(entry.function).parameters.values()
    signature = inspect.Signature([p.replace(annotation=p.empty) for p in parameters])
    link = f"`Its page in networkx's manual <{networkx_page(name)}>`__"
    declined = ":doc:`declines </reference/declined>`"
    return page(
        name,
        f".. py:function:: {name}{signature}",
        f"The backend runs this networkx function compiled. {link} describes its arguments.",
        entry.note,
        f"It {declined} calls with:"
        if entry.limits
        else f"It {declined} only what all functions do.",
        "\n".join(f"- {limit.reason}" for limit in entry.limits),
    )


def write_pages(app: Sphinx) -> None:
    """Bring the folder up to date. Unchanged pages are left alone, so that Sphinx skips them."""
    import_everything()
    folder = Path(app.srcdir, "reference", "generated")
    folder.mkdir(exist_ok=True)
    pages = {folder / f"nx_spatial.{name}.rst": our_page(name) for name in EXPORTS}
    pages |= {folder / f"networkx.{name}.rst": covered_page(name) for name in IMPLEMENTATIONS}
    for path in set(folder.glob("*.rst")) - set(pages):
        path.unlink()
    for path, text in pages.items():
        if not path.exists() or path.read_text("utf-8") != text:
            path.write_text(text, "utf-8")


def link_tables(app: Sphinx, docname: str, source: list[str]) -> None:
    """Link the functions in a page's tables. Outside the built manual such links lead nowhere."""
    package = TABLES.get(docname, "nx_spatial")
    names = IMPLEMENTATIONS if package == "networkx" else EXPORTS

    def link(cell: re.Match[str]) -> str:
        text, name = cell.groups()
        return (
            f"| [{text}](/reference/generated/{package}.{name}.rst) |" if name in names else cell[0]
        )

    source[0] = FIRST_CELL.sub(link, source[0])
    if docname in TABLES:
        source[0] += f"\n```{{toctree}}\n:hidden:\n:glob:\n\ngenerated/{package}.*\n```\n"


def setup(app: Sphinx) -> dict[str, bool]:
    app.connect("builder-inited", write_pages)
    app.connect("source-read", link_tables)
    return {"parallel_read_safe": True}
