import gzip
import os
from io import StringIO

import pytest
from cryptography.fernet import Fernet
from django.apps import apps
from django.core.management import call_command
from django.db import connection
from django.db.migrations.recorder import MigrationRecorder

from planner.actions import jobs, kitchen, ratings
from planner.actions.operating import backup_format, upgrades
from planner.actions.operating.backup_format import read_records, write_records
from planner.actions.operating.keys import check_keys
from planner.actions.planning import plans
from planner.actions.week.living import record_event
from planner.actions.week.weeks import propose_week
from planner.core.errors import Refused
from planner.core.week.lived.events import Event
from planner.models import (
    DishNote,
    FreezerBox,
    Household,
    MealEvent,
    MealPhoto,
    Member,
    Message,
    ModelSetup,
    Rating,
    StockLot,
    Stocktake,
)
from planner.models.fields import encryption_keys
from tests.factories import ADULT, MealFactory, MemberFactory
from tests.weeks import approved, dish

pytestmark = pytest.mark.django_db(transaction=True)
SAID = "No onions, they upset my ulcer"


def command(*arguments):
    call_command(*map(str, arguments), stdout=(output := StringIO()))
    return output.getvalue()


def everything():
    return {model: list(model._base_manager.order_by("pk").values()) for model in apps.get_models()}


@pytest.fixture
def new_machine(settings, tmp_path):
    """Call it for an empty database and a data folder with keys of its own."""

    def move():
        Household.objects.all().delete()
        ModelSetup.objects.all().delete()
        settings.DATA_DIR = tmp_path / os.urandom(4).hex()
        settings.OUTBOX_DIR = settings.DATA_DIR / "outbox"
        settings.OUTBOX_DIR.mkdir(parents=True)
        settings.KEY_FILES = {name: settings.DATA_DIR / name.lower() for name in settings.KEY_FILES}
        for path in settings.KEY_FILES.values():
            path.write_bytes(Fernet.generate_key())
        if path := settings.KEY_FILES.get("ENCRYPTION_KEYS"):
            settings.ENCRYPTION_KEYS = [path.read_text()]

    move()
    return move


@pytest.fixture
def lived_in(new_machine, bare_account, settings):
    household = bare_account.household
    meal = MealFactory(household=household, name="Crème brûlée 🍮")
    MealPhoto.objects.create(meal=meal, picture=bytes(range(256)), thumbnail=b"", digest="0")
    facts = ADULT | {"weight_kg": 83.75, "conditions": ["medicated_diabetes"], "allergies": ["quince"]}
    MemberFactory(household=household, **facts)
    week = propose_week(household, seed=1)
    plans.add_user_message(week, SAID)
    jobs.enqueue("mail.send", {"text": SAID}, household)
    ModelSetup.objects.create(id=1, base_url="http://127.0.0.1:1/v1", model="any", api_key=SAID)
    (settings.OUTBOX_DIR / "one.eml").write_text(SAID)


@pytest.fixture
def backup(lived_in, tmp_path):
    command("backup", tmp_path / "backup")
    return tmp_path / "backup"


def set_keys(settings, *keys):
    settings.KEY_FILES, settings.ENCRYPTION_KEYS = {}, list(keys)


def test_the_freezer_stock_ratings_and_events_survive_a_restore(new_machine, bare_account, tmp_path):
    household, today = bare_account.household, bare_account.household.today()
    stew = dish(bare_account, "Stew", "150 g minced beef", freezes=True)
    week = approved(bare_account, {today.weekday(): stew}, today)
    record_event(week, Event(kind="cooked", day_index=today.weekday(), meal_type="dinner"))
    ratings.rate(week, (today.weekday(), "dinner"), bare_account.member.pk, stew.pk, "loved")
    ratings.set_note(household, stew.pk, "Hotter")
    kitchen.freeze(household, stew.pk, 2.5, today)
    kitchen.add_stock(household, "spinach", 125, today)
    before = everything()
    assert all(before[model] for model in (FreezerBox, StockLot, Stocktake, Rating, DishNote, MealEvent))
    command("backup", tmp_path / "backup")
    new_machine()

    command("restore", tmp_path / "backup")

    assert everything() == before


def test_a_backup_carries_everything_to_a_machine_with_other_keys(backup, new_machine, settings):
    before = everything()
    new_machine()

    command("restore", backup)

    assert everything() == before
    assert (settings.OUTBOX_DIR / "one.eml").read_text() == SAID
    assert settings.KEY_FILES["SECRET_KEY"].read_text() == settings.SECRET_KEY


