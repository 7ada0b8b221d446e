import pytest
from hypothesis import given
from hypothesis import strategies as st

from greenroom_knowledge.search.chunks import PROSE_SIZE, WHOLE_SIZE, size, split

PROSE = "We pack every order by hand. " * 20


def test_chunks_follow_headings():
    body = "# Help\nWelcome.\n## Returns\n### Shoes\n30 days.\n## Shipping\nFree."

    found = [(chunk.heading, chunk.text) for chunk in split("Help", body)]

    assert found == [("", "Welcome."), ("Returns › Shoes", "30 days."), ("Shipping", "Free.")]


def test_a_list_stays_whole_with_its_lead_in():
    steps = "\n".join(f"{n}. Turn the dial once more, and wait for the light." for n in range(1, 20))

    assert split("Reset", f"{PROSE}\n\nTo reset:\n{steps}")[-1].text == f"To reset:\n\n{steps}"


def test_each_part_of_a_huge_table_has_its_header():
    rows = [f"| Country {n} | {n} days |" for n in range(300)]

    chunks = split("Times", "\n".join(["| To | Takes |", "|---|---|", *rows]))

    assert len(chunks) > 1
    assert all(chunk.text.startswith("| To | Takes |\n|---|---|\n") for chunk in chunks)
    assert [row for chunk in chunks for row in chunk.text.split("\n")[2:]] == rows


def test_a_comment_in_code_is_no_heading():
    assert [chunk.heading for chunk in split("Setup", "```\n# install\nmake\n```")] == [""]


@pytest.mark.parametrize("sentence", ["Returns are free. ", "退货不收费。"])
def test_long_prose_is_cut_between_sentences(sentence):
    chunks = split("Returns", sentence * 200)

    assert len(chunks) > 1
    assert all(size(chunk.text) <= PROSE_SIZE and chunk.text[-1] in ".。" for chunk in chunks)


@pytest.mark.parametrize("body", ["x" * 50_000, "- " * 5000, "> " * 5000 + "x", "```" + "x" * 9000, "---"])
def test_no_body_gives_an_oversized_chunk_or_none(body):
    assert max(size(chunk.text) for chunk in split("Odd", body)) <= WHOLE_SIZE + 2 * PROSE_SIZE


@given(
    st.lists(st.sampled_from(["# ", "## ", "- ", "  - ", "1. ", "> ", "", "\n", "```\n", "| a |\n|---|\n"]))
)
def test_no_word_is_lost(starts):
    body = "".join(f"{start}word{at}.\n" for at, start in enumerate(starts))

    kept = " ".join(chunk.searchable for chunk in split("Title", body))

    assert all(f"word{at}." in kept for at in range(len(starts)))
