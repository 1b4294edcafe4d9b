"""Copy learners, and tell when two are equal. A search does both hundreds of times in a round."""

import copy
from collections.abc import Hashable
from functools import lru_cache
from types import FunctionType, NoneType
from typing import Any

import numpy as np

from ..domains import Ball, Simplex

IMMUTABLE = {NoneType, bool, int, float, str, np.int64, np.float64, FunctionType, Ball, Simplex}
COPY_HOOKS = ("__deepcopy__", "__reduce__", "__reduce_ex__", "__getstate__", "__setstate__")
MOST_COMPARED = 16  # entries of an array or a list. A longer memory seldom recurs.


@lru_cache(maxsize=100)
def _is_plain(kind: type) -> bool:
    """Whether all of an object's state is in its __dict__, and its class has no say in copying."""
    hooks = [*COPY_HOOKS, "__new__", "__slots__"]
    is_special = any(vars(base).get(hook) for base in kind.__mro__[:-1] for hook in hooks)
    return "__dict__" in dir(kind) and not is_special


def clone(value: Any, memo: dict[int, Any]) -> Any:
    """What `copy.deepcopy(value, memo)` gives, with short cuts for what learners usually hold."""
    kind: type = type(value)
    if id(value) in memo:
        return memo[id(value)]
    if kind is np.ndarray and not value.dtype.hasobject:
        twin = value.copy("K")
        memo[id(value)] = twin
    elif kind is tuple and IMMUTABLE.issuperset(map(type, value)):
        twin = value
    elif kind is list:
        twin = memo.setdefault(id(value), [])
        twin += [part if type(part) in IMMUTABLE else clone(part, memo) for part in value]
    elif kind is dict and all(type(name) is str for name in value):
        twin = memo.setdefault(id(value), {})
        twin |= {name: clone(part, memo) for name, part in value.items()}
    elif kind is np.random.Generator:
        twin = memo.setdefault(id(value), kind(clone(value.bit_generator, memo)))
    elif kind is np.random.PCG64:
        twin = memo.setdefault(id(value), kind(copy.copy(value.seed_seq)))
        twin.state = value.state
    elif _is_plain(kind):
        twin = memo.setdefault(id(value), object.__new__(kind))
        attributes = twin.__dict__
        for name, part in value.__dict__.items():
            attributes[name] = part if type(part) in IMMUTABLE else clone(part, memo)
    else:
        twin = copy.deepcopy(value, memo)
    return twin


def fingerprint(learner: Any) -> Hashable | None:
    """Equal for learners in the same state. None for a state that is large, or hard to compare."""
    key: list[Hashable] = []
    seen = set()
    pending = [learner]
    for value in pending:
        kind: type = type(value)
        if kind in IMMUTABLE:
            key.append(value)
            continue
        if id(value) in seen:
            return None
        seen.add(id(value))
        if kind is np.ndarray and value.size <= MOST_COMPARED and not value.dtype.hasobject:
            key += value.dtype, value.shape, value.tobytes()
        elif kind in (list, tuple) and len(value) <= MOST_COMPARED:
            key += kind, len(value)
            pending += value
        elif _is_plain(kind):
            key += kind, tuple(value.__dict__)
            pending += value.__dict__.values()
        else:
            return None
    return tuple(key)
