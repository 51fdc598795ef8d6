import io
import struct
import sys
import zipfile
from datetime import date, datetime
from random import Random

import pytest

from scorekeeper.errors import ValidationError
from scorekeeper.transfer.score_sheets.analysis import Source, analyze_sheet, load_source
from scorekeeper.transfer.score_sheets.grid import MAX_CHARACTERS, MAX_COLUMNS, MAX_ROWS
from scorekeeper.transfer.score_sheets.keywords import split_heading
from scorekeeper.transfer.score_sheets.mapping import Choices
from scorekeeper.transfer.score_sheets.reading import workbook
from tests.transfer.score_sheets.helpers import SAMPLES
from tests.transfer.score_sheets.workbooks import build_ods, build_xlsx

ROWS = [["Zoë", "Ben"], [85, -15], [30, 95]]


def analyze(content, worksheet_name=""):
    return analyze_sheet(load_source(content), Choices(), worksheet_name)


def count_calls(text):
    """A measure of work that does not depend on the machine."""
    events = []
    sys.setprofile(lambda *_: events.append(None))
    try:
        analyze_sheet(Source(text=text), Choices())
    finally:
        sys.setprofile(None)
    return len(events)


@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
)
def test_unicode_and_windows_1252_need_no_naming(encoding):
    text = "Renée,Søren\n–15,3\n"
    expected = Source(text=text, legacy_encoding="cp1252" if encoding == "cp1252" else "")
    assert load_source(text.encode(encoding)) == expected


def test_another_encoding_can_be_named():
    assert load_source("Иван,Оля".encode("cp1251"), "cp1251").text == "Иван,Оля"


@pytest.mark.parametrize(
    "content",
    [
        build_xlsx({"Rummy": ROWS}),
        build_xlsx({"Notes": [["Kept by Ben"]], "Rummy": [["Cabin"], [], *ROWS]}),
        build_xlsx({"Rummy": [["Zoë", "Ben"], ["85", " -15"], [30.0000000001, 95]]}),
        build_ods(ROWS),
        (SAMPLES / "excel-97.xls").read_bytes(),
    ],
    ids=["xlsx", "later-worksheet", "numbers-as-text", "ods", "xls"],
)
def test_a_workbook_gives_the_same_result_however_it_was_saved(content):
    (game,) = analyze(content).result.games
    assert (game.names, game.totals) == (("Zoë", "Ben"), (115, 80))


def test_a_workbooks_date_needs_no_order():
    analysis = analyze(build_xlsx({"Rummy": [["Date", "Ann", "Ben"], [date(2020, 1, 4), 85, 40]]}))
    assert analysis.result.games[0].played_at == datetime.fromisoformat("2020-01-04 12:00")


def test_a_fraction_in_a_workbook_is_not_read_as_thousands():
    assert "Cell B2 (“12.1250”)" in str(
        analyze(build_xlsx({"Rummy": [["Ann", "Ben"], [85, 12.125], [10, 20]]})).error
    )


def test_an_unknown_worksheet_is_refused_with_the_known_ones():
    with pytest.raises(ValidationError, match="It has: Rummy"):
        analyze(build_xlsx({"Rummy": ROWS}), "Whist")


def test_a_damaged_workbook_is_refused():
    with pytest.raises(ValidationError, match="can't be opened as a workbook"):
        analyze(build_xlsx({"Rummy": ROWS})[:2000])


@pytest.mark.parametrize(
    "content",
    [
        b"1" * (MAX_CHARACTERS + 1),
        b"1,2\n" * (MAX_ROWS + 1),
        b"1," * (MAX_COLUMNS + 1),
        build_xlsx({"Rummy": ROWS}, extra_cell="XFD1048576"),
        build_ods(ROWS, repeat_count=1_000_000),
    ],
    ids=["characters", "rows", "columns", "xlsx-range", "ods-range"],
)
def test_a_sheet_past_a_limit_is_refused(content):
    with pytest.raises(ValidationError, match=r"too (long|large) for a score sheet"):
        analyze(content)


