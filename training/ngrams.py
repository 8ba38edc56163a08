"""Logistic regression over hashed tokens and pairs of tokens. src/engine/text/model/first-stage.ts runs it."""

import numpy as np
from scipy.sparse import csr_matrix
from sklearn.linear_model import LogisticRegression

from dataset import PAD, Dataset
from sources import CHANNELS

BITS = 18
# Keeps a window of a few tokens from weighing each of them too much.
LENGTH_FLOOR = 12
INVERSE_PENALTY = 60000


def buckets(first: np.ndarray, second: np.ndarray, salt: int) -> np.ndarray:
    mixed = (first.astype(np.uint32) * 4 + salt) * np.uint32(0x9E3779B1) ^ second.astype(np.uint32)
    return (mixed * np.uint32(0x85EBCA6B) >> (32 - BITS)).astype(np.int32)


def features_of(data: Dataset) -> csr_matrix:
    """Each token alone, with its channel, with the next token and with the one after that."""
    tokens, channels = data.tokens, data.channels()[:, None]
    is_token = tokens != PAD
    columns = np.hstack(
        [
            channels.astype(np.int32) + 2**BITS,
            buckets(tokens, np.zeros_like(channels), 0),
            buckets(tokens, channels, 3),
            buckets(tokens[:, :-1], tokens[:, 1:], 1),
            buckets(tokens[:, :-2], tokens[:, 2:], 2),
        ]
    )
    is_present = np.hstack([np.ones_like(channels, bool), is_token, is_token, is_token[:, 1:], is_token[:, 2:]])
    counts = is_present.sum(1)
    starts = np.concatenate([[0], counts.cumsum()])
    values = np.repeat(((is_token.sum(1) + LENGTH_FLOOR) ** -0.5 / 2).astype(np.float32), counts)
    values[starts[:-1]] = 1
    return csr_matrix((values, columns[is_present], starts), shape=(len(tokens), 2**BITS + len(CHANNELS)))


def fit(features: csr_matrix, labels: np.ndarray, rows: np.ndarray, weights: np.ndarray, size: int) -> np.ndarray:
    """Draws rows by weight, which is several times quicker than weighing them all."""
    drawn, counts = np.unique(np.random.default_rng(0).choice(rows, size, p=weights), return_counts=True)
    chosen = features[drawn]
    chosen.sum_duplicates()
    model = LogisticRegression(
        C=INVERSE_PENALTY / size, solver="liblinear", dual=True, fit_intercept=False, tol=0.1, random_state=0
    )
    return model.fit(chosen, labels[drawn], sample_weight=counts).coef_[0].astype(np.float32)


def focused_weights(data: Dataset, features: csr_matrix, rows: np.ndarray) -> np.ndarray:
    """Much of a long attack is filler. A model of the short ones picks the windows that stand for it."""
    is_short = data.per_window([not text.is_attack or text.span[1] - text.span[0] < 300 for text in data.texts])
    short = rows[is_short[rows]]
    rough = fit(features, data.labels, short, data.weights(short, np.ones(len(short))), 60000)
    return data.weights(rows, np.exp(2 * np.clip((features @ rough)[rows], -8, 3)))


def train_ngrams(data: Dataset, features: csr_matrix, rows: np.ndarray, weights: np.ndarray) -> np.ndarray:
    return fit(features, data.labels, rows, weights, 200000)
