"""What `workbook` and its child process send each other."""

import msgspec


class WorkerRequest(msgspec.Struct):
    content: bytes
    worksheet_name: str  # empty for the first that holds scores
    max_range_size: int


class WorkerResult(msgspec.Struct):
    all_names: list[str]
    scored_names: list[str] = []  # of the visible worksheets that hold scores
    texts: list[list[str]] = []
    is_too_large: bool = False
