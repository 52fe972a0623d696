"""Wraps the compiled functions and objects, which take GpuMats, to accept any array and stream."""

from __future__ import annotations

import functools
import inspect
from typing import Any, Callable

import cv2

from ._interop import Call, handle_of, is_foreign, native


class Adapted:
    """Wraps a filter or a detector so that its methods accept any array and stream."""

    def __init__(self, algorithm: cv2.Algorithm) -> None:
        self._algorithm = algorithm

    def __getattr__(self, name: str) -> Callable[..., Any]:
        if name.startswith("_"):
            raise AttributeError(name)
        return adapted(getattr(self._algorithm, name))

    def __dir__(self) -> list[str]:
        return dir(self._algorithm)


def converted(call: Call, value: Any) -> Any:
    if isinstance(value, (list, tuple)) and any(map(is_foreign, value)):
        return type(value)(converted(call, item) for item in value)
    if is_foreign(value):
        return call.image(value)
    return value if handle_of(value) is None else call.stream


def adapted(function: Callable[..., Any]) -> Callable[..., Any]:
    @functools.wraps(function)
    def wrapper(*arguments: Any, **named: Any) -> Any:
        streams = (argument for argument in arguments if handle_of(argument) is not None)
        call = Call(named["stream"] if "stream" in named else next(streams, None))
        keywords = {name: converted(call, value) for name, value in named.items()}
        if "stream" in keywords:
            keywords["stream"] = call.stream
        result = function(*(converted(call, value) for value in arguments), **keywords)
        return Adapted(result) if isinstance(result, cv2.Algorithm) else call.result(result)

    return wrapper


def adapted_functions() -> dict[str, Callable[..., Any]]:
    functions = inspect.getmembers(native, inspect.isbuiltin)
    return {name: adapted(function) for name, function in functions if not name.startswith("_")}
