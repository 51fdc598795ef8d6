"""Changes a group's name, links and saved rules, and deletes and restores groups."""

from django.db import connection
from django.utils import timezone
from django.utils.translation import gettext

import rummy
from scorekeeper import limits
from scorekeeper.db.transactions import write_transaction
from scorekeeper.errors import StaleDataError, ValidationError
from scorekeeper.models import Game, Group, HouseRules
from scorekeeper.models.links import invitation_link, watch_link
from scorekeeper.models.names import clean_name, get_folded_name_key, is_blank_name, normalize_whitespace
from scorekeeper.selectors.versions import has_unseen_text
from scorekeeper.services.notifications import close_streams, refresh_scoreboards
from scorekeeper.services.seasons import assign_new_links


def clean_group_name(name: str) -> str:
    """Returns `name` normalized, or "" if it is blank. Raises `ValidationError` if it is too long."""
    if is_blank_name(name):
        return ""
    if len(name) <= limits.MAX_TYPED_LENGTH:
        name = normalize_whitespace(name)
    if len(name) > limits.MAX_SHORT_TEXT_LENGTH:
        message = gettext("That is too long. A group's name can have %(limit)d letters.")
        raise ValidationError(message % {"limit": limits.MAX_SHORT_TEXT_LENGTH})
    return name


def rename_group(*, group: Group, name: str, expected_version: str | None = None) -> None:
    """Raises `StaleDataError` if the stored name is neither `expected_version` nor already `name`."""
    name = clean_group_name(name)
    with write_transaction(group):
        groups = Group.objects.filter(pk=group.pk)
        stored_name = groups.values_list("name", flat=True).get()
        if stored_name != name and has_unseen_text(stored_name, expected_version):
            raise StaleDataError(
                gettext("Another phone named the group first. Your name for it isn't saved yet.")
            )
        groups.update(name=name)
        refresh_scoreboards(group.games.all())
    group.name = name


def save_house_rules(*, group: Group, name: str, recipe: rummy.Recipe) -> None:
    """Saves `recipe` under `name`, replacing any rules of that name. A blank `name` saves nothing."""
    if is_blank_name(name):
        return
    name = clean_name(name)
    name_key = get_folded_name_key(name)
    with write_transaction(group):
        saved_names = group.house_rules.values_list("pk", "name")
        other_ids = [pk for pk, saved_name in saved_names if get_folded_name_key(saved_name) != name_key]
        if len(other_ids) >= limits.MAX_HOUSE_RULES:
            message = gettext("A group can save %(limit)d sets of rules. Forget one in Settings.")
            raise ValidationError(message % {"limit": limits.MAX_HOUSE_RULES})
        group.house_rules.exclude(pk__in=other_ids).delete()
        group.house_rules.create(name=name, choices=recipe.to_dict())


def delete_house_rules(*, house_rules: HouseRules) -> None:
    with write_transaction(house_rules.group_id):
        house_rules.delete()


def replace_links(*, group: Group, new_link: str) -> None:
    """Gives `group` the link `new_link`, and every game and season new links. A repeat changes nothing.

    Raises `StaleDataError` if another client has replaced `group.link` since it was read.
    """
    with write_transaction(group), connection.cursor() as cursor:
        groups = Group.objects.filter(pk=group.pk)
        stored_link = groups.values_list("link", flat=True).get()
        if stored_link == new_link:
            return
        if stored_link != group.link:
            raise StaleDataError(gettext("The links have just been replaced from another phone."))
        groups.update(link=new_link)
        # bulk_update would hold the write lock for seconds in a group with thousands of games.
        # start_key is cleared because resubmitting a game's start form would redirect to `new_link`.
        table = Game._meta.db_table
        game_ids = group.games.values_list("pk", flat=True)
        cursor.executemany(
            f"UPDATE {table} SET invitation = %s, watch_link = %s, screen_link = %s, start_key = '' "
            "WHERE id = %s",
            [(invitation_link(), watch_link(), watch_link(), pk) for pk in game_ids],
        )
        assign_new_links(seasons=group.seasons.all())
        close_streams(group.games.all())


def delete_group(*, group: Group) -> None:
    """Marks `group` as deleted and closes its streams. A repeat changes nothing."""
    with write_transaction(group):
        if Group.objects.active().filter(pk=group.pk).update(deleted_at=timezone.now()):
            close_streams(group.games.all())


def restore_group(*, group: Group) -> None:
    with write_transaction(group):
        Group.objects.filter(pk=group.pk).update(deleted_at=None)
