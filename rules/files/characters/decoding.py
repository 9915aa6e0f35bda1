"""Turning a file's bytes into text, however it was saved."""

import codecs
import re

from rules.text.refusal import Refusal

# UTF-32's little-endian mark begins with UTF-16's, so it comes first.
_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}
_NOT_TEXT: dict[bytes | tuple[bytes, ...], str] = {
    b"PK\x03\x04": "That is a workbook, document or archive (xlsx, ods, docx, zip). Save it as CSV or plain text.",
    b"\xd0\xcf\x11\xe0": "That is an Excel or Word file (xls, doc). Save it as CSV or plain text.",
    b"%PDF-": "That is a PDF. Copy its text, and paste that or save it as a text file.",
    b"{\\rtf": "That is rich text (RTF). Save it as plain text.",
    b"\x1f\x8b": "That file is compressed. Unpack it first.",
    (b"\x89PNG", b"\xff\xd8\xff", b"GIF8", b"RIFF"): "That is a picture, and I read only text. Type or paste it.",
}
_CONTROL = re.compile(r"[\x00-\x08\x0e-\x1f]")
_LINE_END = re.compile(r"\r{0,2}\n|[\r\v\f\x85\u2028\u2029]")


def decode(data: bytes) -> str:
    """The text, with `\\n` for every line end. What is not text is refused."""
    for start, advice in _NOT_TEXT.items():
        if data.startswith(start):
            raise Refusal(advice)
    text = _decoded(data).replace("\ufeff", "").rstrip("\x00\x1a")
    if _CONTROL.search(text):
        raise Refusal("That file is not text. Save it as CSV or plain text, and send that.")
    return _LINE_END.sub("\n", text)


def _decoded(data: bytes) -> str:
    if wide := _wide_encoding(data):
        try:
            return data.decode(wide)
        except UnicodeDecodeError:
            raise Refusal("That file is damaged, or is not text. Save it again as UTF-8.") from None
    return "".join(map(_decoded_line, data.splitlines(keepends=True)))


def _decoded_line(line: bytes) -> str:
    """Line by line, since a file that two programs have written to can hold both encodings."""
    try:
        return line.decode("utf-8")
    except UnicodeDecodeError:
        return line.decode("cp1252", "replace")


def _wide_encoding(data: bytes) -> str | None:
    for mark, encoding in _MARKS.items():
        if data.startswith(mark):
            return encoding
    # With no mark, UTF-16 shows in the zero that stands beside each Latin letter.
    even, odd = data[0:2000:2].count(0), data[1:2000:2].count(0)
    if max(even, odd) > len(data[:2000]) // 8 and min(even, odd) * 4 < max(even, odd):
        return "utf-16-le" if odd > even else "utf-16-be"
    return None
