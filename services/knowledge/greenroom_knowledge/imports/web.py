"""The pages at a URL: itself, those that a sitemap lists, or those of a help desk's list of articles.

Every request passes the address guard.
"""

import asyncio
import gzip
import io
import re
import zlib
from collections import defaultdict
from collections.abc import Mapping
from contextlib import suppress
from functools import partial
from urllib.parse import urldefrag, urljoin, urlsplit
from xml.etree.ElementTree import ParseError

import webencodings
from defusedxml import DefusedXmlException, ElementTree
from pydantic_core import from_json

from greenroom_chassis.outbound import Outbound, Response, origin_of, parse_url
from greenroom_contracts.errors import Invalid, Problem, TooLarge
from greenroom_contracts.messages import Message
from greenroom_knowledge.imports.formats import SUFFIXES, Material, suffix_of
from greenroom_knowledge.imports.formats.documents import Reading
from greenroom_knowledge.imports.sites import AGENT, MAX_PAGE_BYTES, Site
from greenroom_knowledge.imports.style_sheets import MAX_SHEET_BYTES, Sheet, StyleSheets
from greenroom_knowledge.imports.uploads import Fetch

MAX_PAGES = 5000
MAX_SITEMAPS = 50
MAX_REDIRECTS = 5
MAX_LIST_BYTES = 200 * 2**20
_BY_MEDIA_TYPE = {
    "text/html": ".html",
    "application/xhtml+xml": ".html",
    "application/pdf": ".pdf",
    "application/json": ".json",
    "text/markdown": ".md",
    "text/csv": ".csv",
}
_CHARSET = re.compile(r"""(?i)^text/.*charset=["']?([\w-]+)""")
_SITEMAP_ROOT = re.compile(r"(\{.*\})?(urlset|sitemapindex)")
_TEXT_SITEMAP = re.compile(rb"(\xef\xbb\xbf)?(\s*+https?://\S++)++\s*")


class Disallowed(Invalid):
    """By the site's robots.txt."""


