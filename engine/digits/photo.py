"""Find the ink in a photo or a scan of one digit."""

from collections.abc import Iterator
from io import BytesIO

import numpy as np
from PIL import Image, ImageOps
from scipy import ndimage

from ..arrays import Array, Mask
from ..errors import InputError
from .ink import Ink
from .mnist import SIDE
from .strangeness import looks_strange
from .strokes import BOX, PEN_WIDTH

MAX_MEGABYTES = 30
MAX_MEGAPIXELS = 65
_WORKING_SIDE = 480
_BLANK = "I see no writing in that picture. Try a darker pen, more light, or coming closer."
_TOO_LARGE = f"That picture has over {MAX_MEGAPIXELS} million pixels. Crop it or make it smaller."


def read_photo(data: bytes) -> Ink:
    """Read a PNG or JPEG: dark on light or light on dark, transparent, turned or unevenly lit."""
    grey = ndimage.gaussian_filter(_brightness(_open(data)), 1)
    coarse = grey[::10, ::10]
    chalky = ((coarse - ndimage.median_filter(coarse, 17)) ** 3).sum() > 0  # lighter marks

    # What stands out most may be the page itself, or a pen beside the digit. So where the first
    # guess looks like no digit, try the others.
    first = None
    for lighter in (chalky, not chalky):
        for mask in _guesses(*_contrast(grey, lighter=lighter)):
            ink = Ink(boxed=_boxed(mask), shrunk=_fitted(mask, SIDE))
            if not looks_strange(ink.prepared):
                return ink
            first = first or ink
        if first is None:
            raise InputError(_BLANK)
    assert first
    return first


def _open(data: bytes) -> Image.Image:
    if len(data) > MAX_MEGABYTES * 2**20:
        raise InputError(f"That file is over {MAX_MEGABYTES} MB. Crop it or make it smaller.")
    try:
        image = Image.open(BytesIO(data), formats=["PNG", "JPEG"])
        fits = image.width * image.height <= MAX_MEGAPIXELS * 10**6  # known before decoding
        if fits:
            image.draft("L", (_WORKING_SIDE, _WORKING_SIDE))  # a JPEG decodes faster when smaller
            return ImageOps.exif_transpose(image)
    except (Image.DecompressionBombError, Image.DecompressionBombWarning):
        pass
    except (OSError, SyntaxError, ValueError):
        raise InputError("That file is not a PNG or JPEG picture, or it is damaged.") from None
    raise InputError(_TOO_LARGE)


def _brightness(image: Image.Image) -> Array:
    """Return a small grey picture, from 0 to 1."""
    if image.mode.startswith("I"):  # 16 bits, which Pillow's conversion would clip
        image = image.point(lambda value: value / 257)
    scale = _WORKING_SIDE / max(image.size)
    size = (max(8, round(image.width * scale)), max(8, round(image.height * scale)))
    small = image.convert("LA").resize(size, Image.Resampling.BILINEAR)
    grey, alpha = np.moveaxis(np.asarray(small, np.float32) / 255, 2, 0)
    solid = grey[alpha >= alpha.max() / 2]
    if alpha.min() < 0.5 and np.ptp(solid) < 0.3:  # all that is there is the pen's mark
        return np.asarray(1 - alpha)
    return np.asarray(alpha * grey + (1 - alpha) * np.median(solid))


def _contrast(grey: Array, *, lighter: bool) -> tuple[Array, Array]:
    """Compare each pixel with the paper around it, so that shadows cancel.

    A band along the picture's edge may be a stroke, or the desk. The first result takes it for a
    stroke, and the second, `sure`, for the desk.
    """
    reach = _WORKING_SIDE // 4  # wider than any pen

    def against_paper(image: Array) -> Array:
        if lighter:
            return np.asarray(image - ndimage.grey_opening(image, (reach, reach)))
        paper = ndimage.grey_closing(image, (reach, reach))
        return np.asarray((paper - image) / (paper + 0.1))

    extended = against_paper(np.pad(grey, reach, mode="edge"))
    return against_paper(grey), extended[reach:-reach, reach:-reach]


def _guesses(contrast: Array, sure: Array) -> Iterator[Mask]:
    """Yield the main mark with the sizeable ones near it, then those others without it."""
    floor, peak = np.median(sure), np.sort(sure, axis=None)[-30]
    marks, count = ndimage.label(contrast > floor + 0.45 * (peak - floor), np.ones((3, 3)))
    masses = np.bincount(marks.ravel(), (sure - floor).ravel(), count + 1)
    boxes = ndimage.find_objects(marks)
    sizes = np.array([0, *(max(side.stop - side.start for side in box) for box in boxes)])
    main = int(np.argmax(masses * (sizes > _WORKING_SIDE / 25)))
    if main == 0 or peak < max(0.06, 3 * floor):
        return
    near = marks[ndimage.distance_transform_edt(marks != main) < sizes[main] / 2]
    solid = masses > 0.2 * (peak - floor) * np.bincount(marks.ravel())
    kept = np.isin(np.arange(count + 1), near) & solid & (masses > masses[main] / 25)
    kept[main] = True
    yield kept[marks] & (marks > 0)
    kept[[0, main]] = False
    if sizes[kept].max(initial=0) > _WORKING_SIDE / 8:
        yield kept[marks]


def _boxed(mask: Mask) -> Array:
    """Thicken a thin pen to MNIST's, then scale the digit to MNIST's box."""
    mask = _cropped(mask)
    outline = np.hypot(*np.gradient(np.pad(mask, 2).astype(float))).sum()
    width = 2 * mask.sum() / outline  # a long stroke's area is its width times half its outline
    wanted = (max(mask.shape) - width) * PEN_WIDTH / (BOX - PEN_WIDTH)
    if wanted > width:
        room = np.pad(mask, int(wanted) + 1)
        mask = _cropped(ndimage.distance_transform_edt(~room) <= (wanted - width) / 2)
    return np.pad(_fitted(mask, BOX), (SIDE - BOX) // 2)


def _cropped(mask: Mask) -> Mask:
    return mask[ndimage.find_objects(mask.astype(np.uint8))[0]]


def _fitted(mask: Mask, side: int) -> Array:
    spare = max(mask.shape) - np.array(mask.shape)
    square = np.pad(mask, [(n // 2, n - n // 2) for n in spare]).astype(np.float32)
    return np.asarray(Image.fromarray(square).resize((side, side), Image.Resampling.BOX))
