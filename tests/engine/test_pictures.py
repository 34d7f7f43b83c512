from collections import Counter
from io import BytesIO
from pathlib import Path

import numpy as np
import pytest
from PIL import Image, ImageDraw, ImageOps

from benchmarks.photos import SCENES, inked, on_paper, outcome, photograph
from engine import InputError, load_mnist, read_picture
from engine.digits.readers import load_reader
from engine.digits.strangeness import looks_strange
from engine.digits.synthetic import handwrite, styles, trace
from engine.pictures.opening import opened
from engine.pictures.reading import find_ink

PICTURES = Path(__file__).parents[1] / "data" / "pictures"


def mark(digit, pen=7, size=(900, 700)):
    """A digit written off-centre with a thin pen: white on black."""
    image = Image.new("L", size)
    for stroke in trace(next(iter(styles()[digit].values()))):
        points = [*map(tuple, 3 * stroke + [500, 150])]
        ImageDraw.Draw(image).line(points, fill=255, width=pen, joint="curve")
    return image


def saved(image, kind="PNG", **options):
    file = BytesIO()
    image.save(file, kind, **options)
    return file.getvalue()


def on_grey_paper(ink, shadow=False):
    light = (
        np.linspace(0.35, 1, ink.width)
        * np.where(np.arange(ink.height) > 330, 1 - 0.4 * shadow, 1)[:, None]
    )
    grey = 170 * light * (1 - 0.7 * np.asarray(ink) / 255) + np.random.default_rng(0).normal(
        0, 7, light.shape
    )
    return Image.fromarray(grey.clip(0, 255).astype(np.uint8))


def turned(ink):
    exif = Image.Exif()
    exif[0x0112] = 6
    return saved(ImageOps.invert(ink).rotate(90, expand=True), "JPEG", exif=exif)


def on_a_desk(ink):
    return saved(ImageOps.expand(on_grey_paper(ink), (200, 40, 30, 60), 25), "JPEG")


def on_a_small_note(ink):
    desk = Image.new("L", (1600, 1200), 40)
    desk.paste(ImageOps.invert(ink.crop((420, 100, 800, 500))), (600, 400))
    return saved(desk, "JPEG")


PHOTOS = {
    "on a small note": on_a_small_note,
    "light on dark": saved,
    "dark on light": lambda ink: saved(ImageOps.invert(ink).convert("RGB")),
    "noisy JPEG": lambda ink: saved(on_grey_paper(ink), "JPEG", quality=35),
    "hard shadow": lambda ink: saved(on_grey_paper(ink, shadow=True), "JPEG"),
    "on a desk": on_a_desk,
    "transparent, black": lambda ink: saved(Image.merge("LA", [Image.new("L", ink.size), ink])),
    "transparent, white": lambda ink: saved(
        Image.merge("LA", [Image.new("L", ink.size, 255), ink])
    ),
    "turned": turned,
    "16 bits": lambda ink: saved(Image.fromarray(60_000 - 150 * np.asarray(ink).astype(np.uint16))),
    "palette": lambda ink: saved(ImageOps.colorize(ink, "ivory", "blue").quantize(4)),
    "cropped tight": lambda ink: saved(ImageOps.invert(ink.crop(ink.getbbox()))),
}


@pytest.mark.parametrize("take", PHOTOS.values(), ids=PHOTOS)
def test_a_picture_is_read_however_it_was_taken(take):
    for digit, pen in [(2, 7), (4, 30), (5, 12), (6, 4), (8, 20)]:
        image = find_ink(take(mark(digit, pen))).prepared
        assert load_reader("edges").read(image).digit == digit
        assert not looks_strange(image)


def test_mnist_digits_read_as_pictures_too():
    mnist = load_mnist()
    inks = [find_ink(saved(Image.fromarray(image))) for image in mnist.test_images[:40]]
    assert (
        np.mean(
            [load_reader("edges").read(i.prepared).digit for i in inks] == mnist.test_labels[:40]
        )
        >= 0.95
    )


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: b"not a picture", "not a PNG or JPEG"),
        (lambda: saved(mark(3))[:400], "damaged"),
        (lambda: saved(mark(3), "GIF"), "not a PNG or JPEG"),
        (lambda: saved(Image.new("L", (300, 300), 200)), "no writing"),
        (lambda: saved(Image.new("RGBA", (1, 1))), "no writing"),
        (lambda: saved(on_grey_paper(Image.new("L", (900, 700))), "JPEG"), "no writing"),
        (lambda: saved(Image.new("1", (9000, 9000))), "million pixels"),
        (lambda: saved(Image.new("1", (20_000, 20_000))), "million pixels"),
        (lambda: bytes(31 * 2**20), "30 MB"),
    ],
)
def test_a_bad_picture_is_refused_with_its_cause(make, cause):
    with pytest.raises(InputError, match=cause):
        find_ink(make())


