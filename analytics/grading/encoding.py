"""Articles as matrices. Nothing here sees a rating, so every fold can share the result."""

from collections.abc import Sequence

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from scipy import sparse
from sklearn.impute import SimpleImputer
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import QuantileTransformer, StandardScaler, normalize

from wikiquality.core.terms import BUCKETS, TERM_KINDS, pack_terms, unpack_terms

Matrix = NDArray[np.float32]

_NO_TERMS = pack_terms([np.empty(0, np.uint16)] * len(TERM_KINDS))
_MIN_ARTICLES_PER_TERM = 3
_DENSE_SHARE = 0.03  # a term in more of the articles than this is quicker to multiply as a dense column
_QUANTILES = 200


class CountEncoder:
    """Turns each count into its standardised rank in the sample, which tames the long tails."""

    def __init__(self, sample: pd.DataFrame, columns: Sequence[str]) -> None:
        self._columns = list(columns)
        self._steps = make_pipeline(
            QuantileTransformer(n_quantiles=min(_QUANTILES, len(sample)), subsample=None),
            SimpleImputer(add_indicator=True),
            StandardScaler(),
        ).fit(self._values(sample))

    def encode(self, articles: pd.DataFrame) -> Matrix:
        return np.asarray(self._steps.transform(self._values(articles)), np.float32)

    def _values(self, articles: pd.DataFrame) -> NDArray[np.float64]:
        return articles[self._columns].to_numpy(dtype=float, na_value=np.nan)


class TermIndex:
    """Compares articles with the sample by TF-IDF. An article with no text is like none of them."""

    def __init__(self, sample: pd.DataFrame) -> None:
        kinds = _term_counts(sample)
        frequencies = [np.bincount(counts.indices, minlength=BUCKETS) for counts in kinds]
        self._rarities = [
            np.where(frequency >= _MIN_ARTICLES_PER_TERM, 1 + np.log((1 + len(sample)) / (1 + frequency)), 0)
            for frequency in frequencies
        ]
        self._is_common = np.concatenate(frequencies) >= max(
            _DENSE_SHARE * len(sample), _MIN_ARTICLES_PER_TERM
        )
        self._common, rare = self._weigh(kinds)
        self._rare_by_term = rare.T.tocsr()

    def similarities(self, articles: pd.DataFrame) -> Matrix:
        """The cosine, averaged over the kinds of term, of each article with each one in the sample."""
        common, rare = self._weigh(_term_counts(articles))
        return np.asarray(common @ self._common.T + (rare @ self._rare_by_term).toarray(), np.float32)

    def _weigh(self, kinds: list[sparse.csr_array]) -> tuple[Matrix, sparse.csr_array]:
        """The TF-IDF of the common terms and of the rare ones. This overwrites the counts."""
        for counts, rarity in zip(kinds, self._rarities, strict=True):
            counts.data = ((1 + np.log(counts.data)) * rarity[counts.indices]).astype(np.float32)
            counts.eliminate_zeros()
        terms = sparse.csr_array(sparse.hstack([normalize(counts) for counts in kinds]))
        terms.data /= len(kinds) ** 0.5
        return terms[:, self._is_common].toarray(), terms[:, ~self._is_common]


def varying_columns(sample: pd.DataFrame, columns: Sequence[str]) -> list[str]:
    """The columns that tell some articles from others."""
    return [name for name in dict.fromkeys(columns) if sample[name].nunique() > 1]


def _term_counts(articles: pd.DataFrame) -> list[sparse.csr_array]:
    unpacked = [unpack_terms(terms if isinstance(terms, str) else _NO_TERMS) for terms in articles["terms"]]
    matrices = []
    for rows in zip(*unpacked, strict=True):
        entries = np.concatenate(rows)
        starts = np.cumsum([0, *map(len, rows)], dtype=np.int32)
        data = (entries["count"].astype(np.float32), entries["bucket"].astype(np.int32), starts)
        matrices.append(sparse.csr_array(data, shape=(len(rows), BUCKETS)))
    return matrices
