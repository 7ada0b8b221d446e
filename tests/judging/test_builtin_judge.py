import pytest
from hypothesis import given
from hypothesis import strategies as st

from greenroom_contracts.chat.replies import Reply, Source
from greenroom_evaluator.judge import Judges
from greenroom_evaluator.judge.differences import compare_answers
from greenroom_evaluator.judge.judge import Answers

WINDOW, LABEL, CARRIER = SENTENCES = [
    "Shoes can be returned within 30 days of delivery.",
    "We e-mail you a prepaid label.",
    "Parcels travel with DHL from our warehouse in Leeds.",
]
ARTICLE = " ".join(SENTENCES)
NEIGHBOUR = "Phones can be returned within 14 days of delivery."


@pytest.fixture
def judge(embedder):
    return Judges(None, embedder).open("shop", None)


def answer(text, source=None):
    return Reply(outcome="answered", text=text, sources=[Source(entry_id="a", title="", text=source or text)])


@pytest.mark.parametrize(
    ("point", "reply", "found"),
    [
        ("30 days", WINDOW, True),
        ("Returns are accepted within thirty days", WINDOW, True),
        ("The label is prepaid", ARTICLE, True),
        ("可以七天无理由退货", "本店支持7天无理由退货。", True),
        ("Shoes can be returned within 60 days", WINDOW, False),
        ("30 business days", WINDOW, False),
        ("Shoes cannot be returned", WINDOW, False),
        ("Shoes are returned free of charge", WINDOW, False),
        ("Express shipping is free", "Express shipping costs 5 dollars.", False),
        ("The shop is open", "The shop is closed.", False),
        ("Closed on Friday", "We are closed on Monday.", False),
        ("支持退货", "定制商品不支持退货。", False),
        ("No", "Nothing is known.", False),
        ("30 days", "", False),
    ],
)
async def test_finding_a_point(judge, point, reply, found):
    assert await judge.find_points("Can shoes be returned?", reply, [point]) == [found]


async def test_no_refunds_does_not_mean_a_refund(judge):
    assert await judge.means("You can get a refund within a week.", "A refund is available")
    assert not await judge.means("Sorry, no refunds are available.", "A refund is available")


@pytest.mark.parametrize(
    ("candidate", "new_text", "verdict"),
    [
        (f"{CARRIER}\n\n**{WINDOW}**", ARTICLE, "same"),
        (f"{ARTICLE} Do not hesitate to ask.", f"{ARTICLE} Do not hesitate to ask.", "changed"),
        (WINDOW, ARTICLE, "changed"),
        (ARTICLE.replace("30 days", "two weeks"), None, "updated"),
        (ARTICLE.replace("DHL", "UPS"), None, "updated"),
        (f"You have 30 days to send shoes back. {CARRIER}", None, "updated"),
        (NEIGHBOUR, "", "lost"),
        (f"{NEIGHBOUR} {CARRIER}", CARRIER, "lost"),
        (NEIGHBOUR, None, "lost"),
        (f"{LABEL} {CARRIER}", None, "lost"),
        (f"Shoes can be returned. {CARRIER}", None, "lost"),
        (ARTICLE.replace("can be", "cannot be"), None, "lost"),
    ],
)
async def test_comparing_answers(judge, candidate, new_text, verdict):
    live = answer(f"{WINDOW} {CARRIER}", ARTICLE)
    edited = candidate if new_text is None else new_text
    assert (await judge.compare("Returns?", live, answer(candidate), edited)).verdict == verdict


@pytest.mark.parametrize(("cut", "lost"), [(" Leeds", True), (" usually", False), (" all", False)])
async def test_a_word_cut_out_of_a_long_sentence_may_be_the_answer(judge, cut, lost):
    long = (
        "Parcels with boots, sandals, laces, socks, brushes, polish, insoles, gaiters, bags, maps, lamps, "
        "stoves, tents and poles all usually travel by road from our Leeds warehouse."
    )
    shorter = long.replace(cut, "")
    found = await judge.compare("Where do parcels come from?", answer(long), answer(shorter), shorter)
    assert (found.verdict == "lost") == lost


async def test_an_entry_given_its_neighbours_body_is_not_an_update(judge):
    found = await judge.compare("Can I return shoes?", answer(WINDOW), answer(NEIGHBOUR), NEIGHBOUR)
    assert (found.verdict, WINDOW in found.reason) == ("lost", True)


async def test_no_longer_answering_is_lost_and_starting_to_is_a_change(judge):
    handed_off = Reply(outcome="handed_off", text="A person will help.")
    assert (await judge.compare("Returns?", answer(WINDOW), handed_off, ARTICLE)).verdict == "lost"
    assert (await judge.compare("Returns?", handed_off, answer(WINDOW), ARTICLE)).verdict == "changed"


some_sentences = st.lists(st.sampled_from(SENTENCES), min_size=1, unique=True)


@given(some_sentences, some_sentences, some_sentences)
def test_an_answer_is_lost_exactly_when_one_of_its_sentences_is_nowhere_any_more(live, candidate, edited):
    answers = Answers("Returns?", " ".join(live), [ARTICLE], " ".join(candidate), [], " ".join(edited))
    assert (compare_answers(answers).verdict == "lost") == bool(set(live) - {*candidate, *edited})
