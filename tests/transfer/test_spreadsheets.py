import csv
import io

from python_calamine import CalamineWorkbook

from tests.game_driver import GameDriver


def select_columns(rows, *headings):
    header, *rows = rows
    return [[row[header.index(heading)] for heading in headings] for row in rows]


def test_the_csv_has_numbers_as_numbers_and_no_formula(client):
    driver = GameDriver("=1+1", "-Ben", "@Cy", "Di;=2").play(("4h 5h 6h", ""), -15, 0, ("7h", "Ks"))
    text = client.get(driver.group_url("export_csv")).content.decode("utf-8-sig")
    rows = csv.reader(io.StringIO(text), quoting=csv.QUOTE_NONNUMERIC)
    assert select_columns(rows, "Player", "Score", "Table", "Hand") == [
        ["'=1+1", 15, "4h 5h 6h", ""],
        ["'-Ben", -15, "", ""],
        ["'@Cy", 0, "", ""],
        ["Di;'=2", -3, "7h", "Ks"],
    ]


def test_the_workbook_has_numbers_as_numbers_and_names_as_text(client):
    names = ["=1+1", "007", "http://a.test", "<r>&</r>", "{=A1}", "_x0041_"]
    driver = GameDriver(*names).play(5, -15, 0, 10, 20, 30)
    workbook = CalamineWorkbook.from_filelike(io.BytesIO(client.get(driver.group_url("export_xlsx")).content))
    rows = workbook.get_sheet_by_index(0, load_merged_cells=False).to_python()
    assert select_columns(rows, "Player", "Score") == [
        [name, score] for name, score in zip(names, [5, -15, 0, 10, 20, 30], strict=True)
    ]
