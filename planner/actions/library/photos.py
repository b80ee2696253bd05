"""A meal's photo. What is kept is drawn anew, so it is small and holds no location or other metadata."""

import hashlib
from io import BytesIO
from math import prod
from typing import IO, Any

from django.db import transaction
from django.utils.translation import gettext as _
from PIL import Image, ImageOps

from planner.actions.households import lock
from planner.actions.reloading import reload
from planner.core import limits
from planner.core.errors import Refused, TooLarge
from planner.models import Meal, MealPhoto

MOST_BYTES = limits.PHOTO_BYTES
# A JPEG is decoded at a fraction of its size. The other formats are decoded whole.
MOST_MEGAPIXELS = {"JPEG": 64, "MPO": 64, "PNG": 25, "WEBP": 25, "GIF": 25}
PICTURE_SIZE, THUMBNAIL_SIZE = (1280, 1280), (480, 344)


def set_photo(meal: Meal, file: IO[bytes]) -> None:
    fields = photo_fields(file.read(MOST_BYTES + 1))
    with transaction.atomic():
        lock(meal.household_id)
        reload(meal)
        MealPhoto.objects.update_or_create(meal=meal, defaults=fields)


def photo_fields(content: bytes) -> dict[str, Any]:
    """The columns of a `MealPhoto`."""
    if len(content) > MOST_BYTES:
        raise TooLarge(_("A photo can have %(limit)s MB.") % {"limit": MOST_BYTES // 1024**2})
    try:
        image = _shrunk(content)
    except Image.DecompressionBombError:
        raise _too_many_pixels("JPEG") from None
    except (OSError, ValueError, SyntaxError):
        raise Refused(_("That file cannot be read as a photo. Use a JPEG, PNG or WebP.")) from None
    picture = _encoded(image)
    is_small = image.width * image.height <= prod(THUMBNAIL_SIZE)  # The page crops it.
    return {
        "picture": picture,
        "thumbnail": picture if is_small else _encoded(ImageOps.fit(image, THUMBNAIL_SIZE)),
        "digest": hashlib.sha256(picture).hexdigest()[:16],
    }


def remove_photo(meal: Meal) -> None:
    MealPhoto.objects.filter(meal=meal).delete()


def _shrunk(content: bytes) -> Image.Image:
    image = Image.open(BytesIO(content), formats=["JPEG", "PNG", "WEBP", "GIF"])
    if image.width * image.height > MOST_MEGAPIXELS[str(image.format)] * 10**6:
        raise _too_many_pixels(str(image.format))
    image.draft("RGB", PICTURE_SIZE)
    ImageOps.exif_transpose(image, in_place=True)
    shrunk = image.convert("RGBA" if image.has_transparency_data else "RGB")
    shrunk.thumbnail(PICTURE_SIZE)
    shrunk.info.clear()
    return shrunk


def _too_many_pixels(image_format: str) -> TooLarge:
    return TooLarge(_("A photo can have %(limit)s megapixels.") % {"limit": MOST_MEGAPIXELS[image_format]})


def _encoded(image: Image.Image) -> bytes:
    image.save(buffer := BytesIO(), "WEBP", quality=78, method=2)
    return buffer.getvalue()
