# Generated from the decorators by `python -m tests.catalog`. Do not edit.
# It shows editors and type checkers the names that load lazily.
# fmt: off
from nx_spatial.studies.power_law import PowerLawFit as PowerLawFit
from nx_spatial.measures.street_form import circuity as circuity
from nx_spatial.backend.switch import disable as disable
from nx_spatial.drawing.maps import draw_spatial as draw_spatial
from nx_spatial.measures.strength import edge_spatial_strength as edge_spatial_strength
from nx_spatial.backend.switch import enable as enable
from nx_spatial.studies.power_law import fit_power_law as fit_power_law
from nx_spatial.generators.threshold import geographical_fitness_graph as geographical_fitness_graph
from nx_spatial.generators.examples import hub_and_spoke_graph as hub_and_spoke_graph
from nx_spatial.generators.influence import influence_region_graph as influence_region_graph
from nx_spatial.measures.strength import mean_edge_length as mean_edge_length
from nx_spatial.measures.strength import mean_spatial_strength as mean_spatial_strength
from nx_spatial.measures.street_form import meshedness as meshedness
from nx_spatial.measures.overlap import neighborhood_overlap as neighborhood_overlap
from nx_spatial.measures.street_form import orientation_entropy as orientation_entropy
from nx_spatial.generators.threshold import periodic_geometric_graph as periodic_geometric_graph
from nx_spatial.drawing.distributions import plot_degree_distribution as plot_degree_distribution
from nx_spatial.drawing.ensembles import plot_null as plot_null
from nx_spatial.drawing.ensembles import plot_sweep as plot_sweep
from nx_spatial.backend.reporting import report as report
from nx_spatial.generators.shuffle import shuffle_positions as shuffle_positions
from nx_spatial.generators.examples import spatial_cayley_tree as spatial_cayley_tree
from nx_spatial.generators.configuration import spatial_configuration_model as spatial_configuration_model
from nx_spatial.generators.examples import spatial_lattice_graph as spatial_lattice_graph
from nx_spatial.generators.attachment import spatial_preferential_attachment_graph as spatial_preferential_attachment_graph
from nx_spatial.measures.strength import spatial_strength_centrality as spatial_strength_centrality
from nx_spatial.drawing.layout import spring_layout as spring_layout
from nx_spatial.generators.threshold import threshold_fitness_graph as threshold_fitness_graph
from nx_spatial.generators.examples import two_scale_graph as two_scale_graph
