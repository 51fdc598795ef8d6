"""Secret links: a letter for what the link allows, and 128 random bits."""

import secrets

PATTERN = r"[giw]-[A-Za-z0-9_-]{22}"


def group_link() -> str:
    return f"g-{secrets.token_urlsafe(16)}"


def invitation_link() -> str:
    return f"i-{secrets.token_urlsafe(16)}"


def watch_link() -> str:
    return f"w-{secrets.token_urlsafe(16)}"
