import re

import numpy as np
import pytest

import gapviz as gv


def test_numbers_in_01(says):
    fair_bits = [
        gv.lucky_constant.draw().update(T).split("regret is ")[1][:4] for T in (10, 100, 400)
    ]
    says(
        f"{fair_bits[0]} for ten, and {fair_bits[1]} for a hundred",
        f"about {float(fair_bits[1]):.0f} in (a), and by about {float(fair_bits[2]):.0f} in (b)",
    )
    says(
        f"Its regret is ${gv.play_bits(lambda past: past[-1] if len(past) else 0, [0] * 4 + [1] * 4).regret[-1]:g}$"
    )
    lean = lambda k: lambda past: np.clip(0.5 + k * (2 * past.sum() - len(past)) / 2, 0, 1)
    regret = lambda k, adversary: gv.play_bits(lean(k), adversary).regret[-1]
    assert regret(0.4, "sees the probabilities") > regret(0.1, "sees the probabilities")
    assert regret(0.1, "sees the probabilities") == pytest.approx(100 / 40)
    patient = gv.play_bits(lean(0.1), [1] * 10 + [0, 1] * 45).regret
    assert patient[-1] > float(fair_bits[1])
    assert patient[9] > patient[-1] / 2  # it is slow to believe the ten ones
    says("the regret is $T/40$", "just score 2.5 against Bo")
    assert regret(0.01, "fixed in advance") > regret(0.1, "fixed in advance")


def test_the_four_games_of_01(says):
    picture = gv.guess_bits.draw()
    coin = ("toss a coin",) * 20
    assert "the player 12," in picture.update(coin, "Bo")
    assert '"always 1" 0.' in picture.update(coin, "Bo")
    assert "the player 20," in picture.update(coin, "Cy")
    says("eight guesses are right", "even the coin is always wrong", "Bo sends nothing but ones")


def test_the_board_explains_its_circles_and_speaks_of_no_reader():
    picture = gv.guess_bits.draw()
    assert "circle" in picture.update(("guess 0", "toss a coin"), "Bo")
    said = picture.update(("guess 0",), "Bo")
    rows = [label.get_text() for label in picture.figure.axes[0].get_yticklabels()]
    assert "circle" not in said
    assert "you" not in " ".join([said, *rows])


def test_the_two_changes_to_the_first_checked_proof_of_01(says):
    constants = gv.Setting(numbers="L_0 L_1 T", facts={"total": "L_0 + L_1 == T"})
    chain = "min(L_0, L_1) \n <= (L_0 + L_1)/2 \n = T/2  # by [total]"
    strict = str(constants.prove(chain.replace("<=", "<")))
    assert re.search(r"step 1: False at \$L_\{0\}=(.+)\$, \$L_\{1\}=\1\$", strict)
    no_reason = str(constants.prove(chain.replace("# by [total]", "")))
    assert "unknown" in no_reason and re.search(r"step 2: .*\[total\]", no_reason)
    says("step 1 is *✗ refuted*", "here two equal numbers", "step 2 is still true")
