"""Generated from the decorators by `python -m tests.catalog`. Do not edit."""

# fmt: off
#: The networkx functions that we run: their module, and text for their docstring.
IMPLEMENTED: dict[str, tuple[str, str]] = {
    "articulation_points": (
        "nx_spatial.algorithms.components.biconnected",
        "",
    ),
    "attribute_assortativity_coefficient": (
        "nx_spatial.algorithms.assortativity.correlation",
        "",
    ),
    "average_degree_connectivity": (
        "nx_spatial.algorithms.assortativity.connectivity",
        "",
    ),
    "average_neighbor_degree": (
        "nx_spatial.algorithms.assortativity.neighbor_degree",
        "",
    ),
    "biconnected_component_edges": (
        "nx_spatial.algorithms.components.biconnected",
        "",
    ),
    "biconnected_components": (
        "nx_spatial.algorithms.components.biconnected",
        "",
    ),
    "connected_components": (
        "nx_spatial.algorithms.components.connected",
        "",
    ),
    "degree_assortativity_coefficient": (
        "nx_spatial.algorithms.assortativity.correlation",
        "Declines: nodes given as an iterator.",
    ),
    "degree_pearson_correlation_coefficient": (
        "nx_spatial.algorithms.assortativity.correlation",
        "",
    ),
    "is_biconnected": (
        "nx_spatial.algorithms.components.biconnected",
        "",
    ),
    "is_connected": (
        "nx_spatial.algorithms.components.connected",
        "",
    ),
    "is_strongly_connected": (
        "nx_spatial.algorithms.components.strongly_connected",
        "",
    ),
    "is_weakly_connected": (
        "nx_spatial.algorithms.components.weakly_connected",
        "",
    ),
    "node_connected_component": (
        "nx_spatial.algorithms.components.connected",
        "",
    ),
    "number_connected_components": (
        "nx_spatial.algorithms.components.connected",
        "",
    ),
    "number_strongly_connected_components": (
        "nx_spatial.algorithms.components.strongly_connected",
        "",
    ),
    "number_weakly_connected_components": (
        "nx_spatial.algorithms.components.weakly_connected",
        "",
    ),
    "numeric_assortativity_coefficient": (
        "nx_spatial.algorithms.assortativity.correlation",
        "Declines: nodes given as an iterator.",
    ),
    "strongly_connected_components": (
        "nx_spatial.algorithms.components.strongly_connected",
        "",
    ),
    "weakly_connected_components": (
        "nx_spatial.algorithms.components.weakly_connected",
        "",
    ),
}

#: The module of each name on nx_spatial; generators have entry points.
EXPORTED: dict[str, str] = {
    "PowerLawFit": "nx_spatial.studies.power_law",
    "disable": "nx_spatial.backend.switch",
    "enable": "nx_spatial.backend.switch",
    "fit_power_law": "nx_spatial.studies.power_law",
    "spring_layout": "nx_spatial.drawing.layout",
}

#: The names that are added to networkx.
PUBLISHED: tuple[str, ...] = (
)
