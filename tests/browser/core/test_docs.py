from playwright.sync_api import expect


def test_the_docs_open_on_a_dozen_operations_and_find_the_others(browser, server):
    with browser.new_page() as page:
        page.goto(f"{server.url}/docs")
        shown = page.locator(".opblock-summary-path")
        expect(shown).to_have_count(12)
        expect(shown.first).to_have_text("/v1/me")
        page.get_by_role("searchbox").fill("POST Waivers")
        expect(shown).to_have_text(["/v1/clubs/{club}/seasons/{season}/waivers"])
        page.get_by_role("searchbox").fill("")
        expect(shown).to_have_count(12)
