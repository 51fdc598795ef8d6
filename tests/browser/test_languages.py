from playwright.sync_api import expect


def test_a_french_phone_asks_about_a_code_and_an_english_phone_shows_the_answer(phone):
    english = phone().open_game("Ann", "Ben")
    french = phone(locale="fr-FR").join(english.get_invitation(), "Ben")
    french.tap_element(french.page.locator("#type"))
    field = french.page.locator("#typing [name=text]")
    field.fill("dame de pique, Vc Dc Rc")
    field.press("Enter")
    expect(french.page.locator("#question button")).to_contain_text(["V♥ D♥ R♥", "V♦ D♦ R♦", "V♣ D♣ R♣"])
    french.tap("V♦ D♦ R♦")
    expect(field).to_be_hidden()
    expect(french.page.locator("#panel")).to_contain_text("V♦D♦R♦")
    english.open_round().select_player("Ben")
    expect(english.page.locator("#panel")).to_contain_text("J♦Q♦K♦")
