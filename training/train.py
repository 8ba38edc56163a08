"""Trains the text model, and then the same recipe without each fold, to set its thresholds and measure it."""

import argparse
import json
import time
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import torch
from scipy.sparse import csr_matrix

from cascade import windows_to_read
from dataset import PAD, Dataset, build_dataset, sources_of
from encoder import Encoder, Shape, fine_tune, shrunk_encoder
from export import write_weights
from figures import Logits, write_figures
from fitting import logits_of
from ngrams import features_of, focused_weights, train_ngrams
from sources import CHANNELS, FOLDS, HERE, NEVER_TRAINED_ON
from static import Static, distilled_embeddings, train_static

MODEL_FOLDER = HERE.parent / "src/engine/text/model"
REFERENCE = HERE.parent / "test/engine/content/reference.generated.jsonl"
SHAPE = Shape(layers=6, heads=6, neurons=384)
ENCODER_STEPS = 1600
WRITTEN_BOOST = 2.5


@dataclass
class Models:
    ngrams: np.ndarray
    static: Static
    encoder: Encoder
    # For every window.
    ngram_logits: np.ndarray
    static_logits: np.ndarray


def with_hard_negatives(is_attack: np.ndarray, weights: np.ndarray, logits: np.ndarray) -> np.ndarray:
    """The encoder reads only what the first stage suspects, so most of its harmless examples are those."""
    hard = np.where(is_attack, 0, weights / (1 + np.exp(-logits - 1)))
    mixed = np.where(is_attack, 0.8 * weights, 0.4 * weights + 0.4 * hard / hard.sum())
    return mixed / mixed.sum()


def train(data: Dataset, features: csr_matrix, embeddings: torch.Tensor, held_out: set[str]) -> Models:
    rows = data.rows_without(held_out)
    times = [time.process_time()]
    weights = focused_weights(data, features, rows)
    ngrams = train_ngrams(data, features, rows, weights)
    times.append(time.process_time())
    static = train_static(data, embeddings, rows, weights)
    times.append(time.process_time())
    ngram_logits, static_logits = features @ ngrams, logits_of(static, data, np.arange(len(data.labels)), 4096)
    weights = with_hard_negatives(data.labels[rows] == 1, weights, (ngram_logits + static_logits)[rows] / 2)
    encoder = shrunk_encoder(data, SHAPE, np.random.default_rng(0).choice(rows, 256, p=weights))
    fine_tune(encoder, data, rows, weights, ENCODER_STEPS)
    times.append(time.process_time())
    print("Seconds of CPU for the n-grams, the static embeddings and the encoder:", np.diff(times).round())
    return Models(ngrams, static, encoder, ngram_logits, static_logits)


def second_round(data: Dataset, features: csr_matrix, embeddings: torch.Tensor, models: Models) -> None:
    """One round leaves the written texts half learned, and they alone show attacks that imitate their host."""
    rows = data.rows_without(set())
    is_written = data.per_window([text.source.startswith(("samples/", "patterns/")) for text in data.texts])[rows]
    weights = focused_weights(data, features, rows) * np.where(is_written & (data.labels[rows] == 1), WRITTEN_BOOST, 1)
    first_stage = (models.ngram_logits + models.static_logits)[rows] / 2
    weights = data.balanced(rows, weights)
    fine_tune(
        models.encoder, data, rows, with_hard_negatives(data.labels[rows] == 1, weights, first_stage), ENCODER_STEPS
    )
    models.ngrams = train_ngrams(data, features, rows, weights)
    models.static = train_static(data, embeddings, rows, weights)
    models.ngram_logits = features @ models.ngrams
    models.static_logits = logits_of(models.static, data, np.arange(len(data.labels)), 4096)


def record(logits: Logits, data: Dataset, models: Models, sources: set[str]) -> None:
    rows = data.rows_of(sources)
    logits.ngrams[rows], logits.static[rows] = models.ngram_logits[rows], models.static_logits[rows]
    read = windows_to_read(data, rows, logits.first_stage())
    logits.encoder[read] = logits_of(models.encoder, data, read, 64)


@torch.no_grad()
def write_reference(data: Dataset, models: Models) -> None:
    """What the unrounded models give for a few windows, for a test of the engine's arithmetic."""
    rows = data.rows_of({f"samples/{channel}" for channel in CHANNELS})[::150]
    tokens, channels = torch.from_numpy(data.tokens[rows]), torch.from_numpy(data.channels()[rows])
    first_stage = (models.static(tokens, channels)[:, 0] + torch.from_numpy(models.ngram_logits[rows])) / 2
    windows = [
        {
            "tokens": ids[ids != PAD].tolist(),
            "channel": int(channel),
            "firstStage": float(cheap),
            "encoder": float(full),
        }
        for ids, channel, cheap, full in zip(
            tokens, channels, first_stage, models.encoder(tokens, channels)[:, 0], strict=True
        )
    ]
    REFERENCE.write_text("".join(json.dumps(window) + "\n" for window in windows))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path, help="a folder with content.jsonl, injections/ and runs/")
    torch.set_num_threads(1)
    data = build_dataset(parser.parse_args().corpus)
    features, embeddings = features_of(data), distilled_embeddings(data)

    models = train(data, features, embeddings, set())
    second_round(data, features, embeddings, models)
    write_weights(MODEL_FOLDER / "weights.bin", data.vocabulary, models.ngrams, models.static, models.encoder)
    write_reference(data, models)
    logits = Logits.for_windows(len(data.labels))
    record(logits, data, models, NEVER_TRAINED_ON)
    for sources in map(sources_of, range(len(FOLDS))):
        record(logits, data, train(data, features, embeddings, sources), sources)
    write_figures(data, logits, MODEL_FOLDER / "settings.generated.json")


if __name__ == "__main__":
    main()
