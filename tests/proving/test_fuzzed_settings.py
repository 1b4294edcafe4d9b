"""Marks hold when the givens slip or bite late, and sensible givens are still decided."""

import pytest

from tools import fuzz_settings


@pytest.mark.long
@pytest.mark.parametrize("kind", fuzz_settings.KINDS)
def test_no_random_setting_gets_a_wrong_mark(kind):
    assert not fuzz_settings.fuzz(kind, 8, seed=0)["wrong"]


@pytest.mark.parametrize("mark", ["proved", "refuted", "unknown", "refused"])
def test_a_checker_with_one_answer_passes_no_kind(mark, monkeypatch):
    monkeypatch.setattr(fuzz_settings, "mark_of", lambda code: mark)
    assert all(fuzz_settings.fuzz(kind, 8, seed=0)["wrong"] for kind in fuzz_settings.KINDS)
