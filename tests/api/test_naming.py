import csv
import io

import openpyxl
import pytest
from corpora import MONEY, PETS, themed

import subtopic
from subtopic import SubtopicError
from subtopic.api import naming
from subtopic.base.options import ALGORITHMS
from subtopic.base.package import EXAMPLE
from subtopic.base.topics import walk
from subtopic.writers import View, csv_file, html_file, tree, writer_of


def loudly(topic):
    return f"{topic.label}!", f"All about {topic.label}."


def topics(result):
    return [line[-1] for line in walk(result.clusters)]


def written(writer, result):
    stream = io.BytesIO()
    writer.write(result, stream, View())
    return stream.getvalue().decode()


@pytest.mark.parametrize("algorithm", ALGORITHMS)
def test_only_the_names_change_and_the_old_label_is_the_first_alternative(algorithm):
    documents = subtopic.read(EXAMPLE)
    plain, named = (subtopic.cluster(documents, algorithm=algorithm, namer=namer) for namer in (None, loudly))
    assert [(topic.labels[:2], topic.summary, topic.documents) for topic in topics(named)] == [
        ((f"{topic.label}!", topic.label), f"All about {topic.label}.", topic.documents) for topic in topics(plain)
    ]
    assert named.warnings == ()


def test_a_namer_is_told_of_a_topic_and_its_family_and_of_no_other_column():
    documents = [{"text": text, "email": "private@example.org"} for text in PETS + MONEY]
    told = []
    result = subtopic.cluster(documents, fields=["text"], query="help", n_clusters=2, namer=told.append)
    assert result == subtopic.cluster(documents, fields=["text"], query="help", n_clusters=2)
    first, second = (next(each for each in told if each.label == topic.label) for topic in result.clusters)
    assert (first.parent, first.siblings, first.query, first.language) == (None, (second.label,), "help", "en")
    assert set(first.examples) == {documents[position]["text"] for position in result.clusters[0].documents}
    assert "private" not in repr(told)


def test_a_sub_topic_is_told_of_its_parent():
    told = []
    result = subtopic.cluster(subtopic.read(EXAMPLE), n_clusters=2, namer=told.append)
    families = {(line[-2].label, line[-1].label) for line in walk(result.clusters) if len(line) > 1}
    assert {(each.parent, each.label) for each in told if each.parent} == families != set()


def test_names_survive_saving_and_assigning(tmp_path):
    result = subtopic.cluster(themed(), namer=loudly)
    result.save(tmp_path / "topics")
    loaded = subtopic.load(tmp_path / "topics")
    assert loaded == result
    assigned = loaded.assign(["Something new"])
    assert [(each.label, each.summary) for each in topics(assigned)] == [
        (each.label, each.summary) for each in topics(result)
    ]
    assert loaded.explain(loaded.clusters[0], loaded.clusters[0].documents[0])


@pytest.mark.parametrize(
    ("namer", "reason"),
    [
        (lambda _: 1 / 0, "ZeroDivisionError"),
        (lambda _: {"name": "x"}, "not dict"),
        (lambda _: ("x", 5), "not tuple"),
        (lambda _: " ** ", "blank"),
        (lambda _: "long " * 20, "longer than"),
        (lambda _: "Cheap pills", "banned"),
    ],
)
def test_a_bad_answer_leaves_the_label_with_one_warning(namer, reason):
    options = {"banned_labels": ["glob:cheap *"]}
    with pytest.warns(UserWarning, match=reason) as warned:
        result = subtopic.cluster(themed(), namer=namer, options=options)
    assert result == subtopic.cluster(themed(), options=options)
    assert result.to_dict()["warnings"] == [str(each.message) for each in warned] == [*result.warnings[:1]]


def test_no_topic_takes_the_name_of_a_sibling_or_of_its_parent():
    with pytest.warns(UserWarning, match="sibling"):
        result = subtopic.cluster(subtopic.read(EXAMPLE), n_clusters=2, namer=lambda _: "Same")
    assert [topic.label for topic in result.clusters].count("Same") == 1
    assert not any(line[-1].label == line[-2].label for line in walk(result.clusters) if len(line) > 1)


def test_past_the_limit_the_top_level_comes_first(monkeypatch):
    monkeypatch.setattr(naming, "MOST_TOPICS", 2)
    with pytest.warns(UserWarning, match="only 2 topics are named"):
        result = subtopic.cluster(subtopic.read(EXAMPLE), n_clusters=2, namer=loudly)
    assert [topic for topic in topics(result) if topic.summary] == list(result.clusters)


def test_what_a_namer_says_shows_in_the_outputs_as_text():
    def namer(topic):
        return f"=1+{topic.label}\n\x1b[2J", "=2 [bold]</script><img src=x>\ud800" + " on" * 200

    result = subtopic.cluster(PETS + MONEY, namer=namer)
    summary = result.to_dict()["clusters"][0]["summary"]
    assert (summary[:29], len(summary) <= 300) == ("=2 [bold]</script><img src=x>", True)
    assert "=2 [bold]</script>" in written(tree, result)
    assert "\x1b" not in written(tree, result)
    row = next(csv.DictReader(io.StringIO(written(csv_file, result))))
    assert (row["topic"][:4], row["topic_summary"][:3]) == ("'=1+", "'=2")
    assert "<img src=x>" not in written(html_file, result)
    assert r"Summary: =2 \[bold\]\</script>" in result.to_markdown()
    writer_of("xlsx").write(result, stream := io.BytesIO(), View())
    cells = [cell for row in openpyxl.load_workbook(stream).worksheets[0] for cell in row]
    assert {cell.data_type for cell in cells if cell.value == summary} == {"s"}


def test_a_namer_that_is_no_function_is_refused():
    with pytest.raises(SubtopicError, match="namer must be a function"):
        subtopic.cluster(PETS, namer="gpt")
