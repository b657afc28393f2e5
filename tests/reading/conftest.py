import io
import zipfile

import pytest
import xlsxwriter

from topics import TopicsError
from topics.reading import Upload, read


@pytest.fixture
def read_text():
    """Read a string as if it were a UTF-8 file."""
    return lambda text, name="a.csv", /, **options: read(Upload(name, text.encode()), **options)


@pytest.fixture
def refusal():
    """The key, without its area, and the English sentence with which a source is refused."""

    def refuse(source, **options):
        with pytest.raises(TopicsError) as caught:
            read(source, **options)
        return caught.value.message.key.removeprefix("reading."), str(caught.value)

    return refuse


@pytest.fixture(scope="session")
def zipped():
    def pack(members):
        buffer = io.BytesIO()
        with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
            for name, content in members.items():
                archive.writestr(name, content)
        return buffer.getvalue()

    return pack


@pytest.fixture(scope="session")
def workbook():
    """An XLSX upload of `{sheet: rows}`. `finish` may alter the book before it is closed."""

    def write(sheets, finish=lambda book: None):
        buffer = io.BytesIO()
        options = {"strings_to_formulas": False, "strings_to_urls": False, "in_memory": True}
        with xlsxwriter.Workbook(buffer, options | {"default_date_format": "yyyy/m/d"}) as book:
            for name, rows in sheets.items():
                sheet = book.add_worksheet(name)
                for index, row in enumerate(rows):
                    sheet.write_row(index, 0, row)
            finish(book)
        return Upload("a.xlsx", buffer.getvalue())

    return write
