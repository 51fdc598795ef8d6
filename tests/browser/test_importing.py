from playwright.sync_api import expect


def preview_cells(phone, cells):
    driver = phone()
    driver.page.goto("/import/")
    driver.page.get_by_label("Or paste the cells").fill(cells)
    driver.tap("Continue").expect_text("Is this right?").page.wait_for_load_state()
    return driver


def test_saying_that_rows_are_running_totals_shows_the_result(phone):
    driver = preview_cells(phone, "Ann\tBen\n200\t10\n510\t30")
    driver.page.get_by_label("The rows are running totals").tap()
    driver.expect_text("+310").tap("Bring in this game").expect_text("Ann won")


def test_an_answer_and_a_changed_role_both_hold(phone):
    driver = preview_cells(phone, "Date,Ann,Ben,Cy\n1/2/2020,85,40,5\n1/2/2020,10,20,60")
    driver.tap("2 January 2020").expect_text("Bring in this game")
    driver.page.get_by_label("Role of D1").select_option(label="Leave out")
    driver.expect_text("2 numbers are left out").expect_text("2 January 2020 · 2 rounds")


def test_a_game_boundary_can_be_set_without_losing_the_focus(phone):
    driver = preview_cells(phone, "Ann,Ben\n85,40\n10,20")
    menu = driver.page.get_by_label("Role of row 3")
    menu.focus()
    menu.select_option(label="New game")
    driver.expect_text("Bring in 2 games")
    expect(menu).to_be_focused()


def test_progress_shows_while_the_import_runs(phone):
    driver = preview_cells(phone, "Ann,Ben\n85,40\n10,20")
    progress = {"stored": 3, "total": 8, "text": "3 of 8 games are ready…"}
    driver.page.route("**/import/progress/?key=*", lambda route: route.fulfill(json=progress))
    # A 204 leaves the page in place, as a running import does.
    driver.page.route("**/import/?progress=*", lambda route: route.fulfill(status=204))
    driver.page.get_by_role("button", name="Bring in this game").dispatch_event("click")
    expect(driver.page.get_by_role("progressbar", name=progress["text"])).to_have_attribute("value", "3")


def test_a_file_past_the_limit_is_refused_before_it_is_sent(phone, settings, tmp_path):
    page, path = phone().page, tmp_path / "large.json"
    page.goto("/import/")
    with path.open("wb") as file:
        file.truncate(settings.MAX_UPLOAD_BYTES + 1)
    page.set_input_files("[name=file]", path)
    assert "too large for this page" in page.locator("[name=file]").evaluate(
        "input => input.validationMessage"
    )
    expect(page.get_by_text(f"up to {settings.MAX_UPLOAD_BYTES // 2**20} MB")).to_contain_text(
        "scorekeeper import"
    )
