"""The model that turns an article's counts and terms into a probability for each class."""

import numpy as np
from numpy.typing import NDArray
from scipy.linalg import inv
from sklearn.ensemble import ExtraTreesClassifier
from sklearn.linear_model import LogisticRegression
from sklearn.metrics.pairwise import rbf_kernel

from wikiquality.analytics.grading.encoding import Matrix

Probabilities = NDArray[np.float64]

_TREES = 150
_GAMMA = 0.7  # of the Gaussian kernel on counts, whose weights sum to 1
_RIDGE = 1.3
_VOTE_FLOOR = 0.02  # keeps the log of a class with no votes finite
_VOTE_SCALE = 0.25  # brings log votes to about the spread of the ridge scores
_BLEND_C = 5.0
_PRIOR_WEIGHT = 0.01


class StackedModel:
    """A forest on the counts and a kernel ridge on counts and terms, blended by logistic regression.

    The blend is fitted to out-of-bag votes and leave-one-out scores. Those are as uncertain as the
    outputs for a new article, so its probabilities are calibrated with no inner cross-validation.

    `similarities` are those of TermIndex, with one column for each training article. `labels` run from
    0 to `classes` - 1, and need not hold every class.
    """

    def __init__(
        self,
        counts: Matrix,
        similarities: Matrix,
        labels: NDArray[np.intp],
        weights: NDArray[np.float64],
        classes: int,
        seed: int,
    ) -> None:
        self._forest = ExtraTreesClassifier(
            _TREES, min_samples_leaf=3, max_features=0.25, bootstrap=True, oob_score=True, random_state=seed
        ).fit(counts, labels)
        # The kernel heeds a count as much as the forest did, so that many weak ones cannot drown the rest.
        self._relevance = np.sqrt(self._forest.feature_importances_, dtype=np.float32)
        self._training_counts = counts * self._relevance

        targets = np.eye(classes, dtype=np.float32)[labels]
        self._coefficients, scores = fit_ridge(self._kernel(counts, similarities), targets, _RIDGE)

        evidence = _evidence(scores, self._forest.oob_decision_function_)
        # One faint, average example of each class stands in for a class whose few articles are held out.
        self._blend = LogisticRegression(C=_BLEND_C, max_iter=1000).fit(
            np.vstack([evidence, np.tile(evidence.mean(axis=0), (classes, 1))]),
            np.concatenate([labels, np.arange(classes)]),
            np.concatenate([weights, np.full(classes, _PRIOR_WEIGHT)]),
        )

    def predict(self, counts: Matrix, similarities: Matrix) -> Probabilities:
        """A row of class probabilities for each article."""
        scores = self._kernel(counts, similarities) @ self._coefficients
        return np.asarray(self._blend.predict_proba(_evidence(scores, self._forest.predict_proba(counts))))

    def _kernel(self, counts: Matrix, similarities: Matrix) -> Matrix:
        """The product lets a term mean one thing in a short article and another in a long one."""
        closeness = rbf_kernel(counts * self._relevance, self._training_counts, gamma=_GAMMA)
        return np.asarray((1 + closeness) * (1 + similarities), np.float32)


def fit_ridge(kernel: Matrix, targets: Matrix, ridge: float) -> tuple[Matrix, Matrix]:
    """Kernel ridge regression's coefficients, and what it predicts for each row when fitted to the others.

    With G = (K + ridge I)^-1, these are c = G y and y - c / diag(G). The kernel is overwritten.
    """
    kernel[np.diag_indices_from(kernel)] += ridge
    inverse = np.asarray(inv(kernel, overwrite_a=True), np.float32)
    coefficients = inverse @ targets
    return coefficients, targets - coefficients / inverse.diagonal()[:, None]


def _evidence(scores: Matrix, votes: Probabilities) -> NDArray[np.float64]:
    return np.hstack([scores, _VOTE_SCALE * np.log(votes + _VOTE_FLOOR)])
