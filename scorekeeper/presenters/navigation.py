"""The menu that every page has."""

from dataclasses import dataclass

from django.urls import reverse
from django.utils.translation import gettext

from scorekeeper.models import Game


@dataclass(frozen=True)
class MenuItem:
    label: str
    icon: str
    url: str
    is_current: bool


@dataclass(frozen=True)
class MenuSection:
    title: str
    items: list[MenuItem]


def build_menu(*, link: str, is_member: bool, game: Game | None, current_path: str) -> list[MenuSection]:
    """Lists only what `link` reaches. `link` is empty for a watch-only link and for a page that has none."""

    def build_item(label: str, icon: str, route: str, *args: object, fragment: str | None = None) -> MenuItem:
        url = reverse(route, args=args, fragment=fragment)
        return MenuItem(label, icon, url, is_current=url == current_path)

    sections = []
    if link and game and not game.deleted_at:
        items = [
            build_item(gettext("Rules"), "rules", "rules", link, game.pk),
            build_item(gettext("Players"), "players", "seats", link, game.pk),
            build_item(gettext("Share"), "share", "story", link, game.pk, fragment="share"),
            build_item(gettext("Scoreboard"), "scoreboard", "game", link, game.pk),
            build_item(gettext("Story"), "story", "story", link, game.pk),
        ]
        sections.append(MenuSection(gettext("This game"), items))
    if is_member:
        items = [
            build_item(gettext("History"), "history", "history", link),
            build_item(gettext("Statistics"), "statistics", "statistics", link),
            build_item(gettext("Seasons"), "trophy", "seasons", link),
            build_item(gettext("Money"), "money", "money", link),
            build_item(gettext("Settings"), "settings", "settings", link),
        ]
        sections.append(MenuSection(gettext("Your group"), items))
    home_route = ("link", link) if is_member else ("home",)
    items = [
        build_item(gettext("Home"), "home", *home_route),
        build_item(gettext("How to play"), "help", "how_to_play"),
        build_item(gettext("Your groups"), "groups", "groups"),
    ]
    sections.append(MenuSection(gettext("More"), items))
    return sections
