"""The requests of seasons and money."""

import re
from uuid import uuid4


def use_seasons(client):
    """The season covers the group's whole history, which is its most expensive table."""
    path = f"{client.group.home_path}seasons/"
    fields = {"name": uuid4().hex[:8], "first_day": "2000-01-01"}
    client.post_form("Create a season", f"{path}new/", fields)
    season_path = client.last_response.headers["Location"]
    client.get_page("Open Seasons with a current season", path)
    page = client.get_page("Open a season", season_path)
    client.get_page("Open a season from its link", re.search(r"/w-[\w-]+/", page)[0])
    client.post_form("Delete a season", f"{season_path}delete/", {})


def use_payments(client):
    path, player_id = f"{client.group.home_path}money/", client.group.player_id
    last_seen_id = re.search(r'name="last_seen_id" value="(\d+)"', client.get_page("Open money", path))[1]
    fields = {"payer": player_id, "payee": player_id + 1, "amount": "1.50", "last_seen_id": last_seen_id}
    client.post_form("Record a payment", path, fields)
    undo_path = re.search(r'action="([^"]*/undo/)"', client.get_page("Open money", path))[1]
    client.post_form("Undo a payment", undo_path, {})
