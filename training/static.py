"""Static embeddings, distilled from the encoder and pooled. src/engine/text/model/first-stage.ts runs them."""

import numpy as np
import torch
from torch import Tensor, nn

from dataset import PAD, Dataset
from encoder import Encoder
from fitting import fit
from sources import CHANNELS

WIDTH = 64
HIDDEN = 48
STEPS = 1500


@torch.no_grad()
def distilled_embeddings(data: Dataset) -> Tensor:
    """What the whole encoder makes of each piece alone, in its principal components."""
    encoder = Encoder(data.pretrained_ids)
    batches = torch.arange(len(data.vocabulary))[:, None].split(512)
    with torch.autocast("cpu", torch.bfloat16):
        vectors = torch.cat([encoder.pooled(batch, torch.zeros_like(batch[:, 0])) for batch in batches]).float()
    components = torch.linalg.svd(vectors - vectors.mean(0), full_matrices=False).U[:, :WIDTH]
    return components / components.std()


class Static(nn.Module):
    def __init__(self, embeddings: Tensor):
        super().__init__()
        self.words = nn.Parameter(embeddings.clone())
        self.channels = nn.Parameter(torch.zeros(len(CHANNELS), HIDDEN))
        self.hidden = nn.Linear(2 * WIDTH, HIDDEN, bias=False)
        self.head = nn.Linear(HIDDEN, 1)

    def forward(self, tokens: Tensor, channels: Tensor) -> Tensor:
        mask = tokens != PAD
        known = tokens.where(mask & (tokens < len(self.words)), 0)
        total = nn.functional.embedding_bag(known, self.words, mode="sum", per_sample_weights=mask.float())
        # Padding repeats the first token, which leaves the peak as it is.
        peak = nn.functional.embedding_bag(known.where(mask, known[:, :1]), self.words, mode="max")
        pooled = torch.cat([total / mask.sum(1, keepdim=True).sqrt(), peak - 2], 1)
        return self.head(
            (self.hidden(nn.functional.dropout(pooled, 0.2, self.training)) + self.channels[channels]).relu()
        )


def train_static(data: Dataset, embeddings: Tensor, rows: np.ndarray, weights: np.ndarray) -> Static:
    torch.manual_seed(0)
    model = Static(embeddings)
    fit(model, [{"params": model.parameters(), "lr": 6e-3}], data, rows, weights, STEPS, batch=128)
    return model
