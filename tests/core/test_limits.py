"""Threads and free memory follow a container's limits and the usual variables."""

from types import SimpleNamespace

import psutil
import pytest

from nx_spatial.core.runtime import cgroups, settings
from nx_spatial.core.runtime.memory import require_memory

MIB, GIB = 2**20, 2**30
V1, V2 = "5:cpu,cpuacct:/job/step\n4:memory:/job/step\n0::/", "0::/job/step"


@pytest.fixture
def container(tmp_path, monkeypatch, config):
    """Makes the files of control groups, on a host with 64 CPUs, 1 TiB and 16 GiB of swap."""

    def make(membership, files):
        files = {f"sys/fs/cgroup/{name}": content for name, content in files.items()}
        for name, content in {"proc/self/cgroup": membership, **files}.items():
            (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / name).write_text(f"{content}\n")

    config.threads = None
    monkeypatch.delenv("OMP_NUM_THREADS", raising=False)
    monkeypatch.delenv("NX_SPATIAL_THREADS", raising=False)
    monkeypatch.setattr(cgroups, "_ROOT", tmp_path)
    monkeypatch.setattr(settings, "_usable_cpus", lambda: 64)
    monkeypatch.setattr(psutil, "virtual_memory", lambda: SimpleNamespace(available=1024 * GIB))
    monkeypatch.setattr(psutil, "swap_memory", lambda: SimpleNamespace(free=16 * GIB))
    settings._cpu_quota.cache_clear()
    yield make
    settings._cpu_quota.cache_clear()


@pytest.mark.parametrize(
    ("membership", "files", "threads"),
    [
        ("0::/", {"cpu.max": "200000 100000"}, 2),
        ("0::/", {"cpu.max": "150000 100000"}, 2),
        ("0::/", {"cpu.max": "10000 100000"}, 1),
        ("0::/", {"cpu.max": "max 100000"}, 64),
        ("0::/", {"cpu.max": "12800000 100000"}, 64),
        (V2, {"job/cpu.max": "300000 100000", "job/step/cpu.max": "800000 100000"}, 3),
        (V1, {"cpu/cpu.cfs_quota_us": 100000, "cpu/cpu.cfs_period_us": 50000}, 2),
        (V1, {"cpu/job/cpu.cfs_quota_us": -1, "cpu/job/cpu.cfs_period_us": 100000}, 64),
        ("", {}, 64),
    ],
)
def test_threads_follow_the_quota(container, membership, files, threads):
    container(membership, files)
    assert settings.thread_count() == threads


@pytest.mark.parametrize(
    ("openmp", "ours", "threads"),
    [
        ("1", "", 1),
        (" 3,2", "", 3),
        ("100", "", 8),
        ("0", "", 8),
        ("many", "", 8),
        ("1", "5", 5),
        ("", "12", 12),
    ],
)
def test_threads_follow_the_variables(container, monkeypatch, config, openmp, ours, threads):
    container("0::/", {"cpu.max": "800000 100000"})
    monkeypatch.setenv("OMP_NUM_THREADS", openmp)
    monkeypatch.setenv("NX_SPATIAL_THREADS", ours)
    assert settings.thread_count() == threads
    config.threads = 7
    assert settings.thread_count() == 7


@pytest.mark.parametrize("text", ["0", "-1", "2.5", "all"])
def test_our_variable_must_be_a_count(container, monkeypatch, text):
    monkeypatch.setenv("NX_SPATIAL_THREADS", text)
    with pytest.raises(ValueError, match="NX_SPATIAL_THREADS must be a positive integer"):
        settings.thread_count()


def version_2(folder, **more):
    files = {"max": 2 * GIB, "current": 1948 * MIB, "swap_max": 0} | more
    return {f"{folder}memory.{name.replace('_', '.')}": value for name, value in files.items()}


def version_1(both=2 * GIB, **more):
    files = {"limit_in_bytes": 2 * GIB, "usage_in_bytes": 1948 * MIB} | more
    if both:
        files |= {"memsw.limit_in_bytes": both, "memsw.usage_in_bytes": 1948 * MIB}
    return {f"memory/memory.{name}": value for name, value in files.items()}


@pytest.mark.parametrize(
    ("membership", "files", "free"),
    [
        ("0::/", version_2(""), 100 * MIB),
        ("0::/", version_2("", current=0), 2 * GIB),
        ("0::/", version_2("", swap_max="max"), 16 * GIB + 100 * MIB),
        ("0::/", version_2("", swap_max=GIB, swap_current=1000 * MIB), 124 * MIB),
        ("0::/", version_2("", current=3 * GIB, swap_max=GIB), GIB),
        ("0::/", version_2("", stat=f"active_file {MIB}\ninactive_file {MIB}\nshmem 9"), 102 * MIB),
        (V2, version_2("job/") | version_2("job/step/", max="max", swap_max="max"), 100 * MIB),
        (V1, version_1(), 100 * MIB),
        (V1, version_1(both=3 * GIB), GIB + 100 * MIB),
        (V1, version_1(both=None), 16 * GIB + 100 * MIB),
        (V1, version_1(both=None, swappiness=0), 100 * MIB),
        (V1, version_1(stat=f"inactive_file 0\ntotal_inactive_file {GIB}"), GIB + 100 * MIB),
        ("", {}, 1040 * GIB),
    ],
)
def test_what_is_free_in_a_container(container, membership, files, free):
    container(membership, files)
    require_memory(free, "what just fits")
    with pytest.raises(MemoryError, match="one byte more would need about"):
        require_memory(free + 1, "one byte more")
