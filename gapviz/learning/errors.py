"""The error for bad input from a reader."""


class InputError(ValueError):
    """In a notebook this shows its message alone: the traceback would be of our code."""

    def _render_traceback_(self) -> list[str]:
        return [str(self), *getattr(self, "__notes__", [])]
