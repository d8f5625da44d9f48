"""The text of ``python -m nx_spatial --info``."""

import platform
import textwrap
from importlib.metadata import version

import networkx as nx

import _nx_spatial
from nx_spatial._catalog import IMPLEMENTED, REPLACED
from nx_spatial.backend.coverage import functions_left_out, patches_left_out
from nx_spatial.compat.versions import IS_TESTED, TESTED
from nx_spatial.core.runtime.settings import BACKEND, thread_count
from nx_spatial.environment import ENABLE


def describe() -> str:
    """The versions, the CPU variant, the threads, the priorities, and what is left to networkx."""

    def state(priorities: list[str]) -> str:
        return "on" if BACKEND in priorities else f"off (set {ENABLE}=1)"

    priority = nx.config.backend_priority
    facts = {
        "nx-spatial": version("nx-spatial"),
        "networkx": nx.__version__ + ("" if IS_TESTED else f" (tested: {', '.join(TESTED)})"),
        "numpy": version("numpy"),
        "scipy": version("scipy"),
        "Python": platform.python_version(),
        "CPU variant": f"{_nx_spatial.VARIANT} (this CPU runs {', '.join(_nx_spatial.VARIANTS)})",
        "threads": str(thread_count()),
        "backend": state(priority.algos),
        "backend, for functions that return graphs": state(priority.generators),
    }
    lines = [f"{name}: {fact}" for name, fact in facts.items()]
    for kind, count, state_of_rest, left_out in (
        ("functions", len(IMPLEMENTED), "compiled", functions_left_out()),
        ("patches", len(REPLACED) + 1, "available", patches_left_out()),  # The dispatcher's too.
    ):
        lines += [f"{kind}: {count - sum(map(len, left_out.values()))} {state_of_rest}"]
        for reason, names in left_out.items():
            lines += [f"left to networkx, because {reason}: {len(names)}"]
            lines += textwrap.wrap(
                ", ".join(names), 100, initial_indent="  ", subsequent_indent="  "
            )
    return "\n".join(lines)
