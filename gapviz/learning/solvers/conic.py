"""Linear and quadratic programs over a ball or the simplex, by Clarabel's interior-point method."""

from typing import Any, NamedTuple

import numpy as np

from ..arrays import Array
from ..domains import Domain, Simplex


class Solution(NamedTuple):
    """The solver's last point, a Lagrange multiplier for each row, and whether they are optimal."""

    point: Array
    multipliers: Array
    is_optimal: bool


def solve(
    S: Domain,
    origin: Array,
    basis: Array,
    cost: Array,
    rows: Any,
    limits: Array,
    curvature: float = 0,
) -> Solution:
    """The v with rows @ v ≤ limits at which ⟨cost, v⟩ + (curvature/2)‖v‖² is least.

    Its first entries z stand for the point origin + basis @ z, which must lie in S.
    """
    import clarabel
    from scipy import sparse

    d = len(origin)
    cones = [clarabel.NonnegativeConeT(len(limits))]
    if isinstance(S, Simplex):
        sizes = np.linalg.norm(basis, axis=1)  # so that a tiny weight's sign counts too
        set_rows = np.vstack([basis.sum(0), -basis / sizes[:, None]])
        set_limits = np.r_[1 - origin.sum(), origin / sizes]
        cones += [clarabel.ZeroConeT(1), clarabel.NonnegativeConeT(d)]
    else:
        set_rows = np.vstack([np.zeros(d), -basis / S.radius])
        set_limits = np.r_[1, origin / S.radius]
        cones += [clarabel.SecondOrderConeT(d + 1)]
    set_rows = np.pad(set_rows, ((0, 0), (0, len(cost) - d)))
    settings = clarabel.DefaultSettings()
    settings.verbose = False
    settings.tol_gap_abs = settings.tol_gap_rel = settings.tol_feas = 1e-11
    settings.reduced_tol_gap_abs = settings.reduced_tol_gap_rel = settings.reduced_tol_feas = 1e-7
    found = clarabel.DefaultSolver(
        curvature * sparse.eye_array(len(cost), format="csc"),
        cost,
        sparse.vstack([sparse.coo_array(rows), sparse.coo_array(set_rows)], format="csc"),
        np.r_[limits, set_limits],
        cones,
        settings,
    ).solve()
    solved = (clarabel.SolverStatus.Solved, clarabel.SolverStatus.AlmostSolved)
    return Solution(np.array(found.x), np.array(found.z[: len(limits)]), found.status in solved)
