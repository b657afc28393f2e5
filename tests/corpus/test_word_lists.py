import pytest

from topics.corpus import WordRules, prepare
from topics.corpus.word_lists import (
    LISTS,
    MOST_CHARACTERS,
    keeping,
    list_text,
    merging,
    stopping,
    with_list,
    with_list_file,
)
from topics.errors import TopicsError

RULES = WordRules(
    stop_words=["駅", "ＪＲ"],
    compounds=["Bus  Stop"],
    merges={"子供": "子ども", "こども": "子ども", "colour": "color"},
    keep_words=["あなた"],
)


def test_downloaded_lists_upload_as_the_same_rules():
    rules = WordRules()
    for name in LISTS:
        rules = with_list_file(rules, name, "list.txt", list_text(RULES, name).encode("utf-8-sig"))
    assert rules == RULES
    assert (rules.stop_words, rules.compounds) == (("駅", "jr"), ("bus stop",))


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp932"])
def test_an_uploaded_list_is_added_in_any_encoding(encoding):
    rules = with_list_file(
        RULES, "compounds", "list.txt", "クラウド\r\n子育て支援\r\n".encode(encoding)
    )
    assert rules.compounds == ("bus stop", "クラウド", "子育て支援")
    assert prepare(["クラウド利用"], rules=rules).vocabulary == ("クラウド", "利用")


def test_lists_may_be_typed_or_come_from_a_spreadsheet():
    assert with_list(RULES, "stop_words", '駅、味\n\n"席",,\n').stop_words == ("駅", "味", "席")
    assert with_list(RULES, "merges", "a\tb\tc\nd -> c").merges == (
        ("a", "c"),
        ("b", "c"),
        ("d", "c"),
    )


@pytest.mark.parametrize(
    ("text", "named"),
    [("子供", "子供"), ("a" * (MOST_CHARACTERS + 1), "long")],
    ids=["alone", "long"],
)
def test_a_bad_list_is_refused(text, named):
    with pytest.raises(TopicsError, match=named):
        with_list(RULES, "merges", text)


def test_the_latest_choice_wins():
    assert keeping(RULES, ["駅"]).stop_words == ("jr",)
    assert stopping(RULES, ["あなた"]).keep_words == ()
    assert dict(merging(RULES, ["color"], "colour").merges)["color"] == "colour"
    assert "colour" not in dict(merging(RULES, ["color"], "colour").merges)


def test_a_loop_of_merges_ends_at_the_last_word():
    assert dict(WordRules(merges=[("a", "b"), ("b", "c"), ("c", "a")]).merges) == {
        "b": "a",
        "c": "a",
    }
