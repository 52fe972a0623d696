"""WarpCV on cv2.cuda.GpuMat, and with no copy on whatever has DLPack: CuPy, PyTorch and others."""

from ._batches import *  # noqa: F403
from ._blobs import *  # noqa: F403
from ._interop import *  # noqa: F403
from ._jpeg import *  # noqa: F403
from ._mirror import adapted_functions as _adapted_functions
from ._outputs import *  # noqa: F403

# OpenCV's loader then adds the compiled module's classes and constants.
globals().update(_adapted_functions())
