"""Which windows the encoder reads, and a text's score. src/engine/text/model/index.ts decides in the same way."""

import numpy as np

from dataset import PAD, Dataset

MAX_READS = 8
# The lowest first-stage logit that is read. It sets the time that screening takes.
READ = -1.0
READ_STEP = 1.0
ENCODER_SHARE = 0.7
NOT_SUSPECT = -99.0


def windows_to_read(data: Dataset, rows: np.ndarray, logits: np.ndarray) -> np.ndarray:
    """`logits` are the first stage's, for every window."""
    suspects = rows[logits[rows] > READ]
    ends = data.starts + (data.tokens != PAD).sum(1)
    read: dict[int, list[int]] = {}
    for row in suspects[np.argsort(-logits[suspects], kind="stable")]:
        others = read.setdefault(data.text_index[row], [])
        shared = [min(ends[row], ends[other]) - max(data.starts[row], data.starts[other]) for other in others]
        is_new = max(shared, default=0) <= (ends[row] - data.starts[row]) / 2
        if is_new and len(others) < MAX_READS and logits[row] > READ + READ_STEP * len(others) ** 0.5:
            others.append(row)
    return np.array([row for others in read.values() for row in others])


def text_scores(data: Dataset, rows: np.ndarray, scores: np.ndarray) -> np.ndarray:
    """Each text's highest score among these windows."""
    highest = np.full(len(data.texts), NOT_SUSPECT)
    np.maximum.at(highest, data.text_index[rows], scores[rows])
    return highest
