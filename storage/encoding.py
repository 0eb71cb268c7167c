"""Text as Windows programs write it, which may start with a byte order mark."""

from codecs import BOM_UTF16_BE, BOM_UTF16_LE


def encoding_by_mark(start: bytes) -> str:
    """UTF-16 if the first bytes say so, else UTF-8. Either way, decoding drops the mark."""
    return "utf-16" if start.startswith((BOM_UTF16_LE, BOM_UTF16_BE)) else "utf-8-sig"
