"""Django's SQLite backend, with a faster conversion of placeholders."""

from typing import Any, override

from django.db.backends.sqlite3 import base


class CursorWrapper(base.SQLiteCursorWrapper):
    @override
    def convert_query(self, query: str, *, param_names: Any = None) -> str:
        """Django's regular expression takes longer than most queries, and only an escaped `%` needs it."""
        if param_names is None and "%%" not in query:
            return query.replace("%s", "?")
        return super().convert_query(query, param_names=param_names)


class DatabaseWrapper(base.DatabaseWrapper):
    @override
    def create_cursor(self, name: str | None = None) -> Any:
        return self.connection.cursor(factory=CursorWrapper)
