"""scripts/python.sh runs these tests on the package, and scripts/contrib.sh on cv2.warpcv."""

import binding  # noqa: F401
import cv2
import numpy as np
import pytest


@pytest.fixture
def pixels():
    return np.random.default_rng(1).integers(0, 256, (30, 44, 3), np.uint8)


@pytest.fixture
def image(pixels):
    return cv2.cuda.GpuMat(pixels)
