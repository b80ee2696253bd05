"""Brings a file, a pasted recipe or a link into the library, in the background.

The whole file is read before the first meal is written, so a refusal changes nothing.
"""

import pickle
import re
import shutil
import zipfile
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import asdict
from datetime import timedelta
from io import BytesIO
from itertools import islice
from tempfile import TemporaryFile
from typing import IO, Any, Literal

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from planner.actions import jobs
from planner.actions.households import lock_and_reload
from planner.actions.importing import fetching, held
from planner.actions.importing.household_archive import Restoration
from planner.actions.importing.linked_photos import fetch_photos
from planner.actions.importing.save_recipes import RecipeSaver, link_sides
from planner.core import limits
from planner.core.addresses import read_link, with_scheme
from planner.core.errors import Refused, TooLarge, TooMany
from planner.core.formats.files import read_file
from planner.core.formats.found import ArchivePart, Found, FoundRecipe, Unreadable
from planner.core.formats.unused import Unused
from planner.core.text import storable
from planner.models import Account, HeldRecipe, Import, ImportBatch, Job, UploadPart
from planner.models.fields import cipher, decrypt
from planner.queries.imports import linked_photos, outcomes_of

BATCH = 100
MOST_AT_ONCE = 5
KEEP_FAILED_UPLOAD = timedelta(days=1)
_PART_BYTES = 1024**2
_PHOTOS_OF_A_PAGE = 3
Existing = Literal["ask", "update", "keep_both"]
"""What becomes of a recipe whose name the library has."""


def import_file(account: Account, file: IO[bytes], name: str, existing: Existing = "ask") -> Import:
    _check_size(file.seek(0, 2))
    return _start(account, Import.Source.FILE, name, file, existing)


def import_files(
    account: Account, files: Sequence[tuple[str, IO[bytes]]], existing: Existing = "ask"
) -> Import:
    """Several files, each with its name, are read as a zip of them would be."""
    if len(files) == 1:
        return import_file(account, files[0][1], files[0][0], existing)
    _check_size(sum(file.seek(0, 2) for _name, file in files))
    with TemporaryFile() as together:
        with zipfile.ZipFile(together, "w") as archive:
            for number, (name, file) in enumerate(files):
                file.seek(0)
                with archive.open(f"{number}/{name}" if name in archive.namelist() else name, "w") as member:
                    shutil.copyfileobj(file, member)
        return _start(
            account, Import.Source.FILE, ", ".join(name for name, _file in files), together, existing
        )


def _check_size(size: int) -> None:
    if size > limits.UPLOAD_BYTES:
        raise too_large_upload()


