import pytest

from greenroom_text.terms import keywords, terms


def test_terms_are_stems_and_character_pairs_without_stop_words():
    assert terms("Can’t I return the SHOES for ＄4.99? 退货期限") == [
        "return",
        "shoe",
        "4.99",
        "退货",
        "货期",
        "期限",
    ]


def test_keywords_add_word_pairs_and_single_characters_and_drop_question_words():
    assert keywords("gift cards") == ["gift", "card", "gift card"]
    assert keywords("请问怎么退货呢？") == ["退", "货", "退货"]


@pytest.mark.parametrize(
    ("said", "written"),
    [
        ("send the shoes back", "return"),
        ("postage fee", "shipping cost"),
        ("邮费", "运费"),
        ("能退吗", "退货"),
    ],
)
def test_a_customers_words_find_the_articles(said, written):
    assert set(keywords(written)) <= set(keywords(said))
