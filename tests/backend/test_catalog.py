from importlib.metadata import entry_points

from nx_spatial.core.registry import EXPORTS
from tests.catalog import generated_files, import_everything


def test_generated_files_are_current():
    stale = [p.name for p, text in generated_files().items() if p.read_text("utf-8") != text]
    assert not stale, "run: python -m tests.catalog"


def test_every_generator_has_an_entry_point():
    import_everything()
    declared = {entry.name: entry.module for entry in entry_points(group="nx_spatial.generators")}
    for name, value in EXPORTS.items():
        if value.__module__.startswith("nx_spatial.generators."):
            assert declared.get(name) == value.__module__
