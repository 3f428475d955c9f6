"""The pools of the stacking studies. Members answer once; every method then reads the same answers."""

from dataclasses import dataclass, field
from typing import Any

import numpy as np
import pandas as pd
from lightgbm import LGBMClassifier, LGBMRegressor
from sklearn.base import clone, is_classifier
from sklearn.cluster import KMeans
from sklearn.compose import TransformedTargetRegressor
from sklearn.ensemble import ExtraTreesClassifier, ExtraTreesRegressor, RandomForestClassifier
from sklearn.linear_model import LogisticRegression, RidgeCV
from sklearn.model_selection import GroupKFold
from sklearn.naive_bayes import GaussianNB
from sklearn.neighbors import KNeighborsClassifier, KNeighborsRegressor
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVR

MOST_ROWS = 2000


@dataclass
class Part:
    """Standardised rows, their targets, and the members' `[row, member, ...]` outputs on them."""

    X: Any
    y: Any
    outputs: Any


@dataclass
class Case:
    """A selection set, a test set, and the test answers of any models that are told more than the combiners."""

    selection: Part
    test: Part
    references: dict[str, Any] = field(default_factory=dict)


def _shuffled(X: pd.DataFrame, y: Any, seed: int, most: int = MOST_ROWS) -> tuple[pd.DataFrame, Any]:
    rows = np.random.default_rng(seed).permutation(len(y))[:most]
    return pd.get_dummies(X, dtype=float).iloc[rows].astype(float), np.asarray(y)[rows]


def _scaled(X: Any, n_known: int) -> Any:
    return StandardScaler().fit(np.asarray(X)[:n_known]).transform(np.asarray(X))


def _outputs(model: Any, X: Any, n_classes: int) -> Any:
    if not is_classifier(model):
        return model.predict(X)
    shares = np.zeros((len(X), n_classes))
    shares[:, model.classes_] = model.predict_proba(X)[:, : len(model.classes_)]
    return shares


def _segments(X: Any, kind: str, n_train: int, seed: int) -> tuple[Any, Any]:
    """The rows as the study shows them, and the segment of each."""
    generator = np.random.default_rng(seed)
    if kind == "clusters":
        return X, KMeans(6, n_init=1, random_state=seed).fit(X[:n_train]).predict(X)
    if kind == "category":  # a column of few values, or else the quartiles of any
        counts = np.array([len(np.unique(column[:n_train])) for column in X.T])
        few = np.flatnonzero((counts >= 3) & (counts <= 8))
        column = X[:, generator.choice(few if len(few) else np.flatnonzero(counts > 8))]
        edges = np.unique(column[:n_train]) if len(few) else np.quantile(column[:n_train], [0.25, 0.5, 0.75])
        return X, np.searchsorted(edges, column)
    time = generator.random(len(X))  # four simulated eras; in each, a third of the columns change sign
    era, signs = (4 * time).astype(int), generator.choice([1, 1, -1], (4, X.shape[1]))
    return _scaled(np.column_stack([X * signs[era], time]), n_train), era


def specialists(X: pd.DataFrame, y: Any, kind: str, seed: int) -> Case:
    """A forest for each segment of 60% of the rows; 15% are the selection set."""
    X, y = _shuffled(X, np.unique(y, return_inverse=True)[1], seed)
    first, second, n_classes = int(0.6 * len(y)), int(0.75 * len(y)), y.max() + 1
    points, segments = _segments(_scaled(X, first), kind, first, seed)
    forest = RandomForestClassifier(30, random_state=seed)
    owned = [np.flatnonzero(segments[:first] == segment) for segment in np.unique(segments[:first])]
    outputs = np.stack(
        [_outputs(clone(forest).fit(points[rows], y[rows]), points, n_classes) for rows in owned], axis=1
    )
    selection, test = (
        Part(points[rows], y[rows], outputs[rows]) for rows in (slice(first, second), slice(second, None))
    )
    whole = _outputs(forest.fit(points[:first], y[:first]), test.X, n_classes)
    owner = np.searchsorted(np.unique(segments[:first]), segments[second:]).clip(max=len(owned) - 1)
    return Case(selection, test, {"one model": whole, "routing": test.outputs[np.arange(len(owner)), owner]})


def contracts(frame: pd.DataFrame, seed: int) -> Case:
    """A logistic model for each `Contract` of half of the customers."""
    frame = frame.drop(columns="customerID").assign(TotalCharges=pd.to_numeric(frame["TotalCharges"], errors="coerce"))
    answer = frame.columns[-1]
    X, y = _shuffled(frame.drop(columns=answer).fillna(0), frame[answer].eq("Yes").astype(int), seed, len(frame))
    first, second = len(y) // 2, 3 * len(y) // 4
    points, contract = _scaled(X, first), X.filter(like="Contract_").to_numpy().argmax(axis=1)
    owned = [np.flatnonzero(contract[:first] == value) for value in range(3)]
    lines = [LogisticRegression(max_iter=1000).fit(points[rows], y[rows]) for rows in owned]
    outputs = np.stack([line.predict_proba(points) for line in lines], axis=1)
    selection, test = (
        Part(points[rows], y[rows], outputs[rows]) for rows in (slice(first, second), slice(second, None))
    )
    return Case(selection, test, {"routing": outputs[np.arange(len(y)), contract][second:]})


def _unlike_members(numbers: bool, seed: int) -> list[Any]:
    boosting: dict[str, Any] = {"n_jobs": 1, "verbose": -1, "random_state": seed}
    if numbers:
        machine = TransformedTargetRegressor(SVR(), transformer=StandardScaler())
        trees = ExtraTreesRegressor(50, random_state=seed)
        return [RidgeCV(), KNeighborsRegressor(), machine, trees, LGBMRegressor(**boosting)]
    simple = [LogisticRegression(max_iter=1000), KNeighborsClassifier(), GaussianNB()]
    return [*simple, ExtraTreesClassifier(50, random_state=seed), LGBMClassifier(n_estimators=50, **boosting)]


def unlike(X: pd.DataFrame, y: Any, numbers: bool, seed: int) -> Case:
    """Five unlike members, judged out of fold on 70% of the rows, with copies of a row in one fold, then refitted."""
    X, y = _shuffled(X, y.astype(float) if numbers else np.unique(y, return_inverse=True)[1], seed)
    cut, n_classes = int(0.7 * len(y)), 0 if numbers else y.max() + 1
    points, members = _scaled(X, cut), _unlike_members(numbers, seed)

    def answers(train: Any, held: Any) -> Any:
        fitted = (clone(member).fit(points[train], y[train]) for member in members)
        return np.stack([_outputs(member, points[held], n_classes) for member in fitted], axis=1)

    test = Part(points[cut:], y[cut:], answers(slice(cut), slice(cut, None)))
    outputs, twins = np.zeros((cut, *test.outputs.shape[1:])), np.unique(points[:cut], axis=0, return_inverse=True)[1]
    for train, held in GroupKFold(5, shuffle=True, random_state=seed).split(points[:cut], groups=twins):
        outputs[held] = answers(train, held)
    return Case(Part(points[:cut], y[:cut], outputs), test)
