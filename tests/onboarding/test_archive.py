from onboarding.actions import chat
from planner.actions import accounts
from tests.conftest import Api
from tests.factories import AccountFactory, MemberFactory
from tests.importing import archive_of, files_of, imported


def said(account):
    return [message.content for message in chat.resume(account.member).messages.all()]


def test_the_archive_holds_and_restores_only_ones_own_conversation(bare_account):
    partner = AccountFactory(household=bare_account.household)
    MemberFactory(household=partner.household, account=partner)
    Api(bare_account).post("/onboarding/chat", message="I am 35, male, 80 kg and 190 cm")
    newcomer = accounts.create_account("new@example.org", None)
    for _time in range(2):
        imported(newcomer, archive_of(bare_account))
    assert "I am 35, male, 80 kg and 190 cm" in said(newcomer)
    assert said(newcomer) == said(bare_account)
    assert "onboarding.json" not in files_of(partner)
