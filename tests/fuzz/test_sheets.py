import re
from dataclasses import replace

from hypothesis import strategies as st

from scorekeeper.errors import ValidationError
from scorekeeper.presenters.import_tables import build_sheet_view
from scorekeeper.transfer.score_sheets.analysis import Source, analyze_sheet, list_remarks, load_source
from scorekeeper.transfer.score_sheets.dates import DateOrder
from scorekeeper.transfer.score_sheets.mapping import Choices, Orientation, Setting
from tests.fuzz.mutations import TEXTS
from tests.fuzz.runner import run_fuzzer
from tests.transfer.score_sheets.helpers import SAMPLES
from tests.transfer.score_sheets.random_sheets import generate_games, render_sheet
from tests.transfer.score_sheets.workbooks import build_ods, build_xlsx

RANDOMS = st.randoms(use_true_random=True)
MAX_ANSWER_COUNT = 200
WORDS = [
    *("", "", "Ann", "Ben", "Cy", "Total", "Subtotal", "Average", "Round", "Date", "Game", "Player", "Score"),
    *("Ann total", "#", "-", "---", "=", "Game 2", "Dealer", "Bonus", "Max", "Side's total", '"', "x"),
]
NUMBERS = [
    *("1", "2", "3", "85", "-15", "510", "0", "4O", "", "Round 1", "85/85", "10 (95)", "Ann 85", "Ben 5"),
    *("1/2/2020", "2020-01-13", "13/1/20 23:59 +23:59", "43831", "1e5", "99999"),
]
SEED_TEXTS = [
    *(path.read_text(encoding="utf-8")[:600] for path in sorted(SAMPLES.glob("*.[ct][sx][vt]"))),
    "Game 1\nRound 1: Mum 85, Dad 60\nRound 2: Mum 10, Dad -15\nTotal: Mum 95, Dad 45",
    "Ann,Ben\n85/85,60/60\n140/225,-15/45",
    "Game,Started,Round,Player,Score,Side,Side's total\n1,2020-01-04,1,A,8,A,8\n1,2020-01-04,1,B,4,B,4",
]


def generate_text(rng):
    if rng.random() < 0.4:
        pools, separator = [WORDS, NUMBERS, NUMBERS, WORDS + NUMBERS], rng.choice(",,;\t ")
        rows = (rng.choices(rng.choice(pools), k=rng.randint(0, 6)) for _ in range(rng.randint(1, 8)))
        return "\n".join(map(separator.join, [rng.choices(WORDS, k=4), *rows]))
    parts = re.split(r"([,;\t\n ])", rng.choice(SEED_TEXTS))
    for _ in range(rng.randint(1, 5)):
        index = rng.randrange(len(parts) + 1)
        replacement = rng.choice(rng.choice([WORDS, NUMBERS, TEXTS, parts or [""]]))
        parts[index : index + rng.choice([0, 1, 1, 6])] = [replacement]
    return "".join(parts)


def apply_answer(choices, question, value):
    match question.setting:
        case Setting.ROLE:
            return replace(choices, roles={**choices.roles, question.reference: value})
        case Setting.SPLIT:
            return replace(choices, splits={**choices.splits, question.reference: value == "true"})
        case Setting.RUNNING_TOTALS:
            return replace(choices, running_totals=value == "true")
        case Setting.DATE_ORDER:
            return replace(choices, date_order=DateOrder(value))
    return replace(choices, orientation=Orientation(value))


def check_dialogue(rng):
    text = generate_text(rng)
    choices = Choices(
        target=rng.choice([500, 500, None]), orientation=rng.choice([None] * 6 + [*Orientation])
    )
    for _ in range(MAX_ANSWER_COUNT):
        try:
            analysis = analyze_sheet(Source(text=text), choices)
        except ValidationError:
            return
        assert analysis.result or analysis.error, text
        if analysis.mapping:
            build_sheet_view(analysis.mapping, 1)
        if analysis.result:
            list_remarks(analysis.result, choices)
        if not analysis.questions:
            return
        question = analysis.questions[0]
        answered = apply_answer(choices, question, rng.choice(question.answers).value)
        assert answered != choices, (text, question)
        choices = answered
    raise AssertionError(f"{text!r} has open questions after {MAX_ANSWER_COUNT} answers.")


def test_any_text_ends_in_a_result_or_an_error_once_its_questions_are_answered():
    run_fuzzer(RANDOMS, check_dialogue)


def check_totals(rng):
    games = generate_games(rng)
    text = render_sheet(games, rng)
    analysis = analyze_sheet(Source(text=text), Choices())
    if not analysis.questions:
        expected = [dict(zip(game.names, game.running_totals[-1], strict=True)) for game in games]
        assert [
            dict(zip(game.names, game.totals, strict=True)) for game in analysis.result.games
        ] == expected, text


def test_random_games_give_their_totals_or_a_question():
    run_fuzzer(RANDOMS, check_totals, batch_size=100)


def test_a_damaged_workbook_gives_a_result_or_an_error():
    rows = [["Ann", "Ben"], [85, -15], [30, 95]]
    workbooks = [build_xlsx({"Rummy": rows}), build_ods(rows), (SAMPLES / "excel-97.xls").read_bytes()]

    def check_workbook(rng):
        content = bytearray(rng.choice(workbooks))
        for _ in range(rng.randint(1, 8)):
            content[rng.randrange(4, len(content))] = rng.choice([0, 255, rng.randrange(256)])
        try:
            analysis = analyze_sheet(load_source(bytes(content)), Choices())
        except ValidationError:
            return
        assert analysis.result or analysis.error

    run_fuzzer(RANDOMS, check_workbook, batch_size=20)
