"""A restore revives no revoked link of a season."""

from tests.commands import run_command

PRELUDE = """
from scorekeeper.models import Group, Season
from scorekeeper.models.links import group_link
from scorekeeper.services import groups, seasons
from tests.game_driver import GameDriver
from tests.ledger_driver import add_season
"""
CREATE_SEASONS = """
for names in (("Kept", "Revoked"), ("Replaced", "Purged")):
    group = GameDriver().group
    for name in names:
        add_season(group, name)
"""
REVOKE_LINKS = """
seasons.assign_new_links(seasons=Season.objects.filter(name="Revoked"))
Season.objects.filter(name="Purged").delete()
groups.replace_links(group=Group.objects.latest("pk"), new_link=group_link())
"""
PRINT_LINKS = "print(*Season.objects.order_by('pk').values_list('link', flat=True))"


def test_each_season_has_its_newest_link_after_a_restore(migrated_server, tmp_path):
    def list_links(code=""):
        return migrated_server.run_python(PRELUDE + code + PRINT_LINKS).split()

    backup_path = tmp_path / "games.backup"
    old_links = list_links(CREATE_SEASONS)
    run_command(migrated_server, "backup", backup_path)
    current_links = list_links(REVOKE_LINKS)
    run_command(migrated_server, "restore", backup_path)
    *restored_links, purged_link = list_links()
    assert restored_links == current_links
    assert {*restored_links, purged_link} & set(old_links) == {old_links[0]}
