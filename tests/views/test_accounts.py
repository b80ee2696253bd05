import re
from io import StringIO

import pytest
from django.core.management import CommandError, call_command
from django.test import Client

from planner.actions import accounts
from planner.models import Account, ApiToken, Job
from tests.conftest import Api, signed_in
from tests.factories import PASSWORD, AccountFactory, MemberFactory

pytestmark = pytest.mark.django_db
FORM = {"name": "Pat", "email": "Pat@Example.org", "password": PASSWORD, "time_zone": "Europe/Madrid"}


def link_in(mail):
    return re.search(r"http://[^/]+(/\S+)", mail.body)[1]


def test_an_empty_site_on_loopback_asks_for_its_owner_once(client):
    assert client.get("/", follow=True).redirect_chain[-1][0] == "/setup/"

    assert client.post("/setup/", FORM, follow=True).redirect_chain == [("/start/", 302)]

    owner = Account.objects.get()
    assert (owner.email, owner.is_site_owner, owner.member.name) == ("pat@example.org", True, "Pat")
    assert (owner.household.time_zone, owner.household.meals.count() >= 300) == ("Europe/Madrid", True)
    assert Client().post("/setup/", FORM | {"email": "late@example.org"}).url == "/accounts/login/"


def test_an_empty_public_site_needs_the_printed_link(client, settings):
    settings.SITE_IS_PRIVATE = False

    assert [client.post(route, FORM).status_code for route in ("/setup/", "/setup/?token=guess")] == [
        403,
        403,
    ]
    assert client.post(accounts.setup_link().removeprefix(settings.SITE_URL), FORM).url == "/start/"


def test_a_weak_password_is_refused_and_the_rest_is_kept(client):
    response = client.post("/setup/", FORM | {"password": "short"})

    assert (response.status_code, Account.objects.count()) == (422, 0)
    assert "too short" in response.text
    assert "Pat@Example.org" in response.text


def test_sign_up_is_closed_until_a_setting_opens_it(client, bare_account, settings):
    assert "by invitation" in client.post("/accounts/signup/", FORM).text

    settings.OPEN_SIGNUP = True
    assert "already an account" in client.post("/accounts/signup/", FORM | {"email": bare_account.email}).text
    client.post("/accounts/signup/", FORM)

    newcomer = Account.objects.get(email="pat@example.org")
    assert (newcomer.is_site_owner, newcomer.household == bare_account.household) == (False, False)


@pytest.mark.parametrize("place", ["ours", "own", "member"])
def test_an_invitation_works_once(client, bare_account, run_jobs, mailoutbox, with_mail, place):
    teen = MemberFactory(household=bare_account.household, name="Teen")
    form = {"email": "pat@example.org", "place": teen.pk if place == "member" else place}
    signed_in(bare_account).post("/invitations/", form)
    run_jobs()

    client.post(link_in(mailoutbox[0]), FORM | {"email": "other@example.org"})

    newcomer = Account.objects.get(email="pat@example.org")
    assert (newcomer.household == bare_account.household) == (place != "own")
    assert (newcomer.member == teen) == (place == "member")
    assert "used, withdrawn or expired" in Client().get(link_in(mailoutbox[0])).text


def test_an_invitation_does_not_guess_whether_it_is_for_someone_who_eats_here(bare_account):
    site = signed_in(bare_account)
    assert site.get("/invitations/").context["form"]["place"].value() == "ours"

    MemberFactory(household=bare_account.household, name="Jo")

    assert site.get("/invitations/").context["form"]["place"].value() is None
    assert site.post("/invitations/", {"email": "jo@example.org"}).status_code == 422


def test_a_withdrawn_invitation_opens_nothing(client, bare_account, settings):
    link = accounts.invite(bare_account, "pat@example.org").removeprefix(settings.SITE_URL)

    signed_in(bare_account).post(f"/invitations/{bare_account.invitations.get().pk}/withdraw/")

    assert client.get(link).status_code == 400


