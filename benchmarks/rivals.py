"""dslp beside DESlib and deskit, with the same pools and data. Times are seconds for each query."""

from collections.abc import Iterator
from typing import Any

import numpy as np
from deskit.des.knorae import KNORAE
from deskit.des.knorau import KNORAU
from deskit.des.ola import OLA
from sklearn.neighbors import NearestNeighbors

import dslp
from benchmarks.costly import costly_problems
from benchmarks.timing import N_POOL_ROWS, N_QUERIES, Problem, problems, row_by_row, seconds, synthetic, with_pools
from dslp._course import deslib_estimator

RULES = {
    "OLA": ("dcs.ola.OLA", OLA),
    "KNORAE": ("des.knora_e.KNORAE", KNORAE),
    "KNORAU": ("des.knora_u.KNORAU", KNORAU),
}


def _member_answers(pool: Any, X: Any) -> dict[str, Any]:
    """Each member's own predictions. These bagged members all see every column, in order."""
    return {str(number): member.predict(X).astype(int) for number, member in enumerate(pool)}


def _race(ours: Any, theirs: Any, queries: Any) -> dict[str, float]:
    """Time two functions from queries to labels, after a first call of each."""
    ours(queries[:2]), theirs(queries[:2])
    (our_time, our_labels), (their_time, their_labels) = seconds(ours, queries), seconds(theirs, queries)
    agreement = float(np.mean(np.ravel(our_labels) == np.ravel(their_labels)))
    return {"dslp": our_time / len(queries), "rival": their_time / len(queries), "agreement": agreement}


def _races(problem: Problem, rule: str) -> Iterator[dict[str, Any]]:
    path, deskit_rule = RULES[rule]
    pool, X, y, queries = problem.pool, problem.X, problem.y, problem.queries
    ours, theirs = getattr(dslp, rule)(pool).fit(X, y), deslib_estimator(path, pool, k=7).fit(X, y)
    yield {"work": "batch", "against": "DESlib", **_race(ours.predict, theirs.predict, queries)}
    yield {"work": "one row", "against": "DESlib", **_race(row_by_row(ours), row_by_row(theirs), queries[:10])}

    router = deskit_rule("classification", metric="accuracy", mode="max", k=7, preset="exact")
    router.fit(X, y, _member_answers(pool, X))
    race = _race(ours.predict, lambda rows: router.predict(rows, _member_answers(pool, rows)), queries)
    yield {"work": "batch", "against": "deskit", **race}

    ours = getattr(dslp, rule)(pool, frienemy_pruning=True).fit(X, y)
    theirs = deslib_estimator(path, pool, k=7, DFP=True).fit(X, y)
    yield {"work": "pruning", "against": "DESlib", **_race(ours.predict, theirs.predict, queries)}


def rivals() -> Iterator[dict[str, Any]]:
    """OLA and the KNORA rules, and the floor: scikit-learn's search plus the members' own predictions."""
    for problem in problems():
        search = seconds(NearestNeighbors(n_neighbors=7).fit(problem.X).kneighbors, problem.queries)[0]
        floor = (search + seconds(_member_answers, problem.pool, problem.queries)[0]) / N_QUERIES
        for rule in RULES:
            for race in _races(problem, rule):
                yield {"data": problem.name, "pool": problem.pool_name, "rule": rule, "floor": floor, **race}


def costly() -> Iterator[dict[str, Any]]:
    """OLA over twenty members with no compiled path, and the floor: one member's own predictions."""
    for problem in costly_problems():
        models = dslp.OLA(problem.pool), deslib_estimator(RULES["OLA"][0], problem.pool, k=7)
        ours, theirs = (model.fit(problem.X, problem.y).predict for model in models)
        floor = seconds(_member_answers, problem.pool, problem.queries)[0] / len(problem.pool) / len(problem.queries)
        yield {"pool": problem.pool_name, "floor": floor, **_race(ours, theirs, problem.queries)}


def heavy_rules() -> Iterator[dict[str, Any]]:
    """The two rules on which DESlib is slowest: a 100-tree forest, 5,000 selection rows, 500 queries."""
    *_, problem = with_pools("", *synthetic(N_POOL_ROWS + 5_000 + 500, 20, 3), 5_000)
    for rule, path in {"DESKNN": "des.des_knn.DESKNN", "DESKL": "des.probabilistic.DESKL"}.items():
        models = getattr(dslp, rule)(problem.pool), deslib_estimator(path, problem.pool)
        ours, theirs = (model.fit(problem.X, problem.y).predict for model in models)
        yield {"rule": rule, **_race(ours, theirs, problem.queries[:500])}
