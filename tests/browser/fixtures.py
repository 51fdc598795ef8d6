import os

import pytest
from playwright.sync_api import expect, sync_playwright

from tests import chromium
from tests.browser.phone_driver import PhoneDriver

TIMEOUT_MS = 15_000
CSP_REPORT_SCRIPT = """addEventListener("securitypolicyviolation", (event) =>
    reportViolation(`CSP ${event.violatedDirective}: ${event.blockedURI}, from line ${event.lineNumber}`))"""

expect.set_options(timeout=TIMEOUT_MS)


@pytest.fixture(scope="session")
def browser():
    # Playwright runs an event loop in this thread, so Django would otherwise reject synchronous queries.
    os.environ["DJANGO_ALLOW_ASYNC_UNSAFE"] = "1"
    with sync_playwright() as playwright:
        yield chromium.launch_browser(playwright)


@pytest.fixture
def phone(browser, request):
    """A factory: `phone()` returns a PhoneDriver in a new browser context, on plain http.

    `server` defaults to the fixture of that name. `host="localhost"` gives a secure context. Other
    keywords go to Playwright's `new_context`. An uncaught error or CSP violation on any page fails the test.
    """
    contexts, errors = [], []

    def record_page_error(event):
        errors.append(event.error.stack or event.error.message)

    def record_violation(source, description):
        errors.append(f"{description} of {source['page']}")

    def create_phone(server=None, *, viewport=(390, 664), host="table.test", **options):
        server = server or request.getfixturevalue("server")
        size = viewport if isinstance(viewport, dict) else {"width": viewport[0], "height": viewport[1]}
        origin = f"http://{host}:{server.port}"
        defaults = {"base_url": origin, "has_touch": True, "is_mobile": True}
        context = browser.new_context(viewport=size, **defaults | options)
        contexts.append(context)
        context.set_default_timeout(TIMEOUT_MS)
        context.on("weberror", record_page_error)
        context.expose_binding("reportViolation", record_violation)
        context.add_init_script(CSP_REPORT_SCRIPT)
        return PhoneDriver(context.new_page(), server, origin)

    yield create_phone
    for context in contexts:
        context.close()
    assert not errors, "\n".join(errors)
