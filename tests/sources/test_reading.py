import pytest
from aiohttp import web

from benchmarks.help_desks.help_centre import CLIENT, TOKEN, HelpCentre
from greenroom_config.change_sets import handlers as change_sets
from greenroom_contracts.config.audit import ListActs
from greenroom_contracts.config.sources import ChangeSource
from greenroom_contracts.errors import Invalid
from greenroom_knowledge.imports.formats.documents import Document, Reading
from greenroom_knowledge.imports.sources.impostors import made_up_addresses
from tests.shop import eventually
from tests.sources.verbs import ARTICLES, CARE, follow, live, pending, sync

pytestmark = pytest.mark.slow

ZENDESK = {"kind": "zendesk", "username": CLIENT["client_id"], "secret": CLIENT["client_secret"]}
INTERCOM = {"kind": "intercom", "secret": TOKEN}


def at(path, answer):
    return lambda request: answer(request) if path in request.path_qs else None


def redirect(url):
    return web.Response(status=302, headers={"Location": url})


async def assert_nothing_changes(shop, centre, source, faults):
    for name, centre.instead in faults.items():
        source = await sync(shop, source)
        assert (name, source.status, source.version, await pending(shop, source)) == (name, "failed", 1, [])
    centre.instead = lambda _: None
    assert (await sync(shop, source)).status == "in_sync"


async def test_a_broken_site_changes_nothing_and_alerts_once(greenroom, shop, centre):
    def sign_in(request):
        return centre.page_of("Welcome", f"<p>Sign in to read {request.path}. Ray {len(centre.requests)}.")

    form = centre.page_of("Sign in", "<p>Members only.<form><input type=password></form>").text

    def dropped_with(answer):
        short = at("sitemap", lambda _: centre.sitemap_of(*list(ARTICLES)[:3]))
        return lambda request: answer(request) if "gifts" in request.path else short(request)

    faults = {
        "error": lambda _: web.Response(status=500),
        "empty": at("sitemap", lambda _: centre.sitemap_of()),
        "sign-in for all": sign_in,
        "sign-in for pages": at("/help/", sign_in),
        "two sign-ins": lambda it: sign_in(it) if it.path[-1] != "s" else None,
        "one form": at("gifts", lambda _: web.Response(text=form, content_type="text/html")),
        "one redirect": at("gifts", lambda _: redirect("/help/returns")),
        "one error text": at("gifts", lambda _: centre.page_of("Gift cards", "<p>Something went wrong.")),
        "one disallowed": at("robots", lambda _: web.Response(text="User-agent: *\nDisallow: /help/gifts")),
        "one error": at("gifts", lambda _: web.Response(status=500)),
        "one 404": at("gifts", lambda _: web.Response(status=404)),
        "short sitemap": at("sitemap", lambda _: centre.sitemap_of(*list(ARTICLES)[:3])),
        "dropped, and forbidden": dropped_with(lambda _: web.Response(status=403)),
        "dropped, and a sign-in": dropped_with(sign_in),
    }
    await assert_nothing_changes(shop, centre, await follow(shop, centre), faults)
    events = await eventually(lambda: greenroom.events_of(shop), lambda it: it[-1].type == "source.synced")
    assert [each.type for each in events].count("source.failed") == 1


async def test_a_site_that_is_one_page_from_the_start_gives_nothing(shop, centre):
    centre.instead = at("/help/", lambda _: centre.page_of("Welcome", "<p>Continue with your work account."))
    source = await follow(shop, centre)
    assert ("same page" in source.failure, await pending(shop, source)) == (True, [])


@pytest.mark.parametrize("sent_on", [False, True])
async def test_a_new_page_is_no_article_if_an_unknown_address_gives_the_same(shop, centre, sent_on):
    def answer(request):
        if request.path == "/sitemap.xml":
            return centre.sitemap_of(*ARTICLES, "stale")
        if request.path.startswith("/help/") and request.match_info["id"] not in ARTICLES:
            return redirect("/help/returns") if sent_on else centre.page_of("Oops", "<p>We cannot find that.")
        return None

    centre.instead = answer
    source = await follow(shop, centre)

    assert set(await live(shop)) == set(ARTICLES)
    assert ["/help/stale" in each for each in source.last_sync.problems] == [True]


async def test_a_page_that_was_an_article_stays_one_when_unknown_addresses_show_it(shop, centre):
    source = await follow(shop, centre)
    centre.articles["care"] = CARE
    centre.articles["no-such-page-404"] = ARTICLES["returns"]
    centre.instead = at("sitemap", lambda _: centre.sitemap_of(*ARTICLES, "care"))
    report = (await sync(shop, source)).last_sync
    assert (report.added, report.problems) == (1, [])


