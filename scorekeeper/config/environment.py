"""Reads the environment variables of docs/hosting.md. An invalid value raises `ConfigurationError`."""

import os
from importlib.util import find_spec
from ipaddress import ip_network
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import dj_database_url
import platformdirs

from scorekeeper.config.data_directory import DATABASE_FILE, create_data_directory, get_or_create_secret_key
from scorekeeper.errors import ConfigurationError

MIN_SECRET_KEY_LENGTH = 50
SQLITE_TIMEOUT_SECONDS = 20
SQLITE_PRAGMAS = (
    "journal_mode=WAL",
    "synchronous=FULL",
    "fullfsync=ON",  # on macOS, a plain fsync does not flush the drive's cache
    "secure_delete=ON",  # deleted rows are overwritten, not left in free pages
)
# Without these, a database that disappears from the network blocks each request for many minutes.
POSTGRES_TIMEOUTS = {"connect_timeout": 3, "tcp_user_timeout": 10_000, "keepalives_idle": 10}


def read_text(name: str, default: str = "") -> str:
    return os.environ.get(name, "").strip() or default


def read_integer(name: str, default: int, allowed: range) -> int:
    value = read_text(name, str(default))
    if not value.isdecimal() or int(value) not in allowed:
        raise ConfigurationError(
            f"{name} must be a number from {allowed[0]} to {allowed[-1]}, not {value!r}."
        )
    return int(value)


def read_data_directory() -> Path:
    """Creates the directory if it is missing."""
    default = platformdirs.user_data_dir("rummy500-scorekeeper", appauthor=False)
    directory = Path(read_text("SCOREKEEPER_DATA", default)).expanduser().absolute()
    create_data_directory(directory)
    return directory


def read_secret_key(data_directory: Path) -> str:
    key = read_text("SCOREKEEPER_SECRET_KEY")
    if key and len(key) < MIN_SECRET_KEY_LENGTH:
        raise ConfigurationError(
            f"SCOREKEEPER_SECRET_KEY must be at least {MIN_SECRET_KEY_LENGTH} random characters."
        )
    return key or get_or_create_secret_key(data_directory)


def read_system_time_zone() -> str:
    return (
        read_text("TZ").removeprefix(":") or str(Path("/etc/localtime").resolve()).partition("zoneinfo/")[2]
    )


def read_public_url() -> str:
    """The origin as a browser would send it: lower case, ASCII, with no default port and no slash."""
    if not (value := read_text("SCOREKEEPER_PUBLIC_URL")):
        return ""
    error = ConfigurationError(
        "SCOREKEEPER_PUBLIC_URL must look like https://rummy.example.com, with no path after the name."
    )
    try:
        url = urlsplit(value)
        host, port = (url.hostname or "").encode("idna").decode(), url.port
    except ValueError:
        raise error from None
    default_port = {"http": 80, "https": 443}.get(url.scheme)
    if not default_port or not host or url.path.strip("/") or url.query or url.fragment or url.username:
        raise error
    host = f"[{host}]" if ":" in host else host
    return f"{url.scheme}://{host}" + (f":{port}" if port not in (None, default_port) else "")


def read_trusted_proxies(default: str) -> list[str]:
    proxies = read_text("SCOREKEEPER_TRUSTED_PROXY", default).replace(",", " ").split()
    if proxies == ["*"]:
        return proxies
    try:
        return [str(ip_network(proxy, strict=False)) for proxy in proxies]
    except ValueError:
        raise ConfigurationError(
            "SCOREKEEPER_TRUSTED_PROXY must list addresses or networks, such as 10.0.0.5,10.1.0.0/16."
        ) from None


def read_database_settings(data_directory: Path) -> dict[str, Any]:
    url = read_text("DATABASE_URL")
    database = _parse_postgres_url(url) if url else _build_sqlite_settings(data_directory)
    # Requests run on a fixed set of threads, so their persistent connections are the pool.
    return database | {"CONN_MAX_AGE": None, "CONN_HEALTH_CHECKS": True}


def _build_sqlite_settings(data_directory: Path) -> dict[str, Any]:
    return {
        "ENGINE": "scorekeeper.db.sqlite",
        "NAME": data_directory / DATABASE_FILE,
        "OPTIONS": {
            "init_command": "; ".join(f"PRAGMA {pragma}" for pragma in SQLITE_PRAGMAS),
            # A transaction that starts as a reader fails, and does not wait, when it meets another writer.
            "transaction_mode": "IMMEDIATE",
            "timeout": SQLITE_TIMEOUT_SECONDS,
        },
    }


def _parse_postgres_url(url: str) -> dict[str, Any]:
    error = ConfigurationError(
        "DATABASE_URL must look like postgres://user:password@host/name, with special characters in the "
        "password percent-encoded. Leave it unset for SQLite."
    )
    try:
        database: dict[str, Any] = dict(dj_database_url.parse(url))
    except ValueError:
        raise error from None
    if database["ENGINE"] != "django.db.backends.postgresql" or not database["NAME"]:
        raise error
    if not find_spec("psycopg"):
        raise ConfigurationError(
            "DATABASE_URL needs the PostgreSQL driver: pip install '.[postgres]' in the project."
        )
    return database | {"OPTIONS": POSTGRES_TIMEOUTS | database.get("OPTIONS", {})}
