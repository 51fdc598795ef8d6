"""Servers and commands in processes that are forked from one which has already imported the product.

A new interpreter takes ten times as long to start. Tests of the start itself use a plain `Server`.
"""

import multiprocessing
import os
import runpy
import shutil
import signal
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from multiprocessing.connection import Connection

from tests.servers import Server

CONTEXT = multiprocessing.get_context("forkserver")
CONTEXT.set_forkserver_preload(["tests.forked_servers", "tests.preload"])


def _run_in_child(command, environment, directory, connections):
    os.setpgid(0, 0)
    os.chdir(directory)
    os.environ.clear()
    os.environ.update(environment)
    # A test run in the background ignores SIGINT, and its children would inherit that.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    os.dup2(sys.stdin.fileno(), 0)  # multiprocessing has opened the null device
    for descriptor, connection in enumerate(connections, 1):
        os.dup2(connection.fileno(), descriptor)
        connection.close()
    sys.stdin = os.fdopen(0, closefd=False)
    sys.stdout, sys.stderr = (os.fdopen(descriptor, "w", 1, "utf-8", closefd=False) for descriptor in (1, 2))
    _, option, target, *arguments = map(str, command)
    sys.argv = [option, *arguments]
    if option == "-m":
        runpy.run_module(target, run_name="__main__")
    else:
        exec(target, {"__name__": "__main__"})


class ForkedProcess:
    """Runs `python -m MODULE ...` or `python -c CODE ...`, with the methods of `Popen` that tests call."""

    def __init__(self, command, environment, directory, output_descriptors):
        # A `Connection` is how multiprocessing passes a file descriptor.
        connections = [Connection(os.dup(descriptor)) for descriptor in output_descriptors]
        self._process = CONTEXT.Process(
            target=_run_in_child, args=(command, environment, directory, connections)
        )
        self._process.start()
        self.pid = self._process.pid
        for connection in connections:
            connection.close()

    def poll(self):
        return self._process.exitcode

    def wait(self, timeout_seconds):
        self._process.join(timeout_seconds)
        if self.poll() is None:
            self._process.kill()
            raise TimeoutError(f"Process {self.pid} did not exit within {timeout_seconds} s")
        return self.poll()

    def send_signal(self, number):
        os.kill(self.pid, number)


class ForkedServer(Server):
    """Its data directory is a copy of `data_template`, which has been through a first start."""

    def __init__(self, data_template, **settings):
        super().__init__(**settings)
        shutil.copytree(data_template, self.data)

    def launch(self, stdout=None):
        with (self.directory / "log").open("ab") as log:
            descriptors = (stdout or log.fileno(), log.fileno())
            self.process = ForkedProcess(self.command, self.env, self.directory, descriptors)

    def _run(self, *command):
        """The output goes to pipes, because some tests forbid the process to write files."""
        read_descriptors, write_descriptors = zip(os.pipe(), os.pipe(), strict=True)
        process = ForkedProcess(command, self.env, self.directory, write_descriptors)
        for descriptor in write_descriptors:
            os.close(descriptor)
        with ThreadPoolExecutor(2) as executor:
            outputs = executor.map(_read_pipe, read_descriptors)
            return subprocess.CompletedProcess(command, process.wait(600), *outputs)


def _read_pipe(descriptor):
    with os.fdopen(descriptor, encoding="utf-8") as pipe:
        return pipe.read()
