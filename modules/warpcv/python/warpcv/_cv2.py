"""Puts WarpCV in place of the empty cv2.cuda of an ordinary opencv-python."""

import functools
import importlib
import inspect
import re
from collections.abc import Callable
from typing import Any, NoReturn

from . import _native

# The stubs leave out the names that only this package uses.
native: Any = _native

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


def raised_error(*arguments: object) -> Any:
    return native._raised(*arguments)


def not_provided(name: str) -> Callable[..., NoReturn]:
    def refuse(*_arguments: Any, **_named: Any) -> NoReturn:
        raise raised_error(f"WarpCV does not provide cv2.cuda.{name}")

    return refuse


def replace_stubs(cuda: Any) -> None:
    """Replaces opencv-python's remaining functions, most of which abort the process if called."""
    for name, _ in inspect.getmembers(cuda, inspect.isbuiltin):
        # A static method also has a name such as Stream_Null.
        owner, _, member = name.partition("_")
        method = getattr(getattr(native, owner, None), member, None)
        setattr(cuda, name, method or not_provided(name))


def declare_hardware_flows(cv2: Any) -> None:
    for name in ("NvidiaOpticalFlow_1_0", "NvidiaOpticalFlow_2_0"):
        refusing = type(name, (), {"create": staticmethod(not_provided(name))})
        setattr(cv2, f"cuda_{name}", refusing)
        setattr(cv2.cuda, name, refusing)
        setattr(cv2.cuda, f"{name}_create", not_provided(name))


class InstallsWhenUnpickled:
    def __reduce__(self) -> tuple[Callable[[], None], tuple[()]]:
        return install, ()


def install_in_spawned_processes() -> None:
    """A spawned process unpickles its preparation data before it imports the main script."""
    spawn: Any = importlib.import_module("multiprocessing.spawn")
    original = spawn.get_preparation_data
    spawn.get_preparation_data = lambda name: {**original(name), "warpcv": InstallsWhenUnpickled()}


def install() -> None:
    """Makes cv2.cuda work on WarpCV, in this process and those that multiprocessing starts.

    Call it before any `from cv2.cuda import ...`. It needs opencv-python, and refuses a cv2 that
    was built with CUDA, whose other modules would not accept WarpCV's GpuMat.
    """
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
    replace_stubs(cv2.cuda)
    declare_hardware_flows(cv2)
    members = {
        "__module__": "warpcv",
        "__reduce__": lambda error: (raised_error, error.args, vars(error)),
    }
    native._raised = type("error", (native.error, cv2.error), members)
    install_in_spawned_processes()
