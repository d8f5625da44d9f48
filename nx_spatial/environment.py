"""The environment variables by which the runner speaks to the backend. It imports nothing."""

#: Turns the backend on at ``import networkx``.
ENABLE = "NX_SPATIAL_ENABLE"

#: Set by ``--report``: the id of the process that ends with the table, or `ANY_PROCESS`.
REPORTING_PROCESS = "_NX_SPATIAL_REPORTING_PROCESS"
ANY_PROCESS = "any"
#: Set by ``--report``: when the program started, by `time.time`.
REPORT_START = "_NX_SPATIAL_REPORT_START"
