"""Times whole programs with and without the plugin, and compares their outputs.

Each program in the folder ``programs`` is an ordinary script. It leaves its answers in `results`
and its node positions in `layouts`. Some need the extra ``workloads``, and most need the files that
``NX_SPATIAL_DATA`` names.
"""

import argparse
import os
import pickle
import re
import subprocess
import sys
import sysconfig
import tempfile
import time
import venv
from collections import Counter
from pathlib import Path
from statistics import geometric_mean
from typing import NamedTuple

import numpy as np

from tests.differential.compare import assert_same

HERE = Path(__file__).parent

# These are for the final measurement alone. Do not profile them, or tune anything on them.
HELD_OUT = {"bayesian_network", "political_blogs", "power_grid", "street_morphology"}

INSIDE_TARGET = 10
WORST_TARGET = 1

# How far networkx's own layouts move, on a scale of 1, when their start changes in its last bit.
LAYOUT_TOLERANCE = 0.05


class Run(NamedTuple):
    seconds: float
    has_plugin: bool
    by_function: Counter
    results: dict
    layouts: dict

    @property
    def inside(self):
        return self.by_function.total()


def python_without_plugin(folder):
    """The interpreter of a new environment that links to all our packages except the plugin.

    Turning the plugin off would not do, since networkx is slower once any backend is installed.
    """
    venv.create(folder, symlinks=True)
    paths = []
    for index, path in enumerate(map(Path, sys.path)):
        if any(path.glob("*nx_spatial*")):
            mirror = folder / f"packages-{index}"
            mirror.mkdir()
            for entry in path.iterdir():
                if "nx_spatial" not in entry.name:
                    (mirror / entry.name).symlink_to(entry.resolve())
            paths.append(mirror)
        else:
            paths.append(path.resolve())
    site_packages = sysconfig.get_path("purelib", "venv", {"base": folder})
    Path(site_packages, "packages.pth").write_text("".join(f"{path}\n" for path in paths))
    return folder / "bin" / "python"


def run(python, program, **variables):
    """One run of a program, in a fresh process and an empty folder."""
    environment = {**os.environ, "PYTHONHASHSEED": "0", "MPLBACKEND": "agg", **variables}
    if "NX_SPATIAL_DATA" in environment:
        environment["NX_SPATIAL_DATA"] = os.path.abspath(environment["NX_SPATIAL_DATA"])
    with tempfile.TemporaryDirectory() as folder:
        record = Path(folder, "record.pickle")
        command = [python, "-P", HERE / "sampler.py", program, record]
        start = time.perf_counter()
        subprocess.run(
            command, cwd=folder, env=environment, capture_output=True, text=True, check=True
        )
        return Run(time.perf_counter() - start, *pickle.loads(record.read_bytes()))


def layout_distance(ours, theirs):
    """The median distance between a node's two positions, as a share of the layout's radius."""
    if list(ours) != list(theirs):
        return np.inf
    ours, theirs = (np.array(list(layout.values())) for layout in (ours, theirs))
    radius = np.abs(theirs - theirs.mean(axis=0)).max()
    return np.median(np.linalg.norm(ours - theirs, axis=1)) / radius


def differences(ours, theirs):
    """The names of the outputs that break the promise."""
    for name, expected in theirs.results.items():
        try:
            assert_same(ours.results[name], expected)
        except AssertionError:
            yield name
    for name, expected in theirs.layouts.items():
        distance = layout_distance(ours.layouts[name], expected)
        if not distance <= LAYOUT_TOLERANCE:
            yield f"layout {name} by {distance:.2g}"


def measure(program, plain_python, repeats):
    """The fastest run with the plugin and the fastest without. The two sides take turns."""
    ours, theirs = [], []
    for _ in range(repeats):
        theirs.append(run(plain_python, program, PYTHONPATH=""))
        ours.append(run(sys.executable, program, NX_SPATIAL_ENABLE="1"))
    if theirs[0].has_plugin or not ours[0].has_plugin:
        raise RuntimeError("the plugin must be installed here, and absent from the new environment")
    return [min(runs, key=lambda run: run.seconds) for runs in (ours, theirs)]


def print_row(*cells):
    print("|", " | ".join(cells), "|", flush=True)


def compared(ours, theirs):
    return f"{theirs:.2f} s", f"{ours:.2f} s", f"{theirs / ours:.2f}x"


def print_summary(measured):
    """Prints the means and the targets, and returns whether both targets are met."""
    whole = {name: theirs.seconds / ours.seconds for name, (ours, theirs) in measured.items()}
    inside = {name: theirs.inside / ours.inside for name, (ours, theirs) in measured.items()}
    for label, names in (("all", set(measured)), ("held out", HELD_OUT & set(measured))):
        if names:
            means = [f"{geometric_mean(map(gains.get, names)):.2f}x" for gains in (whole, inside)]
            print_row(f"geometric mean, {label}", "", "", means[0], "", "", means[1], "")

    targets = [
        ("Inside networkx, geometric mean", geometric_mean(inside.values()), INSIDE_TARGET),
        ("The worst program, end to end", min(whole.values()), WORST_TARGET),
    ]
    print()
    for label, gain, target in targets:
        print(f"{label}: {gain:.2f}x; {target}x {'met' if gain >= target else 'MISSED'}.")
    return all(gain >= target for _, gain, target in targets)


def print_profile(name, ours, theirs):
    print(f"\n{name}: seconds by function, without the plugin and with it")
    for function, _ in (ours.by_function + theirs.by_function).most_common(20):
        print(f"  {theirs.by_function[function]:6.3f} {ours.by_function[function]:6.3f} {function}")


def main():
    parser = argparse.ArgumentParser(prog=f"python -m {__package__}", description=__doc__)
    parser.add_argument("patterns", nargs="*", help="run the programs that match any of these")
    parser.add_argument("--repeats", type=int, default=3, help="runs of each side; the best counts")
    parser.add_argument("--profile", action="store_true", help="time by function; none held out")
    options = parser.parse_args()

    programs = [
        program
        for program in sorted(HERE.glob("programs/*.py"))
        if any(re.search(pattern, program.stem) for pattern in options.patterns or [""])
        and not (options.profile and program.stem in HELD_OUT)
    ]
    if not programs:
        parser.error("no program matches")

    sides = ["with the plugin", "gain"]
    print_row("program", "end to end", *sides, "inside networkx", *sides, "outputs")
    print("|---|--:|--:|--:|--:|--:|--:|---|")
    measured, all_well = {}, True
    with tempfile.TemporaryDirectory() as folder:
        plain_python = python_without_plugin(Path(folder))
        for program in programs:
            label = program.stem + " (held out)" * (program.stem in HELD_OUT)
            try:
                ours, theirs = measure(program, plain_python, options.repeats)
            except subprocess.CalledProcessError as failure:
                print_row(label, *[""] * 6, "FAILED")
                print(failure.stderr, file=sys.stderr)
                all_well = False
                continue
            measured[program.stem] = ours, theirs
            differing = ", ".join(differences(ours, theirs))
            all_well &= not differing
            print_row(
                label,
                *compared(ours.seconds, theirs.seconds),
                *compared(ours.inside, theirs.inside),
                f"DIFFER: {differing}" if differing else "agree",
            )

    all_well &= bool(measured) and print_summary(measured)
    if options.profile:
        for name, runs in measured.items():
            print_profile(name, *runs)
    return all_well


if __name__ == "__main__":
    sys.exit(0 if main() else 1)
