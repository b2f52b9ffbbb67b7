import subprocess
import sys

import pandas as pd
import pytest

from wikiquality.analytics.grading.explain import explain
from wikiquality.analytics.grading.measures import REASON_COLUMNS
from wikiquality.analytics.grading.misrated import misrated
from wikiquality.core.errors import InputError
from wikiquality.loader.content.describe import FEATURE_NAMES
from wikiquality.loader.ratings.rules import load_rules

SCALE = load_rules("en").scale
FAMILIES = {"content": ["words", "references"]}
TYPICAL = {
    "Stub": (50, 0),
    "Start": (300, 3),
    "C": (900, 11),
    "B": (1500, 20),
    "GA": (2000, 40),
    "FA": (4000, 60),
}


def wiki(*cases, scale=SCALE, stubs=9):
    """Typical articles graded as rated, then cases of title, rating, words, references, probabilities."""
    rows = [
        (f"{name} {number}", name, *counts, {name: 1})
        for name, counts in TYPICAL.items()
        if name in scale.classes
        for number in range(stubs if name == "Stub" else 9)
    ]
    articles = pd.DataFrame([*rows, *cases], columns=["title", "rating", "words", "references", "grades"])
    grades = (
        pd.DataFrame(list(articles.pop("grades")), columns=list(scale.classes)).fillna(0).add_prefix("p_")
    )
    return articles.assign(off_scale=articles["title"] == "List"), FAMILIES, grades, scale


def test_the_most_confident_come_first_with_reasons():
    table = misrated(
        *wiki(
            ("Grown", "Start", 300, 41, {"B": 0.5, "GA": 0.2, "C": 0.3}),
            ("Decayed", "B", 20, 1, {"Stub": 0.9, "C": 0.1}),
            ("Close", "Start", 900, 11, {"C": 1}),
            ("Doubtful", "Start", 900, 11, {"B": 0.4, "C": 0.3, "Start": 0.3}),
            ("Good", "GA", 4000, 60, {"FA": 1}),
            ("Unrated", None, 50, 0, {"Stub": 1}),
            ("List", "FA", 50, 0, {"Stub": 1}),
        )
    )
    assert table.drop(columns="reasons").round(2).to_numpy().tolist() == [
        ["Decayed", "B", "Stub", 0.9, "down"],
        ["Grown", "Start", "B", 0.7, "up"],
    ]
    assert list(table["reasons"]) == [
        "20 words of prose; the typical B article has 1,500. 1 reference; the typical B article has 20.",
        "41 references; the typical Start article has 3.",
    ]


@pytest.mark.parametrize(
    ("direction", "start"),
    [("up", "Candidate for promotion to GA. No one count"), ("down", "Candidate for reassessment. 50 words")],
)
def test_reviewed_classes_make_candidates(direction, start):
    cases = wiki(("Strong", "C", 900, 11, {"GA": 1}), ("Weak", "FA", 50, 0, {"Stub": 1}))
    [reasons] = misrated(*cases, direction)["reasons"]
    assert reasons.startswith(start)


def test_the_rarity_of_a_class_is_not_held_against_its_articles():
    case = ("Rare", "C", 900, 11, {"Stub": 0.7, "C": 0.3})
    assert list(misrated(*wiki(case))["title"]) == ["Rare"]
    assert misrated(*wiki(case, stubs=100)).empty


def test_on_a_short_scale_the_next_class_is_far_enough():
    cases = wiki(("Grown", "Stub", 300, 3, {"Start": 1}), scale=load_rules("Stub,Start").scale)
    assert list(misrated(*cases)["title"]) == ["Grown"]


def test_an_empty_list_keeps_its_columns():
    assert list(misrated(*wiki())) == ["title", "rating", "predicted", "probability", "direction", "reasons"]


def test_an_unknown_direction():
    with pytest.raises(InputError, match="'up' or 'down'"):
        misrated(*wiki(), "sideways")


def test_explain():
    table = explain(*wiki(("Wren", None, 1200, 2, {"C": 0.6, "B": 0.4})), "Wren")
    assert table[["effect", "detail"]].to_numpy().tolist() == [
        ["grade", "Graded C with probability 60%; not rated"],
        ["raises", "1,200 words of prose; the typical C article has 900"],
        ["lowers", "2 references; the typical C article has 11"],
        ["lacks", "1,200 words of prose; the typical B article has 1,500"],
        ["lacks", "2 references; the typical B article has 20"],
    ]


def test_the_next_class_is_one_in_use_and_the_top_has_none():
    assert set(explain(*wiki(), "GA 0").query("effect == 'lacks'")["class"]) == {"FA"}
    assert list(explain(*wiki(), "FA 0")["effect"]) == ["grade"]


@pytest.mark.parametrize(("title", "message"), [("List", "off the scale"), ("Nothing", "no article called")])
def test_explain_needs_a_graded_article(title, message):
    with pytest.raises(InputError, match=message):
        explain(*wiki(("List", None, 1, 1, {})), title)


def test_reasons_use_features_that_the_loader_computes():
    assert set(REASON_COLUMNS) - set(FEATURE_NAMES) == {"length", "edits", "editors", "links_in"}


def test_interactive_commands_load_no_heavy_library():
    code = (
        "import sys, wikiquality.analytics.grading.explain, wikiquality.analytics.grading.misrated;"
        "print(*{'sklearn', 'scipy', 'numba'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == ""


def test_grades_are_matched_to_articles_by_index():
    articles, families, grades, scale = wiki(("Grown", "Stub", 900, 11, {"C": 1}))
    assert list(misrated(articles, families, grades[::-1], scale)["title"]) == ["Grown"]
