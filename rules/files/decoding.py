"""Turning a file's bytes into text, however it was saved."""

import re

from rules.text.refusal import Refusal

_ENCODINGS = ["utf_8", "utf_16", "utf_32", "cp1252"]
_NOT_TEXT: dict[bytes | tuple[bytes, ...], str] = {
    b"PK\x03\x04": "That is a workbook, document or archive (xlsx, ods, docx, zip), and not text.",
    b"\xd0\xcf\x11\xe0": "That is an old Excel or Word file, or one with a password. Save it as xlsx, CSV or text.",
    b"%PDF-": "That is a PDF. Copy its text, and paste that or save it as a text file.",
    b"{\\rtf": "That is rich text (RTF). Save it as plain text.",
    b"\x1f\x8b": "That file is compressed. Unpack it first.",
    (b"\x89PNG", b"\xff\xd8\xff", b"GIF8", b"RIFF"): "That is a picture, and I read only text. Type or paste it.",
}
_CONTROL = re.compile(r"[\x00-\x08\x0e-\x1f]")
_FENCE = re.compile(r"^```\w* *$", re.MULTILINE)
_LINE_END = re.compile(r"\r{0,2}\n|[\r\v\f\x85\u2028\u2029]")


def decode(data: bytes) -> str:
    """Decode a file's bytes as UTF-8, -16, -32 or Windows-1252, with a newline for every line end.

    Byte-order marks and the lines of a Markdown code fence are blanked. What is not text is refused.
    """
    from charset_normalizer import from_bytes  # Slow to load, and needed only once somebody sends a file.

    for start, advice in _NOT_TEXT.items():
        if data.startswith(start):
            raise Refusal(advice)
    # The sample is kept to nothing, so that only fit decides. Tables and maps are not prose: judged as prose,
    # a good UTF-8 file with one `−` or `Иван` in it is taken for Windows-1252.
    found = from_bytes(data, cp_isolation=_ENCODINGS, steps=1, chunk_size=1, threshold=100).best()
    text = str(found)
    if found is None or _CONTROL.search(text):
        raise Refusal("That file is not text. Save it as plain text in UTF-8, and send that.")
    return unfenced(_LINE_END.sub("\n", text.replace("\ufeff", "")))


def unfenced(text: str) -> str:
    """Blank out the lines of a Markdown code fence, which text copied from a chat has.

    Other lines keep their numbers.
    """
    return _FENCE.sub("", text)
