import datetime
import math

import pandas
import pytest
from hypothesis import given
from hypothesis import strategies as st

from subtopic import LimitError, SubtopicError
from subtopic.writers.summary.columns import groups_of
from subtopic.writers.summary.numbers import read_numbers
from subtopic.writers.summary.periods import UNDATED, read_periods


def column(*values):
    return [{"x": value} for value in values]


def periods(*values, every="day", order=None):
    read = read_periods(column(*values), "x", every, order)
    return [None if place == UNDATED else read.names[place] for place in read.places], " ".join(read.notes)


@pytest.mark.parametrize(
    "written",
    [
        *("2024-03-04", "2024-03-04T23:30:00-08:00", "2024/03/04", "2024.3.4 10:00", "20240304", "2024 Mar 4"),
        *("4/3/2024", "04.03.24", "04-03-2024 11:59 PM", "4 March 2024", "March 4th, 2024", "4-Mar-24"),
        *("Mon, 04 Mar 2024 23:00:00 -0500", "Mon Mar 04 10:00:00 +0000 2024", "04/Mar/24 9:15 AM"),
        *(1709550000, "1709550000000", 45355.5, datetime.date(2024, 3, 4), pandas.Timestamp("2024-03-04 10:00")),
    ],
)
def test_dates_are_read_as_people_write_them(written):
    assert periods(written, "25/03/2024") == (["2024-03-04", "2024-03-25"], "")


def test_one_date_settles_the_order_of_the_whole_column():
    assert periods("03/04/2024", "13/04/2024") == (["2024-04-03", "2024-04-13"], "")
    assert periods("03/04/2024", "04/13/2024") == (["2024-03-04", "2024-04-13"], "")


def test_an_order_that_is_in_doubt_is_said_and_can_be_given():
    days, note = periods("03/04/2024", "05/05/2024")
    assert (days[0], "could have the day or the month first" in note) == ("2024-03-04", True)
    assert periods("03/04/2024", order="dmy") == (["2024-04-03"], "")
    assert periods("03.04.2024")[0] == ["2024-04-03"]
    assert "except for dates such as 04/13/2024" in periods("13/04/2024", "14/04/2024", "04/13/2024")[1]


def test_what_is_no_date_is_left_out_and_said():
    days, note = periods(*["2024-03-04"] * 60, None, "soon", "March 4", "1900-01-01", "9999-12-31", "2024", "3.14")
    assert days[60:] == [None] * 7
    assert "3 values left out as not readable as a date, such as 'soon'" in note
    assert "2 values left out as far from all other dates" in note
    assert "1 value left out as without a day, such as '2024'" in note


@pytest.mark.parametrize(
    ("every", "names"),
    [
        ("week", ["2024-W52", "2025-W01", "2025-W02"]),
        ("month", ["2024-12", "2025-01"]),
        ("quarter", ["2024-Q4", "2025-Q1"]),
        ("year", ["2024", "2025"]),
    ],
)
def test_periods_run_without_gaps(every, names):
    assert read_periods(column("2024-12-29", "2025-01-06"), "x", every).names == names


@pytest.mark.parametrize(
    ("dates", "every"),
    [
        (("2024-01-01", "2024-01-20"), "day"),
        (("2024-01-01", "2024-12-31"), "month"),
        (("Jan 2024", "2024-02"), "month"),
        ((2023, 2024.0), "year"),
    ],
)
def test_the_period_is_chosen_from_the_dates(dates, every):
    assert read_periods(column(*dates), "x").every == every


def test_a_series_that_cannot_be_made_is_refused():
    with pytest.raises(SubtopicError, match="name no month"):
        periods(2023, 2024, every="month")
    with pytest.raises(LimitError, match="days, past the limit"):
        periods("1990-01-01", "2024-01-01")


def test_many_timestamps_are_grouped_but_years_ids_and_versions_are_not():
    stamps = [f"2024-{month:02}-{day:02} 10:00" for month in range(1, 13) for day in range(1, 9)]
    assert groups_of(column(*stamps, None), "x").names == [*(f"2024-{month:02}" for month in range(1, 13)), "(blank)"]
    for values in (range(1950, 2024), range(45_000, 45_050), [f"3.{n // 10}.{n}" for n in range(10, 60)]):
        assert len(groups_of(column(*values), "x").names) == len(values)


@pytest.mark.parametrize(
    ("written", "numbers"),
    [
        ([4, 2.5, "-3", "1e3", ".5", "45%"], [4, 2.5, -3, 1000, 0.5, 45]),
        (["$1,200.50", "(30)", "-£2", "1,000", "USD 7", "1,00,000"], [1200.5, -30, -2, 1000, 7, 100_000]),
        (["1.200,50 €", "4,5", "1.000", "1 000"], [1200.5, 4.5, 1000, 1000]),
        (["5 - Very good", "4/5", "3 out of 5", "1 star"], [5, 4, 3, 1]),
        ([True, False, "yes"], [1, 0, 1]),
    ],
)
def test_numbers_are_read_as_people_write_them(written, numbers):
    read = read_numbers(column(*written), "x")
    assert (read.values, read.notes) == (numbers, [])


@pytest.mark.parametrize("written", ["N/A", "10-20", "1.2k", "2024-03-04", "04.03.2024", "1:30", "1e999", "No"])
def test_what_is_no_number_is_left_out_and_said(written):
    read = read_numbers(column("2.5", written), "x")
    assert math.isnan(read.values[1])
    assert repr(written) in read.notes[0]


def test_a_comma_that_could_be_either_mark_is_said():
    assert "read as marking thousands" in read_numbers(column("1,250"), "x").notes[0]


@given(st.lists(st.text("0123456789./-:, TZ+eMar", max_size=22), max_size=20))
def test_any_text_is_read_or_left_out(texts):
    assert read_numbers(column("7", "8", "9", *texts), "x").values[0] == 7
    assert periods(*["2024"] * 400, *texts, every="year")[0][0] == "2024"
