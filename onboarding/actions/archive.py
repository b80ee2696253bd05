"""The account's own conversation, as a file of the household's archive."""

from django.db import transaction

from onboarding.core.answers import Stage
from onboarding.core.progress import Progress
from onboarding.models import ChatMessage, Conversation
from planner.actions.importing import household_archive
from planner.core.formats.household import MessageRow
from planner.core.values import Value
from planner.models import Account, Message
from planner.queries import exports
from planner.queries.members import own_member

FILE = "onboarding.json"


class ChatRow(MessageRow):
    stage: Stage


class ConversationDocument(Value):
    progress: Progress
    offer_declined: bool
    messages: list[ChatRow]


def exported(account: Account) -> ConversationDocument | None:
    conversation = Conversation.objects.filter(member__account=account).first()
    if conversation is None:
        return None
    return ConversationDocument.model_validate(
        {
            "progress": conversation.progress,
            "offer_declined": conversation.offer_declined,
            "messages": exports.without_raw_replies(conversation.messages.values(*ChatRow.model_fields)),
        }
    )


@transaction.atomic
def restore(account: Account, content: bytes) -> None:
    """Unless they have begun one here."""
    document, member = ConversationDocument.model_validate_json(content), own_member(account)
    if (
        member is None
        or ChatMessage.objects.filter(conversation__member=member, role=Message.Role.USER).exists()
    ):
        return
    # Open proposals are not restored, and no job would answer a last message.
    fields = {
        "stored_progress": document.progress.replace(reopened=()).stored(),
        "offer_declined": document.offer_declined,
    }
    rows = list(document.messages)
    while rows and rows[-1].role == "user":
        rows.pop()
    conversation, _created = Conversation.objects.update_or_create(member=member, defaults=fields)
    conversation.messages.all().delete()
    ChatMessage.objects.bulk_create(
        ChatMessage(conversation=conversation, **row.model_dump()) for row in rows
    )


exports.MORE_FILES[FILE] = exported
household_archive.MORE_FILES[FILE] = restore
