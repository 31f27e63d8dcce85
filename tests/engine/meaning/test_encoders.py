import json
from pathlib import Path

import numpy as np
import pytest
from corpora import MONEY, PETS, themed
from huggingface_hub import try_to_load_from_cache
from safetensors.numpy import save_file
from tokenizers import Tokenizer
from tokenizers.models import WordLevel

import subtopic
from subtopic import Semantic, SubtopicError
from subtopic.engine.maths.arrays import unit_rows
from subtopic.engine.meaning import encoders


def memberships(result):
    return sorted(sorted(topic.documents) for topic in result.clusters)


def test_a_model2vec_folder_takes_the_tables_place(tmp_path):
    # In this table, meaning runs across the built-in one's: by initial letter.
    words = ["cat", "car", "cup", "city", "dog", "door", "dance", "dream"]
    pieces = {word: number for number, word in enumerate([*words, "[UNK]"])}
    Tokenizer(WordLevel(pieces, "[UNK]")).save(str(tmp_path / "tokenizer.json"))
    save_file({"embeddings": np.eye(2, dtype=np.float32).repeat([4, 5], axis=0)}, tmp_path / "model.safetensors")
    (tmp_path / "config.json").write_text(json.dumps({"model_type": "model2vec"}))
    assert memberships(subtopic.cluster(words, algorithm=Semantic(encoder=tmp_path))) == [[0, 1, 2, 3], [4, 5, 6, 7]]


def test_a_folder_without_a_model_is_named(tmp_path):
    with pytest.raises(SubtopicError, match=r"needs tokenizer\.json"):
        subtopic.cluster(PETS, algorithm=Semantic(encoder=tmp_path))


def test_a_table_may_be_stored_as_sentence_transformers_stores_it(tiny_bert):
    modules = [{"type": "sentence_transformers.models.StaticEmbedding", "path": "."}]
    folder = tiny_bert({"modules.json": modules})
    save_file({"embedding.weight": np.eye(53, dtype=np.float32)}, Path(folder, "model.safetensors"))
    assert encoders.load_encoder(folder).form_vectors(["b", "c"]).argmax(axis=1).tolist() == [2, 3]


@pytest.fixture
def asked(monkeypatch):
    """Stands in for every named model, and notes each one's name."""
    names = set()
    monkeypatch.setattr(encoders, "_named", lambda name: names.add(name) or by_subject)
    return names


def by_subject(texts):
    return [[text in PETS, text not in PETS] for text in texts]


GERMAN = [f"Der Hund und die Katze sind mit {name} in dem Garten" for name in ("uns", "ihr", "euch", "ihm")]


@pytest.mark.parametrize(
    ("texts", "model"),
    [
        (themed(), encoders.BEST_FOR_ENGLISH),
        ([*themed(), {"title": "The α helix at the café in Zürich"}], encoders.BEST_FOR_ENGLISH),
        (GERMAN, encoders.BEST_FOR_OTHERS),
        (themed(each=3) + [{"title": text} for text in GERMAN], encoders.BEST_FOR_OTHERS),
        (PETS + MONEY + ["Ипотека и кредит в банке", "Собака лает"], encoders.BEST_FOR_OTHERS),
    ],
)
def test_best_follows_the_texts_language(asked, texts, model):
    assert subtopic.cluster(texts, options={"encoder": "best"}).algorithm.encoder == model
    assert asked == {model}


@pytest.mark.parametrize("again", [None, "best"])
def test_saved_topics_keep_the_model_that_best_chose(asked, tmp_path, again):
    subtopic.cluster(PETS + MONEY, options={"encoder": "best"}).save(tmp_path / "topics")
    asked.clear()
    subtopic.load(tmp_path / "topics", encoder=again).assign(GERMAN)
    assert asked == {encoders.BEST_FOR_ENGLISH}


class LangChainEmbeddings:
    embed_documents = staticmethod(by_subject)


class LlamaIndexEmbedding:
    get_text_embedding_batch = staticmethod(by_subject)

    def __call__(self, nodes):
        raise TypeError("this takes nodes")


@pytest.mark.parametrize("embeddings", [LangChainEmbeddings(), LlamaIndexEmbedding()])
def test_another_librarys_embedding_object_is_an_encoder(embeddings, tmp_path):
    result = subtopic.cluster(PETS + MONEY, options={"encoder": embeddings})
    assert result == subtopic.cluster(PETS + MONEY, options={"encoder": by_subject})
    result.save(tmp_path / "topics")
    new = ["A loan from the bank"]
    assert subtopic.load(tmp_path / "topics", encoder=embeddings).assign(new) == result.assign(new)


def test_a_text_is_encoded_once_while_there_is_room():
    seen = []

    def lengths(texts):
        seen.extend(texts)
        return np.float32([[len(text)] for text in texts])

    encode = encoders.Remembering(lengths, most_bytes=3 * 4)
    assert encode(["a", "bb", "a"]).tolist() == [[1], [2], [1]]
    assert encode(["ccc", "a", "dddd"]).tolist() == [[3], [1], [4]]
    assert encode(["a", "bb"]).tolist() == [[1], [2]]
    assert seen == ["a", "bb", "ccc", "dddd", "bb"]


def needs(model):
    if not isinstance(try_to_load_from_cache(model, "tokenizer.json"), str):
        pytest.skip(f"needs {model}: run any command with --encoder {model} once")


@pytest.mark.outside
@pytest.mark.parametrize("model", [encoders.BEST_FOR_ENGLISH, "Xenova/all-MiniLM-L6-v2"])
def test_a_transformer_by_hub_name(tmp_path, model):
    needs(model)
    result = subtopic.cluster(PETS + MONEY, algorithm=Semantic(encoder=model))
    assert memberships(result) == [list(range(6)), list(range(6, 12))]
    result.save(tmp_path / "topics")
    new = ["Labrador retriever", "Refinancing"]
    assigned = subtopic.load(tmp_path / "topics").assign(new)
    assert [topic.documents for topic in assigned.clusters] == [
        (int(0 not in topic.documents),) for topic in result.clusters
    ]


@pytest.mark.outside
def test_the_multilingual_model_puts_translations_together():
    needs(encoders.BEST_FOR_OTHERS)
    dogs = ["Der Hund bellt laut", "Le chien aboie fort", "Собака громко лает", "狗在大声叫"]
    loans = ["Die Bank gibt Kredit", "La banque accorde un prêt", "Банк выдаёт кредит", "银行发放贷款"]
    vectors = unit_rows(encoders.load_encoder(encoders.BEST_FOR_OTHERS)(dogs + loans))
    assert np.array_equal(vectors @ vectors.T > 0.5, np.kron(np.eye(2), np.ones((4, 4))))
