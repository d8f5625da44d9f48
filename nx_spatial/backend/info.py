"""What networkx learns of the backend while it is being imported.

Nothing slow may be imported from here, NumPy least of all, and ``nx.Graph`` does not exist yet.
"""

import sys
from typing import Any

from nx_spatial._catalog import IMPLEMENTED, PUBLISHED
from nx_spatial.backend.stand_in import StandIn


def get_info() -> dict[str, Any]:
    """Describe the backend, and add our own functions to `networkx`."""
    from nx_spatial.core.settings import BACKEND, Settings
    from nx_spatial.core.versions import DISPATCH_NAMES

    names = vars(sys.modules["networkx"])
    for name in PUBLISHED:
        names.setdefault(name, StandIn(name))
    return {
        "backend_name": BACKEND,
        "project": "nx-spatial",
        "package": "nx_spatial",
        "short_summary": "Compiled and threaded, with the answers of networkx.",
        "default_config": Settings(),
        "functions": {
            DISPATCH_NAMES.get(name, name): {"additional_docs": docs}
            for name, (_, docs) in IMPLEMENTED.items()
        },
    }
