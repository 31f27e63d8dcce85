"""The text is what a record's author wrote. The records are shaped like those that services export."""

import pytest
from reading import SAID

from subtopic.base.documents import gather

TITLES = [" ".join(text.split()[-4:]) for text in SAID]
BIOS = [f"{job} who loves long walks, old films and strong coffee in {job}ville" for job in "Ab Cd Ef Gh Ij Kl".split()]
OTHER = [" ".join(reversed(text.split())) + " as we see it" for text in SAID]
CANNED = [f"Hello {name}, thank you for writing to us. We will look into it soon." for name in "ABCDEF"]
BLURB = "A light and sturdy kettle that boils a litre of water in two minutes"


def paragraphs(text):
    return {"type": "doc", "content": [{"type": "paragraph", "content": [{"type": "text", "text": text}]}]}


EXPORTS = {
    "helpdesk": (
        lambda n: {"subject": TITLES[n], "raw_subject": TITLES[n], "description": SAID[n], "via": {"channel": "web"}},
        ("subject", "description"),
    ),
    "helpdesk table": (
        lambda n: {"Ticket Subject": TITLES[n], "Ticket Description": SAID[n], "Resolution": OTHER[n]},
        ("Ticket Subject", "Ticket Description"),
    ),
    "issue tracker": (
        lambda n: {
            "key": f"A-{n}",
            "fields": {
                "status": {"description": OTHER[n]},
                "summary": TITLES[n],
                "description": paragraphs(SAID[n]),
                "project": {"description": BLURB},
            },
        },
        ("fields.summary", "fields.description.content.content.text"),
    ),
    "conversations": (
        lambda n: {
            "title": None,
            "source": {"subject": TITLES[n], "body": SAID[n]},
            "parts": {"parts": [{"body": CANNED[n]}]},
        },
        ("source.subject", "source.body"),
    ),
    "app store feed": (
        lambda n: {"author": {"name": {"label": "x"}}, "title": {"label": TITLES[n]}, "content": {"label": SAID[n]}},
        ("title.label", "content.label"),
    ),
    "app store table": (
        lambda n: {"Review Title": TITLES[n], "Review": SAID[n], "Developer Response": OTHER[n]},
        ("Review Title", "Review"),
    ),
    "replies in another language": (lambda n: {"Arvostelu": SAID[n], "Vastaus": CANNED[n]}, ("Arvostelu",)),
    "owner's answers": (lambda n: {"Bewertung": SAID[n], "Antwort des Inhabers": OTHER[n]}, ("Bewertung",)),
    "forum posts": (
        lambda n: {"data": {"title": TITLES[n], "selftext": SAID[n], "selftext_html": f"<p>{SAID[n]}</p>"}},
        ("data.title", "data.selftext"),
    ),
    "chat": (
        lambda n: {"text": SAID[n], "user_profile": {"title": TITLES[n]}, "files": [{"title": f"image{n}.png"}]},
        ("text",),
    ),
    "video comments": (
        lambda n: {"snippet": {"top": {"snippet": {"textDisplay": f"<b>{SAID[n]}</b>", "textOriginal": SAID[n]}}}},
        ("snippet.top.snippet.textDisplay",),
    ),
    "posts with a profile": (lambda n: {"post": SAID[n], "user": {"description": BIOS[n]}}, ("post",)),
    "posts with an account": (lambda n: {"record": {"text": SAID[n]}, "author": {"text": BIOS[n]}}, ("record.text",)),
    "flat posts": (lambda n: {"tweet": SAID[n], "user_description": BIOS[n], "user_bio": BIOS[n]}, ("tweet",)),
    "posts with a bare biography": (lambda n: {"description": BIOS[n], "tweet": SAID[n]}, ("tweet",)),
    "posts with a quotation": (lambda n: {"post": SAID[n], "quoted": {"text": OTHER[n]}}, ("post",)),
    "cut texts": (lambda n: {"text": SAID[n][:20] + "…", "more": {"whole": SAID[n]}}, ("more.whole",)),
    "some cut texts": (
        lambda n: {"text": SAID[n][:20] + "...", "note": {"text": SAID[n]}} if n % 2 else {"text": SAID[n]},
        ("note.text", "text"),
    ),
    "a product's description": (lambda n: {"description": BLURB, "opinion": SAID[n]}, ("opinion",)),
    "a product's title too": (
        lambda n: {"title": "Steel kettle with a whistle", "description": BLURB, "comment": SAID[n]},
        ("comment",),
    ),
    "a form's constant text": (lambda n: {"Text": BLURB, "Answer": SAID[n]}, ("Answer",)),
    "a product's title": (lambda n: {"product_title": BLURB, "review_body": SAID[n]}, ("review_body",)),
    "a deep title": (
        lambda n: {"journal": {"title": OTHER[n]}, "meta": {"title": {"value": TITLES[n]}}, "abstract": SAID[n]},
        ("meta.title.value", "abstract"),
    ),
    "a title by another name": (
        lambda n: {"Source title": OTHER[n], "Paper Title": TITLES[n], "Abstract": SAID[n]},
        ("Paper Title", "Abstract"),
    ),
    "a short description": (
        lambda n: {"short_description": TITLES[n], "description": SAID[n]},
        ("short_description", "description"),
    ),
    "a job title": (lambda n: {"Job title": TITLES[n], "Comment": SAID[n]}, ("Comment",)),
    "German": (lambda n: {"Betreff": TITLES[n], "Nachricht": SAID[n]}, ("Betreff", "Nachricht")),
    "French": (lambda n: {"Titre": TITLES[n], "Résumé": SAID[n]}, ("Titre", "Résumé")),
    "only replies": (lambda n: {"id": n, "reply": SAID[n]}, ("reply",)),
    "only biographies": (lambda n: {"user": {"name": "x", "description": BIOS[n]}}, ("user.description",)),
    "an embedding": (lambda n: {"vector": [0.5] * 300, "said": SAID[n]}, ("said",)),
}


@pytest.mark.parametrize("name", EXPORTS)
def test_the_authors_own_words_are_chosen(name):
    record, fields = EXPORTS[name]
    assert gather(list(map(record, range(6))))[1].fields == fields
