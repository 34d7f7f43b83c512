"""MNIST, read from the repository on first use and then shared. Credit: data/README.md."""

from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path

import numpy as np

from ..arrays import Array, Bytes

DATA = Path(__file__).parent.parent / "data"
SIDE = 28


@dataclass(frozen=True)
class Mnist:
    """Images are uint8 of shape (n, 28, 28), ink 255. Each part is unpacked when first used."""

    @cached_property
    def train_images(self) -> Bytes:
        return _unpack("train_images")

    @cached_property
    def train_labels(self) -> Bytes:
        return _unpack("train_labels")

    @cached_property
    def test_images(self) -> Bytes:
        return _unpack("test_images")

    @cached_property
    def test_labels(self) -> Bytes:
        return _unpack("test_labels")


@cache
def load_mnist() -> Mnist:
    """Return the 60,000 training and 10,000 test digits. The arrays are shared, so read-only."""
    return Mnist()


def to_ink(images: Bytes) -> Array:
    """Return pixels / 255, in single precision."""
    return np.divide(images, 255, dtype=np.float32)


def archive_with(name: str) -> Path:
    """A published site puts its own in place of this, which fetches each part when it is needed."""
    return DATA / "mnist.npz"


def _unpack(name: str) -> Bytes:
    with np.load(archive_with(name)) as archive:
        array: Bytes = archive[name]
    array.flags.writeable = False
    return array
