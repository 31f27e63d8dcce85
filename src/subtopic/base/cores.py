"""How many things this process may do at once."""

import math
import os
from contextlib import suppress
from pathlib import Path


def usable_cores(quota_file: Path = Path("/sys/fs/cgroup/cpu.max")) -> int:
    """The cores that this process may run on, within its container's quota."""
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    with suppress(OSError, ValueError):
        quota, period = map(int, quota_file.read_text().split())
        return min(cores, math.ceil(quota / period))
    return cores


def thread_count() -> int:
    """One thread for each core, unless OMP_NUM_THREADS says otherwise, as it does in every worker process."""
    limit = os.environ.get("OMP_NUM_THREADS", "")
    return max(1, int(limit)) if limit.isdecimal() else usable_cores()