@pytest.mark.parametrize("path", sorted(PICTURES.glob("*_[0-9].jpg")), ids=lambda path: path.stem)
def test_a_faint_broken_ruled_or_framed_digit_is_read(path):
    probabilities = read_picture(path.read_bytes())
    assert probabilities.sum() == pytest.approx(1)
    assert probabilities.argmax() == int(path.stem[-1])


@pytest.mark.parametrize("orientation", range(1, 9))
def test_every_orientation_is_undone_as_pillow_undoes_it(orientation):
    exif = Image.Exif()
    exif[0x0112] = orientation
    data = saved(mark(7), "PNG", exif=exif)
    upright = saved(ImageOps.exif_transpose(Image.open(BytesIO(data))))
    np.testing.assert_allclose(find_ink(data).boxed, find_ink(upright).boxed, atol=0.1)


@pytest.mark.parametrize("scene", SCENES)
def test_a_picture_is_read_rightly_or_said_to_be_unsure(scene):
    rng = np.random.default_rng(0)
    results = Counter(
        outcome(photograph(scene, handwrite(d, rng), rng), d) for d in [*range(10)] * 2
    )
    assert results["right"] >= 14
    assert results["wrong"] <= 1


@pytest.mark.parametrize("digits", [(1, 4), (1, 1), (2, 0), (7, 3), (5, 8, 6)])
@pytest.mark.parametrize("gap", [25, 90])
def test_several_digits_are_called_several(digits, gap):
    rng, strokes, left = np.random.default_rng(1), [], 0
    for digit in digits:
        own = trace(next(iter(styles()[digit].values())))
        low, high = np.concatenate(own)[:, 0].min(), np.concatenate(own)[:, 0].max()
        strokes, left = (
            strokes + [s + np.array([left - low, 0]) for s in own],
            left + high - low + gap,
        )
    picture = Image.fromarray((255 * on_paper(inked(strokes, rng), rng)).astype(np.uint8))
    for data in (saved(picture), (PICTURES / "two_digits.jpg").read_bytes()):
        with pytest.raises(InputError, match="two digits"):
            read_picture(data)


SURROUNDINGS = {
    "a pen": lambda page: page.line([(840, 60), (870, 640)], 255, 40),
    "a ring": lambda page: page.ellipse([390, 80, 820, 520], outline=255, width=6),
    "a rounded box": lambda page: page.rounded_rectangle(
        [440, 100, 770, 500], 60, outline=255, width=5
    ),
    "a box too small": lambda page: page.rectangle([450, 175, 750, 430], outline=255, width=4),
    "a label": lambda page: page.text((400, 60), "Write a digit:", 255, font_size=48),
    "lines under its bars": lambda page: [
        page.line([(0, y), (900, y)], 255, 4) for y in (12, 156, 300, 444, 588)
    ],
}


@pytest.mark.parametrize("add", SURROUNDINGS.values(), ids=SURROUNDINGS)
def test_what_lies_around_a_digit_is_left_out_or_makes_it_unsure(add):
    for digit in (1, 2, 5, 7):
        add(ImageDraw.Draw(picture := mark(digit)))
        assert outcome(saved(ImageOps.invert(picture)), digit) != "wrong", digit


def test_a_margin_on_a_blank_page_is_no_sure_1():
    ImageDraw.Draw(page := Image.new("L", (600, 600), 240)).line([(120, 0), (120, 600)], 90, 4)
    assert outcome(saved(page), -1) != "wrong"


@pytest.mark.parametrize("mode", ["RGB", "RGBA", "LA", "P", "1"])
def test_a_picture_that_is_shrunk_in_bands_is_the_same_as_one_shrunk_whole(mode):
    noise = np.random.default_rng(0).integers(0, 256, (1100, 2200, 4), np.uint8)
    data = saved(Image.fromarray(noise).convert(mode, palette=Image.Palette.WEB), compress_level=0)
    whole = Image.open(BytesIO(data)).convert("LA").resize((480, 240), Image.Resampling.BILINEAR)
    assert opened(data, "LA", 480, formats=["PNG"]).tobytes() == whole.tobytes()


@pytest.mark.parametrize("size", [(1, 70_000), (70_000, 1)])
def test_a_very_long_sliver_is_refused(size):
    with pytest.raises(InputError, match="65,535 along one side"):
        find_ink(saved(Image.new("L", size)))
