import pytest
from hypothesis import given
from hypothesis import strategies as st

from subtopic.engine.text.cleaning import clean


@pytest.mark.parametrize(
    ("raw", "cleaned"),
    [
        ("<em>big</em> <b>cat</b>s", "big cats"),
        ('<span class="searchmatch">big</span> cat', "big cat"),
        ("<hl>big</hl> cat", "big cat"),
        ("a cut <b>highlight", "a cut highlight"),
        ("&amp;lt;b&amp;gt;big&amp;lt;/b&amp;gt; &amp;amp; small", "big & small"),
        ("one<br>two<p>three", "one\ntwo\nthree"),
        ("H<sub>2</sub>O", "H2O"),
        ("before<script>alert(1)</script><!-- note -->after", "before after"),
        ("a line so long that it is a wrapped\r\nline\r\nnext", "a line so long that it is a wrapped line\nnext"),
        ("\x1b[32mpassed\x1b[0m\x00 soft\u00adware", "passed software"),
        ("cafe\u0301\u00a0 noir", "café noir"),
        ("Findings. © 2019 Elsevier B.V. All rights reserved.", "Findings."),
        ("Findings. Copyright © 2020. Published by Elsevier Inc.", "Findings."),
        ("Findings. Copyright 2002 Wiley-Liss, Inc.", "Findings."),
        ("Findings. © 2021. The Author(s), under exclusive licence to Springer Nature.", "Findings."),
        ("© 2018 The Authors. Bees dance.", "Bees dance."),
        ("Findings. This article is protected by copyright. All rights reserved.", "Findings."),
        ("Findings. This is an open access article under the CC BY license.", "Findings."),
        ("Findings. Published by Elsevier Inc.", "Findings."),
        ("Findings. (PsycINFO Database Record (c) 2016 APA, all rights reserved)", "Findings."),
        ("<div>a cut page", "a cut page"),
        ("[No abstract available]", ""),
    ],
)
def test_what_is_not_content_goes(raw, cleaned):
    assert clean(raw) == cleaned


@pytest.mark.parametrize(
    "text",
    [
        "List<string> and Vector<Table>",
        "a < b and c > d",
        "if a <b and c> d",
        "R&D at AT&T, page?a=1&copy=2",
        "How do I escape <script> tags?",
        "Acme© printer jams",
        "Copyright law in France",
        "option (c) is wrong",
        "Copyright 2019 directive explained",
        "Section 501(c) 2020 Filing deadline",
        "Copyright 1976 Act explained for teachers",
        "Copyright 1976 Act Explained",
        "The Copyright 1976 Act and fair use",
        "My footer shows (c) 2023 Acme and the payment page then crashes",
        "My footer shows © 2023 Acme",
        "It says © 2023 Acme, all rights reserved, and then the page crashes",
        "Wrong year. © 2023 Acme should read 2024",
        "How to type © symbol on a Mac",
        "How to centre a <div>?",
        "<table> border",
    ],
)
def test_text_that_only_looks_like_markup_or_a_notice_stays(text):
    assert clean(text) == text


def test_a_pile_of_combining_marks_is_cut_short():
    cleaned = clean("x" + "\u0301\u0316" * 40_000 + " ray")
    assert (len(cleaned), cleaned[0], cleaned[-4:]) == (35, "x", " ray")


@given(st.text(st.characters(codec=None) | st.sampled_from("<>&;#\n\x00\x01\x02\ud800")))
def test_no_control_character_survives(text):
    cleaned = clean(text)
    assert not [c for c in cleaned if c < " " and c != "\n"]
    assert cleaned.encode().decode() == cleaned.strip()
