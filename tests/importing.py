"""Importing a file, and making an archive to import."""

import zipfile
from io import BytesIO

from planner.actions import jobs
from planner.actions.importing import imports
from planner.queries.exports import write_archive
from planner.queries.imports import report_of
from tests.core.formats.samples import as_bytes


def start(account, content):
    return imports.import_file(account, BytesIO(as_bytes(content)), "recipes")


def imported(account, content):
    upload = start(account, content)
    jobs.run(upload.job_id)
    return report_of(upload)


def statuses(report):
    return [outcome.status for outcome in report.outcomes]


def archive_of(account):
    write_archive(account, file := BytesIO())
    return file.getvalue()


def files_of(account):
    with zipfile.ZipFile(BytesIO(archive_of(account))) as archive:
        return {name: archive.read(name) for name in archive.namelist()}
