"""The paragraphs of Markdown, Word and PDF files. Each library loads when first needed."""

import io
import re
from threading import Lock
from xml.etree import ElementTree

from topics.documents import Layout, Notice
from topics.errors import TopicsError
from topics.reading.cells import cell_text
from topics.reading.files import Upload, open_zip, read_member
from topics.reading.part import Prose, Request
from topics.reading.prose import unwrap

_FRONT_MATTER = re.compile(r"\A---\n\w+:.*?\n---\n", re.DOTALL)
_PAGE_NUMBER = re.compile(r"\A[-– ]*\d+[-– ]*\n|\n[-– ]*\d+[-– ]*\Z")
_WORD_BODY = re.compile(r"word/document\d*\.xml")
_WORD_SPACES = {"p": "\n\n", "br": "\n", "cr": "\n", "tab": " ", "noBreakHyphen": "-"}
_WORD_ASIDES = {"rt", "Fallback", "moveFrom", "pPr"}
"""Ruby readings, second copies of text boxes and of moved text, and formatting."""

# PDFium is not thread-safe, even across documents.
_PDFIUM = Lock()


def markdown_text(source: str) -> str:
    """The words that a reader would see, without code blocks and addresses."""
    from markdown_it import MarkdownIt

    blocks = MarkdownIt().enable(["table", "strikethrough"]).parse(_FRONT_MATTER.sub("", source))
    return "\n\n".join(
        "".join(
            "\n" if piece.type.endswith("break") else piece.content
            for piece in block.children
            if piece.type in ("text", "code_inline", "softbreak", "hardbreak")
        )
        for block in blocks
        if block.children
    )


def read_docx(file: Upload, request: Request) -> Prose:
    """The body with its tables. The DOCX libraries lose words with ruby or inline the reading."""
    archive = open_zip(file)
    pieces, asides = [], 0
    try:
        body = next(item for item in archive.infolist() if _WORD_BODY.fullmatch(item.filename))
        xml = io.BytesIO(read_member(archive, body))
        for event, element in ElementTree.iterparse(xml, ("start", "end")):
            tag = element.tag.rpartition("}")[2]
            if tag in _WORD_ASIDES:
                asides += 1 if event == "start" else -1
            elif event == "end" and not asides:
                pieces.append(element.text or "" if tag == "t" else _WORD_SPACES.get(tag, ""))
                if tag == "p":
                    request.progress.report(0.5)
                    element.clear()
    except (StopIteration, LookupError, ElementTree.ParseError):
        raise TopicsError("reading.corrupt", file=file.name) from None
    return Prose(file.name, "".join(pieces), Layout(), has_paragraphs=True)


def read_pdf(file: Upload, request: Request) -> Prose:
    import pypdfium2 as pdfium

    pages = []
    try:
        with _PDFIUM, pdfium.PdfDocument(file.data) as document:
            for index, page in enumerate(document):
                request.progress.report(index / len(document))
                pages.append(page.get_textpage().get_text_range().strip())
                page.close()
    except pdfium.PdfiumError as error:
        if error.err_code in (pdfium.raw.FPDF_ERR_PASSWORD, pdfium.raw.FPDF_ERR_SECURITY):
            raise TopicsError("reading.encrypted", file=file.name) from None
        raise TopicsError("reading.corrupt", file=file.name) from None
    if not any(pages):
        raise TopicsError("reading.scanned", file=file.name)
    pictures = pages.count("")
    notice = Notice("reading.scanned_pages", {"file": file.name, "count": pictures})
    text = "\n".join(_PAGE_NUMBER.sub("", page.replace("\r\n", "\n")) for page in pages)
    # PDFium marks a word that was hyphenated at the margin.
    text = unwrap(cell_text(text).replace("\ufffe", ""))
    return Prose(file.name, text, Layout(), (notice,) if pictures else (), has_paragraphs=True)
