"""Results whose topics are given, for testing what is made of them."""

from subtopic import Documents, Semantic, Topic
from subtopic.api.reporting import Reporting
from subtopic.base.layout import Layout


def topic(label, members, *children):
    members = members if isinstance(members, dict) else dict.fromkeys(members, 0.5)
    return Topic((label,), tuple(members), tuple(members.values()), (), 0.5, children)


def result_of(records, *topics):
    records = [{"text": f"Text {number}"} | record for number, record in enumerate(records)]
    rest = tuple(sorted(set(range(len(records))).difference(*(each.documents for each in topics))))
    return Reporting(topics, rest, Documents(records), "", "en", Semantic(), Layout(("text",)))
