import pytest

from greenroom_gateway.access.origins import is_allowed
from greenroom_gateway.http import pages
from tests.gateway.clients import json_of, refusal


@pytest.fixture
def built(tmp_path, monkeypatch):
    files = {
        "console/index.html": '<meta content="CSP_NONCE">',
        "console/assets/main-1a2b.js": "console.log(1);" * 100,
        "widget/widget.js": "console.log(2);",
        "widget/zh.json": '{"send": "发送"}',
        "private.txt": "not to be served",
    }
    for name, text in files.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(text)
    monkeypatch.setattr(pages, "STATIC", tmp_path)


@pytest.mark.parametrize("path", ["/", "/index.html", "/knowledge/退货.md", "/%2e%2e/private.txt", "/a%00b"])
async def test_any_address_outside_the_api_is_the_consoles_page(built, http, path):
    page = await http().get(path)

    policy, nonce = page.headers["Content-Security-Policy"], page.text.split('"')[1]
    assert f"default-src 'self'; style-src 'self' 'nonce-{nonce}';" in policy
    assert "unsafe" not in policy
    assert nonce not in (await http().get(path)).text


async def test_what_is_missing_in_the_api_or_the_assets_is_a_404(built, http):
    assert refusal(await http().get("/v1/nothing")) == (404, "unknown_route")
    assert refusal(await http().post("/releases")) == (404, "unknown_route")
    assert refusal(await http().get("/assets/gone.js")) == (404, "not_found")


async def test_files_are_compressed_and_cached(built, http):
    asset, widget = await http().get("/assets/main-1a2b.js"), await http().get("/widget.js")

    assert asset.num_bytes_downloaded < len(asset.content) / 10
    assert "immutable" in asset.headers["Cache-Control"]
    assert "javascript" in widget.headers["Content-Type"]
    assert (
        await http().get("/widget.js", headers={"If-None-Match": widget.headers["ETag"]})
    ).status_code == 304


async def test_any_site_may_read_the_widgets_texts(built, http):
    texts = await http().get("/widget/zh.json")

    assert (texts.json(), texts.headers["Access-Control-Allow-Origin"]) == ({"send": "发送"}, "*")
    assert refusal(await http().get("/widget/tlh.json")) == (404, "not_found")


@pytest.mark.parametrize(
    ("origin", "allowed", "admitted"),
    [
        ("http://localhost:3000", [], True),
        ("http://127.0.0.1:8000", [], True),
        ("http://localhost.shop.example", [], False),
        ("null", [], False),
        ("http://localhost:3000", ["https://shop.example"], False),
        ("http://shop.example", ["https://shop.example"], False),
        ("https://eu.shop.example", ["https://*.shop.example"], True),
        ("https://myshop.example", ["https://*.shop.example"], False),
        ("https://any.example", ["*"], True),
    ],
)
def test_allowed_origins(origin, allowed, admitted):
    assert is_allowed(origin, allowed) is admitted


async def test_origins_are_saved_as_browsers_send_them(owner):
    typed = ["HTTPS://Shop.Example:443/help/", "https://*.shop.example", "http://商店.example:8080"]

    saved = json_of(await owner.patch("/v1/settings", json={"widget": {"allowed_origins": typed}}))

    expected = ["https://shop.example", "https://*.shop.example", "http://xn--czrs0t.example:8080"]
    assert saved["widget"]["allowed_origins"] == expected
    refused = await owner.patch("/v1/settings", json={"widget": {"allowed_origins": ["shop.example"]}})
    assert "such as https://shop.example" in refused.json()["detail"]


async def test_only_the_visitors_routes_are_open_to_other_sites(http):
    preflight = await http().options("/v1/conversations")

    assert preflight.headers["Access-Control-Allow-Origin"] == "*"
    assert "Access-Control-Allow-Credentials" not in preflight.headers
    assert refusal(await http().options("/v1/settings")) == (405, "method_not_allowed")
