import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from planner.models import Import, Job
from tests.conftest import signed_in
from tests.factories import MealFactory


@pytest.fixture
def site(bare_account):
    return signed_in(bare_account)


def test_a_file_shows_progress_and_then_its_report(site, stranger, run_jobs):
    file = SimpleUploadedFile("<i>.csv", b"Name,Effort,Ingredients\nStew &lt;3,,1 zorblax\nPie,99,")
    url = site.post(reverse("import-meals"), {"file": file}).url
    assert "hx-trigger" in site.get(url).text
    run_jobs()
    report = site.get(url, headers={"HX-Request": "true"}).text
    assert "hx-trigger" not in report
    for text in "Stew &lt;3", "1 zorblax", "Row 3: “99” is not an effort", f"{url}review/":
        assert text in report
    assert signed_in(stranger).get(url).status_code == 404
    assert signed_in(stranger).post(f"{url}retry/").status_code == 404


def test_a_refused_text_is_offered_again(site, run_jobs):
    url = site.post(reverse("import-meals"), {"text": "Something nice\nI forget what goes in it"}).url
    run_jobs()
    page = site.get(url).text
    assert "No ingredients were found" in page
    assert "I forget what goes in it</textarea>" in page


def test_a_bad_link_is_refused_at_once_and_kept(site):
    response = site.post(reverse("import-meals"), {"url": "ftp://example.org/soup"})
    assert response.status_code == 422
    assert 'value="ftp://example.org/soup"' in response.text
    assert not Import.objects.exists()


def test_a_failed_import_can_be_tried_again(site, bare_account, run_jobs):
    url = site.post(reverse("import-meals"), {"text": "Toast\n1 slice bread"}).url
    Job.objects.update(state=Job.State.FAILED)
    assert f"{url}retry/" in site.get(url).text
    site.post(f"{url}retry/")
    run_jobs()
    assert bare_account.household.meals.get().name == "Toast"


@pytest.mark.parametrize("name", ["export-csv", "export-json"])
def test_an_export_holds_only_our_meals(site, bare_account, stranger, name):
    MealFactory(household=bare_account.household, name="Ours")
    MealFactory(household=stranger.household, name="Theirs")
    assert reverse(name) in site.get(reverse("export-meals")).text
    content = site.get(reverse(name)).getvalue()
    assert b"Ours" in content
    assert b"Theirs" not in content
