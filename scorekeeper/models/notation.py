"""Cards and sums as the database stores them."""

import re
from functools import lru_cache

import rummy


@lru_cache(maxsize=64)  # rendering a state reads each entry several times
def parse_card_codes(codes: str) -> tuple[rummy.Card, ...]:
    return tuple(map(rummy.Card.from_code, codes.split()))


def evaluate_sum(typed_sum: str) -> int | None:
    """Returns the value of a sum such as `30+15-8`, or None if it has no number. `25-` is −25."""
    if re.fullmatch(r"[0-9]+-", typed_sum):
        return -int(typed_sum[:-1])
    terms = re.findall(r"-?[0-9]+", typed_sum)
    return sum(map(int, terms)) if terms else None


def is_ambiguous_sum(typed_sum: str) -> bool:
    """Whether a final minus could negate the last term, negate the sum, or begin another term."""
    return bool(re.search(r"[-+][0-9]+-\Z", typed_sum))
