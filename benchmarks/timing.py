"""The clock and the problems that the speed studies share."""

import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np
from sklearn.datasets import make_classification
from sklearn.ensemble import BaggingClassifier, RandomForestClassifier
from sklearn.linear_model import Perceptron
from sklearn.preprocessing import StandardScaler

from benchmarks.common import load_sets

N_QUERIES, N_POOL_ROWS = 10_000, 2_000


def seconds(
    work: Callable[..., Any], *arguments: Any, clock: Callable[[], float] = time.process_time, budget: float = 1
) -> tuple[float, Any]:
    """The best time of up to seven runs, stopping once `budget` seconds are spent, and the result."""
    times: list[float] = []
    while len(times) < 7 and sum(times) < budget:
        start = clock()
        result = work(*arguments)
        times.append(clock() - start)
    return min(times), result


def row_by_row(model: Any) -> Any:
    """A function that predicts each query by itself."""
    return lambda queries: [model.predict(query[None]) for query in queries]


def synthetic(n_rows: int, n_features: int, n_classes: int = 2) -> tuple[Any, Any]:
    """Overlapping clusters, three fifths of the features informative, and 5% of the labels wrong."""
    shape = {"n_informative": round(0.6 * n_features), "n_redundant": 0, "n_classes": n_classes, "flip_y": 0}
    X, y = make_classification(n_rows, n_features, random_state=0, **shape)
    generator = np.random.default_rng(0)
    return X, (y + (generator.random(n_rows) < 0.05) * generator.integers(1, n_classes, n_rows)) % n_classes


@dataclass
class Problem:
    """A fitted pool, its selection set and a batch of queries."""

    name: str
    pool_name: str
    pool: Any
    X: Any
    y: Any
    queries: Any


def with_pools(name: str, X: Any, y: Any, n_selection: int) -> Iterator[Problem]:
    """Cut the rows into pool, selection and query rows. Too few query rows are repeated to fill the batch."""
    end = N_POOL_ROWS + n_selection
    queries = np.resize(X[end:], (N_QUERIES, X.shape[1]))
    pools = {"perceptrons": BaggingClassifier(Perceptron(), n_estimators=100), "forest": RandomForestClassifier(100)}
    for pool_name, pool in pools.items():
        pool.set_params(random_state=0).fit(X[:N_POOL_ROWS], y[:N_POOL_ROWS])
        yield Problem(name, pool_name, pool, X[N_POOL_ROWS:end], y[N_POOL_ROWS:end], queries)


def problems() -> Iterator[Problem]:
    """Two real sets and six synthetic ones, each with a weak and a strong pool."""
    sets = load_sets("general")
    for name in ("satimage", "page-blocks"):
        X, y = sets[name]
        order = np.random.default_rng(0).permutation(len(y))
        codes = np.unique(y, return_inverse=True)[1]
        yield from with_pools(name, StandardScaler().fit_transform(X)[order], codes[order], 2_000)
    for n_features, n_classes in [(5, 2), (10, 3), (40, 2)]:
        for n_selection in (2_000, 20_000):
            data = synthetic(N_POOL_ROWS + n_selection + N_QUERIES, n_features, n_classes)
            yield from with_pools(f"{n_features} features, {n_selection:,} rows", *data, n_selection)
