import os
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from corpora import MONEY, PETS

from subtopic import SubtopicError
from subtopic.engine.meaning import models
from subtopic.engine.meaning.models import load_model

TEXTS = ["Coral reef", "A much longer Text about Mountain bikes", "tax"]
PLAIN = [("Transformer", ""), ("Pooling", "1_Pooling")]


def listed(*modules):
    return [{"type": f"sentence_transformers.models.{kind}", "path": path} for kind, path in modules]


def test_a_vector_depends_neither_on_its_batch_nor_on_the_threads(tiny_bert, monkeypatch):
    encode = load_model(tiny_bert())
    texts = [text.lower() for text in PETS + MONEY] + ["abc", "xyz", "q r s", "", "long " * 5000]
    monkeypatch.setenv("OMP_NUM_THREADS", "1")
    alone = np.vstack([encode([text]) for text in texts])
    monkeypatch.setenv("OMP_NUM_THREADS", "3")
    assert np.array_equal(encode(texts), alone)
    assert len(np.unique(alone, axis=0)) == len(texts)


def test_both_spellings_of_a_pooling_mean_the_same(tiny_bert):
    def vectors(pooling):
        return load_model(tiny_bert({"1_Pooling/config.json": pooling}))(["coral reef"])

    first, last, mean = (vectors({"pooling_mode": mode}) for mode in ("cls", "lasttoken", "mean"))
    assert np.array_equal(vectors({"pooling_mode_cls_token": True, "pooling_mode_mean_tokens": False}), first)
    assert np.array_equal(vectors({"pooling_mode_lasttoken": True}), last)
    assert len(np.unique(np.vstack([first, last, mean]), axis=0)) == 3


def test_the_prompt_the_case_and_the_length_are_the_models_own(tiny_bert):
    expected = load_model(tiny_bert())(["topic cor"])
    files = {
        "config_sentence_transformers.json": {"prompts": {"a": "query ", "b": "topic "}, "default_prompt_name": "b"},
        "sentence_bert_config.json": {"max_seq_length": 8, "do_lower_case": True},
    }
    assert np.array_equal(load_model(tiny_bert(files))(["CORAL reef"]), expected)


@pytest.mark.parametrize(
    ("files", "named"),
    [
        ({"1_Pooling/config.json": {"pooling_mode": "median"}}, "the pooling median"),
        ({"modules.json": listed(*PLAIN, ("LayerNorm", "2"))}, "the module LayerNorm"),
        ({"modules.json": listed(*PLAIN, ("Dense", "2"))}, "Dense without safetensors"),
        ({"modules.json": [*listed(PLAIN[0]), {"type": "own.Pooling", "path": ""}]}, "own.Pooling"),
        ({"sentence_bert_config.json": {"transformer_task": "fill-mask"}}, "the setting transformer_task"),
        ({"config_sentence_transformers.json": {"model_type": "CrossEncoder"}}, "the type CrossEncoder"),
        ({"config.json": {"model_type": "bert", "hidden_act": "relu"}}, "neither a BERT network"),
    ],
)
def test_what_cannot_be_honoured_is_refused_by_name(tiny_bert, monkeypatch, files, named):
    monkeypatch.setattr(models, "find_spec", lambda _: None)
    with pytest.raises(SubtopicError, match=f"{named}.*install sentence-transformers"):
        load_model(tiny_bert(files))


def test_a_name_without_an_owner_is_left_to_sentence_transformers(monkeypatch):
    monkeypatch.setattr(models, "find_spec", lambda _: None)
    with pytest.raises(SubtopicError, match="a hub name like owner/model"):
        load_model("all-mpnet-base-v2")
    monkeypatch.setattr(models, "find_spec", lambda _: True)
    monkeypatch.setattr(models, "_by_sentence_transformers", str.upper)
    assert load_model("LaBSE") == "LABSE"


def test_weights_that_are_cut_short_are_an_error(tiny_bert):
    folder = tiny_bert()
    os.truncate(Path(folder, "model.safetensors"), 50_000)
    with pytest.raises(SubtopicError, match="cannot load the encoder"):
        load_model(folder)


def test_a_missing_runtime_names_the_extra(tiny_bert, monkeypatch):
    monkeypatch.setattr(models, "find_spec", lambda _: None)
    monkeypatch.setitem(sys.modules, "onnxruntime", None)
    for module in ("bert", "transformer"):
        monkeypatch.delitem(sys.modules, f"subtopic.engine.meaning.{module}", raising=False)
    with pytest.raises(SubtopicError, match=r"needs onnxruntime.*`models`"):
        load_model(tiny_bert())


@pytest.fixture(scope="module")
def references(tmp_path_factory):
    if not (python := os.environ.get("SUBTOPIC_TEST_SENTENCE_TRANSFORMERS")):
        pytest.skip("set SUBTOPIC_TEST_SENTENCE_TRANSFORMERS to a Python that has it and subtopic")
    folder = tmp_path_factory.mktemp("references")
    subprocess.run([python, Path(__file__).with_name("reference_models.py"), folder, *TEXTS], check=True)
    return folder


@pytest.mark.outside
@pytest.mark.parametrize(
    "name", ["poolings", "first token", "prompt", "unpooled prompt", "dense", "short", "older spelling"]
)
def test_vectors_are_those_of_sentence_transformers_but_for_rounding(references, name):
    expected = np.load(references / f"{name}.npy")
    errors = np.linalg.norm(load_model(str(references / name))(TEXTS) - expected, axis=1)
    assert (errors < 0.08 * np.linalg.norm(expected, axis=1)).all()


@pytest.mark.outside
def test_a_static_model_of_sentence_transformers_points_the_same_way(references):
    ours = load_model(str(references / "static")).form_vectors(["tax"])[0]
    theirs = np.load(references / "static.npy")[2]
    assert ours / np.linalg.norm(ours) == pytest.approx(theirs / np.linalg.norm(theirs), abs=1e-5)


@pytest.mark.outside
def test_any_other_model_runs_through_sentence_transformers(references):
    assert np.allclose(np.load(references / "through subtopic.npy"), np.load(references / "other network.npy"))
