"""Builds the requests that the game's page sends, and checks their responses."""

import json
from uuid import uuid4

CSRF_TOKEN = "a" * 32  # any token is valid if the cookie and the header agree
HEADERS = {"Accept-Encoding": "gzip", "Cookie": f"csrftoken={CSRF_TOKEN}", "X-CSRFToken": CSRF_TOKEN}
JSON_HEADERS = HEADERS | {"Content-Type": "application/json"}


def build_operation(kind, **fields):
    return {"id": uuid4().hex, "kind": kind, **fields}


def encode_batch(client_id, operation):
    return json.dumps({"client": client_id, "operations": [operation]})


def encode_upload(fields, file_field_name, file_content):
    """Returns the body and headers of a multipart form with `fields` and one file."""
    boundary = uuid4().hex
    parts = [(f'name="{name}"', str(value).encode()) for name, value in fields.items()]
    parts.append((f'name="{file_field_name}"; filename="upload"', file_content))
    body = b"".join(
        f"--{boundary}\r\nContent-Disposition: form-data; {parameters}\r\n\r\n".encode() + content + b"\r\n"
        for parameters, content in parts
    )
    headers = HEADERS | {"Content-Type": f"multipart/form-data; boundary={boundary}"}
    return body + f"--{boundary}--\r\n".encode(), headers


def decode_state(body):
    """Returns the state in the response to a batch, all of whose operations must have been applied."""
    response = json.loads(body)
    assert all(outcome["kind"] == "applied" for outcome in response["outcomes"].values()), response[
        "outcomes"
    ]
    return response["state"]


class EntryBuilder:
    """One player's entry, which is sent whole after each change."""

    def __init__(self, round_id, seat_id):
        self.round_id, self.seat_id = round_id, seat_id
        self.content = {"table": [], "hand": []}
        self.version = ""

    def add_card(self, zone, card):
        self.content[zone].append(str(card))

    def build_put(self, **fields):
        operation = build_operation(
            "put-entry",
            round=self.round_id,
            seat=self.seat_id,
            base=self.version,
            content=self.content | fields,
        )
        self.version = operation["id"]
        return operation

    def build_request(self):
        """Returns the path, relative to the game's, and the body that store the entry."""
        return "operations/", encode_batch(f"client{self.seat_id}", self.build_put())
