# Generated from the decorators by `python -m tests.catalog`. Do not edit.
# It shows editors and type checkers the names that load lazily.
# fmt: off
from nx_spatial.backend.switch import disable as disable
from nx_spatial.backend.switch import enable as enable
