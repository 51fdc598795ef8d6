import pytest

from tests.transfer.score_sheets.helpers import get_refusal, read_games, read_result, read_totals

CLEAN = "Zoë,Ben\n85,-15\n30,95\n0,40\n"
GAME = (["Zoë", "Ben"], [[85, -15], [30, 95], [0, 40]])
MINUS_SPELLINGS = ("−15", "–15", "(15)", "15-", "-1.5E+01", "- 15", "'-15", '"-15.00"', "-15 pts", "-１５")
TITLES = (
    "Rummy night\n",
    "Rummy, at Gran's\n\n",
    "Game 3, 2019\n",
    "sep=,\n",
    "Rummy,Friday\nYear:,2019\n",
    "# 2 decks, 7 cards, 500 points\n",
)


@pytest.mark.parametrize(
    "text",
    [
        *(CLEAN.replace(",", separator) for separator in (",", ";", "\t", " , ", " ", "   ", " | ")),
        *(CLEAN.replace("\n", end) for end in ("\r\n", "\r", "\n\n", ",,\n,,,\n")),
        *(CLEAN.replace("-15", minus) for minus in MINUS_SPELLINGS),
        *(title + CLEAN for title in TITLES),
        "Zoë;Ben\n85,0;-15,0\n+30;95\n0;40",
        "| Zoë | Ben |\n|---|---|\n| 85 | -15 |\n| 30 | 95 |\n| 0 | 40 |",
        ",,Zoë,Ben\n,,85,-15\n,,30,95\n,,0,40",
        "Zoë,Ben\n85,-15\n\n30,95\n0,40",
        "Zoë,Ben\n85,-15\n30,95\nZoë,Ben\n0,40",
        "Zoë Ben\n85 -15\n# a break of 10 or 15 minutes\n30 95\n0 40",
        "Zoë Ben\n85 -15\n#moved 2 tables 5\n30 95\n0 40",
        "# Zoë Ben\n1 85 -15\n2 30 95\n3 0 40",
        'Zoë,Ben,Notes\n85,-15,"two\nlines"\n30,95\n0,40',
    ],
)
def test_the_way_a_sheet_was_saved_makes_no_difference(text):
    assert read_games(text) == [GAME]


@pytest.mark.parametrize(
    "text",
    [
        "Game,Zoë,Ben\n1,85,-15\n2,30,95\n3,0,40",
        "Spielrunde,Zoë,Ben\n1,85,-15\n2,30,95\n3,0,40",
        "R,Zoë,Ben\n1,85,-15\n2,30,95\n3,0,40",
        "Zoë,Ben\nRound 1,85,-15\nRound 2,30,95\nRound 3,0,40",
        "Zoë Ben\nRound 1 85 -15\nRound 2 30 95\nRound 3 0 40",
        "Zoë, Ben\n1: 85, -15\n2: 30, 95\n3: 0, 40",
        "Zoë,#,Ben,Notes\n0,3,40\n30,2,95,close one\n85,1,-15",
        "Date,Zoë,Ben,Dealer\n2019-12-24,85,-15,Ben\n2019-12-24,30,95,Zoë\n,0,40,Ben",
        "Dealer,Zoë,Ben\nBen,85,-15\nZoë,30,95\nBen,0,40",
        "Id,Round,Zoë,Ben\n7,1,85,-15\n8,2,30,95\n9,3,0,40",
        "Zoë,Ben,Notes\n85,-15\n30,95\n0,40,final",
        ",Zoë,Zoë,Ben,Ben\nRound,Points,Sum,Points,Sum\n1,85,85,-15,-15\n2,30,115,95,80\n3,0,115,40,120",
        "Notes,Round,Zoë,Ben\n,1,85,-15\n,2,30,95\nfinal,3,0,40",
        "Zoë,,Ben,\n85,85,-15,-15\n30,115,95,80\n0,115,40,120",
        "Zoë,Total,Ben,Total\n85,85,-15,-15\n30,115,95,80\n0,115,40,120",
        "Zoë,Ben,,Total Zoë,Total Ben\n85,-15,,85,-15\n30,95,,115,80\n0,40,,115,120",
        "Zoë,Ben,Z,B\n85,-15,85,-15\n30,95,115,80\n0,40,115,120",
        "Zoë score,Zoë total,Ben score,Ben total\n85,85,-15,-15\n30,115,95,80\n0,115,40,120",
        "Zoë,Ben,Total,Lead\n85,-15,70,100\n30,95,125,35\n0,40,40,-5",
        "Round,Zoë,,Ben,\n,Hand,Total,Hand,Total\n1,85,85,-15,-15\n2,30,115,95,80\n3,0,115,40,120",
        "Zoë,,,Ben,,\nMeld,Hand,Score,Meld,Hand,Score\n90,5,85,0,15,-15\n40,10,30,95,0,95\n5,5,0,40,0,40",
    ],
)
def test_columns_that_are_not_players_are_recognized(text):
    assert read_games(text) == [GAME]


