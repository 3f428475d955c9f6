"""What a router is measured against. Each takes training features and times, and picks a solver for each query."""

from typing import Any

import pandas as pd
from sklearn.ensemble import ExtraTreesRegressor, RandomForestClassifier, RandomForestRegressor

SOLVER_RIVALS = ("extra trees", "asf, pairwise forests", "asf, performance model")


def pick_solvers(rival: str, X: pd.DataFrame, times: pd.DataFrame, queries: pd.DataFrame) -> Any:
    """The name of the solver that a rival picks for each query. Gaps are filled with the training medians."""
    from asf.selectors import PairwiseClassifier, PerformanceModel

    medians = X.median().fillna(0)
    X, queries = X.fillna(medians), queries.fillna(medians)
    if rival == "extra trees":
        expected = ExtraTreesRegressor(100, random_state=0).fit(X, times).predict(queries)
        return times.columns[expected.argmin(axis=1)].to_numpy()
    if rival == "asf, pairwise forests":
        selector = PairwiseClassifier(estimator=RandomForestClassifier(50, random_state=0))
    else:
        selector = PerformanceModel(estimator=RandomForestRegressor(50, max_features="sqrt", random_state=0))
    selector.fit(X, times)
    schedules = selector.predict(queries)
    return [schedules[query][0][0] for query in queries.index]
