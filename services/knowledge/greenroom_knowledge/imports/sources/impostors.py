"""Pages that answer with status 200 and are not the article: a sign-in page, or a notice of an outage."""

import posixpath
import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from urllib.parse import urljoin, urlsplit

from greenroom_contracts.knowledge.entries import EntryText
from greenroom_contracts.messages import Message
from greenroom_knowledge.imports.formats.documents import Reading
from greenroom_knowledge.imports.namesakes import is_another_article, share_kept

LONGEST_NOTICE = 1000  # characters
LEAST_KEPT = 0.15  # of an article's keywords
# What such a page varies: the address that was asked for, and the request's number.
_VARYING = re.compile(r"[\d/%]")


def made_up_addresses(readings: Sequence[Reading], earlier: Mapping[str, EntryText]) -> list[str]:
    """To ask for if a new page may be a notice. It lies in the folder of all pages, so it holds no id."""
    pages = [it.documents[0] for it in readings if it.documents]
    if not any(page.id not in earlier and len(page.body) < LONGEST_NOTICE for page in pages):
        return []
    site = urljoin(next(it.name for it in readings if it.documents), "/")
    paths = {urlsplit(it.name).path.strip("/") for it in readings if it.name.startswith(site)}
    if len(paths) < 2:
        return []
    return [site + posixpath.join(posixpath.commonpath([*paths]), "no-such-page-404")]


def without_impostors(
    readings: Sequence[Reading],
    made_up: Sequence[Reading],
    earlier: Mapping[str, EntryText],
    take_rewrites: bool,
) -> list[Reading]:
    """`earlier` has what the pages last gave, by entry id."""
    alike: defaultdict[str, list[Reading]] = defaultdict(list)
    for reading in readings:
        if reading.documents:
            alike[_wording(reading.documents[0])].append(reading)
    refused = {
        name: Reading(name=name, problems=[why])
        for group in alike.values()
        for name, why in _impostors_among(
            group, earlier, take_rewrites, is_most=2 * len(group) > len(readings)
        )
    }
    for notice in (page for reading in made_up for page in reading.documents[:1]):
        for reading in alike[_wording(notice)]:
            # A site may send an unknown address to a real page, such as its first.
            page = reading.documents[0]
            is_real = page.source_url == notice.source_url and not _is_redirected(reading)
            if not (is_real or page.id in earlier or take_rewrites):
                why = [Message("source_not_found")]
                refused.setdefault(reading.name, Reading(name=reading.name, problems=why))
    return [refused.get(reading.name, reading) for reading in readings]


def _is_redirected(reading: Reading) -> bool:
    landed = urlsplit(reading.documents[0].source_url or reading.name)
    return landed.path.rstrip("/") != urlsplit(reading.name.replace(" ", "%20")).path.rstrip("/")


def _impostors_among(
    alike: Sequence[Reading], earlier: Mapping[str, EntryText], take_rewrites: bool, *, is_most: bool
) -> Iterator[tuple[str, Message]]:
    """Pages may well be alike, as an untranslated one is. They do not become so all at once."""
    was = {it.name: earlier[it.documents[0].id] for it in alike if it.documents[0].id in earlier}
    has_merged = len(set(map(_wording, was.values()))) > 1
    for reading in alike:
        document, text = reading.documents[0], was.get(reading.name)
        if text and _wording(text) == _wording(document):
            continue
        if has_merged or (is_most and len(alike) > 1 and not was):
            yield reading.name, Message("source_same_page", count=len(alike))
        elif text and _is_redirected(reading) and is_another_article(document, text):
            yield reading.name, Message("source_redirected")
        elif text and not take_rewrites and _has_lost_its_text(document, text):
            yield reading.name, Message("source_replaced", start=document.body[:80])


def _has_lost_its_text(page: EntryText, earlier: EntryText) -> bool:
    """Only a person can tell such a rewrite from an error text."""
    return len(page.body) < max(LONGEST_NOTICE, len(earlier.body)) and share_kept(page, earlier) < LEAST_KEPT


def _wording(text: EntryText) -> str:
    """Text with no spaces between its words is kept whole."""
    words = (word for word in text.body.split() if not (word.isascii() and _VARYING.search(word)))
    return " ".join([text.title, *words])
