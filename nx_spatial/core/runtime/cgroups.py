"""The limits of a Linux container or batch job, from control groups of version 1 or 2.

A group is bound by its own limits and by those of every group above it. The files are described in
the kernel's ``Documentation/admin-guide/cgroup-v2.rst`` and ``cgroup-v1/memory.rst``.
"""

import math
import os
from collections.abc import Iterator
from pathlib import Path, PurePosixPath

_ROOT = Path("/")


def cpu_quota() -> int | None:
    """The CPUs' worth of time that the process may use, rounded up, or None without a quota."""
    quotas = []
    for group in _groups("cpu"):
        quota, _, period = _text(group / "cpu.max").partition(" ")
        if not quota:
            quota, period = _text(group / "cpu.cfs_quota_us"), _text(group / "cpu.cfs_period_us")
        if quota.isdecimal() and period.isdecimal():  # No quota is written as "max" or -1.
            quotas.append(math.ceil(int(quota) / int(period)))
    return min(quotas, default=None)


def free_memory(memory: float, swap: float) -> int:
    """The bytes that the process may still take of the host's free `memory` and `swap`.

    Beyond that it would be killed without warning.
    """
    both = math.inf
    for level, group in enumerate(_groups("memory")):
        # The use of a group includes cached files, which the kernel drops to make room.
        stat = dict(line.split() for line in _text(group / "memory.stat").splitlines())
        cache = sum(
            int(stat.get(f"total_{name}", stat.get(name, 0)))
            for name in ("active_file", "inactive_file", "slab_reclaimable")
        )
        memory = min(
            memory,
            _unused(group, "max", "current", cache),
            _unused(group, "limit_in_bytes", "usage_in_bytes", cache),
        )
        swap = min(swap, _unused(group, "swap.max", "swap.current", 0))
        both = min(both, _unused(group, "memsw.limit_in_bytes", "memsw.usage_in_bytes", cache))
        if level == 0 and _text(group / "memory.swappiness") == "0":
            swap = 0
    return int(min(memory + swap, both))


def _unused(group: Path, limit_name: str, usage_name: str, cache: int) -> float:
    if not (limit := _text(group / f"memory.{limit_name}")).isdecimal():
        return math.inf
    used = max(int(_text(group / f"memory.{usage_name}") or 0) - cache, 0)
    return max(int(limit) - used, 0)


def _groups(controller: str) -> Iterator[Path]:
    """The folders of the process's group and of those above it, from the innermost.

    A container may be told its path on the host, though its own group is mounted as the root.
    """
    paths = {}
    for membership in _text(_ROOT / "proc/self/cgroup").splitlines():
        _, controllers, path = membership.split(":", 2)
        paths.update(dict.fromkeys(controllers.split(","), path))
    mount = controller if controller in paths else ""  # Version 2 has one tree, with no name.
    if mount in paths:
        group = PurePosixPath(paths[mount].lstrip("/"))
        folders = (_ROOT / "sys/fs/cgroup" / mount / above for above in (group, *group.parents))
        yield from filter(os.path.isdir, folders)


def _text(path: Path) -> str:
    """The content of a file, which is empty if the file is missing or may not be read."""
    try:
        return os.fsdecode(path.read_bytes()).strip()
    except OSError:
        return ""
