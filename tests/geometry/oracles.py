"""Distances by their plain definitions."""

import math

EARTH_RADIUS = 6_371_009


def on_torus(a, b, period=1.0):
    return math.hypot(*(math.remainder(x - y, period) for x, y in zip(a, b, strict=True)))


def on_sphere(a, b):
    east, north = (math.radians(x - y) for x, y in zip(a, b, strict=True))
    cosines = math.cos(math.radians(a[1])) * math.cos(math.radians(b[1]))
    haversine = math.sin(north / 2) ** 2 + cosines * math.sin(east / 2) ** 2
    return 2 * EARTH_RADIUS * math.asin(min(1, math.sqrt(haversine)))


def manhattan(a, b):
    return sum(abs(x - y) for x, y in zip(a, b, strict=True))


DISTANCES = {"euclidean": math.dist, "periodic": on_torus, "great_circle": on_sphere}
