import subtopic

DOCUMENTS = ["@acme_help late parcel, rude driver", "@acme_help lost parcel, careless driver", "n/a"]


def test_the_answer_says_what_was_set_aside_unless_it_is_kept(client):
    answer = client.post("/v1/cluster", json={"documents": DOCUMENTS}).json()
    assert answer["set_aside"] == {"wrapping": {"@handles": 2}, "non_answers": [2]}
    kept = client.post("/v1/cluster", json={"documents": DOCUMENTS, "options": {"keep_wrapping": True}}).json()
    assert "set_aside" not in kept


def test_topics_come_with_their_passages(client):
    answer = client.post("/v1/cluster", json={"documents": DOCUMENTS, "options": {"passages": True}}).json()
    assert answer == subtopic.cluster(DOCUMENTS, passages=True).to_dict()
    assert {"rude driver", "careless driver"} in [set(topic["passages"]) for topic in answer["clusters"]]
