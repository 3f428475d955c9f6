"""The methods that StreamDES is measured against, each with `partial_fit` and `predict` over arrays."""

from typing import Any

import numpy as np
from numpy.typing import NDArray
from river import ensemble, forest, neighbors, preprocessing, tree
from sklearn.ensemble import RandomForestClassifier

Array = NDArray[Any]


class FromRiver:
    """A river model, which predicts and learns a batch one row at a time."""

    def __init__(self, model: Any) -> None:
        self.model = model

    def partial_fit(self, X: Array, y: Array) -> None:
        for row, label in zip(X.tolist(), y.tolist(), strict=True):
            self.model.learn_one(dict(enumerate(row)), label)
        self.last = label

    def predict(self, X: Array) -> list[Any]:
        labels = (self.model.predict_one(dict(enumerate(row))) for row in X.tolist())
        return [self.last if label is None else label for label in labels]  # None before it has learned anything


class WindowForest:
    """A forest of 30 trees, refitted on the last 1,000 rows after every 50, and after each of the first 50."""

    def __init__(self) -> None:
        self.rows: list[Any] = []
        self.labels: list[Any] = []
        self.seen = 0

    def partial_fit(self, X: Array, y: Array) -> None:
        self.rows, self.labels, self.seen = [*self.rows, *X][-1000:], [*self.labels, *y][-1000:], self.seen + len(y)
        if self.seen < 50 or self.seen % 50 < len(y):
            self.model = RandomForestClassifier(30, random_state=0).fit(np.array(self.rows), self.labels)

    def predict(self, X: Array) -> Array:
        return self.model.predict(X)


class LastLabel:
    """Repeats the last label that it was given."""

    def partial_fit(self, X: Array, y: Array) -> None:
        self.last = y[-1]

    def predict(self, X: Array) -> Array:
        return np.full(len(X), self.last)


def rivals() -> dict[str, Any]:
    """river's ensembles have their defaults. Its k-NN searches its default window of 1,000 rows exactly."""
    knn = neighbors.KNNClassifier(engine=neighbors.LazySearch(window_size=1000))
    return {
        "adaptive forest": FromRiver(forest.ARFClassifier(seed=0)),
        "SRP": FromRiver(ensemble.SRPClassifier(seed=0)),
        "leveraging bagging": FromRiver(ensemble.LeveragingBaggingClassifier(tree.HoeffdingTreeClassifier(), seed=0)),
        "k-NN": FromRiver(preprocessing.StandardScaler() | knn),
        "window forest": WindowForest(),
        "last label": LastLabel(),
    }
