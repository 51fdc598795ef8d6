"""Parsers that run in a process of their own. This module imports no Django, so that they start quickly."""

import subprocess
import sys
from pathlib import Path
from types import ModuleType
from typing import Any

import scorekeeper

MAX_MEMORY_BYTES = 512 * 2**20


def run_module(module: ModuleType, **options: Any) -> subprocess.CompletedProcess[bytes]:
    """Raises `CalledProcessError` if it fails. `options` are those of `subprocess.run`."""
    package_parent = Path(scorekeeper.__file__).parent.parent  # a checkout is not on the child's `sys.path`
    return subprocess.run([sys.executable, "-m", module.__name__], cwd=package_parent, check=True, **options)


def limit_memory() -> None:
    """Call it in the child. A file that is mapped read-only does not count."""
    if sys.platform == "linux":  # macOS does not enforce `RLIMIT_DATA`, and Windows has no `resource`
        import resource

        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        resource.setrlimit(resource.RLIMIT_DATA, (MAX_MEMORY_BYTES, MAX_MEMORY_BYTES))
