"""The least that makes an xlsx or an ods file. A tab is a list of rows."""

import io
import zipfile
from xml.sax.saxutils import escape

_OFFICE = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
_OPEN = "urn:oasis:names:tc:opendocument:xmlns"


def zipped(parts):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, text in parts.items():
            archive.writestr(name, text)
    return data.getvalue()


def xlsx(tabs, first_row=1):
    def cell(place, value):
        if isinstance(value, str):
            return f'<c r="{place}" t="inlineStr"><is><t>{escape(value)}</t></is></c>'
        return f'<c r="{place}" t="{"b" if isinstance(value, bool) else "n"}"><v>{+value}</v></c>'

    def row(number, values):
        return f'<row r="{number}">{"".join(cell(f"{chr(65 + n)}{number}", v) for n, v in enumerate(values))}</row>'

    def link(number, kind, target):
        return f'<Relationship Id="r{number}" Type="{_OFFICE}/{kind}" Target="{target}"/>'

    sheets = "".join(f'<sheet name="{title}" sheetId="{n}" r:id="r{n}"/>' for n, title in enumerate(tabs, 1))
    links = "".join(link(n, "worksheet", f"worksheets/sheet{n}.xml") for n in range(1, len(tabs) + 1))
    parts = {
        "_rels/.rels": f"<Relationships>{link(1, 'officeDocument', 'xl/workbook.xml')}</Relationships>",
        "xl/workbook.xml": f'<workbook xmlns:r="{_OFFICE}"><sheets>{sheets}</sheets></workbook>',
        "xl/_rels/workbook.xml.rels": f"<Relationships>{links}</Relationships>",
    }
    for number, rows in enumerate(tabs.values(), 1):
        body = "".join(row(*each) for each in enumerate(rows, first_row))
        parts[f"xl/worksheets/sheet{number}.xml"] = f"<worksheet><sheetData>{body}</sheetData></worksheet>"
    return zipped(parts)


def ods(tabs, first_row=1):
    def cell(value):
        if isinstance(value, str):
            return f'<table:table-cell office:value-type="string"><text:p>{escape(value)}</text:p></table:table-cell>'
        kind, field = ("boolean", "boolean-value") if isinstance(value, bool) else ("float", "value")
        return f'<table:table-cell office:value-type="{kind}" office:{field}="{str(value).lower()}"/>'

    def empty(rows):
        cells = '<table:table-cell table:number-columns-repeated="16384"/>'
        return f'<table:table-row table:number-rows-repeated="{rows}">{cells}</table:table-row>' if rows else ""

    def table(title, rows):
        body = "".join(f"<table:table-row>{''.join(map(cell, row))}</table:table-row>" for row in rows)
        # LibreOffice writes the empty rows after the last, too.
        return f'<table:table table:name="{title}">{empty(first_row - 1)}{body}{empty(1_000_000)}</table:table>'

    spaces = " ".join(f'xmlns:{name}="{_OPEN}:{name}:1.0"' for name in ("office", "table", "text"))
    body = "".join(table(*each) for each in tabs.items())
    body = f"<office:body><office:spreadsheet>{body}</office:spreadsheet></office:body>"
    return zipped(
        {
            "mimetype": "application/vnd.oasis.opendocument.spreadsheet",
            "META-INF/manifest.xml": f'<manifest:manifest xmlns:manifest="{_OPEN}:manifest:1.0"/>',
            "content.xml": f"<office:document-content {spaces}>{body}</office:document-content>",
        }
    )
