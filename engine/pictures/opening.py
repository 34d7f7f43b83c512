"""From a picture's bytes to a small, upright image."""

from io import BytesIO

import numpy as np
from PIL import ExifTags, Image

from ..arrays import Array
from ..errors import InputError

MAX_MEGABYTES = 30
MAX_MEGAPIXELS = 65
SIDE = 480  # the longer one, in pixels, whatever the picture's own size
MAX_LENGTH = 65_535  # as in a JPEG. Shrinking a longer sliver takes gigabytes
_TOO_LARGE = (
    f"That picture has over {MAX_MEGAPIXELS} million pixels, or over {MAX_LENGTH:,} along one side."
    " Crop it or make it smaller."
)
_BAND = 2**20  # pixels that are converted at a time
# Pillow's `exif_transpose` also writes every other tag back, and fails on a camera's odd one.
_UPRIGHT = {
    2: Image.Transpose.FLIP_LEFT_RIGHT,
    3: Image.Transpose.ROTATE_180,
    4: Image.Transpose.FLIP_TOP_BOTTOM,
    5: Image.Transpose.TRANSPOSE,
    6: Image.Transpose.ROTATE_270,
    7: Image.Transpose.TRANSVERSE,
    8: Image.Transpose.ROTATE_90,
}


def opened(
    data: bytes, mode: str, side: int, *, formats: list[str], enlarges: bool = True
) -> Image.Image:
    """Return the picture upright, in Pillow's mode LA or RGBA, with `side` as its longer side."""
    if len(data) > MAX_MEGABYTES * 2**20:
        raise InputError(f"That file is over {MAX_MEGABYTES} MB. Crop it or make it smaller.")
    try:
        small = _small(Image.open(BytesIO(data), formats=formats), mode, side, enlarges)
    except (Image.DecompressionBombError, Image.DecompressionBombWarning):
        small = None
    except Exception:  # a damaged file can fail anywhere in its decoder
        raise InputError("That file is not a PNG or JPEG picture, or it is damaged.") from None
    if small is None:
        raise InputError(_TOO_LARGE)
    return small


def brightness(data: bytes) -> Array:
    """Return a PNG or JPEG from 0 (black) to 1 (white)."""
    small = opened(data, "LA", SIDE, formats=["PNG", "JPEG"])
    grey, alpha = np.moveaxis(np.asarray(small, np.float32) / 255, 2, 0)
    solid = grey[alpha >= alpha.max() / 2]
    if alpha.min() < 0.5 and np.ptp(solid) < 0.3:  # all that is there is the pen's mark
        return np.asarray(1 - alpha)
    return np.asarray(alpha * grey + (1 - alpha) * np.median(solid))


def _small(image: Image.Image, mode: str, side: int, enlarges: bool) -> Image.Image | None:
    if image.width * image.height > MAX_MEGAPIXELS * 10**6 or max(image.size) > MAX_LENGTH:
        return None  # before it is decoded
    image.draft(mode.removesuffix("A"), (side, side))  # a JPEG decodes faster when smaller
    turn = _UPRIGHT.get(image.getexif().get(ExifTags.Base.Orientation, 1))
    scale = side / max(image.size) if enlarges else min(1, side / max(image.size))
    size = (max(8, round(image.width * scale)), max(8, round(image.height * scale)))
    small = _resized(image, mode, size)
    return small if turn is None else small.transpose(turn)


def _resized(image: Image.Image, mode: str, size: tuple[int, int]) -> Image.Image:
    """As `convert` and then `resize`, which would make two more copies at full size."""
    weighted = mode.replace("A", "a")  # by opacity, so that clear pixels lend no colour
    narrow, rows = Image.new(weighted, (size[0], image.height)), _BAND // image.width
    for top in range(0, image.height, rows):
        band = image.crop((0, top, image.width, min(top + rows, image.height)))
        if band.mode.startswith("I"):  # 16 bits, which Pillow's conversion would clip
            band = band.point(lambda value: value / 257)
        band = band.convert(mode).convert(weighted)
        narrow.paste(band.resize((size[0], band.height), Image.Resampling.BILINEAR), (0, top))
    return narrow.resize(size, Image.Resampling.BILINEAR).convert(mode)
