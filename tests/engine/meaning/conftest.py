import json
import string

import numpy as np
import pytest
from safetensors.numpy import save_file
from tokenizers import Tokenizer, models, pre_tokenizers

WIDTH = 16


@pytest.fixture
def tiny_bert(tmp_path):
    """Writes a model of one layer with random weights. `files` adds settings files, or replaces them."""

    def write(files=None, folder=tmp_path / "model"):
        pieces = ["[UNK]", *string.ascii_lowercase, *(f"##{letter}" for letter in string.ascii_lowercase)]
        tokenizer = Tokenizer(models.WordPiece({piece: number for number, piece in enumerate(pieces)}))
        tokenizer.pre_tokenizer = pre_tokenizers.Whitespace()
        config = {"model_type": "bert", "num_hidden_layers": 1, "num_attention_heads": 2}
        defaults = {"config.json": config, "tokenizer.json": json.loads(tokenizer.to_str())}
        for name, content in (defaults | (files or {})).items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_text(json.dumps(content))
        save_file(_weights(), folder / "model.safetensors")
        return str(folder)

    return write


def _weights():
    shapes = {f"embeddings.{kind}_embeddings.weight": (512, WIDTH) for kind in ("word", "position", "token_type")}
    parts = "attention.self.query attention.self.key attention.self.value attention.output.dense"
    parts += " attention.output.LayerNorm intermediate.dense output.dense output.LayerNorm"
    for part in ["embeddings.LayerNorm", *(f"encoder.layer.0.{part}" for part in parts.split())]:
        shapes |= {f"{part}.weight": (WIDTH,) if "Norm" in part else (WIDTH, WIDTH), f"{part}.bias": (WIDTH,)}
    random = np.random.default_rng(0)
    return {name: random.normal(0, 0.5, shape).astype(np.float32) for name, shape in shapes.items()}
