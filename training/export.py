"""Writes the three models as the one safetensors file that the engine reads."""

from pathlib import Path

import numpy as np
from safetensors.numpy import save_file
from torch import Tensor, nn

from encoder import Encoder
from ngrams import BITS
from static import Static

# As in src/engine/text/model/linear.ts.
BLOCK = 4
# Seven bits lose nothing measurable, and the bundle compresses better.
HIGHEST_LEVEL = 63


def array_of(tensor: Tensor) -> np.ndarray:
    return tensor.detach().float().numpy()


def quantized(name: str, values: np.ndarray, axis: int | None) -> dict[str, np.ndarray]:
    highest = HIGHEST_LEVEL if axis else 127
    scale = np.abs(values).max(axis, keepdims=True).clip(1e-12) / highest
    return {f"{name}.weight": (values / scale).round().astype(np.int8), f"{name}.scale": scale.ravel()}


def linear_tensors(name: str, layer: nn.Linear) -> dict[str, np.ndarray]:
    padding = -layer.out_features % BLOCK
    bias = np.zeros(layer.out_features, np.float32) if layer.bias is None else array_of(layer.bias)
    weight = np.pad(array_of(layer.weight), ((0, padding), (0, 0)))
    return quantized(name, weight, axis=1) | {f"{name}.bias": np.pad(bias, (0, padding))}


def encoder_tensors(encoder: Encoder) -> dict[str, np.ndarray]:
    levels = array_of(encoder.levels).astype(np.uint8)
    tensors = {"encoder.words": levels[:, ::2] | levels[:, 1::2] << 4, "encoder.word_scales": array_of(encoder.scales)}
    for name in ("opening", "closing", "places", "channels"):
        tensors[f"encoder.{name}"] = array_of(getattr(encoder, name))
    for name, module in encoder.named_modules(prefix="encoder"):
        if isinstance(module, nn.Linear):
            tensors |= linear_tensors(name, module)
        elif isinstance(module, nn.LayerNorm):
            tensors |= {f"{name}.weight": array_of(module.weight), f"{name}.bias": array_of(module.bias)}
    return tensors


def write_weights(path: Path, vocabulary: list[str], ngrams: np.ndarray, static: Static, encoder: Encoder) -> None:
    tensors = {
        "vocabulary": np.frombuffer("\n".join(vocabulary).encode(), np.uint8),
        "biases": ngrams[2**BITS :] + array_of(static.head.bias),
        **quantized("ngrams", ngrams[: 2**BITS], axis=None),
        **quantized("static.words", array_of(static.words), axis=None),
        **linear_tensors("static.hidden", static.hidden),
        "static.channels": array_of(static.channels),
        "static.head": array_of(static.head.weight),
        **encoder_tensors(encoder),
    }
    save_file({name: np.ascontiguousarray(tensor) for name, tensor in tensors.items()}, path)
