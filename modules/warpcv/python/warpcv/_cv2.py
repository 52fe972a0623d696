"""Puts WarpCV in place of the empty cv2.cuda of an ordinary opencv-python."""

import functools
import importlib
import re
from collections.abc import Callable
from typing import Any

from . import _native

# The constants that belong to cv2.cuda, and not to cv2 itself.
CUDA_CONSTANT = re.compile(r"ALPHA_\w+|CCL_\w+|\w+_MHT|\w+_ORDER_MOMENTS")


def returning_numpy(function: Callable[..., Any], output: str, position: int) -> Callable[..., Any]:
    """In cv2.cuda, a function with no GpuMat argument of its own makes its output on the host."""

    @functools.wraps(function)
    def wrapper(*arguments: Any, **named: Any) -> Any:
        given = arguments[position] if position < len(arguments) else named.get(output)
        result = function(*arguments, **named)
        if given is not None or not isinstance(result, _native.GpuMat):
            return result
        stream = arguments[position + 1] if position + 1 < len(arguments) else named.get("stream")
        return result.download(stream=stream)

    return wrapper


def install() -> None:
    """Makes cv2.cuda work on WarpCV, for every module of this process.

    Call it before any `from cv2.cuda import ...`. It needs opencv-python, and refuses a cv2 that
    was built with CUDA, whose other modules would not accept WarpCV's GpuMat.
    """
    native: Any = _native
    cv2: Any = importlib.import_module("cv2")
    if cv2.cuda.GpuMat is native.GpuMat:
        return
    if re.search(r"NVIDIA CUDA: +YES", cv2.getBuildInformation()):
        raise RuntimeError(
            "this cv2 was built with CUDA; install the ordinary opencv-python, or call warpcv's "
            "functions by their own names"
        )

    for name in native._drop_in_names:
        if name.startswith("_") or name == "error":
            continue
        value = getattr(native, name)
        setattr(cv2.cuda, name, value)
        if isinstance(value, type):
            setattr(cv2, f"cuda_{name}", value)
    for name in filter(CUDA_CONSTANT.fullmatch, dir(native)):
        for spelling in (name, name.replace("Bayer", "BAYER_")):
            setattr(cv2.cuda, spelling, getattr(native, name))
    cv2.cuda.merge = returning_numpy(native.merge, "dst", 1)
    cv2.cuda.evenLevels = returning_numpy(native.evenLevels, "levels", 3)
    native._raised = type("error", (native.error, cv2.error), {"__module__": "warpcv"})
