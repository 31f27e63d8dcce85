"""Wrapped texts give the topics that their messages would."""

import random

import pytest

import subtopic

MESSAGES = [
    f"{opening} {subject} {ending}"
    for subjects, endings in [
        (["parcel delivery", "courier delivery"], ["came late", "was soaked", "never arrived", "went next door"]),
        (["password reset", "login password"], ["has expired", "is rejected", "locks me out", "loops forever"]),
        (["refund payment", "invoice refund"], ["is too small", "was declined", "takes weeks", "got reversed"]),
    ]
    for opening, subject in zip(("My", "The"), subjects, strict=True)
    for ending in endings
]
THREE_EIGHTS = [list(range(start, start + 8)) for start in (0, 8, 16)]
NAMES = "Ann Lee|Bo Chen|Cy Diaz|Di Fox|Ed Gray|Flo Hall|Gus Ito".split("|")
FOOTER = "This message is confidential. If it reached you by mistake, notify the sender."
SHAPES = {
    "mail": "Hi team,\n\n{message}\n\nKind regards,\n{name}\nPurchasing Manager\n" + FOOTER,
    "mail on one line": "Dear Support, {message}. Kind regards, {name} Purchasing Manager",
    "German": "Guten Tag,\n{message}\nMit freundlichen Grüßen\n{name}\nEinkauf",
    "Russian": "Здравствуйте! {message}\n\nС уважением,\n{name}",
    "reply": "{message}\n\nOn 3 May 2024 at 09:12, Help <help@example.org> wrote:\n> {other}",
    "Outlook reply": "{message}\n\nFrom: {name}\nSent: 3 May 2024 09:12\nTo: Help\nSubject: Hello\n\n{other}",
    "forward": "---------- Forwarded message ---------\nFrom: {name}\nTo: Help\n\n{message}",
    "form": "Full name: {name}\nHow can we help?\n{message}\nI accept the privacy policy: Yes",
    "Markdown": "### Describe the bug\n**{message}**\n![screenshot](https://example.org/a.png)",
    "tweet": "RT @jo_example: @acme_help {message}",
    "Jira": "[~{name[0]}.smith] {message}",
    "site": "{message} | Acme Community Forum",
    "abstract": "BACKGROUND: {message}. METHODS: RESULTS:",
}


def wrapped(shape, messages=MESSAGES):
    chance = random.Random(0)
    return [shape.format(message=each, name=chance.choice(NAMES), other=chance.choice(MESSAGES)) for each in messages]


def groups(result):
    return sorted(sorted(topic.documents) for topic in result.clusters)


@pytest.mark.parametrize("shape", SHAPES.values(), ids=SHAPES)
def test_only_the_message_is_clustered(shape):
    documents = wrapped(shape)
    result = subtopic.cluster(documents)
    assert [result.set_aside.messages[place][0].rstrip(".") for place in range(24)] == MESSAGES
    assert groups(result) == THREE_EIGHTS
    assert [record["text"] for record in result.documents] == documents


def test_what_was_set_aside_is_counted_and_can_be_kept():
    documents = [text + f". {FOOTER}" * (place % 4 == 0) for place, text in enumerate(MESSAGES)]
    result = subtopic.cluster(documents)
    assert groups(result) == THREE_EIGHTS
    assert result.to_dict()["set_aside"] == {
        "wrapping": {'"This message is confidential."': 6, '"If it reached you by mistake, notify the sender."': 6},
        "non_answers": [],
    }
    kept = subtopic.cluster(documents, options={"keep_wrapping": True})
    assert list(range(0, 24, 4)) in groups(kept)
    assert "set_aside" not in kept.to_dict()


def test_saved_topics_remember_the_wrapping(tmp_path):
    shape = "{message} | Password Login Reset Ltd Customer Portal"
    result = subtopic.cluster(wrapped(shape))
    result.save(tmp_path / "saved")
    loaded = subtopic.load(tmp_path / "saved")
    assert loaded.to_dict() == result.to_dict()
    assert groups(loaded.assign(wrapped(shape))) == THREE_EIGHTS
    alone = loaded.assign(wrapped(shape, ["A late parcel"]))
    assert alone.set_aside.messages == {0: ("A late parcel",)}
    assert alone.clusters == loaded.assign(["A late parcel"]).clusters


