"""Small files in the shapes that other apps write."""

import json
import zipfile
from io import BytesIO
from pathlib import Path

from PIL import Image

from planner.core.formats.files import read_file

SOUP = {
    "@type": "Recipe",
    "name": "Lentil soup",
    "recipeYield": ["4", "4 bowls"],
    "recipeIngredient": ["200 g red lentils", "1 onion"],
    "recipeInstructions": ["Soften the onion.", "Simmer with the lentils."],
}


def sample(name):
    return Path(__file__).with_name("files").joinpath(name).read_bytes()


def photo():
    Image.new("RGB", (40, 30), "red").save(file := BytesIO(), "PNG")
    return file.getvalue()


def as_bytes(content):
    if isinstance(content, bytes):
        return content
    return (content if isinstance(content, str) else json.dumps(content)).encode()


def zipped(files, method=zipfile.ZIP_DEFLATED):
    with zipfile.ZipFile(buffer := BytesIO(), "w", method) as archive:
        for name, content in files.items():
            archive.writestr(name, as_bytes(content))
    return buffer.getvalue()


def page_with(data):
    script = f'<script type="application/ld+json">{json.dumps(data)}</script>'
    return f"<!doctype html><html><head>{script}</head><body></body></html>"


def read(content, **options):
    return list(read_file(BytesIO(as_bytes(content)), **options))


def one(content, **options):
    [found] = read(content, **options)
    return found
