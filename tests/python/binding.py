"""The package under test: cv2.warpcv if this cv2 has it, or else warpcv as cv2.cuda."""

import os

import cv2
import pytest

IS_IN_CV2 = hasattr(cv2, "warpcv")
IS_EMULATED = "WARPCV_EMULATED" in os.environ

if IS_IN_CV2:
    warpcv = cv2.warpcv
else:
    import warpcv

    warpcv.install()

needs_own_classes = pytest.mark.skipif(IS_IN_CV2, reason="cv2.warpcv uses cv2's own classes")


def real_library(name):
    if IS_EMULATED:
        pytest.skip(f"{name} needs a GPU", allow_module_level=True)
    return pytest.importorskip(name)
