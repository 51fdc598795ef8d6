"""Marks the views that may run for seconds. The server gives them threads of their own."""

from collections.abc import Callable, Collection
from functools import lru_cache

from django.urls import Resolver404, resolve


def run_as_bulk[View](methods: Collection[str]) -> Callable[[View], View]:
    """Applies to requests with one of `methods`. Only such a view's `StreamingHttpResponse` is streamed."""

    def decorate(view: View) -> View:
        view.bulk_methods = methods  # type: ignore[attr-defined]
        return view

    return decorate


@lru_cache(maxsize=1024)
def is_bulk_request(method: str, path: str) -> bool:
    try:
        return method in getattr(resolve(path).func, "bulk_methods", ())
    except Resolver404:
        return False
