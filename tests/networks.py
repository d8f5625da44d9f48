"""Real networks, from the folder that ``NX_SPATIAL_DATA`` names.

The folder holds the data files and a ``networks.py`` with one function for each network.
"""

import os
import runpy
from pathlib import Path
from types import SimpleNamespace

MISSING = "NX_SPATIAL_DATA does not name a folder of real networks"


def real_networks():
    """The folder's loaders as attributes, and its path as `folder`; None if there is none."""
    if not os.environ.get("NX_SPATIAL_DATA"):
        return None
    folder = Path(os.environ["NX_SPATIAL_DATA"]).resolve()
    return SimpleNamespace(**runpy.run_path(str(folder / "networks.py")), folder=folder)
