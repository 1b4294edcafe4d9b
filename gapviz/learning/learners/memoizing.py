"""Spare a learner with weights from working out the same prediction twice."""

from collections.abc import Callable
from functools import wraps
from typing import Any

import numpy as np

from ..arrays import Array


def memoized(predict: Callable[[Any], Array]) -> Callable[[Any], Array]:
    """The same method, run only when the learner's `eta` or `L` has changed."""

    @wraps(predict)
    def recall(self: Any) -> Array:
        state = np.asarray(self.eta).tobytes() + self.L.tobytes()
        if state != getattr(self, "_state", None):
            self._prediction = predict(self)
            self._state = state
        return self._prediction.copy()

    return recall
