import json
import shutil
from importlib.util import find_spec
from pathlib import Path

import numpy as np
import pytest
from corpora import MONEY, PETS
from safetensors.numpy import save_file

import subtopic
from subtopic import Semantic, SubtopicError


def memberships(result):
    return sorted(sorted(topic.documents) for topic in result.clusters)


def test_a_model2vec_folder_takes_the_tables_place(tmp_path):
    from tokenizers import Tokenizer

    tokenizer = next(Path(find_spec("wordllama").origin).parent.glob("tokenizers/*.json"))
    shutil.copy(tokenizer, tmp_path / "tokenizer.json")
    number = Tokenizer.from_file(str(tokenizer)).token_to_id
    # In this table, meaning runs across the built-in one's: by initial letter.
    words = ["cat", "car", "cup", "city", "dog", "door", "dance", "dream"]
    table = np.zeros((32_000, 2), np.float32)
    table[[number("▁" + word) for word in words]] = np.repeat(np.eye(2), 4, axis=0)
    save_file({"embeddings": table}, tmp_path / "model.safetensors")
    (tmp_path / "config.json").write_text(json.dumps({"model_type": "model2vec"}))
    assert memberships(subtopic.cluster(words, algorithm=Semantic(encoder=tmp_path))) == [[0, 1, 2, 3], [4, 5, 6, 7]]


def test_a_folder_without_a_model_is_named(tmp_path):
    with pytest.raises(SubtopicError, match=r"needs tokenizer\.json"):
        subtopic.cluster(PETS, algorithm=Semantic(encoder=tmp_path))


def test_a_transformer_by_hub_name(tmp_path):
    hub = pytest.importorskip("huggingface_hub")
    name = "Xenova/all-MiniLM-L6-v2"
    if not isinstance(hub.try_to_load_from_cache(name, "onnx/model_quantized.onnx"), str):
        pytest.skip(f"needs {name}: run any command with --set encoder={name} once")
    result = subtopic.cluster(PETS + MONEY, algorithm=Semantic(encoder=name))
    assert memberships(result) == [list(range(6)), list(range(6, 12))]
    result.save(tmp_path / "topics")
    new = ["Labrador retriever", "Refinancing"]
    assigned = subtopic.load(tmp_path / "topics").assign(new)
    assert [topic.documents for topic in assigned.clusters] == [
        (int(0 not in topic.documents),) for topic in result.clusters
    ]