@pytest.mark.parametrize(
    "text",
    [
        CLEAN + "115,120\n",
        CLEAN + "115,120,Total\n38,40,Average\n",
        CLEAN + "Total,115,120\nAverage,38.3,40\n",
        CLEAN + "----,----\nTotal\n115,120\nBen won\n",
        "Zoë,Ben\n85,-15\n30,95\n115,80\n0,40\n115,120",
        "Zoë,Ben\n85,-15\n85,-15\n30,95\n115,80\n0,40\n115,120",
        "Round,Zoë,Ben\n1,85,-15\n2,30,95\n3,0,40\n4,,\n5,,\nTOTAL:,115,120\nMax,85,95\nRounds won,1,2",
        "Round,Zoë,Ben\nTotal,115,120\n1,85,-15\n2,30,95\n3,0,40",
        "Round,Zoë,Ben\n1,85,-15\n2,30,95\nSubtotal,115,80\n3,0,40\nTotal,115,120",
        ",Zoë,Ben\n1,85,-15\n2,30,95\n3,0,40\n,115,120",
        ",Zoë,Ben\n1,85,-15\n2,30,95\n3,0,40\nYhteensä,115,120",
        "Zoë,Ben\n1,85,-15\n2,30,95\n3,0,40\nSum,115,120",
        "Round,Zoë,Ben\n1,85,-15\n2,115,80\n3,115,120\nTotal,115,120",
    ],
)
def test_summary_rows_are_not_rounds(text):
    assert read_games(text) == [GAME]


@pytest.mark.parametrize(
    "text",
    [
        "Zoë,85,30,0\nBen,-15,95,40",
        "Zoë: 85, 30, 0\nBen: -15, 95, 40",
        "Rummy night\n,1,2,3,Total\nZoë,85,30,0,115\nBen,-15,95,40,120",
        "Player,R1,R2,R3,Total,Average\nZoë,85,30,0,115,38\nBen,-15,95,40,120,40",
        "Name,1,2,3,Notes\nZoë,85,30,0,late\nBen,-15,95,40,",
        "Round,1,2,3\nZoë,85,30,0\nBen,-15,95,40\nTotal,70,125,40",
        "Name,Total,Hand 1,Hand 2,Hand 3\nZoë,115,85,30,0\nBen,120,-15,95,40",
        "Round,Player,Score\n1,Zoë,85\n1,Ben,-15\n2,Zoë,30\n2,BEN,95\n3,Ben,40\n3,Zoë,0",
        "name,points\nZoë,85\nBen,-15\nZoë,30\nBen,95\nZoë,0\nBen,40",
        "Round,Name,Score,Total\n1,Zoë,85,85\n,Ben,-15,-15\n2,Zoë,30,115\n,Ben,95,80\n3,Zoë,0,115\n,Ben,40,120",
        "Game,Hand,Who,Pts\n7,3,Zoë,0\n7,1,Zoë,85\n7,2,Zoë,30\n7,1,Ben,-15\n7,2,Ben,95\n7,3,Ben,40",
    ],
)
def test_names_can_go_down_or_stand_in_every_row(text):
    assert read_games(text) == [GAME]


