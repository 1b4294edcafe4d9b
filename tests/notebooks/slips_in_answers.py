"""For each exercise: a piece of its folded solution, and what a student might write there."""

SLIPS = {
    "7.1": ("np.delete(s, y).max()", "s.max()"),
    "7.2": ("np.clip(s[y] - s[r], 0, 1)", "(s[y] - s[r])"),
    "7.3": ("2*(D**2*X**2 + M/2)", "2*(D**2*X**2 + M)"),
    "7.4": ('"length": 2, "X": 2', '"length": 1, "X": 1'),
    "8.1": ("c / 4", "(2 - c) / 4"),
    "8.2": ("+= 1 - a", "= 1 - a"),
    "8.3": ("2*eta*(1 - z)**2 - green", "4*eta*(1 - z)**2 - green"),
    "8.4": ('"line": 1', '"line": 3'),
    "9.1": ("np.log2(K)", "np.log(K)"),
    "9.2": (" / np.log(2)", ""),
    "9.3": ("-ln(p_y)", "-ln(p_y)/2"),
    "9.4": ("0.45", "0.2"),
    "10.1": ("beta = 1 / (K + 1)", "beta = 1 / K"),
    "10.2": ("m > beta", "m >= beta"),
    "10.3": ("(K + 1)*beta", "(K - 1)*beta"),
    "10.4": ('"K": 3', '"K": 2'),
}
