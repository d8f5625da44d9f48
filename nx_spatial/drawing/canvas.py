"""What all plots share: the optional import of matplotlib, and labels that stay as typed."""

from collections.abc import Sequence
from importlib.util import find_spec
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from matplotlib.axes import Axes

#: Text properties under which ``$``, ``_`` and ``\`` mean themselves.
VERBATIM: dict[str, Any] = {"parse_math": False, "usetex": False}
GREY = "#b0b0b0"


def axes_or_current(ax: "Axes | None") -> "Axes":
    """The axes to draw on."""
    if ax is not None:
        if not hasattr(ax, "plot"):
            raise TypeError(f"ax must be one matplotlib Axes, not {type(ax).__name__}")
        return ax
    if find_spec("matplotlib") is None:
        raise ModuleNotFoundError(
            "nx_spatial's plots need matplotlib: run `pip install matplotlib`", name="matplotlib"
        )
    from matplotlib import pyplot

    return pyplot.gca()


def name_axes(ax: "Axes", x: object, y: object) -> None:
    """Label both axes."""
    ax.set_xlabel(str(x), **VERBATIM)
    ax.set_ylabel(str(y), **VERBATIM)


def extend_legend(ax: "Axes", handles: Sequence[Any], **options: Any) -> None:
    """Show a legend of these artists, after the labelled ones that the axes had before."""
    old = ax.get_legend()
    listed = [text.get_text() for text in old.get_texts()] if old else []
    before: list[Any] = [line for line in ax.lines if line.get_label() in listed]
    before += [handle for handle in ax.get_legend_handles_labels()[0] if handle not in handles]
    shown = list(dict.fromkeys([*before, *handles]))
    # Labels are set afterwards, since matplotlib drops those that start with an underscore.
    legend = ax.legend(shown, [" "] * len(shown), **{"frameon": False, "loc": "best", **options})
    for text, handle in zip(legend.get_texts(), shown, strict=True):
        text.set(text=handle.get_label(), **VERBATIM)
    legend.get_title().set(**VERBATIM)
