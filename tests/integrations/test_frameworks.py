"""With the real libraries, whose imports take seconds."""

import asyncio

import pytest
from corpora import HALVES, THEMES, embedded, themed

import subtopic

pytestmark = pytest.mark.slow

TEXTS = [f"{each['title']}. {each['snippet']}" for each in themed()]
METADATA = {"title": "One long report", "description": "The same in every chunk", "topic": "the user's own"}


def test_langchain_documents_are_clustered_by_their_content():
    from langchain_core.documents import Document

    result = subtopic.cluster([Document(text, metadata=METADATA) for text in TEXTS])
    assert result.clusters == subtopic.cluster(TEXTS).clusters
    assert result.counts_by("metadata.title")["coral reef"] == {"One long report": 8}


def test_llama_index_nodes_are_clustered_by_their_content_and_their_embeddings():
    from llama_index.core.schema import Document, NodeWithScore, TextNode

    for kind in (TextNode, Document, lambda **parts: NodeWithScore(node=TextNode(**parts), score=0.5)):
        nodes = [kind(text=text, metadata=METADATA) for text in TEXTS]
        assert subtopic.cluster(nodes).clusters == subtopic.cluster(TEXTS).clusters
        result = subtopic.cluster([kind(**record) for record in embedded()], vectors="embedding")
        assert sorted(sorted(topic.documents) for topic in result.clusters) == HALVES


def test_the_compressor_diversifies_and_labels_copies():
    from langchain_core.documents import Document

    from subtopic.integrations.langchain import SubtopicCompressor

    documents = [Document(text, id=str(number), metadata=dict(METADATA)) for number, text in enumerate(TEXTS)]
    kept = SubtopicCompressor(k=4).compress_documents(documents, "guides")
    assert {each.metadata["topic"].lower() for each in kept} == set(THEMES)
    assert [each.page_content for each in kept] == [TEXTS[int(each.id)] for each in kept]
    assert all(each.metadata == METADATA for each in documents)

    compressor = SubtopicCompressor(metadata_key="sense", settings={"n_clusters": 2})
    kept = asyncio.run(compressor.acompress_documents([*documents, Document("")], "guides"))
    assert (len(kept), kept[0].metadata["topic"], kept[-1].metadata) == (33, "the user's own", {"sense": None})
    assert len({each.metadata["sense"] for each in kept} - {None}) == 2
    assert compressor.compress_documents([], "guides") == []


def test_the_postprocessor_diversifies_and_labels_copies():
    from llama_index.core.schema import NodeWithScore, TextNode

    from subtopic.integrations.llama_index import SubtopicPostprocessor

    nodes = [NodeWithScore(node=TextNode(text=text, id_=str(rank)), score=-rank) for rank, text in enumerate(TEXTS)]
    kept = SubtopicPostprocessor(k=4).postprocess_nodes(nodes, query_str="guides")
    assert {each.metadata["topic"].lower() for each in kept} == set(THEMES)
    assert [(each.text, each.score) for each in kept] == [(TEXTS[int(each.id_)], -int(each.id_)) for each in kept]
    assert not any(each.metadata for each in nodes)
    assert len(asyncio.run(SubtopicPostprocessor().apostprocess_nodes(nodes))) == 32
    assert SubtopicPostprocessor().postprocess_nodes([]) == []
    assert SubtopicPostprocessor.from_dict(SubtopicPostprocessor(k=4).to_dict()).k == 4


def test_a_misspelt_setting_is_refused():
    from subtopic.integrations.langchain import SubtopicCompressor
    from subtopic.integrations.llama_index import SubtopicPostprocessor

    for adapter in (SubtopicCompressor, SubtopicPostprocessor):
        with pytest.raises(ValueError, match="top_n"):
            adapter(top_n=3)
