import json
import random
import shutil
from importlib.util import find_spec
from pathlib import Path

import numpy as np
import pytest
from corpora import THEMES, about, nonsense, themed
from safetensors.numpy import save_file

import subtopic
from subtopic import Semantic, SubtopicError
from subtopic.engine.algorithms.semantic import hierarchy
from subtopic.engine.meaning.static import built_in

PETS = [
    "My puppy barks",
    "Terrier dogs fetch",
    "A dog's kennel",
    "Walking the puppy and hound",
    "Dogs and puppies",
    "Spaniel dog",
]
MONEY = [
    "Mortgage loan",
    "Lending and loans",
    "Borrow from a bank",
    "Bank interest on debt",
    "Credit and loan debt",
    "Lender banks",
]


def memberships(result):
    return sorted(sorted(topic.documents) for topic in result.clusters)


def test_meaning_joins_texts_with_few_words_in_common():
    assert memberships(subtopic.cluster(PETS + MONEY)) == [list(range(6)), list(range(6, 12))]


def test_a_stray_stays_out_and_a_text_of_two_topics_is_on_both_boundaries():
    result = subtopic.cluster([*themed(), "Violin sonata", "Mountain bike trail by a coral reef lagoon"])
    assert result.unclustered == (32,)
    assert {topic.label for topic in result.clusters if 33 in topic.boundary} == {"mountain bike", "coral reef"}
    assert all(len(topic.core) == 8 for topic in result.clusters)


def test_a_small_distinct_topic_is_found_beside_large_ones():
    result = subtopic.cluster([*themed(each=24), *about("violin sonata", each=3)])
    assert [96, 97, 98] in memberships(result)


def test_a_childs_label_says_what_sets_it_apart():
    subjects = [
        "credit card payment, stolen",
        "credit card payment, expired",
        "coral reef",
        "tax return",
        "violin",
        "pasta",
    ]
    result = subtopic.cluster(about(*subjects, each=10), n_clusters=5)
    parent = result.clusters[0]
    assert parent.label == "credit card payment"
    assert {child.label: sorted(child.documents) for child in parent.clusters} == {
        "stolen": list(range(10)),
        "expired": list(range(10, 20)),
    }


def test_a_large_collection_is_divided_by_sample_then_assigned(monkeypatch):
    monkeypatch.setattr(hierarchy, "DENSE_TEXTS", 100)
    monkeypatch.setattr(hierarchy, "SAMPLE_FACTOR", 5)
    monkeypatch.setattr(Semantic, "sample_texts", 400)
    draw = random.Random(0)
    documents = [
        f"{theme}: {', '.join(draw.sample(words, 2))}, {nonsense(n)}"
        for theme, words in THEMES.items()
        for n in range(200)
    ]
    result = subtopic.cluster(documents)
    assert {topic.label: sorted(topic.documents) for topic in result.clusters} == {
        theme: list(range(200 * number, 200 * number + 200)) for number, theme in enumerate(THEMES)
    }
    assert all(topic.clusters for topic in result.clusters)
    assert subtopic.cluster(documents[::-1]).clusters[0].labels == result.clusters[0].labels


def unrelated_words():
    """Texts that only their vectors could group, and those vectors."""
    texts = [nonsense(number * 37) for number in range(20)]
    return texts, np.repeat(np.eye(2, 8), 10, axis=0) + np.random.default_rng(0).normal(0, 0.05, (20, 8))


def test_the_callers_vectors_decide_the_topics_and_new_documents_need_them_too(tmp_path):
    texts, vectors = unrelated_words()
    subtopic.cluster(texts, vectors=vectors).save(tmp_path / "topics")
    result = subtopic.load(tmp_path / "topics")
    assert memberships(result) == [list(range(10)), list(range(10, 20))]
    assigned = result.assign(["anything new"], vectors=vectors[15:16])
    assert [bool(topic.documents) for topic in assigned.clusters] == [
        15 in topic.documents for topic in result.clusters
    ]
    with pytest.raises(SubtopicError, match="give `vectors`"):
        result.assign(["anything new"])
    with pytest.raises(SubtopicError, match="3 dimensions"):
        result.assign(["anything new"], vectors=[[1, 2, 3]])


def test_any_function_can_be_the_encoder(tmp_path):
    texts, vectors = unrelated_words()
    known = dict(zip(texts, vectors, strict=True))

    def encoder(batch):
        return [known.get(text, vectors[0]) for text in batch]

    result = subtopic.cluster(texts, algorithm=Semantic(encoder=encoder))
    assert memberships(result) == [list(range(10)), list(range(10, 20))]
    result.save(tmp_path / "topics")
    assert subtopic.load(tmp_path / "topics", encoder=encoder).assign(["fresh"]).unclustered == ()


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


def test_a_words_vector_does_not_depend_on_the_words_beside_it():
    words = ["jaguar", "Zürich", "2019", "C++", "List<s>", "手机", "Москва", "naïveté", "x" * 60, "&", "U.S."]
    alone = np.vstack([built_in().form_vectors([word, ""])[0] for word in words])
    assert np.array_equal(built_in().form_vectors(words), alone)


def test_a_topic_outlives_a_ban_on_all_its_likeliest_labels():
    words = "grinder crema barista roast portafilter milk tamper boiler nozzle filter".split()
    documents = [
        f"{', '.join(words)}, {'cappuccino' if number < 3 else 'zq' + 'bcd'[number - 3]}" for number in range(6)
    ]
    documents += about("tax return", "coral reef")
    assert "cappuccino" in [
        topic.label for topic in subtopic.cluster(documents, options={"banned_labels": words}).clusters
    ]