def too_large_upload() -> TooLarge:
    return TooLarge(_("A file can have %(limit)s MB.") % {"limit": limits.UPLOAD_BYTES // 1024**2})


def import_text(account: Account, text: str) -> Import:
    text = storable(text).strip()
    if re.fullmatch(r"https?://\S+", text):
        return import_link(account, text)
    return _start(account, Import.Source.TEXT, text, BytesIO(text.encode()))


def import_link(account: Account, url: str) -> Import:
    url = with_scheme(url)
    read_link(url)
    return _start(account, Import.Source.LINK, url, BytesIO())


def _start(account: Account, source: str, label: str, file: IO[bytes], existing: Existing = "ask") -> Import:
    household = account.household
    if household.imports.filter(job__state__in=Job.PENDING).count() >= MOST_AT_ONCE:
        raise TooMany(
            _("%(limit)s imports are already running. Wait for one to end.") % {"limit": MOST_AT_ONCE}
        )
    upload = Import.objects.create(household=household, account=account, source=source, label=label)
    file.seek(0)
    while part := file.read(_PART_BYTES):
        upload.parts.create(content=cipher().encrypt(part))
    with transaction.atomic():
        upload.job = jobs.enqueue("import", {"existing": existing}, household)
        upload.save(update_fields=["job"])
    return upload


@transaction.atomic
def read_again(earlier: Import, columns: Mapping[str, str]) -> Import:
    """With the fields that a person chose for a spreadsheet's columns. Its unedited meals are updated."""
    lock_and_reload(earlier.household)
    if not (earlier.job and earlier.job.state == Job.State.DONE and earlier.parts.exists()):
        raise Refused(_("The file is no longer kept. Import it again: nothing will be added twice."))
    earlier.held.filter(outcome__isnull=True).delete()
    made = [[each.meal_id, each.version] for each in outcomes_of(earlier) if each.is_saved]
    payload = {"columns": earlier.job.result.get("columns", {}) | dict(columns), "made": made}
    upload = Import.objects.create(
        household=earlier.household,
        account=earlier.account,
        source=earlier.source,
        label=earlier.label,
        job=jobs.enqueue("import", payload, earlier.household),
    )
    earlier.parts.update(upload=upload)
    return upload


def retry_import(upload: Import) -> None:
    if upload.job and upload.job.state == Job.State.FAILED:
        if upload.source != Import.Source.LINK and not upload.parts.exists():
            raise Refused(_("The file is no longer kept. Import it again: nothing will be added twice."))
        jobs.retry(upload.job)


def forget_uploads() -> None:
    """Delete the uploads that were kept to be read again, once nobody is likely to."""
    old = Import.objects.filter(created_at__lt=timezone.now() - KEEP_FAILED_UPLOAD)
    ended = old.exclude(job__state__in=Job.PENDING)
    for upload in ended.filter(pk__in=UploadPart.objects.values("upload")):
        _forget(upload)
    old.filter(job=None).delete()


def _forget(upload: Import) -> None:
    for part_id in list(upload.parts.values_list("id", flat=True)):
        UploadPart.objects.filter(pk=part_id).delete()


@jobs.handler("import")
def run_import(job: Job) -> None:
    upload = Import.objects.select_related("account__household").get(job=job)
    try:
        _bring_in(job, upload)
    except Refused as refusal:
        job.result = {"refusal": {"message": refusal.message, "code": refusal.code, "status": refusal.status}}
    with jobs.finishing(job):
        pass
    if not job.result.get("unused", {}).get("columns"):
        _forget(upload)


def _bring_in(job: Job, upload: Import) -> None:
    with TemporaryFile() as spool, TemporaryFile() as rest, zipfile.ZipFile(rest, "w") as parts:
        total, sides, in_file, unused = 0, {}, set(), Unused()
        for found in _read(upload, job.payload.get("columns", {}), unused):
            if isinstance(found, ArchivePart):
                parts.writestr(zipfile.ZipInfo(found.path), found.content)
                continue
            pickle.dump(found, spool)
            total += 1
            if isinstance(found, FoundRecipe):
                in_file.add(found.fingerprint)
                if found.extras and found.extras.id and found.extras.sides:
                    sides[found.extras.id] = found.extras.sides
        restoration = Restoration(upload.account, parts) if parts.namelist() else None
        if restoration:
            restoration.before_meals()
        spool.seek(0)
        # An archive's plans name its own meals, so those cannot wait for a choice.
        holds_namesakes = not restoration and job.payload.get("existing") != "keep_both"
        saver = RecipeSaver(upload.account.household, in_file, holds_namesakes)
        _add_meals(job, upload, saver, (pickle.load(spool) for _number in range(total)), total)
        _update_unasked(upload, job.payload)
        job.result |= {"unused": asdict(unused), "columns": job.payload.get("columns", {})}
        if upload.source == Import.Source.LINK:
            fetch_photos(
                upload.household, linked_photos(upload.household, outcomes_of(upload))[:_PHOTOS_OF_A_PAGE]
            )
        if sides:
            link_sides(upload.account.household, outcomes_of(upload), sides)
        if restoration:
            job.result["restored"] = restoration.after_meals(outcomes_of(upload))


def _update_unasked(upload: Import, payload: dict[str, Any]) -> None:
    if payload.get("existing") == "update":
        held.settle_all(upload, held.Choice.UPDATE)
    elif made := dict(payload.get("made", ())):
        waiting = upload.held.filter(outcome__isnull=True).values_list("pk", "meal", "meal__version")
        for held_id, meal_id, version in list(waiting):
            if made.get(meal_id, -1) == version:
                held.settle(upload, held_id, held.Choice.UPDATE)


def _read(upload: Import, columns: Mapping[str, str], unused: Unused) -> Iterator[Found]:
    if upload.source == Import.Source.LINK:
        url, content = fetching.fetch(upload.label)
        yield from read_file(BytesIO(content), address=url, unused=unused)
        return
    with TemporaryFile() as file:
        for part_id in list(upload.parts.order_by("id").values_list("id", flat=True)):
            file.write(decrypt(bytes(upload.parts.get(pk=part_id).content)))
        typed = upload.source == Import.Source.TEXT
        yield from read_file(
            file, typed=typed, name="" if typed else upload.label, columns=columns, unused=unused
        )


def _add_meals(
    job: Job, upload: Import, saver: RecipeSaver, recipes: Iterator[FoundRecipe | Unreadable], total: int
) -> None:
    done = len(outcomes_of(upload))
    jobs.report_progress(job, {"done": done, "total": total})
    remaining = islice(recipes, done, None)
    while entries := saver.consider(islice(remaining, BATCH)):
        with transaction.atomic():
            lock_and_reload(saver.household)
            jobs.report_progress(job, {"done": done + len(entries), "total": total})
            ImportBatch.objects.create(
                upload=upload, outcomes=[each.stored() for each in saver.save(entries)]
            )
            _hold_back(upload, {done + at: entry.held for at, entry in enumerate(entries) if entry.held})
        done += len(entries)


def _hold_back(upload: Import, by_position: dict[int, HeldRecipe]) -> None:
    meals = upload.household.meals.filter(pk__in=[each.meal_id for each in by_position.values()])
    present = set(meals.values_list("pk", flat=True))
    for position, each in by_position.items():
        each.upload, each.position = upload, position
        each.meal_id = each.meal_id if each.meal_id in present else None
    HeldRecipe.objects.bulk_create(by_position.values())
