"""The data sizes and sample counts of a benchmark run."""

from dataclasses import dataclass


@dataclass(frozen=True)
class GroupSize:
    game_count: int
    round_count: int  # in the game in progress

    @property
    def queued_round_count(self):
        """The rounds that are played with no signal."""
        return self.round_count // 2


@dataclass(frozen=True)
class ComparisonSizes:
    group_size: GroupSize = GroupSize(50_000, 500)
    correction_count: int = 70
    player_count: int = 800
    score_round_count: int = 10_000
    table_count: int = 1000
    load_test_seconds: int = 10
    request_count: int = 5

    def describe(self):
        return (
            f"{self.group_size.game_count:,} games; {self.group_size.round_count} rounds; "
            f"{self.correction_count} corrections; {self.player_count} players; {self.table_count:,} tables"
        )


@dataclass(frozen=True)
class Scale:
    name: str = "full"
    group_sizes: tuple[GroupSize, ...] = (GroupSize(500, 10), GroupSize(5000, 100))
    demo_copy_counts: tuple[int, ...] = (3, 30)
    photo_counts: tuple[int, ...] = (1, 10)  # parallel to `demo_copy_counts`
    endless_round_counts: tuple[int, int] = (10, 5000)
    load_count: int = 5
    request_count: int = 9
    tap_card_step: int = 2  # n times a tap in the browser on every nth card
    touch_round_step: int = 1  # n counts touches for every nth round
    quiet_table_count: int = 6  # tables that are active one after another; each gives about 40 samples
    table_count: int = 1000
    load_test_seconds: int = 20
    library_round_count: int = 500
    full_table_step: int = 1  # n times every nth table of 108 cards
    score_round_count: int = 10_000
    comparison: ComparisonSizes = ComparisonSizes()


SCALES = {
    "full": Scale(),
    "quick": Scale(
        name="quick",
        load_count=3,
        request_count=5,
        tap_card_step=4,
        touch_round_step=8,
        quiet_table_count=3,
        load_test_seconds=10,
        library_round_count=200,
        score_round_count=2000,
        comparison=ComparisonSizes(
            score_round_count=1000, table_count=200, load_test_seconds=5, request_count=3
        ),
    ),
    "smoke": Scale(
        name="smoke",
        group_sizes=(GroupSize(3, 3),),
        demo_copy_counts=(1,),
        photo_counts=(1,),
        endless_round_counts=(2, 60),
        load_count=1,
        request_count=1,
        tap_card_step=20,
        touch_round_step=1000,
        quiet_table_count=1,
        table_count=30,
        load_test_seconds=1,
        library_round_count=3,
        full_table_step=60,
        score_round_count=4,
        comparison=ComparisonSizes(GroupSize(3, 3), 2, 8, 4, 30, 1, 1),
    ),
}


def describe_group_sizes(scale):
    sizes = [f"{size.game_count:,} games and {size.round_count} rounds" for size in scale.group_sizes]
    return "Sizes", " / ".join(sizes), ""


def merge_results(results, targets):
    """Returns one row for each name in `results`, which has a dict of name to value for each size."""
    names = dict.fromkeys(name for result in results for name in result)
    return [
        (name, " / ".join(result.get(name, "–") for result in results), targets.get(name, ""))
        for name in names
    ]
