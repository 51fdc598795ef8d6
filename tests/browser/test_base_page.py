"""page.js and components/htmx.html, on a page that has nothing else."""

import pytest
from django.contrib.staticfiles import finders
from django.template import RequestContext, Template
from playwright.sync_api import expect

PAGE = """{% extends "base.html" %}
{% block scripts %}{% include "components/htmx.html" %}{% endblock %}
{% block content %}
<button hx-post="/action/" hx-target="output">Send</button><output></output><input aria-label="Note">
{% endblock %}"""
RESTORE_SCRIPT = """async (isServerUp) => {
    let isReloading = false;
    window.fetch = () => (isServerUp ? Promise.resolve({ ok: true }) : Promise.reject(new Error()));
    navigation.addEventListener("navigate", (event) => { isReloading = true; event.preventDefault(); });
    dispatchEvent(new PageTransitionEvent("pageshow", { persisted: true }));
    await new Promise((resolve) => setTimeout(resolve));
    return isReloading;
}"""


@pytest.fixture
def open_page(browser, rf, settings):
    """Returns a function that opens PAGE as the response to `method`. Playwright answers every request."""
    settings.STORAGES = {"staticfiles": {"BACKEND": "django.contrib.staticfiles.storage.StaticFilesStorage"}}
    page = browser.new_page()

    def serve_static_file(route):
        route.fulfill(path=finders.find(route.request.url.partition("/static/")[2]))

    def open_as(method="GET"):
        markup = Template(PAGE).render(RequestContext(rf.generic(method, "/")))
        page.route("**/*", lambda route: route.fulfill(body=markup, content_type="text/html"))
        page.route("**/static/**", serve_static_file)
        page.goto("http://table.test/")
        return page

    yield open_as
    page.context.close()


def send_request(page, **response):
    page.route("**/action/", lambda route: route.fulfill(**response) if response else route.abort())
    with page.expect_request("**/action/") as request_info:
        page.get_by_role("button", name="Send").click()
    return request_info.value


def test_a_post_carries_the_csrf_token(open_page):
    request = send_request(open_page(), status=204)
    assert len(request.headers["x-csrftoken"]) == 64


@pytest.mark.parametrize("status", [200, 422])
def test_the_response_is_swapped_in(open_page, status):
    page = open_page()
    send_request(page, status=status, body="Result")
    expect(page.locator("output")).to_have_text("Result")
    expect(page.get_by_role("alert")).to_have_count(0)


@pytest.mark.parametrize(
    ("status", "expected"),
    [(403, "Allow cookies"), (404, "no longer works"), (500, "went wrong"), (503, "isn't available")],
)
def test_an_error_status_shows_its_message(open_page, status, expected):
    page = open_page()
    send_request(page, status=status, body="Error page")
    expect(page.get_by_role("alert")).to_contain_text(expected)
    expect(page.locator("output")).to_be_empty()


def test_a_network_error_shows_a_message_until_the_next_request(open_page):
    page = open_page()
    send_request(page)
    expect(page.get_by_role("alert")).to_contain_text("No signal")
    send_request(page, status=200, body="Result")
    expect(page.get_by_role("alert")).to_have_count(0)


def test_a_restored_page_reloads(open_page):
    assert open_page().evaluate(RESTORE_SCRIPT, True)


def test_a_restored_page_does_not_reload_without_the_server(open_page):
    assert not open_page().evaluate(RESTORE_SCRIPT, False)


def test_a_restored_page_keeps_typed_text(open_page):
    page = open_page()
    page.get_by_label("Note").fill("cake")
    assert not page.evaluate(RESTORE_SCRIPT, True)


def test_a_restored_game_page_does_not_reload(open_page):
    page = open_page()
    page.evaluate("document.querySelector('main').id = 'game'")
    assert not page.evaluate(RESTORE_SCRIPT, True)


def test_a_restored_post_response_does_not_reload(open_page):
    assert not open_page("POST").evaluate(RESTORE_SCRIPT, True)
