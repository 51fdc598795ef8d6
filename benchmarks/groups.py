"""Seeds a server with one group, and lists that group's pages."""

from dataclasses import dataclass

from benchmarks.versions import CURRENT


@dataclass(frozen=True)
class SeededGroup:
    """The links and ids of a group and of its game in progress."""

    link: str
    invitation: str
    watch_link: str
    game_id: int
    player_id: int
    finished_game_id: int | None = None
    round_id: int | None = None  # of the open round, until it is saved
    seat_ids: list[int] | None = None

    @property
    def home_path(self):
        return f"/{self.link}/"

    @property
    def game_path(self):
        return f"/{self.link}/games/{self.game_id}/"

    @property
    def finished_game_path(self):
        return f"/{self.link}/games/{self.finished_game_id}/"


def seed_server(server, size, version=CURRENT, random_seed=None):
    return SeededGroup(**version.seed(server, "seed_group", size.game_count, size.round_count, random_seed))


def get_page_paths(group):
    home, game = group.home_path, group.game_path
    return {
        "first visit": "/",
        "home": home,
        "game from an invitation": f"/{group.invitation}/",
        "watch-only scoreboard": f"/{group.watch_link}/",
        "one round": f"{game}rounds/1/",
        "rules at this table": f"{game}rules/",
        "rules picker": f"{game}rules/change/",
        "players": f"{game}players/",
        "story": f"{game}story/",
        "history": f"{home}history/",
        "history of one player": f"{home}history/?player={group.player_id}&page=3",
        "statistics": f"{home}statistics/",
        "one player's statistics": f"{home}statistics/{group.player_id}/",
        "settings": f"{home}settings/",
        "import": f"{home}import/",
        "money": f"{home}money/",
        "winnings": f"{home}money/winnings/",
        "seasons": f"{home}seasons/",
        "how to play": "/learn/",
        "sample round": "/learn/sample/",
        "TV code": "/tv/",
        "finished game": group.finished_game_path,
        "evening": f"{group.finished_game_path}evening/",
    }
