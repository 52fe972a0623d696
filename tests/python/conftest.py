"""The tests need a cv2 that was built with WarpCV: see scripts/contrib.sh."""

import cv2
import numpy as np
import pytest


@pytest.fixture
def pixels():
    return np.random.default_rng(1).integers(0, 256, (30, 44, 3), np.uint8)


@pytest.fixture
def image(pixels):
    return cv2.cuda.GpuMat(pixels)
