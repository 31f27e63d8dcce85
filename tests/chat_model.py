"""Plays a language model, for `replay.serving`."""

import json


def saying(content):
    return {"choices": [{"message": {"role": "assistant", "content": content}}]}


def question_in(request):
    return json.loads(request.parameters["messages"][-1]["content"])


def named_after_drafts(request):
    drafts = {number: group["draft_name"] for number, group in question_in(request)["groups"].items()}
    names = {
        number: {"name": f"All about {draft}", "summary": f"These texts discuss {draft}."}
        for number, draft in drafts.items()
    }
    return saying(json.dumps(names))
