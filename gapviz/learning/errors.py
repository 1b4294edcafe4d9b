"""Errors that are the reader's own slips."""


class InputError(ValueError):
    """In a notebook this shows its message alone: the traceback would be of our code."""

    def _render_traceback_(self) -> list[str]:
        return [str(self), *getattr(self, "__notes__", [])]
