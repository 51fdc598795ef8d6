import pytest
from django.db import connection

pytestmark = pytest.mark.django_db


@pytest.mark.parametrize(
    ("sql", "expected"),
    [("SELECT %s, %s", ("%s", "?")), ("SELECT %s, '100%%s', %s", ("%s", "100%s", "?"))],
    ids=["plain", "escaped percent sign"],
)
def test_only_placeholders_are_replaced_by_parameters(sql, expected):
    with connection.cursor() as cursor:
        cursor.execute(sql, ["%s", "?"])
        assert cursor.fetchone() == expected


def test_named_placeholders_are_replaced():
    with connection.cursor() as cursor:
        cursor.execute("SELECT %(first)s, %(second)s", {"second": "b", "first": "a"})
        assert cursor.fetchone() == ("a", "b")
