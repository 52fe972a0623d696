"""Fast image processing and model pre-processing on NVIDIA GPUs.

The functions take GpuMats, NumPy arrays, and the arrays of PyTorch, CuPy, JAX or any other library
with DLPack. A result is an array of the same kind as the input.
"""

import gc as _gc
import re as _re
import sys as _sys
import typing as _typing

from . import _native
from ._cv2 import install as install
from ._native import *  # noqa: F403
from ._native import presets as presets
from ._params_from import paramsFrom as paramsFrom

# The stubs leave out the names that only this package uses.
_private: _typing.Any = _native

_sys.modules[f"{__name__}.presets"] = presets

# Arrays are held until the work that uses them has run. Later calls release them, and so does this.
_gc.callbacks.append(lambda _phase, _info: _private._releaseFinished())

if _typing.TYPE_CHECKING:
    CV_8UC1 = CV_8UC2 = CV_8UC3 = CV_8UC4 = CV_8SC1 = CV_8SC2 = CV_8SC3 = CV_8SC4 = 0
    CV_16UC1 = CV_16UC2 = CV_16UC3 = CV_16UC4 = CV_16SC1 = CV_16SC2 = CV_16SC3 = CV_16SC4 = 0
    CV_32SC1 = CV_32SC2 = CV_32SC3 = CV_32SC4 = CV_16FC1 = CV_16FC2 = CV_16FC3 = CV_16FC4 = 0
    CV_32FC1 = CV_32FC2 = CV_32FC3 = CV_32FC4 = CV_64FC1 = CV_64FC2 = CV_64FC3 = CV_64FC4 = 0
else:

    def __getattr__(name: str) -> int:
        # OpenCV 4 and 5 number the types differently, and either cv2 may be imported later.
        parts = _re.fullmatch(r"(CV_\d+[USF])C([1-4])", name)
        if parts is None or not hasattr(_native, parts[1]):
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return int(_private._makeType(getattr(_native, parts[1]), int(parts[2])))
