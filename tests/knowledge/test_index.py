import zlib

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from greenroom_chassis.embedding import EmbeddingFailed, open_embedder
from greenroom_chassis.settings import Settings
from greenroom_contracts.knowledge.search import Query
from greenroom_contracts.values import Turn
from greenroom_knowledge.search.chunks import split
from greenroom_knowledge.search.entries import IndexedEntry
from greenroom_knowledge.search.index import Index
from greenroom_knowledge.search.queries import Probe, prepare


async def searching(bodies, embedder=None):
    entries = []
    for title, body in bodies.items():
        chunks = split(title, body)
        vectors = await embedder.embed_for_index([each.searchable for each in chunks]) if embedder else None
        entries.append(IndexedEntry(title, chunks, vectors))
    index = Index().updated(entries)

    async def search(text, *before):
        history = [Turn(role="customer", text=each) for each in before]
        return index.search(await prepare(Query(text=text, history=history), embedder), 5)

    return search


def vector_of(text, length=384):
    vector = np.random.default_rng(zlib.crc32(text.encode())).random(length, np.float32)
    return vector / np.linalg.norm(vector)


def entry(entry_id, body, length=384):
    chunks = split("Help", body)
    return IndexedEntry(entry_id, chunks, np.array([vector_of(each.text, length) for each in chunks]))


async def test_a_two_character_word_is_found_inside_chinese_text():
    search = await searching({"售后": "本店支持七天无理由退货服务", "门店": "周日休息"})

    assert [each.entry_id for each in await search("退货")] == ["售后"]
    assert await search("bicycle") == []


async def test_the_embedder_finds_paraphrases_and_leaves_chinese_alone():
    bodies = {
        "Hours": "We close at six.",
        "Pets": "Dogs are welcome.",
        "退货": "七天内退货",
        "运费": "运费八元",
    }
    hybrid = await searching(bodies, open_embedder(Settings(nats_url="", mongo_url="")))
    by_words = await searching(bodies)

    assert (await hybrid("Can my puppy come?"))[0].entry_id == "Pets"
    assert await hybrid("怎么退货") == await by_words("怎么退货")


async def test_earlier_turns_choose_among_equals_but_do_not_hold_the_subject():
    search = await searching(
        {
            "Kettle": "The warranty is one year.",
            "Toaster": "The warranty is two years.",
            "Hours": "Open daily.",
        }
    )

    assert (await search("And the warranty?", "Tell me about the toaster"))[0].entry_id == "Toaster"
    assert (await search("And the warranty?", "Tell me about the kettle"))[0].entry_id == "Kettle"
    assert (await search("When are you open?", *["My toaster warranty"] * 9))[0].entry_id == "Hours"


async def test_a_long_entry_gives_one_passage_with_its_best_section():
    sections = [f"## Part {n}\n{'Nothing to see here. ' * 25}" for n in range(20)]
    search = await searching({"Manual": "\n".join([*sections, "## Descaling\nUse vinegar."])})

    [found] = await search("descaling")

    assert found.text.endswith("## Descaling\n\nUse vinegar.")
    assert len(found.text) < 3000


bodies = st.lists(st.sampled_from(["red ", "shoe ", "hat ", "\n# Sale\n", "退货"]), min_size=1, max_size=8)
edits = st.dictionaries(st.sampled_from("abcdefghijk"), st.none() | bodies.map("".join), max_size=6)


@given(st.lists(edits, max_size=12))
def test_every_version_ranks_exactly_as_if_built_afresh(steps):
    probe = Probe({"red": 1, "shoe": 1, "退货": 1}, {"hat": 0.5, "help": 1}, vector_of("question"))
    versions = [(Index(), {})]
    for step in steps:
        index, held = versions[-1]
        put = [entry(name, body) for name, body in step.items() if body]
        removed = [name for name, body in step.items() if not body]
        versions.append((index.updated(put, removed), {k: v for k, v in (held | step).items() if v}))

    for index, held in versions:
        afresh = Index().updated(entry(name, held[name]) for name in sorted(held))
        assert len(index) == len(held)
        assert index.search(probe, 3) == afresh.search(probe, 3)


def test_vectors_of_another_length_are_a_clear_error():
    index = Index().updated([entry("a", "red"), entry("b", "hat")])

    with pytest.raises(EmbeddingFailed, match="8 and 384"):
        index.updated([entry("c", "shoe", length=8)])
    with pytest.raises(EmbeddingFailed, match="8 and 384"):
        index.search(Probe({}, {}, vector_of("question", 8)), 5)
