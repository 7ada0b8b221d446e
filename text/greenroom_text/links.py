"""Web and e-mail addresses in text."""

import re

EMAIL = re.compile(r"(?<![\w.+-])[\w.+-]+@[\w-]+(?:\.[\w-]+)+", re.ASCII)
# Without a scheme only well-known endings count, or "setup.py" and "done.Next" would be links.
LINK = re.compile(
    r"(?:\b(?:https?|ftp)://|\bwww\.|\bjavascript:(?=\S)"
    r"|(?<![\w.@-])(?=(?:[\w-]{1,63}\.){1,5}(?:com|org|net|gov|edu|io|cn|uk|de|ly|co|app|shop|example)\b))"
    r"[\w./:?#@!$&+,;=%~-]+",
    re.ASCII | re.IGNORECASE,
)
_DECORATION = re.compile(r"^(?:https?://)?(?:www\.)?")


def links(text: str) -> set[str]:
    """In a form that is equal however one address is written."""
    found = LINK.findall(EMAIL.sub(" ", text))
    return {_DECORATION.sub("", link.lower()).rstrip("./:?!,;") for link in found}


def host_of(link: str) -> str:
    """Where a browser would go: "https://shop.example@other.example" leads to the second."""
    authority = re.split(r"[/?#\\]", re.sub(r"^(?:[a-z]+:)?//", "", link.lower()), maxsplit=1)[0]
    return authority.rpartition("@")[2].rstrip(".:!,;").removeprefix("www.")


def emails(text: str) -> set[str]:
    return {address.lower() for address in EMAIL.findall(text)} if "@" in text else set()


def without_addresses(text: str) -> str:
    """Blanked, so that every other character keeps its place."""
    for pattern in (EMAIL, LINK):
        text = pattern.sub(lambda address: " " * len(address[0]), text)
    return text
