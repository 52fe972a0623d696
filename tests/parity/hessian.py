"""Compares hessianMatrix and hessianEigenvalues with scikit-image, which works in double."""

import itertools
import sys

import cv2
import numpy as np
from bridge import parse_arguments
from skimage.feature import hessian_matrix, hessian_matrix_eigvals

MODES = {
    "constant": cv2.BORDER_CONSTANT,
    "nearest": cv2.BORDER_REPLICATE,
    "reflect": cv2.BORDER_REFLECT,
    "mirror": cv2.BORDER_REFLECT_101,
    "wrap": cv2.BORDER_WRAP,
}
# As a share of the largest eigenvalue.
BOUNDS = {np.uint8: 1e-4, np.float32: 1e-4, np.float64: 1e-10}


def main():
    bridge, photographs = parse_arguments(__doc__)
    grays = [
        image[100:220, 100:260, 1] for image in photographs.values() if min(image.shape[:2]) > 260
    ]
    failed = False
    for dtype, bound in BOUNDS.items():
        worst = 0
        cases = itertools.product(MODES.items(), (0.6, 1.0, 2.5, 6.0))
        for ((mode, border), sigma), gray in zip(cases, itertools.cycle(grays)):
            yy, xy, xx = hessian_matrix(
                gray.astype(np.float64), sigma, mode, order="rc", use_gaussian_derivatives=True
            )
            expected = np.vstack([xx, xy, yy, *hessian_matrix_eigvals([yy, xy, xx])])
            actual = bridge(gray.astype(dtype), sigma=sigma, border=border)
            worst = max(worst, np.abs(actual - expected).max() / np.abs(expected).max())
        print(f"{dtype.__name__}: off by at most {worst:.1e} of the largest value; bound {bound}")
        failed |= not 0 < worst <= bound
    return int(failed)


if __name__ == "__main__":
    sys.exit(main())