def test_neither_a_dump_nor_a_backup_shows_health_data_conversations_or_keys(backup, settings):
    with connection.cursor() as cursor:
        dump = ""
        for table in connection.introspection.table_names():
            cursor.execute(f"SELECT * FROM {connection.ops.quote_name(table)}")
            dump += repr(cursor.fetchall())

    for text in (dump, gzip.decompress(backup.read_bytes()).decode()):
        assert "@example.org" in text
        for private in (
            SAID,
            "83.75",
            "medicated_diabetes",
            '"quince',
            settings.SECRET_KEY,
            *encryption_keys(),
        ):
            assert private not in text


def rewritten(path, **changes):
    header, *rest = read_records(path)
    with path.open("wb") as file:
        write_records(file, [header | changes, *rest])


def repacked(path, change):
    path.write_bytes(gzip.compress(change(gzip.decompress(path.read_bytes()))))


SPOILT = {
    "cut short": (lambda path: path.write_bytes(path.read_bytes()[:-5]), "damaged"),
    "edited": (lambda path: repacked(path, lambda text: text.replace(b"dinner", b"supper")), "damaged"),
    "no checksum": (lambda path: repacked(path, lambda text: text[: text.rindex(b'{"sha256')]), "damaged"),
    "empty": (lambda path: path.write_bytes(b""), "damaged"),
    "missing": (lambda path: path.unlink(), "cannot be read"),
    "newer format": (lambda path: rewritten(path, version=backup_format.VERSION + 1), "newer version"),
    "newer schema": (lambda path: rewritten(path, migrations=[["planner", "9999_later"]]), "newer version"),
    "no keys": (lambda path: path.with_suffix(".keys").unlink(), "backup.keys beside it"),
    "not keys": (lambda path: path.with_suffix(".keys").write_text("hello"), "file of keys"),
}


def test_a_backup_that_cannot_be_trusted_is_refused_before_anything_changes(backup, new_machine, settings):
    new_machine()
    files = [backup, backup.with_suffix(".keys"), *settings.KEY_FILES.values()]
    sound, before = {path: path.read_bytes() for path in files}, everything()

    for spoil, words in SPOILT.values():
        spoil(backup)
        with pytest.raises(Refused, match=words):
            command("restore", backup)
        for path in files[:2]:
            path.write_bytes(sound[path])

    assert everything() == before
    assert {path: path.read_bytes() for path in files} == sound


def test_a_site_that_is_not_empty_is_never_overwritten(backup):
    with pytest.raises(Refused, match="not empty"):
        command("restore", backup)


def test_keys_that_the_operator_sets_are_written_nowhere(lived_in, new_machine, settings, tmp_path):
    set_keys(settings, *encryption_keys())
    command("backup", tmp_path / "backup")
    new_machine()
    settings.SECRET_KEY = "another"

    assert "set SECRET_KEY to" in command("restore", tmp_path / "backup")
    assert not (tmp_path / "backup.keys").exists()
    assert Message.objects.get().content == SAID


def test_a_backup_never_replaces_the_sites_own_files(lived_in, settings, tmp_path):
    for path in (settings.KEY_FILES["ENCRYPTION_KEYS"], tmp_path, tmp_path / "no folder" / "backup"):
        with pytest.raises(Refused, match="cannot be"):
            command("backup", path)


def test_after_a_rotation_the_new_key_alone_reads_everything(lived_in, settings):
    before, [old] = everything(), encryption_keys()

    command("rotate-keys")

    set_keys(settings, encryption_keys()[0])
    assert everything() == before
    with pytest.raises(Refused, match="Put a new one before it"):
        command("rotate-keys")
    set_keys(settings, old)
    with pytest.raises(Refused, match="to ENCRYPTION_KEYS"):
        check_keys()


def test_a_running_site_reads_what_a_rotation_wrote(lived_in, settings):
    before, keys_at_start_up = everything(), settings.ENCRYPTION_KEYS
    command("rotate-keys")
    settings.ENCRYPTION_KEYS = keys_at_start_up

    assert everything() == before


def test_a_lost_key_file_stops_start_up_with_the_fix(lived_in, settings):
    settings.ENCRYPTION_KEYS = [Fernet.generate_key().decode()]

    with pytest.raises(Refused, match="key file back"):
        command("upgrade")
    assert Member.objects.count() == 2


def test_a_database_from_a_newer_version_is_refused():
    recorder = MigrationRecorder(connection)
    recorder.record_applied("planner", "9999_later")
    try:
        with pytest.raises(Refused, match="newer version"):
            upgrades.bring_up_to_date()
    finally:
        recorder.record_unapplied("planner", "9999_later")
