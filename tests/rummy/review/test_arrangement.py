from rummy import Rules, arrange
from tests.rummy.factories import build_entries


def test_a_changed_hand_reuses_the_melds_and_changes_the_score():
    before = arrange(Rules(), build_entries("4h 5h 6h", "/ Ks"))
    after = arrange(Rules(), build_entries("4h 5h 6h", "/ Ks 2c"))
    assert after.melds is before.melds
    assert (before.scores, after.scores) == ((15, -10), (15, -12))
