import pytest
from playwright.sync_api import expect

pytestmark = [pytest.mark.browser, pytest.mark.long(databases="both")]


def test_a_list_comes_in_is_reviewed_and_the_archive_goes_out_and_back(page):
    page.get_by_role("link", name="More", exact=True).click()
    page.get_by_role("link", name="Bring your recipes").click()
    content = "Plato;Última vez\nLentejas de la abuela;\nPisto;03/04/2027\n".encode("cp1252")
    page.get_by_label("Your file").set_input_files(
        {"name": "a.csv", "mimeType": "text/csv", "buffer": content}
    )
    page.get_by_role("button", name="Import").click()
    expect(page.get_by_text("either number could be the month")).to_be_visible()
    page.get_by_role("link", name="Review your import").click()
    expect(page.get_by_role("group", name="Lentejas de la abuela")).to_be_visible()

    page.goto("/meals/export/")
    with page.expect_download() as download:
        page.get_by_role("link", name="Download the archive").click()
    page.goto("/meals/import/")
    page.get_by_label("Your file").set_input_files(download.value.path())
    page.get_by_role("button", name="Import").click()
    expect(page.locator(".stats dd").first).to_have_text("0", timeout=180_000)
