"""Numbers only. A learner from `learners` meets `losses` or `data` in one of the `games`.

`search` looks for worst cases, and `solvers` find the best comparator in hindsight.
"""
