"""Real servers for tests and benchmarks: the `scorekeeper` command and PostgreSQL, on loopback only."""

import http.client
import os
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
import time
from contextlib import closing, suppress
from pathlib import Path

ROOT = Path(__file__).parents[1]
COMMAND = (sys.executable, "-m", "scorekeeper")


def find_free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def wait_until(condition, description="the condition", timeout_seconds=60):
    """Returns the first true value of `condition`. The timeout only ends a test that has already failed."""
    deadline = time.monotonic() + timeout_seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, f"Gave up waiting for {description}"
        time.sleep(0.02)
    return value


def send_request(connection, method, path, body=None, headers=None):
    connection.request(method, path, body, headers or {})
    response = connection.getresponse()
    response.body = response.read()
    return response


class Server:
    """The product in a process of its own. Keywords are settings: `Server(workers=2, public_url=...)`.

    Use it in a `with` block, which starts it and afterwards removes its files.
    """

    def __init__(self, data=None, *, database_url=None, port=None, command=COMMAND, **settings):
        self.directory = Path(tempfile.mkdtemp(prefix="scorekeeper-server-"))
        self.data = Path(data or self.directory / "data")
        self.port = port or find_free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.command = command
        self.process = None
        settings = {"host": "127.0.0.1", "port": self.port, "data": self.data} | settings
        ours = ("SCOREKEEPER_", "DATABASE_URL", "DJANGO_")
        self.env = {name: value for name, value in os.environ.items() if not name.startswith(ours)}
        self.env |= {f"SCOREKEEPER_{name.upper()}": str(value) for name, value in settings.items()}
        self.env |= {"PYTHONPATH": str(ROOT), "DATABASE_URL": database_url or ""}

    def __enter__(self):
        try:
            return self.start()
        except BaseException:
            self.close()
            raise

    def __exit__(self, *_):
        self.close()

    @property
    def log(self):
        """All that it has printed, over every start."""
        return (self.directory / "log").read_text(encoding="utf-8")

    def launch(self, stdout=None):
        """Starts it without waiting."""
        with (self.directory / "log").open("ab") as log:
            self.process = subprocess.Popen(
                self.command,
                env=self.env,
                cwd=self.directory,
                stdin=subprocess.DEVNULL,
                stdout=stdout or log,
                stderr=log,
                process_group=0,
                # A test run in the background ignores SIGINT, and its children would inherit that.
                preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),  # noqa: PLW1509
            )

    def start(self):
        self.launch()
        wait_until(self.is_up, "the server")
        return self

    def is_up(self):
        assert self.process.poll() is None, f"The server stopped:\n{self.log}"
        with suppress(OSError, http.client.HTTPException):
            return self.request("GET", "/health/").status == 200
        return False

    def stop(self):
        """Presses Ctrl-C, and returns the exit status."""
        return self._signal(signal.SIGINT)

    def kill(self):
        return self._signal(signal.SIGKILL)

    def restart(self):
        self.stop()
        return self.start()

    def close(self):
        if self.process:
            self.kill()
        shutil.rmtree(self.directory)

    def _signal(self, number):
        if self.process.poll() is None:
            os.killpg(self.process.pid, number)
        return self.process.wait(60)

    def request(self, method, path, body=None, headers=None, timeout_seconds=60):
        """Follows no redirect and keeps no cookie. The response's `body` is its bytes."""
        connection = http.client.HTTPConnection("127.0.0.1", self.port, timeout=timeout_seconds)
        with closing(connection):
            return send_request(connection, method, path, body, headers)

    def run(self, *arguments):
        """Runs `scorekeeper ARGUMENTS` with this server's settings."""
        return self._run(*self.command, *arguments)

    def run_python(self, code):
        """Runs code against this server's database, with Django set up, and returns what it prints."""
        setup = (
            "import os, django; os.environ['DJANGO_SETTINGS_MODULE'] = 'scorekeeper.settings'; django.setup()"
        )
        done = self._run(sys.executable, "-c", f"{setup}\n{code}")
        assert done.returncode == 0, done.stderr
        return done.stdout.strip()

    def _run(self, *command):
        return subprocess.run(
            command,
            env=self.env,
            cwd=self.directory,
            capture_output=True,
            encoding="utf-8",
            check=False,
            timeout=600,
        )


class Postgres:
    """A private PostgreSQL cluster that a test may stop and start. Use it in a `with` block."""

    @staticmethod
    def find_bin_directory():
        """The folder that holds its server's programs, if it is installed."""
        initdb = max(Path("/usr/lib/postgresql").glob("*/bin/initdb"), default=shutil.which("initdb"))
        return initdb and Path(initdb).resolve().parent

    def __init__(self):
        assert self.find_bin_directory(), (
            "PostgreSQL's server is not installed (on Debian: apt-get install postgresql)"
        )
        self.user = "postgres" if os.geteuid() == 0 else None  # it refuses to run as root
        self.directory = Path(tempfile.mkdtemp(prefix="scorekeeper-postgres-"))
        self.port = find_free_port()
        self.url = self.build_url("postgres")
        self.databases = 0

    def __enter__(self):
        if self.user:
            shutil.chown(self.directory, self.user)
        self._run("initdb", "--username=rummy", "--auth=trust", "--encoding=UTF8", "--no-locale", "--no-sync")
        with (self.directory / "data/postgresql.conf").open("a") as conf:
            conf.write(f"listen_addresses = '127.0.0.1'\nport = {self.port}\nunix_socket_directories = ''\n")
        self.start()
        return self

    def __exit__(self, *_):
        if (self.directory / "data/postmaster.pid").exists():
            self.stop("immediate")
        shutil.rmtree(self.directory)

    def create_database(self):
        """The DATABASE_URL of a fresh, empty database."""
        self.databases += 1
        name = f"rummy{self.databases}"
        self._run("createdb", "--host=127.0.0.1", f"--port={self.port}", "--username=rummy", name)
        return self.build_url(name)

    def start(self):
        self._run("pg_ctl", "start", "--wait", "--log", self.directory / "log")

    def stop(self, mode="fast"):
        self._run("pg_ctl", "stop", "--wait", "--mode", mode)

    def restart(self):
        self.stop()
        self.start()

    def build_url(self, name):
        return f"postgres://rummy@127.0.0.1:{self.port}/{name}"

    def _run(self, program, *arguments):
        done = subprocess.run(
            [self.find_bin_directory() / program, *arguments],
            user=self.user,
            cwd=self.directory,
            env={"PGDATA": str(self.directory / "data"), "PATH": os.defpath},
            capture_output=True,
            text=True,
            check=False,
        )
        assert done.returncode == 0, done.stdout + done.stderr


if __name__ == "__main__":
    # `python -m tests.servers COMMAND...` runs a command with DATABASE_URL set to a throwaway cluster.
    with Postgres() as cluster:
        status = subprocess.call(sys.argv[1:], env=os.environ | {"DATABASE_URL": cluster.create_database()})
    sys.exit(status)
