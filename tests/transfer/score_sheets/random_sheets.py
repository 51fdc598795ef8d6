"""Random games, and score sheets of them in random layouts."""

import csv
import io
from dataclasses import dataclass
from datetime import date, timedelta
from itertools import accumulate

NAMES = ["Ann", "Ben", "Ronda", "R", "Max", "Zoë", "Mary Ann", "נועה", "Day", "Jo"]
DATE_FORMATS = ["%Y-%m-%d", "%d/%m/%Y", "%m/%d/%y", "%d %B %Y", "%Y%m%d"]


@dataclass
class RandomGame:
    names: list[str]
    rounds: list[list[int]]
    date_text: str

    @property
    def running_totals(self):
        return list(accumulate(self.rounds, lambda a, b: [x + y for x, y in zip(a, b, strict=True)]))


def generate_games(rng):
    """Every game but perhaps the last is played until someone wins."""
    names, date_format = rng.sample(NAMES, rng.randint(2, 4)), rng.choice(DATE_FORMATS)
    day = date(2020, 1, 1) + timedelta(days=rng.randrange(700))
    games = []
    for _ in range(rng.randint(1, 3)):
        day += timedelta(days=rng.randint(1, 30))
        game = RandomGame(names, [], day.strftime(date_format))
        totals = [0]
        while max(totals) < 500 or totals.count(max(totals)) > 1:
            game.rounds.append([5 * round(rng.gauss(13, 10)) for _ in names])
            totals = game.running_totals[-1]
        games.append(game)
    if rng.random() < 0.3:
        del games[-1].rounds[max(6, len(games[-1].rounds) - 2) :]
    return games


def render_across(games, rng):
    marker = rng.choice(["round", "date", "game", "names", "title", "gap"])
    style = rng.choice(["scores", "scores", "running", "both"])
    summary = rng.choice([[], ["Total"], ["Total", "Average"]]) if style != "running" else []
    has_id = rng.random() < 0.3
    names = games[0].names
    headings = [h for name in names for h in (name, f"{name} total")] if style == "both" else names
    label_heading = {"round": rng.choice(["Round", "#", ""]), "date": "Date", "game": "Session"}.get(
        marker, ""
    )
    header = [label_heading, *["Id"] * has_id, *headings, "Notes"]
    rows = [] if marker in ("names", "title") else [header]
    for game_number, game in enumerate(games, 1):
        rows += {"names": [[], header], "title": [[], [game.date_text], header], "gap": [[]]}.get(marker, [])
        for number, (scores, totals) in enumerate(zip(game.rounds, game.running_totals, strict=True), 1):
            label = {"round": number, "date": game.date_text, "game": game_number}.get(marker, "")
            both = [value for pair in zip(scores, totals, strict=True) for value in pair]
            values = {"scores": scores, "running": totals, "both": both}[style]
            rows.append([label, *[40 + len(rows)] * has_id, *values, rng.choice(["", "", "close one"])])
        for label in summary:
            values = [total // (len(game.rounds) if label == "Average" else 1) for total in totals]
            cells = [cell for value in values for cell in (value, "")] if style == "both" else values
            rows.append([label, *[""] * has_id, *cells])
    return rows


def render_down(games, rng):
    label, has_totals = rng.choice(["Round {}", "R{}", "{}", None]), rng.random() < 0.5
    rows = []
    for game in games:
        if label:
            labels = [label.format(number) for number in range(1, len(game.rounds) + 1)]
            rows.append([rng.choice(["Name", ""]), *labels, *["Total"] * has_totals])
        for name, scores in zip(game.names, zip(*game.rounds, strict=True), strict=True):
            rows.append([name, *scores, *[sum(scores)] * has_totals])
        rows.append([])
    return rows


def render_long(games, rng):
    rows = [
        [game_number, game.date_text, number, name, score]
        for game_number, game in enumerate(games, 1)
        for number, scores in enumerate(game.rounds, 1)
        for name, score in zip(game.names, scores, strict=True)
    ]
    if rng.random() < 0.5:
        rows.sort(key=lambda row: (row[0], row[3]))
    columns = [0, 1, 2, 3, 4]
    columns.remove(rng.choice([0, 1, 2]))
    rng.shuffle(columns)
    return [
        [row[column] for column in columns]
        for row in [["game_id", "Date", "Hand", "Player", "Points"], *rows]
    ]


def render_sheet(games, rng):
    rows = rng.choice([render_across, render_across, render_down, render_long])(games, rng)
    title = rng.choice([[], [["Rummy 500"]], [["Cabin", "summer"], []]])
    text = io.StringIO()
    writer = csv.writer(text, delimiter=rng.choice(",;\t"), lineterminator=rng.choice(["\n", "\r\n"]))
    writer.writerows([*title, *rows])
    return text.getvalue()
