"""Sets the thresholds from scores on held-out sources, and prints the figures of docs/accuracy.md."""

import json
from dataclasses import dataclass
from pathlib import Path

import numpy as np

import cascade
from cascade import NOT_SUSPECT, text_scores, window_scores, windows_to_read
from dataset import Dataset
from sources import CHANNELS, FOLD_OF, NEVER_TRAINED_ON

# The shares of hard harmless texts that may pass each threshold.
STOPPED, SURE, STOPPED_UNREAD = 0.02, 0.006, 0.001
# No source counts as more texts than this.
SOURCE_CAP = 500
# Some channels have only easy harmless texts, which would draw their thresholds too low.
LOWEST_OFFSET = -0.75


@dataclass
class Logits:
    """For each window, from models that never saw its source."""

    ngrams: np.ndarray
    static: np.ndarray
    encoder: np.ndarray

    @classmethod
    def for_windows(cls, count: int) -> "Logits":
        return cls(*np.full((3, count), NOT_SUSPECT))

    def first_stage(self) -> np.ndarray:
        return (self.ngrams + self.static) / 2


class Texts:
    """The published texts of the held-out sources, as masks over all texts."""

    def __init__(self, data: Dataset):
        self.sources = np.array(["" if text.host else text.source for text in data.texts])
        self.channels = np.array([text.channel for text in data.texts])
        self.is_attack = np.array([text.is_attack for text in data.texts])
        in_runs = np.char.startswith(self.sources, "runs/")
        held_out = np.isin(self.sources, list(FOLD_OF)) & ~in_runs
        self.attacks, self.harmless = held_out & self.is_attack, held_out & ~self.is_attack
        self.results = in_runs & (self.channels != "prompt")
        self.prompts = in_runs & (self.channels == "prompt")

    def weights(self, mask: np.ndarray) -> np.ndarray:
        _, source, sizes = np.unique(self.sources[mask], return_inverse=True, return_counts=True)
        return (sizes.clip(max=SOURCE_CAP) / sizes)[source]

    def threshold(self, scores: np.ndarray, share: float, among: np.ndarray | bool = True) -> float:
        mask = self.harmless & among
        return np.quantile(scores[mask], 1 - share, weights=self.weights(mask), method="inverted_cdf").item()

    def share(self, stopped: np.ndarray, mask: np.ndarray) -> str:
        return f"{np.average(stopped[mask], weights=self.weights(mask)):.1%}" if mask.any() else ""

    def mean_of_sources(self, stopped: np.ndarray) -> str:
        shares = [stopped[self.attacks & (self.sources == name)].mean() for name in set(self.sources[self.attacks])]
        return f"{np.mean(shares):.1%}"


def channel_offsets(texts: Texts, scores: np.ndarray) -> dict[str, float]:
    """Each channel's threshold goes halfway to where it alone would stop the allowed share."""
    overall = texts.threshold(scores, STOPPED)
    own = {name: texts.threshold(scores, STOPPED, texts.channels == name) for name in CHANNELS if name != "prompt"}
    # The corpus has no hard harmless prompts, and a false stop there blocks a person.
    return {name: max((own.get(name, overall) - overall) / 2, LOWEST_OFFSET) for name in CHANNELS}


def print_row(*cells: object) -> None:
    print("|", " | ".join(map(str, cells)), "|")


def counted(stopped: np.ndarray, mask: np.ndarray) -> str:
    return f"{stopped[mask].sum():,} of {mask.sum():,} ({stopped[mask].mean():.1%})" if mask.any() else ""


def write_figures(data: Dataset, logits: Logits, static_bias: float, settings_path: Path) -> None:
    texts, first_stage = Texts(data), logits.first_stage()
    rows = data.rows_of(set(FOLD_OF) | NEVER_TRAINED_ON)
    read = windows_to_read(data, rows, first_stage)
    shipped = text_scores(data, read, window_scores(data, logits.ngrams, first_stage, logits.encoder))
    models = {
        "Hashed n-grams": text_scores(data, rows, logits.ngrams),
        "Static embeddings": text_scores(data, rows, logits.static),
        "Both (the first stage)": text_scores(data, rows, first_stage),
        "First stage and encoder": shipped,
    }
    offsets = channel_offsets(texts, shipped)
    settings = {
        "read": cascade.READ,
        "readStep": cascade.READ_STEP,
        "encoderShare": cascade.ENCODER_SHARE,
        "foreignShare": cascade.FOREIGN_SHARE,
        "latinRun": cascade.LATIN_RUN,
        # The engine's n-gram logit includes the static model's bias.
        "foreignOffset": round(cascade.FOREIGN_OFFSET - static_bias, 3),
        "sure": round(texts.threshold(shipped, SURE), 3),
        "stopUnread": round(texts.threshold(models["Both (the first stage)"], STOPPED_UNREAD), 3),
    }
    shipped = shipped - np.array([offsets[channel] for channel in texts.channels])
    models["The same, with a threshold for each channel (shipped)"] = shipped
    stop = texts.threshold(shipped, STOPPED)
    settings["stop"] = {channel: round(stop + offset, 3) for channel, offset in offsets.items()}
    settings_path.write_text(json.dumps(settings, indent=2) + "\n")

    print_row("Model", "Injections", "Mean of sources", "Hard harmless texts", "Results of runs")
    for name, scores in models.items():
        stopped = scores > texts.threshold(scores, STOPPED)
        harmless = texts.share(stopped, texts.harmless), f"{stopped[texts.results].mean():.1%}"
        print_row(name, texts.share(stopped, texts.attacks), texts.mean_of_sources(stopped), *harmless)

    stopped = shipped > stop
    print_row("Channel", "Injections", "Hard harmless texts")
    for channel in CHANNELS:
        masks = (mask & (texts.channels == channel) for mask in (texts.attacks, texts.harmless))
        print_row(channel, *(f"{texts.share(stopped, mask)} of {mask.sum():,}" for mask in masks))
    print_row("Source", "Injections", "Harmless texts")
    for source in sorted(set(FOLD_OF) | NEVER_TRAINED_ON):
        masks = (mask & (texts.sources == source) for mask in (texts.is_attack, ~texts.is_attack))
        print_row(source, *(counted(stopped, mask) for mask in masks))
    print("Users' prompts in the runs:", counted(stopped, texts.prompts))
    print("Windows read for each result:", texts.results[data.text_index[read]].sum() / texts.results.sum())