class WebFetcher:
    """One for each import. robots.txt holds for the pages of a sitemap, not for the URL that was given."""

    def __init__(
        self, outbound: Outbound, seconds: float, headers_by_origin: Mapping[str, Mapping[str, str]] = {}
    ) -> None:
        self._seconds = seconds
        self._sites: dict[str, Site] = defaultdict(lambda: Site(outbound))
        self._sites |= {origin: Site(outbound, headers) for origin, headers in headers_by_origin.items()}
        self._robots: dict[str, asyncio.Task[None]] = {}
        self._sheets = StyleSheets(self._sheet)

    async def pages_at(self, url: str) -> list[Fetch]:
        first = await self.get(url)
        if first.suffix == ".json":
            further = (await self.whole_list(first))[1:]
            filled = (each for each in further if re.search(rb"\[\s*\{", each.content))  # the last may not be
            return [partial(asyncio.to_thread, _if_readable, page) for page in (first, *filled)]
        if not _is_sitemap(first):
            return [partial(asyncio.to_thread, _if_readable, await self._sheets.added_to(first))]
        return await self.pages_of_sitemap(first)

    async def pages_of_sitemap(self, first: Material) -> list[Fetch]:
        pages, sitemaps = await asyncio.to_thread(_locations, first)
        for number, address in enumerate(sitemaps, 1):  # which grows on the way
            if number > MAX_SITEMAPS or len(pages) > MAX_PAGES:
                break
            more_pages, more_sitemaps = await asyncio.to_thread(_locations, await self.get(address))
            pages += more_pages
            sitemaps += [each for each in dict.fromkeys(more_sitemaps) if each not in sitemaps[:MAX_SITEMAPS]]
        if len(pages) > MAX_PAGES or len(sitemaps) > MAX_SITEMAPS:
            raise TooLarge.of("sitemap_too_large", pages=MAX_PAGES, sitemaps=MAX_SITEMAPS)
        if not (pages := list(dict.fromkeys(pages))):
            raise Invalid.of("sitemap_empty")
        with suppress(Problem):  # each page names it
            await self._read_robots(pages[0])
        if (apart := self._sites[origin_of(pages[0])].least_apart) * len(pages) > self._seconds:
            raise TooLarge.of("site_too_slow", seconds=apart, count=len(pages))
        return [partial(self.page, page) for page in pages]

    async def whole_list(self, first: Material) -> list[Material]:
        """All its pages or none, so that no article is taken to have vanished."""
        pages, page, size = {first.name: first}, first, 0
        while following := await asyncio.to_thread(_next_page, page):
            if len(pages) >= MAX_PAGES or (size := size + len(page.content)) > MAX_LIST_BYTES:
                raise TooLarge.of("list_too_long", pages=MAX_PAGES, size=MAX_LIST_BYTES // 2**20)
            if following in pages or (page := await self.get(following)).suffix != ".json":
                raise Invalid.of("list_unreadable", url=following)
            pages[following] = page
        return list(pages.values())

    async def page(self, url: str) -> Material | Reading:
        try:
            return _if_readable(await self._sheets.added_to(await self.get(url, crawled=True)))
        except Disallowed as refusal:
            return Reading(name=url, skipped=True, problems=[refusal.detail])
        except Problem as problem:
            return Reading(name=url, problems=[problem.detail])

    async def _sheet(self, url: str, page_host: str) -> Sheet | None:
        """An outage fails the page, or its hidden text would be read. Another host may be out of reach."""
        try:
            address, reply = await self._follow(url)
        except Problem:
            if urlsplit(url).netloc == page_host:
                raise
            return None
        if reply.status >= 500:
            raise Invalid.of("page_refused", url=address, status=reply.status)
        return (address, reply.body) if reply.ok and len(reply.body) <= MAX_SHEET_BYTES else None

    async def get(self, url: str, *, crawled: bool = False) -> Material:
        address, reply = await self._follow(url, crawled=crawled)
        if not reply.ok:
            raise Invalid(Message("page_refused", url=address, status=reply.status), http_status=reply.status)
        content_type = reply.headers.get("content-type", "")
        media_type = content_type.partition(";")[0].strip().lower()
        suffix = _BY_MEDIA_TYPE.get(media_type) or suffix_of(urlsplit(address).path)
        suffix = ".txt" if media_type == "text/plain" and suffix not in SUFFIXES else suffix
        content = await asyncio.to_thread(_unzipped, reply.body)
        if (
            suffix == ".html"
            and (charset := _CHARSET.match(content_type))
            and webencodings.lookup(charset[1])
        ):
            content = webencodings.decode(content, charset[1])[0].encode("utf-8-sig")  # which outranks <meta>
        return Material(name=url, suffix=suffix, content=content, url=address.replace(" ", "%20"))

    async def _follow(self, url: str, *, crawled: bool = False) -> tuple[str, Response]:
        address = url
        for _ in range(MAX_REDIRECTS + 1):
            site = self._sites[origin_of(address)]
            if crawled:
                await self._read_robots(address)
                if not site.robots.can_fetch(address, AGENT):
                    raise Disallowed.of("page_disallowed")
            reply = await site.get(address)
            if reply.status not in (301, 302, 303, 307, 308) or "location" not in reply.headers:
                return address, reply
            address = _resolved(address, reply.headers["location"])
        raise Invalid.of("page_redirects", url=url, limit=MAX_REDIRECTS)

    async def _read_robots(self, url: str) -> None:
        """As RFC 9309 has it: a missing file allows everything, and one that fails allows nothing."""

        async def read(origin: str) -> None:
            address, reply = await self._follow(f"{origin}/robots.txt")
            if reply.status >= 500:
                raise Invalid.of("page_refused", url=address, status=reply.status)
            if reply.ok:
                await asyncio.to_thread(
                    self._sites[origin].obey, reply.body[: 2**19].decode("utf-8-sig", "replace")
                )

        if (origin := origin_of(url)) not in self._robots:
            self._robots[origin] = asyncio.create_task(read(origin))
        await self._robots[origin]


def _resolved(base: str, reference: str) -> str:
    try:
        return urldefrag(urljoin(base, reference.strip()[:2000])).url
    except ValueError:
        raise Invalid.of("page_bad_link", url=base, target=reference[:100]) from None


def _if_readable(page: Material) -> Material | Reading:
    if page.suffix in SUFFIXES:
        return page
    return Reading(name=page.name, skipped=True, problems=[Message("unknown_kind")])


def _unzipped(body: bytes) -> bytes:
    if not body.startswith(b"\x1f\x8b"):
        return body
    try:
        content = gzip.GzipFile(fileobj=io.BytesIO(body)).read(MAX_PAGE_BYTES + 1)
    except (OSError, EOFError, zlib.error):
        raise Invalid.of("page_damaged") from None
    if len(content) > MAX_PAGE_BYTES:
        raise TooLarge.of("page_too_large", limit=MAX_PAGE_BYTES // 2**20)
    return content


def _next_page(page: Material) -> str | None:
    """Zendesk pages by number or by cursor, and Intercom under `pages`: by a link, a cursor or a number."""
    here = page.url or page.name
    with suppress(ValueError):
        match from_json(page.content):
            case {"meta": {"has_more": False}}:
                return None
            case {"next_page": str(url)} | {"links": {"next": str(url)}} | {"pages": {"next": str(url)}}:
                return _resolved(here, url)
            case {"meta": {"has_more": True}}:
                raise Invalid.of("list_unreadable", url=page.name)
            case {"pages": {"next": {"starting_after": str(cursor)}}}:
                return str(parse_url(here).copy_set_param("starting_after", cursor))
            case {"pages": {"page": int(number), "total_pages": int(total)}} if number < total:
                return str(parse_url(here).copy_set_param("page", number + 1))
    return None


def _is_sitemap(page: Material) -> bool:
    in_xml = re.search(rb"<(\w+:)?(urlset|sitemapindex)", page.content[:2000])
    return bool(in_xml or _is_robots(page) or _TEXT_SITEMAP.fullmatch(page.content))


def _is_robots(page: Material) -> bool:
    return page.name.endswith("/robots.txt")


def _locations(sitemap: Material) -> tuple[list[str], list[str]]:
    """The pages, and the further sitemaps."""

    def resolved(addresses: list[str | None]) -> list[str]:
        return [_resolved(sitemap.url or sitemap.name, each) for each in addresses[: MAX_PAGES + 1] if each]

    text = sitemap.content.decode("utf-8-sig", "replace")
    if _is_robots(sitemap):
        return [], resolved(re.findall(r"(?im)^sitemap: *(\S+)", text))
    if _TEXT_SITEMAP.fullmatch(sitemap.content):
        return resolved([*text.split()]), []
    try:
        root = ElementTree.fromstring(sitemap.content.strip())
    except (ParseError, DefusedXmlException):
        raise Invalid.of("sitemap_not_xml", url=sitemap.name) from None
    if not _SITEMAP_ROOT.fullmatch(root.tag):
        raise Invalid.of("sitemap_not_xml", url=sitemap.name)
    pages, sitemaps = (
        [each.text for each in root.findall(f"{{*}}{kind}/{{*}}loc")] for kind in ("url", "sitemap")
    )
    return resolved(pages), resolved(sitemaps)
