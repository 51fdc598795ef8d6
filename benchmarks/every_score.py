"""Times `score_round` for eight players with four jokers that score as cards, in either version.

`python -m benchmarks.every_score ATTRIBUTE` reads rounds as JSON on stdin, and prints their timings.
"""

import json
import signal
import subprocess
import sys
import time
from contextlib import suppress

import rummy

RULES = rummy.Rules(jokers=4, joker_scores_as_card=True)
PLAYER_COUNT = 8
# A rare round takes up to a minute. Stopping it changes no percentile that is below this CPU time.
TIMEOUT_SECONDS = 2


def measure_milliseconds(call, *arguments):
    start = time.process_time()
    with suppress(rummy.InvalidRound, rummy.TooTangled):
        call(*arguments)
    return (time.process_time() - start) * 1000


def encode_entry(entry):
    cards = [entry.table, entry.hand, *entry.swipes]
    return [entry.went_out, *(" ".join(map(str, group)) for group in cards)]


def decode_entry(went_out, *texts):
    table, hand, *swipes = (
        [card for code in text.split() for card in rummy.parse_cards(code)] for text in texts
    )
    return rummy.Entry(table, hand, went_out=went_out, swipes=swipes)


def time_rounds(version, rounds):
    """Returns the milliseconds for each of `rounds`, and how many reach the step limit of the review."""
    process = subprocess.run(
        [sys.executable, "-P", "-m", __name__, version.step_limit_attribute],
        input=json.dumps([list(map(encode_entry, entries)) for entries in rounds]),
        env={"PYTHONPATH": version.python_path},
        stdout=subprocess.PIPE,
        text=True,
        check=True,
    )
    return json.loads(process.stdout)


def raise_timeout(_signal_number, _frame):
    raise TimeoutError


def time_round(entries):
    """Returns the CPU milliseconds of `score_round`, at most `TIMEOUT_SECONDS`."""
    try:
        signal.setitimer(signal.ITIMER_PROF, TIMEOUT_SECONDS)
        milliseconds = measure_milliseconds(rummy.score_round, RULES, entries)
        signal.setitimer(signal.ITIMER_PROF, 0)
    except TimeoutError:
        return 1000 * TIMEOUT_SECONDS
    return milliseconds


def count_timeouts(durations):
    return durations.count(1000 * TIMEOUT_SECONDS)


def main():
    signal.signal(signal.SIGPROF, raise_timeout)
    durations, limit_count = [], 0
    for encoded_entries in json.load(sys.stdin):
        entries = [decode_entry(*values) for values in encoded_entries]
        durations.append(time_round(entries))
        limit_count += getattr(rummy.review_round(RULES, entries), sys.argv[1])
    json.dump([durations, limit_count], sys.stdout)


if __name__ == "__main__":
    main()
