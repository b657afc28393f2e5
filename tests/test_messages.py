"""The catalogues and the code agree, in both languages."""

import ast
import pickle
import re
from pathlib import Path
from string import Formatter

import pytest

from topics import TopicsError
from topics.messages import LANGUAGES, Message, catalogue, language_of

ROOT = Path(__file__).parents[1]
AREAS = sorted(path.stem for path in (ROOT / "topics" / "messages").glob("*.toml"))
ENTRIES = {f"{area}.{name}": entry for area in AREAS for name, entry in catalogue(area).items()}
SOURCES = [ROOT / "app.py", *(ROOT / "pages").glob("*.py"), *(ROOT / "topics").rglob("*.py")]
NODES = [node for path in SOURCES for node in ast.walk(ast.parse(path.read_text("utf-8")))]
TAKE_A_KEY = {"t", "plain", "translate", "Message", "TopicsError", "Notice"}


def placeholders(template):
    return {name for _, name, _, _ in Formatter().parse(template) if name}


def test_every_message_has_both_languages_with_the_same_values():
    for key, entry in ENTRIES.items():
        assert set(entry) == set(LANGUAGES), key
        assert placeholders(entry["ja"]) == placeholders(entry["en"]), key


def test_every_call_names_a_message_and_gives_its_values():
    calls = [
        node
        for node in NODES
        if isinstance(node, ast.Call)
        and getattr(node.func, "id", None) in TAKE_A_KEY
        and node.args
        and isinstance(node.args[0], ast.Constant)
    ]
    assert len(calls) > 300
    for call in calls:
        key, given = call.args[0].value, {keyword.arg for keyword in call.keywords}
        assert key in ENTRIES
        if None not in given and call.func.id != "Notice":
            assert placeholders(ENTRIES[key]["en"]) <= given, key


def test_every_message_is_used():
    literals = {node.value for node in NODES if isinstance(node, ast.Constant)}
    for template in (ROOT / "topics").rglob("*.html"):
        literals |= set(re.findall(r't\("([\w.]+)"', template.read_text("utf-8")))
    prefixes = tuple(
        node.values[0].value
        for node in NODES
        if isinstance(node, ast.JoinedStr)
        and isinstance(node.values[0], ast.Constant)
        and re.fullmatch(r"[a-z]+\.\w+", node.values[0].value)
    )
    assert [key for key in ENTRIES if key not in literals and not key.startswith(prefixes)] == []


@pytest.mark.parametrize(
    ("locale", "language"),
    [("ja-JP", "ja"), ("ja_JP.UTF-8", "ja"), ("Japanese_Japan", "ja"), ("de", "en"), (None, "en")],
)
def test_language_of_a_locale(locale, language):
    assert language_of(locale) == language


def test_only_text_values_are_quoted_and_nested_messages_follow_the_language():
    message = Message("project.further_run", model=Message("app.model"), serial="2")
    assert message.text("ja", quote="<{}>".format) == "モデル（<2> 回目）"


def test_an_error_keeps_its_message_across_processes():
    error = pickle.loads(pickle.dumps(TopicsError("project.missing", name="調査")))
    assert error.message.text("ja") == "プロジェクト「調査」が見つかりません。"