def move_xls_cell(row, column):
    """Moves B1 of the sample, and leaves the size that the file declares as it is."""
    label_record = b"\xfd\x00\x0a\x00"
    content = (SAMPLES / "excel-97.xls").read_bytes()
    return content.replace(
        label_record + struct.pack("<HH", 0, 1), label_record + struct.pack("<HH", row, column)
    )


@pytest.mark.parametrize(("row", "column"), [(20_000, 200), (0, 2000), (65_535, 65_535)])
def test_an_xls_file_is_refused_by_its_cells_whatever_size_it_declares(row, column):
    with pytest.raises(ValidationError, match="too large"):
        analyze(move_xls_cell(row, column))


def test_a_workbook_that_exceeds_the_timeout_is_refused(monkeypatch):
    monkeypatch.setattr(workbook, "TIMEOUT_SECONDS", 0)
    with pytest.raises(ValidationError, match="can't be opened as a workbook"):
        analyze(build_xlsx({"Rummy": ROWS}))


def test_a_workbook_that_unpacks_past_the_limit_is_refused():
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr("xl/sharedStrings.xml", bytes(51 * 2**20))
    with pytest.raises(ValidationError, match="unpacked, it can have 50 MB"):
        analyze(content.getvalue())


@pytest.mark.parametrize(
    "pattern",
    [
        "A,B\n1,2\n-1,-2\n",
        "A,B\n300,1\n210,2\n\n5,6\nTotal,515,9\n",
        "A,B\n1,2\nC,D\n3,4\n",
        "A,1,2\nB,3,4\n\n",
    ],
)
def test_the_work_grows_linearly(pattern):
    assert count_calls(pattern * 600) < 4.5 * count_calls(pattern * 150)


def repeat(pattern, count):
    return "".join(pattern.format(number) for number in range(count))


@pytest.mark.parametrize(
    "build_text",
    [
        lambda count: repeat("A{}x,5,20,15\n", count),
        lambda count: repeat("Ann total,", count) + ("\n" + repeat("{}5,", count)) * 3,
        lambda count: repeat("P{}x,,", count) + ("\n" + repeat("{0}5,{0}0,", count)) * 3,
        lambda count: repeat("Game,", count) + ("\n" + repeat("1,", count)) * 3,
        lambda count: "Round,Player,Score,Total\n" + repeat("1,P{}x,5,5\n", count),
        lambda count: "Game,Round,Player,Score\n" + repeat("{0},1,A{0}x,5\n{0},1,B{0}x,10\n", count),
    ],
    ids=["names-down", "one-name", "unnamed-totals", "game-columns", "long-totals", "long-games"],
)
def test_the_work_grows_linearly_with_the_number_of_players(build_text):
    assert count_calls(build_text(400)) < 4.8 * count_calls(build_text(100))


def test_an_oversized_heading_is_not_searched_for_a_qualifier():
    heading = "Ann" + "-" * 400 + "total"
    assert split_heading(heading) == (heading, "")


@pytest.mark.parametrize("seed", range(3))
def test_arbitrary_cells_give_a_result_a_question_or_an_error(seed):
    rng = Random(seed)
    words = [
        "",
        "",
        "Ann",
        "Ben",
        "Cy",
        "Total",
        "Round",
        "Date",
        "Game",
        "Player",
        "Score",
        "Ann total",
        "#",
        "-",
    ]
    numbers = ["1", "2", "3", "85", "-15", "510", "0", "4O", "1/2/2020", "2020-01-13", "Round 1", ""]
    for _ in range(300):
        width = rng.randint(1, 6)
        rows = [
            rng.choices(rng.choice([words, numbers, numbers, words + numbers]), k=width) for _ in range(8)
        ]
        text = "\n".join(",".join(row) for row in [rng.choices(words, k=width), *rows])
        analysis = analyze_sheet(Source(text=text), Choices())
        assert analysis.result or analysis.error, text
