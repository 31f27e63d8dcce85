import io
import json

import pytest
from corpora import about
from python_calamine import CalamineWorkbook

import subtopic

RECORDS = [
    {"text": text, "shop": "AB"[number % 2], "stars": number % 5, "day": f"0{number % 3 + 1}/04/2024"}
    for number, text in enumerate(about("solar panel", "red wine"))
]
ASKED = {"by": ["shop"], "mean": ["stars"], "date": "day", "every": "month"}


@pytest.mark.parametrize("asked", [ASKED, {}])
def test_the_summary_is_the_librarys(client, asked):
    answer = client.post("/v1/cluster", json={"documents": RECORDS, "summary": asked}).json()
    assert answer["summary"] == subtopic.cluster(RECORDS).summary(**asked).to_dict()


def test_an_upload_comes_back_as_a_workbook_with_its_warnings(client):
    response = client.post("/v1/upload", params={"format": "xlsx", "summary": json.dumps(ASKED)}, json=RECORDS)
    assert "By shop" in CalamineWorkbook.from_filelike(io.BytesIO(response.content)).sheet_names
    assert "the day or the month first" in response.headers["subtopic-warnings"]


@pytest.mark.parametrize(
    ("asked", "cause"),
    [({"by": ["shpo"]}, "'shpo' matches nothing"), ({"bye": []}, "summary.bye"), ({"every": "age"}, "summary.every")],
)
def test_a_bad_summary_is_a_bad_request(client, asked, cause):
    response = client.post("/v1/cluster", json={"documents": RECORDS, "summary": asked})
    assert (response.status_code, cause in response.json()["error"]) == (400, True)
