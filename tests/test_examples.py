"""The scripts in examples/, run as a user would run them, on the simulated wiki."""

import subprocess
import sys
from pathlib import Path

import mwparserfromhell
import pytest

EXAMPLES = Path(__file__).parent.parent / "examples"


def run(script, *arguments):
    command = [sys.executable, EXAMPLES / script, *arguments]
    return subprocess.run(command, capture_output=True, encoding="utf-8", check=False)


def test_review_lists_the_misrated_articles_as_wikitext(demo, demo_folder):
    done = run("wikiproject_review.py", demo_folder, "--limit", "5")
    assert done.returncode == 0, done.stderr

    sections = mwparserfromhell.parse(done.stdout).get_sections(levels=[2])
    listed = [[str(link.title) for link in section.filter_wikilinks()] for section in sections]
    assert listed == [demo.misrated(direction)["title"][:5].tolist() for direction in ("up", "down")]
    assert any(listed)
    assert demo.misrated()["reasons"][0] in done.stdout


def test_review_of_an_empty_workspace_says_so(tmp_path):
    done = run("wikiproject_review.py", tmp_path / "empty")
    assert (done.returncode, done.stdout) == (1, "")
    assert done.stderr.startswith("Error: ")


def test_research_answers_its_three_questions(demo, demo_folder):
    done = run("research.py", demo_folder)
    assert done.returncode == 0, done.stderr
    measures, authorship, colleagues = (
        {row[0]: row[1:] for row in map(str.split, table.splitlines()[3:])}
        for table in done.stdout.split("\n\n")
    )

    featured = demo.scores().query("rating == 'FA'")
    assert float(measures["FA"][1]) == pytest.approx(featured["longevity"].median(), abs=0.001)
    main_authors = featured["title"].map(lambda title: demo.authors(title)["main"].sum())
    assert float(authorship["FA"][0]) == main_authors.median()

    editor, (colleague, similarity) = next(iter(colleagues.items()))
    one, other = (set(demo.query("articles-by", editor=name)["title"]) for name in (editor, colleague))
    assert float(similarity) == pytest.approx(len(one & other) / len(one | other), abs=0.001)
    assert demo.gds.graph.list() == []