def test_a_password_is_reset_by_a_link_on_the_sites_own_address(
    client, bare_account, run_jobs, mailoutbox, settings, with_mail
):
    settings.ALLOWED_HOSTS = ["*"]
    phone, program = signed_in(bare_account), Api(bare_account)
    for email in (bare_account.email, "nobody@example.org"):
        client.post("/accounts/password/reset/", {"email": email}, headers={"Host": "elsewhere.example"})
    run_jobs()
    [mail] = mailoutbox
    assert f"{settings.SITE_URL}/accounts/password/reset/key/" in mail.body

    new = "another private phrase"
    done = client.post(client.get(link_in(mail)).url, {"password1": new, "password2": new}, follow=True)

    assert "API tokens no longer work" in done.text
    assert (phone.get("/more/").status_code, program.get("/household").status_code) == (302, 401)
    assert client.post("/accounts/login/", {"login": bare_account.email.upper(), "password": new}).url == "/"


def test_a_token_is_shown_once_stored_hashed_and_can_be_revoked(bare_account):
    site = signed_in(bare_account)
    token = re.search(r"wp_[\w-]+", site.post("/account/tokens/", {"name": "Fridge"}).text)[0]
    program = Client(headers={"Authorization": f"Bearer {token}"})
    assert program.get("/api/v1/household").status_code == 200
    assert token not in site.get("/account/tokens/").text + str(ApiToken.objects.values())

    site.post(f"/account/tokens/{ApiToken.objects.get().pk}/revoke/")

    assert program.get("/api/v1/household").status_code == 401


def test_htmx_is_sent_to_the_sign_in_page_whole(client):
    response = client.get("/more/", headers={"HX-Request": "true"})

    assert response["HX-Redirect"] == "/accounts/login/?next=/more/"


def test_without_a_mail_server_a_password_is_reset_by_the_command_that_the_page_names(
    client, bare_account, stranger
):
    phone, program, neighbour = signed_in(bare_account), Api(bare_account), Api(stranger)
    page = client.post("/accounts/password/reset/", {"email": bare_account.email}).text
    assert "API tokens stop working" in page and not Job.objects.exists()
    command, output = re.search(r"weekplate (\S+) you@", page)[1], StringIO()

    call_command(command, bare_account.email.upper(), stdout=output)

    assert (phone.get("/more/").status_code, program.get("/household").status_code) == (302, 401)
    assert neighbour.get("/household").status_code == 200
    for password, status in [(PASSWORD, 200), (output.getvalue().splitlines()[-1], 302)]:
        form = {"login": bare_account.email, "password": password}
        assert client.post("/accounts/login/", form).status_code == status
    with pytest.raises(CommandError, match="No account"):
        call_command(command, "nobody@example.org")


def invited(by, email, place="ours"):
    page = signed_in(by).post("/invitations/", {"email": email, "place": place}).text
    return re.search(r"/join/[\w-]+/", page)[0]


def test_without_a_mail_server_only_its_sender_gets_an_invitations_link(client, bare_account):
    link = invited(bare_account, "pat@example.org")

    assert not Job.objects.exists()
    assert client.post(link, FORM).url == "/"


def test_someone_with_an_account_elsewhere_is_shown_how_to_move(client, bare_account):
    mover = AccountFactory(email="pat@example.org")
    assert "must leave it to join yours" in signed_in(bare_account).get("/invitations/").text
    link = invited(bare_account, mover.email)
    assert f"/accounts/login/?next={link}" in client.get(link).text
    assert client.post(link, FORM).status_code == 422
    assert "/account/delete/" not in signed_in(bare_account).get(link).text

    site = signed_in(mover)
    assert 'href="/account/delete/"' in site.get(link).text
    site.post("/account/delete/", {"password": PASSWORD})
    site.post(link, FORM)

    assert Account.objects.get(email=mover.email).household == bare_account.household


def test_nobody_is_invited_to_a_second_household_of_their_own(bare_account, stranger):
    page = signed_in(bare_account).post("/invitations/", {"email": stranger.email, "place": "own"})

    assert "already an account" in page.text and not bare_account.invitations.exists()


def test_adduser_prints_a_working_token_last_and_refuses_a_second_time():
    output = StringIO()
    call_command("adduser", "pat@example.org", "--print-token", stdout=output)

    program = Client(headers={"Authorization": f"Bearer {output.getvalue().splitlines()[-1]}"})
    assert [member["targets"] for member in program.get("/api/v1/members").json()["items"]] == [None]
    assert not Account.objects.get().has_usable_password()
    for email, cause in [("pat@example.org", "already an account"), ("pat", "valid email")]:
        with pytest.raises(CommandError, match=cause):
            call_command("adduser", email)
