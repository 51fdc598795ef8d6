import io

from django.core.management.base import OutputWrapper

from scorekeeper.management.progress import show_progress


class Terminal(io.StringIO):
    def isatty(self):
        return True


def test_a_terminal_gets_one_line_that_is_erased_at_the_end():
    terminal = Terminal()
    with show_progress(OutputWrapper(terminal)) as progress:
        progress.on_change(0, 1840)
        progress.on_change(920, 1840)
    last_line = "Importing: 920 of 1,840 games"
    assert terminal.getvalue().split("\r") == [
        "",
        "Importing: 0 of 1,840 games",
        last_line,
        " " * len(last_line),
        "",
    ]


def test_a_pipe_gets_no_progress():
    with show_progress(OutputWrapper(io.StringIO())) as progress:
        assert progress.on_change is None