@pytest.mark.parametrize(
    "name", ["Ronda", "R", "Max", "Day", "Min", "No", "X", "Mary Ann", "May", "Player 3"]
)
def test_a_name_that_resembles_a_heading_is_a_player(name):
    text = f"{name},Ann,Ben\n130,120,45\n60,95,-20\n75,60,110"
    assert read_totals(text) == [{name: 265, "Ann": 275, "Ben": 135}]


def test_names_may_hold_spaces_where_columns_are_lined_up():
    text = "Mary Ann   Uncle Joe\n  120      45\n   20     -30"
    assert read_totals(text) == [{"Mary Ann": 140, "Uncle Joe": 15}]


def test_a_row_that_adds_up_by_chance_is_a_round():
    assert read_totals("Ann,Ben\n10,10\n20,20\n30,30\n5,15", running_totals=False) == [{"Ann": 65, "Ben": 75}]


def test_numbers_that_are_left_out_are_listed():
    result = read_result("Id,Ann,Ben\n7,85,-15\n8,30,95\nTotal,115,80\nAverage,57.5,40")
    assert [cell.address for cell in result.unused_cells] == ["A2", "A3", "B5", "C5"]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("Ann,Ben\n85,4O\n1,2", "Cell B2 (“4O”) should be Ben's score"),
        ("Ann,Ben\n85,40\n3O,4O", "Cell A3 (“3O”) should be Ann's score"),
        ("Ann,Ben\n85,40\nl4O,", "Cell A3 (“l4O”) should be Ann's score"),
        ("Ann,Ben\n85,40\n#REF!,#REF!", "Cell A3 (“#REF!”) should be Ann's score"),
        ("Ann,Ben\n85,40\nten,twenty\n3,4", "Cell A3 (“ten”)"),
        ("Ann,Ben\n85,40\nten,\n3,4", "Cell A3 (“ten”)"),
        ("Ann,Ben\n85,40\nforty,", "Cell A3 (“forty”)"),
        ("Ann,Ben\n85,40\n1 40,", "Cell A3 (“1 40”)"),
        ("Ann,Ben\n85,40\n?,?", "Cell A3 (“?”)"),
        ("Round count,Ann,Ben\n6,345,520", "whole game"),
        ("Ann,Ben\n85,40\n\n30,", "Cell B4 has no score for Ben"),
        ("Ann,Ben,Cy\n85,40,20\n30,,15\n10,20,5", "Cell B3 has no score for Ben"),
        ("Ann;Ben\n85;12,5", "Cell B2 (“12,5”)"),
        ("Ann;Ben\n85;1.000", "Cell B2 (“1.000”)"),
        ("Ann,Ben\n85,123456", "Cell B2 (“123456”) is further from 0"),
        ("Ann,ANN\n85,40", "Cell B1 (“ANN”) has the same name as A1"),
        ("Ann,Ben\n85,40,60\n10,20,30", "Cell C2 (“60”) is in a column with no name"),
        ("85,40\n10,20", "Cell A1 (“85”) has no row of names"),
        ("Ann,Ben\n85,40\n10,20\nTotal,95,61", "Cell C4 (“61”) should be 60"),
        ("Ann,Ann total,Ben,Ben total\n85,85,40,40\n10,90,20,60", "Cell B3 (“90”) should be 95"),
        ("Ann,Ben\n6,4\n8,3\n14,7\n7,1\n21,8\n5,2\n27,10", "Cell A8 (“27”) should be 26"),
        ("Mary Ann Bob\n120 45\n10 20", "Cell C1 (“Bob”) has no scores under it"),
        ("Round,Player,Score\n1,Ann,85\n1,Ben,40\n2,Ann,10", "has no score for Ben"),
        ('Ann,Ben,Notes\n85,40,"close\n60,20,\n10,5,one"\n1,2', "Row 2 has a quotation mark"),
        ("Round,Ann\n1,85", "names 1 player"),
        ("Ann,Ben", "No round was found"),
    ],
)
def test_a_fault_is_named_by_its_cell(text, message):
    assert message in get_refusal(text)
