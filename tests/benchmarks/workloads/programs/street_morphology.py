"""Urban form, with momepy: local measures of the street network around each corner."""

import geopandas as gpd
import momepy
import networkx as nx

streets = gpd.read_file(momepy.datasets.get_path("bubenec"), layer="streets")
width, height = streets.total_bounds[2:] - streets.total_bounds[:2]

# The town repeats momepy's sample district, and three streets join each to the next.
ends = streets.boundary.explode().drop_duplicates()
tiles = [(column * width, row * height) for column in range(5) for row in range(5)]
lines = [line for tile in tiles for line in streets.translate(*tile)]
for x, y in tiles:
    here = ends.translate(x, y)
    for step in ((x + width, y), (x, y + height)):
        if any(abs(step[0] - a) + abs(step[1] - b) < 1 for a, b in tiles):
            links = here.shortest_line(ends.translate(*step).union_all())
            lines.extend(links.iloc[links.length.argsort()[:3]])
town = gpd.GeoDataFrame(geometry=lines, crs=streets.crs)

G = momepy.gdf_to_nx(town, approach="primal", integer_labels=True)
G = momepy.node_degree(G)
G = momepy.meshedness(G, radius=3, verbose=False)
G = momepy.closeness_centrality(G, radius=300, distance="mm_len", name="local", verbose=False)
G = momepy.betweenness_centrality(G, mode="edges", weight="mm_len")
G = momepy.clustering(G)
corners, segments = momepy.nx_to_gdf(G)

results = {name: corners[name].tolist() for name in ("degree", "meshedness", "local", "cluster")}
results["betweenness"] = segments["betweenness"].tolist()
results["components"] = nx.number_connected_components(G)
layouts = {"map": {node: (data["x"], data["y"]) for node, data in G.nodes(data=True)}}
