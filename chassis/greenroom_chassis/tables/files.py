"""Decoding an uploaded file, and the limits on an archive."""

import re
from zipfile import ZipFile

import chardet

from greenroom_contracts.errors import Invalid, TooLarge

ENCODINGS = [
    *("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be"),
    *("gb18030", "big5", "cp932", "euc-jp", "cp949", "cp874", "koi8-r"),
    *(f"cp{page}" for page in range(1250, 1258)),
]
# For the commonest and against the rarest, or a lone symbol such as £ would be read as a letter.
_HEAD_START = {"Windows-1252": 0.02, "GB18030": 0.02, "KOI8-R": -0.15}
_ASCII_LINE = re.compile(rb"(?m)^[\t\r -~]*+\n")  # reads the same in all, and would outvote the other lines
MAX_EXPANDED_BYTES = 200 * 2**20
MAX_MEMBERS = 60_000  # an export of the most entries, as Markdown, fits


def decode(content: bytes, *, html: bool = False) -> str:
    """HTML may declare any encoding."""
    among, sample = (None, content) if html else (ENCODINGS, _ASCII_LINE.sub(b"", content))
    guesses = chardet.detect_all(
        sample, True, include_encodings=among, max_bytes=len(sample) + 1, prefer_superset=True
    )
    best = max(guesses, key=lambda it: it["confidence"] + _HEAD_START.get(it["encoding"] or "", 0))
    try:
        return content.decode(best["encoding"] or "")
    except (LookupError, UnicodeError):
        raise Invalid.of("file_not_text") from None


def check_archive(*archives: ZipFile) -> None:
    """Also for xlsx and docx, which are zip archives. ZipFile never gives more than the declared size."""
    members = [member for archive in archives for member in archive.infolist()]
    if len(members) > MAX_MEMBERS:
        raise TooLarge.of("archive_too_many_files", limit=MAX_MEMBERS)
    if sum(member.file_size for member in members) > MAX_EXPANDED_BYTES:
        raise TooLarge.of("archive_too_large", limit=MAX_EXPANDED_BYTES // 2**20)
