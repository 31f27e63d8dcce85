import subtopic


def test_a_file_in_an_unlisted_language_can_be_searched(tmp_path):
    path = tmp_path / "news.txt"
    path.write_text("தங்கம் விலை உயர்ந்தது\nஇன்று கனமழை பெய்தது\n", encoding="utf-8")
    assert [record["text"] for record in subtopic.search(str(path), "கனமழை")] == ["இன்று கனமழை பெய்தது"]