def test_what_many_say_is_a_topic_with_or_without_details():
    details = ["", " It broke on Monday.", " We are in Leeds.", " Second time now.", " Ask my colleague."]
    result = subtopic.cluster(MESSAGES + ["Printer jams." + detail for detail in details] * 100)
    assert not result.set_aside
    assert sorted(result.clusters[0].documents) == list(range(24, 524))


def test_among_stock_sentences_only_an_optional_one_is_wrapping():
    faults = ["The app crashes.", "My parcel is late.", "I want a refund.", "The price is too high."]
    details = ["It was on Monday.", "I rang on Monday.", "We are in Leeds.", "Leeds is far.", "It is a gift."] * 2
    documents = [
        f"{detail} {fault}{footer}" for fault in faults for detail in details for footer in ("", " Sent by Acme Mail.")
    ]
    assert subtopic.cluster(documents).set_aside.wrapping == {'"Sent by Acme Mail."': 40}


@pytest.mark.parametrize("lengths", [(1, 2, 3), (2, 3), (2,)])
def test_answers_made_of_the_same_few_sentences_lose_none(lengths):
    chance = random.Random(0)
    answers = [". ".join(chance.sample(MESSAGES[::2], chance.choice(lengths))) for _ in range(300)]
    assert not subtopic.cluster(answers).set_aside


def test_a_subject_that_goes_with_its_messages_stays():
    subjects = ["Shipping trouble", "Account access", "Money back"]
    documents = [{"subject": subjects[place // 8], "body": text} for place, text in enumerate(MESSAGES)]
    assert not subtopic.cluster(documents).set_aside


@pytest.mark.parametrize(
    "text",
    [
        "Why is @Override needed on a[i](x) and **kwargs?",
        "On Monday at 10:30 the printer failed: paper jam",
        "The error says:\n> disk full",
        "I flew from: Leeds, and the bag is lost",
    ],
)
def test_what_only_looks_like_wrapping_stays(text):
    assert not subtopic.cluster([*MESSAGES, text]).set_aside


def test_answers_that_say_nothing_are_counted_and_make_no_topic():
    nothing = ["no", "N/A", "Don't know.", "Nothing really, thanks!", "-", "keine Ahnung", "特になし"] * 10
    result = subtopic.cluster([*MESSAGES, *nothing, "", "No parking"])
    assert result.set_aside.non_answers == tuple(range(24, 94))
    assert groups(result) == THREE_EIGHTS
    assert result.assign(["idk", MESSAGES[0]]).set_aside.non_answers == (0,)


def test_a_search_result_is_no_answer():
    assert not subtopic.cluster([*MESSAGES, "Nothing"], query="films").set_aside


@pytest.mark.parametrize("name", ["tickets_with_signatures.jsonl", "tweets_mentions.txt"])
def test_exports_give_their_three_topics(shared, name):
    result = subtopic.cluster(subtopic.read(shared / "faults" / name))
    assert groups(result) == [list(range(start, start + 6)) for start in (0, 6, 12)]


@pytest.mark.parametrize(
    "shape",
    [
        "お世話になっております。\n{message}\nよろしくお願いいたします。\n{name}",
        "お世話になっております。{firm}の{name}です。\n\n{message}\n\nよろしくお願いいたします。\n\n{firm} {name}",
    ],
)
def test_a_letter_in_a_script_without_spaces_loses_its_courtesies(shape):
    things = ["注文した荷物", "新しいパスワード", "先月の請求書", "返品した商品"]
    troubles = ["がまだ届いていません。", "について確認したいです。", "に間違いがあるようです。", "を変更できますか。"]
    messages = [thing + trouble for thing in things for trouble in troubles]
    names, firms = ["田中", "鈴木", "佐藤", "高橋"] * 4, ["山川商事", "青空工業", "北野電機"] * 6
    letters = [shape.format(message=a, name=b, firm=c) for a, b, c in zip(messages, names, firms, strict=False)]
    assert [left for (left,) in subtopic.cluster(letters).set_aside.messages.values()] == messages


def test_a_sentence_about_the_signer_stays():
    messages = [f"Please unlock the account of Ann Lee.\n{each}" for each in MESSAGES[:1]] + MESSAGES[1:]
    result = subtopic.cluster([f"Hi,\n{each}\nKind regards,\nAnn Lee" for each in messages])
    assert result.set_aside.messages[0] == (messages[0],)
