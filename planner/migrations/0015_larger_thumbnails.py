from io import BytesIO
from typing import Any

from django.db import migrations
from PIL import Image, ImageOps


def redraw_thumbnails(apps: Any, schema_editor: Any) -> None:
    """Large enough for a card."""
    photos = apps.get_model("planner", "MealPhoto").objects.using(schema_editor.connection.alias)
    for pk in list(photos.values_list("pk", flat=True)):
        picture = bytes(photos.values_list("picture", flat=True).get(pk=pk))
        try:
            ImageOps.fit(Image.open(BytesIO(picture)), (480, 344)).save(buffer := BytesIO(), "WEBP", quality=78)
        except OSError:
            continue  # A damaged photo must not stop an upgrade.
        photos.filter(pk=pk).update(thumbnail=buffer.getvalue())


class Migration(migrations.Migration):
    dependencies = [("planner", "0014_training_log")]

    operations = [migrations.RunPython(redraw_thumbnails, migrations.RunPython.noop)]
