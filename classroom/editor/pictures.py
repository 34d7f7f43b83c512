"""Make a teacher's picture small enough for a lesson to carry."""

from io import BytesIO

from PIL import Image

from engine.pictures.opening import opened

SIDE, KILOBYTES = 1600, 250


def shrunk(data: bytes) -> bytes:
    """Return it as WebP, upright, and without what the camera noted, such as where it was."""
    picture = opened(data, "RGBA", SIDE, formats=["PNG", "JPEG", "WEBP", "GIF"], enlarges=False)
    # Dark ink on a clear ground would vanish on a dark slide.
    picture = Image.alpha_composite(Image.new("RGBA", picture.size, "white"), picture).convert(
        "RGB"
    )
    while True:
        picture.save(file := BytesIO(), "WEBP", quality=85)
        if file.tell() <= KILOBYTES * 1024:
            return file.getvalue()
        picture.thumbnail((round(0.8 * max(picture.size)),) * 2)
