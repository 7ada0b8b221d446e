"""The pages at a URL: itself, or those that a sitemap lists. Every request passes the address guard."""

import asyncio
import gzip
import io
import zlib
from functools import partial
from urllib.parse import urldefrag, urljoin, urlsplit
from xml.etree.ElementTree import ParseError

from defusedxml import DefusedXmlException, ElementTree

from greenroom_chassis.outbound import Outbound
from greenroom_contracts.errors import Invalid, Problem, TooLarge
from greenroom_knowledge.imports.formats import SUFFIXES, UNKNOWN_KIND, Material, suffix_of
from greenroom_knowledge.imports.formats.documents import Reading
from greenroom_knowledge.imports.uploads import Fetch

MAX_PAGES = 5000
MAX_SITEMAPS = 50
MAX_REDIRECTS = 5
MAX_PAGE_BYTES = 20 * 2**20
SECONDS_A_PAGE = 30
_BY_MEDIA_TYPE = {
    "text/html": ".html",
    "application/xhtml+xml": ".html",
    "application/pdf": ".pdf",
    "text/markdown": ".md",
    "text/csv": ".csv",
}


class WebFetcher:
    def __init__(self, outbound: Outbound) -> None:
        self._outbound = outbound

    async def pages_at(self, url: str) -> list[Fetch]:
        first = await self._get(url)
        if not _is_sitemap(first):
            return [partial(asyncio.to_thread, _if_readable, first)]
        pages, sitemaps = await asyncio.to_thread(_locations, first)
        for number, address in enumerate(sitemaps, 1):  # which grows on the way
            if number > MAX_SITEMAPS or len(pages) > MAX_PAGES:
                break
            more_pages, more_sitemaps = await asyncio.to_thread(_locations, await self._get(address))
            pages += more_pages
            sitemaps += [each for each in dict.fromkeys(more_sitemaps) if each not in sitemaps[:MAX_SITEMAPS]]
        if len(pages) > MAX_PAGES or len(sitemaps) > MAX_SITEMAPS:
            raise TooLarge(f"A sitemap may list {MAX_PAGES:,} pages in {MAX_SITEMAPS} sitemaps at most.")
        if not pages:
            raise Invalid("The sitemap lists no pages.")
        return [partial(self._page, page) for page in dict.fromkeys(pages)]

    async def _page(self, url: str) -> Material | Reading:
        try:
            return _if_readable(await self._get(url))
        except Problem as problem:
            return Reading(name=url, problems=[problem.detail])

    async def _get(self, url: str) -> Material:
        address = url
        for _ in range(MAX_REDIRECTS + 1):
            reply = await self._outbound.request(
                "GET", address, seconds=SECONDS_A_PAGE, max_bytes=MAX_PAGE_BYTES
            )
            if reply.ok:
                media_type = reply.headers.get("content-type", "").partition(";")[0].strip().lower()
                suffix = _BY_MEDIA_TYPE.get(media_type) or suffix_of(urlsplit(address).path)
                suffix = ".txt" if media_type == "text/plain" and suffix not in SUFFIXES else suffix
                content = await asyncio.to_thread(_unzipped, reply.body)
                return Material(name=url, suffix=suffix, content=content, url=address.replace(" ", "%20"))
            if reply.status not in (301, 302, 303, 307, 308) or "location" not in reply.headers:
                raise Invalid(f"{address} answered with status {reply.status}.")
            address = _resolved(address, reply.headers["location"])
        raise Invalid(f"{url} redirects more than {MAX_REDIRECTS} times.")


def _resolved(base: str, reference: str) -> str:
    try:
        return urldefrag(urljoin(base, reference.strip()[:2000])).url
    except ValueError:
        raise Invalid(f"{base} points to {reference[:100]!r}, which is not a URL.") from None


def _if_readable(page: Material) -> Material | Reading:
    return page if page.suffix in SUFFIXES else Reading(name=page.name, skipped=True, problems=[UNKNOWN_KIND])


def _unzipped(body: bytes) -> bytes:
    if not body.startswith(b"\x1f\x8b"):
        return body
    try:
        content = gzip.GzipFile(fileobj=io.BytesIO(body)).read(MAX_PAGE_BYTES + 1)
    except (OSError, EOFError, zlib.error):
        raise Invalid("The compressed page is damaged.") from None
    if len(content) > MAX_PAGE_BYTES:
        raise TooLarge(f"The page expands to more than {MAX_PAGE_BYTES // 2**20} MiB.")
    return content


def _is_sitemap(page: Material) -> bool:
    return any(root in page.content[:2000] for root in (b"<urlset", b"<sitemapindex"))


def _locations(sitemap: Material) -> tuple[list[str], list[str]]:
    """The pages, and the further sitemaps."""
    try:
        root = ElementTree.fromstring(sitemap.content.strip())
    except (ParseError, DefusedXmlException):
        raise Invalid(f"The sitemap {sitemap.name} is not plain, well-formed XML.") from None

    def listed(kind: str) -> list[str]:
        found = root.findall(f"{{*}}{kind}/{{*}}loc")[: MAX_PAGES + 1]
        return [_resolved(sitemap.name, each.text) for each in found if each.text]

    return listed("url"), listed("sitemap")
