"""Pools with no compiled path, where the time goes into calling members."""

from collections.abc import Iterator

import numpy as np
from lightgbm import LGBMClassifier
from sklearn.base import clone
from sklearn.svm import SVC

from benchmarks.timing import N_POOL_ROWS, Problem, synthetic

N_MEMBERS, N_SELECTION, N_QUERIES = 20, 2_000, 2_000


def costly_problems() -> Iterator[Problem]:
    """Twenty SVMs, then twenty LightGBM models, each trained on its own half of the pool's rows."""
    X, y = synthetic(N_POOL_ROWS + N_SELECTION + N_QUERIES, 10, 3)
    selection, generator = slice(N_POOL_ROWS, -N_QUERIES), np.random.default_rng(0)
    for name, member in {"SVMs": SVC(), "LightGBM": LGBMClassifier(n_estimators=50, n_jobs=1, verbose=-1)}.items():
        halves = [generator.permutation(N_POOL_ROWS)[: N_POOL_ROWS // 2] for _ in range(N_MEMBERS)]
        pool = [clone(member).fit(X[rows], y[rows]) for rows in halves]
        yield Problem("10 features, 2,000 rows", name, pool, X[selection], y[selection], X[-N_QUERIES:])
