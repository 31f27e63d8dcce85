"""Saves tiny models with sentence-transformers, each beside the vectors that it gives the texts.

    python reference_models.py FOLDER TEXT ...

It runs under an interpreter that has sentence-transformers, which the tests' own need not be.
"""

import json
import string
import sys
from pathlib import Path

import numpy as np
import torch
import transformers
from sentence_transformers import SentenceTransformer
from sentence_transformers.sentence_transformer import modules

from subtopic.engine.meaning.models import load_model

folder, texts = Path(sys.argv[1]), sys.argv[2:]
torch.manual_seed(0)
letters = [*string.ascii_letters, *(f"##{letter}" for letter in string.ascii_letters)]
vocabulary = {piece: number for number, piece in enumerate(["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", *letters])}
tokenizer = transformers.BertTokenizer(vocabulary, do_lower_case=False)
sizes = {"hidden_size": 32, "num_hidden_layers": 2, "num_attention_heads": 4, "intermediate_size": 64}
for kind in ("bert", "electra"):
    config = transformers.AutoConfig.for_model(kind, vocab_size=len(vocabulary), initializer_range=0.2, **sizes)
    transformers.AutoModel.from_config(config).save_pretrained(folder / kind)
    tokenizer.save_pretrained(folder / kind)


def network(kind="bert", **settings):
    return modules.Transformer(str(folder / kind), **settings)


def save(name, *parts, rewritten=None, **settings):
    SentenceTransformer(modules=list(parts), device="cpu", **settings).save(str(folder / name), create_model_card=False)
    for file, content in (rewritten or {}).items():
        (folder / name / file).write_text(json.dumps(content))
    np.save(folder / f"{name}.npy", SentenceTransformer(str(folder / name), device="cpu").encode(texts))


prompted = {"prompts": {"topic": "Find the topic of "}, "default_prompt_name": "topic"}
save("poolings", network(), modules.Pooling(32, modules.Pooling.POOLING_MODES[::-1]))
save("first token", network(), modules.Pooling(32, "cls"))
save("prompt", network(), modules.Pooling(32), **prompted)
save("unpooled prompt", network(), modules.Pooling(32, ["weightedmean", "cls"], include_prompt=False), **prompted)
save("dense", network(), modules.Pooling(32), modules.Dense(32, 12), modules.Normalize(), truncate_dim=8)
save("short", network(max_seq_length=8), modules.Pooling(32))
older = {
    "sentence_bert_config.json": {"max_seq_length": 12, "do_lower_case": True},
    "1_Pooling/config.json": {
        "word_embedding_dimension": 32,
        "pooling_mode_lasttoken": True,
        "pooling_mode_max_tokens": True,
    },
}
save("older spelling", network(), modules.Pooling(32), rewritten=older)
save("static", modules.StaticEmbedding(tokenizer, embedding_dim=16))
save("other network", network("electra"), modules.Pooling(32))
np.save(folder / "through subtopic.npy", load_model(str(folder / "other network"))(texts))
