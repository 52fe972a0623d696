"""WarpCV for cv2.cuda.GpuMat and, with no copy, for DLPack arrays such as CuPy's and PyTorch's."""

from ._batches import *  # noqa: F403
from ._blobs import *  # noqa: F403
from ._dropin import adapted_functions as _adapted_functions
from ._interop import *  # noqa: F403
from ._jpeg import *  # noqa: F403
from ._outputs import *  # noqa: F403

# OpenCV's loader then adds the compiled module's classes and constants.
globals().update(_adapted_functions())