def test_a_made_up_address_holds_no_articles_id():
    def page(path):
        document = Document(id=path.replace("/", "-"), title="Returns", body="Within 30 days.")
        return Reading(name=f"https://shop.example/{path}", documents=[document])

    pages = [page("kb/100/returns"), page("kb/101/shipping")]
    assert made_up_addresses(pages, {}) == ["https://shop.example/kb/no-such-page-404"]
    assert made_up_addresses(pages[:1], {}) == []


async def test_one_article_can_go_but_many_need_an_admins_word(shop, centre):
    source = await follow(shop, centre, auto_publish=True)
    del centre.articles["gifts"]
    assert [it.action for it in await pending(shop, await sync(shop, source))] == ["removed"]
    centre.articles = {"returns": ARTICLES["returns"]}
    assert (await sync(shop, source)).last_sync.missing == 2
    source = await sync(shop, source, remove_missing=True)
    assert (source.status, len(await pending(shop, source)), len(await live(shop))) == ("waiting", 3, 4)


async def test_a_page_that_is_wholly_rewritten_needs_an_admins_word(shop, centre):
    source = await follow(shop, centre)
    centre.articles["gifts"] = ("Vouchers", "Ask at the till.")
    assert "“Ask at the till.”" in (await sync(shop, source)).last_sync.problems[0]
    source = await sync(shop, source, remove_missing=True)
    assert [it.action for it in await pending(shop, source)] == ["edited"]


async def test_a_source_needs_no_room_among_the_change_sets(shop, centre, monkeypatch):
    monkeypatch.setattr(change_sets, "MAX_CHANGE_SETS", 0)
    assert (await follow(shop, centre)).status == "in_sync"


async def test_a_dropped_page_that_redirects_to_another_article_is_gone(shop, centre):
    source = await follow(shop, centre)
    del centre.articles["gifts"]
    centre.instead = at("gifts", lambda _: redirect("/help/returns"))
    assert [it.action for it in await pending(shop, await sync(shop, source))] == ["removed"]


async def test_zendesk_gives_its_public_articles_in_each_language(shop, centre):
    centre.needs_token, centre.articles["de"] = True, ("Rückgabe", "Sie haben 30 Tage Zeit.")
    centre.marks = {
        "gifts": {"draft": True},
        "warranty": {"user_segment_id": 7},
        "de": {"id": "returns", "locale": "de"},
    }
    source = await follow(shop, centre, **ZENDESK)
    assert set(await live(shop)) == {"returns", "shipping", "returns-de"}
    faults = {
        "second page fails": at("after", lambda _: web.Response(status=500)),
        "second page is HTML": at("after", lambda _: centre.page_of("Sign in", "<p>Please.")),
        "no list": at("after", lambda _: web.json_response({"error": "Busy"})),
        "empty": at("articles", lambda _: web.json_response({"articles": []})),
        "cut short": at("/de/articles?", lambda _: web.json_response({"articles": []})),
    }
    await assert_nothing_changes(shop, centre, source, faults)
    del centre.articles["shipping"]
    assert [it.action for it in await pending(shop, await sync(shop, source))] == ["removed"]


async def test_intercom_gives_its_public_articles_or_none(shop, centre):
    centre.needs_token = True
    centre.marks = {"shipping": {"state": "draft"}, "warranty": {"help_center_audience": "all_users"}}
    source = await follow(shop, centre, **INTERCOM)
    assert set(await live(shop)) == {"returns", "gifts"}
    short = at("page=2", lambda _: web.json_response({"data": [], "total_count": 4}))
    await assert_nothing_changes(shop, centre, source, {"short": short})


@pytest.mark.parametrize("how", ["redirect", "next", "sitemap"])
async def test_the_secret_goes_only_to_the_sources_own_origin(shop, centre, how):
    async with HelpCentre(articles=ARTICLES).serving() as other:
        elsewhere = f"{other.url}/articles"
        page = {"data": [], "total_count": 4, "pages": {"next": elsewhere}}
        centre.instead = {
            "redirect": lambda _: redirect(elsewhere),
            "next": lambda _: web.json_response(page),
            "sitemap": lambda _: other.sitemap_of("returns"),
        }[how]
        kind = "sitemap" if how == "sitemap" else "intercom"
        source = await follow(shop, centre, kind, secret=TOKEN, auto_publish=False)
    assert {sent for _, sent in centre.requests} == {f"Bearer {TOKEN}"}
    assert {sent for _, sent in other.requests} == {None}
    with pytest.raises(Invalid, match="again"):
        await shop.ask(ChangeSource(id=source.id, url=other.url))
    log = await shop.until(ListActs(), lambda log: "source.added" in [it.action for it in log.items])
    assert TOKEN not in source.model_dump_json() + log.model_dump_json()
