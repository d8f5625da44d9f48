"""What networkx learns of the backend while it is being imported.

Nothing slow may be imported from here, NumPy least of all, and ``nx.Graph`` does not exist yet.
"""

import sys
from typing import Any

from nx_spatial._catalog import IMPLEMENTED, PUBLISHED
from nx_spatial.backend.lazy_function import LazyFunction
from nx_spatial.backend.startup import follow_environment


def get_info() -> dict[str, Any]:
    """Describe the backend, add our own functions to `networkx`, and heed the environment."""
    from nx_spatial.compat.versions import possible_dispatch_names
    from nx_spatial.core.runtime.settings import BACKEND, Settings

    follow_environment()
    names = vars(sys.modules["networkx"])
    for name in PUBLISHED:
        names.setdefault(name, LazyFunction(name))
    return {
        "backend_name": BACKEND,
        "project": "nx-spatial",
        "package": "nx_spatial",
        "short_summary": "Compiled and threaded, with the answers of networkx.",
        "default_config": Settings(),
        "functions": {
            known_as: {"additional_docs": docs}
            for name, (_, docs) in IMPLEMENTED.items()
            for known_as in possible_dispatch_names(name)
        },
    }
