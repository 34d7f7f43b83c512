from io import BytesIO

import numpy as np
import pytest
from numpy.testing import assert_allclose
from PIL import Image, ImageDraw, ImageOps

from engine import InputError, cross_entropy, load_mnist, read_digit
from engine.digits.build import build
from engine.digits.features import edge_features
from engine.digits.ink import Ink, disturb
from engine.digits.photo import read_photo
from engine.digits.readers import FEATURES, load_reader
from engine.digits.straighten import moments
from engine.digits.strangeness import looks_strange
from engine.digits.synthetic import styles, trace

NINE = trace(styles()[9]["curled"])
SEVEN = Ink.from_strokes([[(0, 0), (60, 0), (25, 100)]]).prepared


@pytest.mark.parametrize(
    ("name", "least"), [("edges", 0.992), ("network", 0.988), ("pixels", 0.965)]
)
def test_the_stated_accuracy_is_the_measured_one(name, least):
    reader = load_reader(name)
    assert 1 - len(reader.mistakes()) / 10_000 == pytest.approx(reader.accuracy, abs=1.5e-4)
    assert reader.accuracy >= least


@pytest.mark.parametrize("digit", range(10))
def test_every_style_is_read(digit):
    for name, template in styles()[digit].items():
        assert read_digit(trace(template)).argmax() == digit, name


@pytest.mark.parametrize("model", FEATURES)
def test_place_and_size_make_no_difference(model):
    expected = read_digit(NINE, model)
    assert expected.sum() == pytest.approx(1)
    for scale, corner in [(0.3, (0, 0)), (0.3, (250, 250)), (1e-6, (0, 1)), (1e200, (-5, 0))]:
        assert_allclose(read_digit([s * scale + corner for s in NINE], model), expected, atol=1e-4)


def test_straightening_removes_place_and_slant():
    leaning = Ink.from_strokes([stroke @ [[1, 0], [-0.5, 1]] for stroke in NINE])
    assert moments(leaning.boxed).slant < -0.3
    assert moments(leaning.prepared).slant == pytest.approx(0, abs=0.02)
    assert_allclose(moments(leaning.prepared).centre, 13.5, atol=0.1)


def test_centring_leaves_mnist_as_it_is():
    inks = [Ink.from_mnist(image) for image in load_mnist().test_images[:200]]
    assert np.mean([np.array_equal(ink.centred, ink.boxed) for ink in inks]) > 0.97


@pytest.mark.parametrize("direction", range(8))
def test_a_ramp_is_an_edge_in_one_direction(direction):
    y, x = np.mgrid[:28, :28]
    angle = direction * np.pi / 4
    ramp = (x * np.cos(angle) + y * np.sin(angle)).astype(np.float32)
    assert edge_features(ramp[None]).reshape(8, 7, 7)[:, 3, 3].argmax() == direction


@pytest.mark.parametrize("name", FEATURES)
def test_the_working_adds_up(name):
    reading = load_reader(name).read(SEVEN)
    totals = [reading.evidence(digit).sum() for digit in range(10)] + reading.model.layers[-1].bias
    assert_allclose(totals, reading.scores, atol=1e-4)
    assert_allclose(reading.exponentials / reading.exponentials.sum(), reading.probabilities)
    assert reading.loss(1) == pytest.approx(-np.log(reading.probabilities[1]))
    assert (reading.error(7), reading.error(1)) == (0, 1)
    if not reading.hidden:
        outer = np.outer(reading.x, reading.blame(1))
        assert_allclose(reading.gradient(1).layers[0].weights, outer, atol=1e-5)


def test_a_step_changes_only_the_copy():
    shipped = load_reader("edges")
    before = shipped.read(SEVEN).scores
    taught = shipped.stepped(SEVEN, 1, 0.2)
    assert cross_entropy(taught.read(SEVEN).scores, 1) < cross_entropy(before, 1)
    assert taught.accuracy < shipped.accuracy
    assert_allclose(shipped.read(SEVEN).scores, before)


def test_disturbances_do_what_they_say():
    assert_allclose(disturb(SEVEN, shift=2)[:, 2:], SEVEN[:, :-2], atol=1e-6)
    assert_allclose(disturb(SEVEN, turn=90), np.rot90(SEVEN, -1), atol=1e-6)
    assert disturb(SEVEN, thicken=2).sum() > 1.4 * SEVEN.sum()
    assert disturb(SEVEN, noise=0.3)[SEVEN == 0].mean() > 0.05


def test_dots_and_scribbles_look_strange_and_digits_do_not():
    rng, turns = np.random.default_rng(0), np.linspace(0, 30, 300)
    assert looks_strange(Ink.from_strokes([[(5, 5)]]).prepared)
    assert looks_strange(Ink.from_pad([[(50, 50), (50, 53)]], 320, 18).prepared)
    assert looks_strange(
        Ink.from_strokes([np.c_[turns * np.cos(turns), turns * np.sin(turns)]]).prepared
    )
    assert (
        np.mean(
            [looks_strange(Ink.from_strokes([rng.random((16, 2))]).prepared) for _ in range(50)]
        )
        > 0.9
    )
    assert (
        np.mean([looks_strange(Ink.from_mnist(i).prepared) for i in load_mnist().test_images[::4]])
        <= 0.02
    )


@pytest.mark.parametrize(
    ("strokes", "cause"),
    [
        ([], "no ink"),
        ([[]], "no ink"),
        (None, "list of strokes"),
        ([(1, 2), (3, 4)], "list of strokes"),
        ([[(1, np.nan)]], "missing"),
        ([[(0, 0)] * 30_000], "20,000 points"),
    ],
)
def test_a_bad_drawing_names_its_cause(strokes, cause):
    with pytest.raises(InputError, match=cause):
        read_digit(strokes)


def test_the_weights_rebuild_the_same_from_the_seed(tmp_path):
    build(tmp_path, examples=400)
    first = {path.name: dict(np.load(path)) for path in tmp_path.iterdir()}
    build(tmp_path, examples=400)
    assert len(first) == 4
    assert first["edges.npz"]["test_accuracy"] > 0.9
    for name, arrays in first.items():
        np.testing.assert_equal(dict(np.load(tmp_path / name)), arrays)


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


@pytest.mark.parametrize("photograph", PHOTOS.values(), ids=PHOTOS)
def test_a_picture_is_read_however_it_was_taken(photograph):
    for digit, pen in [(2, 7), (4, 30), (5, 12), (6, 4), (8, 20)]:
        image = read_photo(photograph(mark(digit, pen))).prepared
        assert load_reader("edges").read(image).digit == digit
        assert not looks_strange(image)


def test_mnist_digits_read_as_pictures_too():
    mnist = load_mnist()
    inks = [read_photo(saved(Image.fromarray(image))) for image in mnist.test_images[:40]]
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
        read_photo(make())
