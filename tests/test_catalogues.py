"""Every language has the keys and variables of English, and every key is used."""

import re
from pathlib import Path

import pytest

from web.messages import LOCALES, read

WEB = Path(__file__).parent.parent / "web"
# `t("key")`, and for all attributes of a message t(`id.${code}`), `names("id")` or `statusLabels("id", ...)`.
USE = re.compile(r"""\b(?:t|names|statusLabels)\(\s*["`]([\w-]+(?:\.\w+)?)""")
READ_BY_THE_BUILD = {"language-name"}


def variables(catalogue):
    return {key: set(types) for key, types in read(catalogue).items()}


@pytest.mark.parametrize(
    "catalogue", sorted(LOCALES.glob("*/*.ftl")), ids=lambda path: f"{path.parent.name}/{path.name}"
)
def test_a_catalogue_has_the_keys_and_variables_of_the_english_one(catalogue):
    assert variables(catalogue) == variables(LOCALES / "en" / catalogue.name)


def test_each_folder_is_named_by_a_language_tag():
    for folder in {path.parent.name for path in LOCALES.glob("*/*.ftl")}:
        assert re.fullmatch(r"[a-z]{2,3}(-[A-Z][a-z]{3})?(-[A-Z]{2}|-\d{3})?", folder)


@pytest.mark.parametrize("part", ["console", "widget"])
def test_every_key_is_used_and_every_used_key_exists(part):
    keys = read(LOCALES / "en" / f"{part}.ftl").keys() - READ_BY_THE_BUILD
    used = {key for source in (WEB / part).rglob("*.ts*") for key in USE.findall(source.read_text("utf-8"))}
    message_of = {key: key.partition(".")[0] for key in keys}

    assert {key for key in keys if not {key, message_of[key]} & used} == set()
    assert used - keys - set(message_of.values()) == set()


@pytest.mark.parametrize(
    ("text", "complaint"), [("a = { $b", "Expected token"), ("a = b\na = c", "defines a twice")]
)
def test_a_malformed_catalogue_is_refused(tmp_path, text, complaint):
    (catalogue := tmp_path / "console.ftl").write_text(text)

    with pytest.raises(ValueError, match=complaint):
        read(catalogue)
