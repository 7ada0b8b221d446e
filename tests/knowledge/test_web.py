import gzip
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from greenroom_chassis.outbound import AddressRefused, Outbound
from greenroom_contracts.knowledge.entries import GetEntry
from greenroom_contracts.knowledge.imports import StartImport
from greenroom_knowledge.imports.web import WebFetcher
from tests.knowledge.verbs import bodies, finished

SPACE = 'xmlns="http://www.sitemaps.org/schemas/sitemap/0.9"'
LISTED = "".join(f"<url><loc>/{path}</loc></url>" for path in ["help/returns", "old", "gone", "loop"])
SITE = {
    "/sitemap.xml": b"<sitemapindex><sitemap><loc>/pages.xml.gz</loc></sitemap></sitemapindex>",
    "/pages.xml.gz": gzip.compress(f"<urlset {SPACE}>{LISTED}</urlset>".encode()),
    "/entities.xml": b'<!DOCTYPE a [<!ENTITY a "a">]><urlset>&a;</urlset>',
    "/help/returns": b"<h1>Returns</h1><p>30 days.",
    "/new": b"<h1>Shipping</h1><p>By post.",
}
REDIRECTS = {"/old": "/new", "/loop": "/loop"}


class Site(BaseHTTPRequestHandler):
    def do_GET(self):
        self.send_response(200 if self.path in SITE else 301 if self.path in REDIRECTS else 404)
        self.send_header("Location", REDIRECTS.get(self.path, ""))
        self.send_header("Content-Type", "application/xml" if ".xml" in self.path else "text/html")
        self.end_headers()
        self.wfile.write(SITE.get(self.path, b""))

    def log_message(self, *arguments): ...


@pytest.fixture(scope="module")
def site():
    with ThreadingHTTPServer(("127.0.0.1", 0), Site) as server:
        threading.Thread(target=server.serve_forever, args=[0.02], daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}"
        server.shutdown()


async def test_a_sitemap_gives_its_pages_and_names_those_that_fail(shop, site):
    job = await finished(shop, await shop.ask(StartImport(url=f"{site}/sitemap.xml")))

    assert await bodies(shop) == {"help-returns": "30 days.", "old": "By post."}
    assert (await shop.ask(GetEntry(id="old"))).source_url == f"{site}/new"
    assert ["status 404" in job.problems[0], "redirects more than" in job.problems[1]] == [True, True]


async def test_a_sitemap_with_entities_is_refused(shop, site):
    job = await finished(shop, await shop.ask(StartImport(url=f"{site}/entities.xml")))
    assert "not plain, well-formed XML" in job.failure


async def test_a_private_address_is_refused_by_default(site):
    with pytest.raises(AddressRefused, match="GREENROOM_OUTBOUND_ALLOW"):
        await WebFetcher(Outbound([])).pages_at(f"{site}/new")
