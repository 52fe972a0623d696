"""Runs the installed package with nothing but NumPy beside it."""

import numpy as np
import warpcv

image = np.full((90, 160, 3), (255, 51, 0), np.uint8)
param = warpcv.presets.ultralyticsYolo((64, 64))

if warpcv.getCudaEnabledDeviceCount() == 0:
    try:
        warpcv.blobFromImageWithParams(image, param)
    except warpcv.error as error:
        if "no NVIDIA driver" not in str(error) and "no CUDA GPU" not in str(error):
            raise
        print("The package loads, and says that there is no GPU. The call was skipped.")
    else:
        raise SystemExit("a call succeeded without a GPU")
else:
    blob = warpcv.blobFromImageWithParams(image, param)
    np.testing.assert_allclose(blob[0, :, 32, 32], (0, 0.2, 1), rtol=1e-6)
    np.testing.assert_allclose(blob[0, :, 0, 0], 114 / 255, rtol=1e-6)
    # This needs cuBLAS, which is found among NVIDIA's wheels.
    identity = np.eye(8, dtype=np.float32)
    np.testing.assert_array_equal(warpcv.gemm(identity, identity, 2, None, 0), 2 * identity)
    print("The package made the right blob.")
