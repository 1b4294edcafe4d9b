"""An array whose entries are costly, so that each is worked out only when it is first needed."""

from collections.abc import Callable, Iterator
from typing import Any

import numpy as np

from ..arrays import Array


class LazyArray(np.lib.mixins.NDArrayOperatorsMixin):
    """An index works out only its own entries. Arithmetic, methods and plots work out all."""

    ndim = 1
    dtype = np.dtype(float)

    def __init__(self, entries: Callable[[Array], Array], size: int) -> None:
        self._entries = entries
        self._known = np.full(size, np.nan)
        self.size = size
        self.shape = (size,)

    def __len__(self) -> int:
        return self.size

    def __getitem__(self, index: Any) -> Any:
        from tqdm.auto import tqdm

        wanted = np.unique(np.arange(self.size)[index])
        missing = wanted[np.isnan(self._known[wanted])]
        quiet = True if len(missing) < 100 else None
        for t in tqdm(missing, unit="round", delay=1, leave=False, disable=quiet):
            (self._known[t],) = self._entries(np.array([t]))
        return self._known[index].copy()

    def __iter__(self) -> Iterator[float]:
        return iter(self[:])

    def __array__(self, dtype: Any = None, copy: Any = None) -> Array:
        return np.asarray(self[:], dtype)

    def __array_ufunc__(self, ufunc: Any, method: str, *inputs: Any, **options: Any) -> Any:
        arrays = (operand[:] if isinstance(operand, LazyArray) else operand for operand in inputs)
        return getattr(ufunc, method)(*arrays, **options)

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_") or not hasattr(np.ndarray, name):
            raise AttributeError(name)
        return getattr(self[:], name)

    def __repr__(self) -> str:
        return f"LazyArray([{self[0]:g}, ..., {self[-1]:g}], size={self.size})"
