"""What the pairing of a TV reads."""

from scorekeeper.models import Game, Pairing
from scorekeeper.models.pairing import hash_secret


def find_pairing(secret: str) -> Pairing | None:
    """Returns None if `secret` is unknown, or its pairing has expired or holds a link that was revoked."""
    pairing = Pairing.objects.active().filter(secret_hash=hash_secret(secret)).first()
    if pairing and pairing.link and not Game.objects.filter(screen_link=pairing.link).exists():
        return None
    return pairing
