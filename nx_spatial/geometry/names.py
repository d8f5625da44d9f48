"""Which columns of a table, or attributes of nodes, are coordinates, judged by their names.

A name is split into the word for an axis and a stem: ``stop_lat`` is the latitude with the stem
``stop``. Axes belong together if their stems agree.
"""

import re
from collections.abc import Hashable, Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple

import networkx as nx

Names = tuple[Hashable, ...]

_WORDS = re.compile(r"[A-Z]+(?![^\W\dA-Z_])|[A-Z]?[^\W\dA-Z_]+|\d+")
#: Words that say how a coordinate is written, and not whose it is.
_NEUTRAL = re.compile(
    "co|coord(inate)?s?|pos(ition)?|point|node|centroid|decimal|dd|deg(rees?)?|wgs|utm"
    "|[kmnuµ]?m|met(er|re)s?|ft|feet|px"
)
_LONGITUDE = "longitude|longitud|längengrad|long|lon|lng"
_LATITUDE = "latitude|latitud|breitengrad|lat"
_DEGREES = {"lon": re.compile(_LONGITUDE), "lat": re.compile(_LATITUDE)}
_PLANAR = {"x": "x", "easting": "x", "eastings": "x", "east": "x", "z": "z"}
_PLANAR |= {"y": "y", "northing": "y", "northings": "y", "north": "y"}
_HEIGHT = re.compile("z|height|alt(itude)?|ele(v|vation)?|up")
_LABEL = re.compile(r"unnamed|(f|osm|object)?id|index|level|name|label|node|key|code")


class _Axis(NamedTuple):
    kind: str  # "lon", "lat", "x", "y", "z", or "" for none
    stem: str


@lru_cache(maxsize=4096)
def _words(name: str) -> tuple[str, ...]:
    return tuple(word.lower() for word in _WORDS.findall(name))


@lru_cache(maxsize=4096)
def _axis(name: str) -> _Axis:
    words = [word for word in _words(name) if not _NEUTRAL.fullmatch(word)]
    for kind, pattern in _DEGREES.items():
        for i, word in enumerate(words):
            if pattern.fullmatch(word):
                # A hemisphere or a letter for the axis may follow, as in "Latitude (N)".
                rest = [w for w in words[:i] + words[i + 1 :] if w not in ("n", "e", "x", "y")]
                return _Axis(kind, "".join(rest))
    if len(words) == 1:
        # Without breaks between the words, as in XCOORD and INTPTLAT.
        word = re.sub("^(coord|pos|utm)|(coord|pos|utm)$", "", words[0])
        if word in _PLANAR:
            return _Axis(_PLANAR[word], "" if len(word) == 1 else "compass")
        for kind, pattern in _DEGREES.items():
            if found := re.fullmatch(f"(?:{pattern.pattern})(.*)|(.*)(?:{pattern.pattern})", word):
                return _Axis(kind, "~" + (found[1] or found[2] or ""))
    # A stem beside x or y is no sign of a coordinate: pandas names merged columns so.
    for i, word in enumerate(words):
        if word in ("easting", "northing"):
            return _Axis(_PLANAR[word], "".join(words[:i] + words[i + 1 :]))
    return _Axis("", "")


def _axes(names: Iterable[Hashable]) -> list[tuple[Hashable, _Axis]]:
    return [(name, _axis(name)) for name in names if isinstance(name, str)]


def _pair(names: Iterable[Hashable], first: str, second: str, remedy: str) -> Names:
    """The two names for these axes. Of several pairs, it is the one that is spelled plainly."""
    axes = _axes(names)
    pairs = [
        (a, b)
        for a, axis in axes
        if axis.kind == first
        for b, other in axes
        if other == (second, axis.stem)
    ]
    if len(pairs) > 1:
        if pairs.count((first, second)) == 1:
            return first, second
        plain = [pair for pair in pairs if not _axis(str(pair[0])).stem]
        if len(plain) != 1:
            listed = " or ".join(sorted(set(map(repr, pairs))))
            raise nx.NetworkXError(f"positions are given more than once, as {listed}; {remedy}")
        return plain[0]
    return pairs[0] if pairs else ()


def degree_names(names: Iterable[Hashable], remedy: str) -> Names:
    """The names of longitude and latitude, if both are there. `remedy` ends an error."""
    pair = _pair(names, "lon", "lat", remedy)
    if pair and not {"rad", "radians"}.isdisjoint(_words(str(pair[0]))):
        raise nx.NetworkXError(f"{pair} are named as radians; give 'lon' and 'lat' in degrees")
    return pair


def _planar_names(names: Iterable[Hashable], remedy: str) -> Names:
    """The names of x, y and any z, or of easting and northing, if they are there."""
    names = list(names)
    pair = _pair(names, "x", "y", remedy)
    if not pair:
        return ()
    heights = [name for name, axis in _axes(names) if axis.kind == "z"]
    if len(heights) > 1:  # It is the one that is spelled like the others.
        spelling = str(pair[0]).translate(str.maketrans("xX", "zZ"))
        heights = [name for name in heights if name == spelling]
    return (*pair, *heights)


def coordinate_names(names: Iterable[Hashable], *, prefer_planar: bool, remedy: str) -> Names:
    """The names that hold coordinates, with east before north; empty if none is recognized."""
    names = list(names)
    if prefer_planar:
        return _planar_names(names, remedy) or degree_names(names, remedy)
    degrees = degree_names(names, remedy)
    if not degrees:
        return _planar_names(names, remedy)
    # With a stem they may be something else, as "lat_error" and "long_velocity" are.
    if _axis(str(degrees[0])).stem and (planar := _planar_names(names, remedy)):
        raise nx.NetworkXError(f"positions could be {planar} or {degrees}; {remedy}")
    return degrees


def kinds_of(names: Iterable[Hashable]) -> tuple[str, ...]:
    """For each name, ``"lon"``, ``"lat"``, ``"x"``, ``"y"``, ``"z"`` or ``""``."""
    axes = [_axis(str(name)) for name in names]
    # The "lat" in "flat" counts only beside another name with the same stem.
    stems = [axis.stem for axis in axes]
    return tuple(
        "" if axis.stem.startswith("~") and stems.count(axis.stem) < 2 else axis.kind
        for axis in axes
    )


def is_height(name: Hashable) -> bool:
    """Whether the name is that of a height."""
    return any(map(_HEIGHT.fullmatch, _words(str(name))))


def are_plain_axes(columns: Sequence[Hashable]) -> bool:
    """Whether columns with no names of coordinates among them can only be axes.

    They are if they are numbered, as 0, 1, 2 or PC1, PC2, PC3 are, or if there are at most two,
    and neither is named as a label, as half of a pair, or by a number that was meant as data.
    """
    words = [_words(str(column)) for column in columns]
    if all(words) and len({word[:-1] for word in words}) == 1 and words[0][0] != "unnamed":
        numbers = [word[-1] for word in words]
        if any(numbers == [str(i + start) for i in range(len(words))] for start in (0, 1)):
            return True
    if all(isinstance(column, int) for column in columns):
        return len(columns) <= 2
    if len(columns) == 2 and any(kinds_of(columns)):
        return False
    return len(columns) <= 2 and all(
        word and not any(map(_LABEL.fullmatch, word)) and not word[0].isdigit() for word in words
    )
