"""The few lines of NumPy that stand in for SciPy give SciPy's answers."""

import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy import ndimage
from scipy.interpolate import CubicSpline

from engine.digits.ink import disturb
from engine.digits.straighten import MIDDLE, warp
from engine.digits.synthetic import natural_spline


@pytest.mark.parametrize("seed", range(8))
def test_a_warp_is_bilinear_with_blank_paper_around(seed):
    rng = np.random.default_rng(seed)
    image = rng.random((28, 28), np.float32)
    matrix, centre = np.eye(2) + rng.normal(0, 0.5, (2, 2)), rng.uniform(0, 28, 2)
    offset = centre - matrix @ [MIDDLE, MIDDLE]
    expected = ndimage.affine_transform(image, matrix, offset, order=1, mode="grid-constant")
    assert warp(image, matrix, centre).dtype == np.float32
    assert_allclose(warp(image, matrix, centre), expected, atol=1e-6)


@pytest.mark.parametrize("pixels", [0.25, 2, 5])
def test_thickening_is_a_grey_dilation(pixels):
    image = np.random.default_rng(0).random((28, 28), np.float32) ** 20
    reach = (np.hypot(*np.mgrid[-3:4, -3:4]) - pixels / 2).clip(0, 1)
    expected = ndimage.grey_dilation(image, structure=-reach, mode="constant")
    assert_allclose(disturb(image, thicken=pixels), expected, atol=1e-6)


@pytest.mark.parametrize("count", [2, 3, 12])
def test_a_natural_spline(count):
    rng = np.random.default_rng(count)
    knots, values = np.cumsum(rng.uniform(0.02, 0.2, count)), rng.uniform(0, 100, (count, 2))
    at = np.linspace(knots[0], knots[-1], 50)
    expected = CubicSpline(knots, values, bc_type="natural")(at)
    assert_allclose(natural_spline(knots, values, at), expected, atol=1e-8)
