import io
from itertools import combinations

import numpy as np
import pytest
from defusedxml import ElementTree
from plain import result_of, topic

from subtopic import SubtopicError
from subtopic.writers import View
from subtopic.writers.figures import lettering
from subtopic.writers.figures.files import draw, write
from subtopic.writers.summary.data import Asked


def crowd(labels, each=10):
    """Topics that lie on top of each other, and the view that draws them. The first one dies out."""
    count = each * len(labels)
    records = [{"day": f"2024-{1 + (n >= each) * (n % 12):02}-01"} for n in range(count)]
    topics = [topic(label, range(each * n, each * (n + 1))) for n, label in enumerate(labels)]
    places = np.random.default_rng(0).normal(0.5, 0.1, (count, 2))
    return result_of(records, *topics), {"asked": Asked(date="day"), "coordinates": lambda: places}


def written(labels, figure="map", format="svg"):
    result, view = crowd(labels)
    write(result, stream := io.BytesIO(), View(figure=figure, format=format, **view))
    return stream.getvalue()


def texts(svg):
    return [element.text for element in ElementTree.fromstring(svg).iter("{http://www.w3.org/2000/svg}text")]


@pytest.mark.slow
def test_labels_neither_collide_nor_leave_the_page():
    result, view = crowd([f"A rather long label of topic {number}" for number in range(60)])
    figure = draw(result, View(**view))
    boxes = [text.get_window_extent() for text in figure.axes[0].texts]
    assert len(boxes) >= 20
    assert not any(one.overlaps(other) for one, other in combinations(boxes, 2))
    assert all(figure.bbox.contains(*corner) for box in boxes for corner in box.corners())
    assert f"{len(boxes)} of 60 topics are labelled" in figure.get_supxlabel()


@pytest.mark.parametrize("figure", ["map", "sizes", "trend"])
def test_labels_stay_text_and_the_way_of_counting_is_said(figure):
    found = texts(written(["$5 or $\\x", "<b>&amp;", "a\x1b\ud800b", "手机银行", "بطاقة مفقودة"], figure))
    assert {"$5 or $\\x", "<b>&amp;", "a b", "手机银行", "بطاقة مفقودة"} <= set(found)
    assert any("its first topic" in text or "each of its topics" in text for text in found)


@pytest.mark.parametrize(("format", "start"), [("svg", b"<?xml"), ("pdf", b"%PDF"), ("png", b"\x89PNG")])
def test_the_same_result_gives_the_same_file(format, start):
    first = written(["Cards", "Fees"], "sizes", format)
    assert first.startswith(start)
    assert first == written(["Cards", "Fees"], "sizes", format)


def test_the_figures_show_the_summarys_numbers():
    result, _ = crowd(["Cards", "Fees", "PINs", "Apps"], each=40)
    assert [bar.get_width() for bar in result.plot("sizes").axes[0].patches] == [40] * 4
    cards = result.plot("trend", date="day").axes[1]
    assert (cards.get_title("left"), cards.texts[0].get_text()) == ("Cards", "▼ falling")
    assert cards.lines[0].get_ydata().tolist() == [40 / 50, *[0] * 11]


def test_letters_that_no_font_has_are_never_drawn_as_boxes(monkeypatch):
    monkeypatch.setattr(lettering, "_installed_fonts", list)
    with pytest.raises(SubtopicError, match="no installed font has the labels' letters 手机"):
        written(["手机"], "sizes", "png")
    assert {"手机", "Great"} <= set(texts(written(["手机", "Great 🥳"], "sizes")))


@pytest.mark.outside
@pytest.mark.filterwarnings("error")
def test_an_installed_font_is_found_for_chinese():
    if lettering.Lettering(["手"]).missing:
        pytest.skip("needs a Chinese font, such as Debian's fonts-wqy-microhei")
    assert crowd(["手机银行", "Fees"])[0].plot("sizes")._repr_png_().startswith(b"\x89PNG")


def test_a_figure_that_cannot_be_drawn_is_refused():
    result, _ = crowd(["Cards"])
    with pytest.raises(SubtopicError, match="did you mean 'sizes'"):
        result.plot("size")
    with pytest.raises(SubtopicError, match="date column"):
        result.plot("trend")
