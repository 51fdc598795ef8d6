"""The two versions that the benchmarks can drive: this checkout, and the last release."""

import json
import os
import subprocess
import tarfile
import tempfile
from contextlib import contextmanager
from dataclasses import dataclass
from io import BytesIO
from pathlib import Path
from types import ModuleType

from benchmarks import protocol
from benchmarks.release import protocol as release_protocol
from tests.servers import ROOT, Server

RELEASE_COMMIT = "9ea1167"
RELEASE_DIRECTORIES = ("rummy", "scorekeeper", "templates")


@dataclass(frozen=True)
class Version:
    python_path: str
    protocol: ModuleType
    services_module: str
    step_limit_attribute: str  # of `rummy.Review`

    def create_server(self, **settings):
        """Returns a server of this version that has not been started."""
        server = Server(**settings)
        server.env["PYTHONPATH"] = self.python_path
        return server

    def seed(self, server, function_name, *arguments):
        """Calls a function of `benchmarks.seeding` on the database of `server`, and returns its result."""
        code = (
            f"import json, benchmarks.seeding, {self.services_module} as services\n"
            f"print(json.dumps(benchmarks.seeding.{function_name}(services, *{arguments!r})))"
        )
        return json.loads(server.run_python(code))


CURRENT = Version(str(ROOT), protocol, "benchmarks.services", "reached_step_limit")


def has_release_commit():
    """False in a shallow clone or a source archive."""
    command = ["git", "cat-file", "-e", RELEASE_COMMIT]
    return subprocess.run(command, cwd=ROOT, capture_output=True, check=False).returncode == 0


@contextmanager
def export_release():
    """Yields the release as a `Version`. It runs on the installed libraries, as the current one does."""
    command = ["git", "archive", RELEASE_COMMIT, *RELEASE_DIRECTORIES]
    archive = subprocess.run(command, cwd=ROOT, stdout=subprocess.PIPE, check=True).stdout
    with tempfile.TemporaryDirectory(prefix="scorekeeper-release-") as directory:
        with tarfile.open(fileobj=BytesIO(archive)) as files:
            files.extractall(Path(directory), filter="data")
        # The release's packages shadow the checkout's, which still provides `benchmarks`.
        python_path = os.pathsep.join([directory, str(ROOT)])
        yield Version(python_path, release_protocol, "benchmarks.release.services", "gave_up")
