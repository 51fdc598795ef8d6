"""An HTTP client that records how long each request takes."""

import gzip
import time
from collections import defaultdict
from urllib.parse import urlencode

from benchmarks import protocol

FORM_HEADERS = protocol.HEADERS | {"Content-Type": "application/x-www-form-urlencoded"}


class TimedClient:
    """Sends requests for one group, and collects their durations in milliseconds by name."""

    def __init__(self, server, group):
        self.server, self.group = server, group
        self.durations = defaultdict(list)
        self.last_response = None

    def send_request(self, name, method, path, body, headers, expected_status=200):
        start = time.perf_counter()
        response = self.last_response = self.server.request(method, path, body, headers)
        self.durations[name].append((time.perf_counter() - start) * 1000)
        assert response.status == expected_status, f"{name}: status {response.status}"
        return (
            gzip.decompress(response.body) if response.headers["Content-Encoding"] else response.body
        ).decode()

    def get_page(self, name, path, headers=None):
        return self.send_request(name, "GET", path, None, protocol.HEADERS | (headers or {}))

    def post_form(self, name, path, fields, expected_status=302):
        body = urlencode(fields, doseq=True)
        return self.send_request(name, "POST", path, body, FORM_HEADERS, expected_status)

    def send_operation(self, name, operation, headers=None):
        """Returns the state of the open round, or None once the game is over."""
        path, body = f"{self.group.game_path}operations/", protocol.encode_batch("host", operation)
        response_body = self.send_request(name, "POST", path, body, protocol.JSON_HEADERS | (headers or {}))
        return next(iter(protocol.decode_state(response_body)["drafts"]), None)
