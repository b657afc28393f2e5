"""Workbooks, JSON, running text, Word and PDF."""

import datetime
import gzip
import io
import json
import subprocess
import sys

import pandas as pd
import pytest
import xlwt

from topics.reading import Upload, read
from topics.samples import SAMPLES

ROWS = [["id", "date", "text"], ["001", datetime.date(2024, 4, 1), "駅が遠い"], [2, 45384, "安い"]]
TEXTS = ("駅が遠い", "安い")


def ods():
    buffer = io.BytesIO()
    pd.DataFrame(ROWS).to_excel(buffer, engine="odf", header=False, index=False)
    return Upload("a.ods", buffer.getvalue())


def xls():
    book, buffer = xlwt.Workbook(), io.BytesIO()
    sheet = book.add_sheet("回答")
    for row, cells in enumerate(ROWS):
        for column, cell in enumerate(cells):
            sheet.write(row, column, cell)
    book.save(buffer)
    return Upload("a.xls", buffer.getvalue())


def pdf(*pages, trailer=""):
    """A PDF with these lines on each page."""
    font = "<</Font<</F<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>>>>>"
    kids = " ".join(f"{3 + 2 * index} 0 R" for index in range(len(pages)))
    objects = ["<</Type/Catalog/Pages 2 0 R>>", f"<</Type/Pages/Kids[{kids}]/Count {len(pages)}>>"]
    for lines in pages:
        stream = "BT /F 10 Tf 14 TL 50 750 Td " + "".join(f"({line})' " for line in lines) + "ET"
        objects += [
            f"<</Type/Page/Parent 2 0 R/Resources{font}/Contents {len(objects) + 2} 0 R>>",
            f"<</Length {len(stream)}>>stream\n{stream}\nendstream",
        ]
    body = "".join(f"{number} 0 obj\n{text}\nendobj\n" for number, text in enumerate(objects, 1))
    return Upload("a.pdf", f"%PDF-1.4\n{body}trailer<</Root 1 0 R{trailer}>>\n%%EOF".encode())


def test_every_kind_of_workbook_reads_alike(workbook):
    xlsx = workbook({"回答": ROWS})
    for file in (xlsx, Upload("renamed.csv", xlsx.data), ods(), xls()):
        documents = read(file)
        assert (documents.ids, documents.texts) == (("001", "2"), TEXTS)
        assert documents.dates.astype(str).tolist() == ["2024-04-01", "2024-04-02"]


def test_a_header_merged_across_and_down(workbook):
    def merge(book):
        for cells, name in {"A1:A2": "No", "B1:B2": "感想", "C1:D1": "コード"}.items():
            book.worksheets()[0].merge_range(cells, name)

    rows = [[], ["", "", "交通", "給料"], [1, TEXTS[0], 1, 0], [2, TEXTS[1], 0, 1]]
    documents = read(workbook({"Sheet1": rows}, merge), sheet="sheet1")
    assert (documents.texts, documents.labels) == (TEXTS, (("交通",), ("給料",)))


def test_the_sheet_with_most_text_is_proposed_and_others_can_be_chosen(workbook, refusal):
    sheets = {"表紙": [["調査"]], "4月": ROWS, "5月": [["Text"], ["狭い"]], "裏": [["長い文" * 50]]}
    file = workbook(sheets, lambda book: book.get_worksheet_by_name("裏").hide())
    documents = read(file)
    assert (documents.layout.sheet, documents.texts) == (("4月",), TEXTS)
    assert documents.notices[0].values["others"] == "表紙, 5月"
    both = read(file, sheet=["4月", "5月"])
    assert (both.texts, list(both.table["sheet"])) == ((*TEXTS, "狭い"), ["4月", "4月", "5月"])
    assert refusal(file, sheet="6月")[0] == "no_such_sheet"


def test_a_merged_code_holds_for_each_of_its_rows(workbook):
    rows = [["コード", "回答"], ["", "駅がとても遠い"], ["", "バスが少ない"]]
    file = workbook({"a": rows}, lambda book: book.worksheets()[0].merge_range("A2:A3", "交通"))
    assert read(file).labels == (("交通",), ("交通",))


@pytest.mark.parametrize("orient", ["records", "columns", "index", "split", "table"])
def test_json_as_pandas_writes_it(read_text, orient):
    assert read_text(pd.DataFrame({"text": TEXTS}).to_json(orient=orient), "a.json").texts == TEXTS


@pytest.mark.parametrize(
    "value",
    [
        TEXTS,
        {"text": TEXTS, "n": [1, 2]},
        {"count": 2, "items": [{"post": {"body": text}} for text in TEXTS]},
        {"result": {"items": [{"text": text} for text in TEXTS]}},
    ],
)
def test_other_shapes_of_json(read_text, value):
    assert read_text(json.dumps(value), "a.json").texts == TEXTS


def test_gzipped_json_lines(refusal):
    lines = '{"id": 1.10, "text": "a\u2028b", "labels": []}\n\n{"id": 2, "text": "c\\ud83d"}\n'
    documents = read(Upload("a.jsonl.gz", gzip.compress(lines.encode())))
    assert (documents.ids, documents.texts) == (("1.10", "2"), ("a\u2028b", "c\ufffd"))
    assert documents.labels == ((), None)
    assert "Line 4" in refusal(Upload("a.jsonl", f"{lines}{{oops".encode()))[1]


@pytest.mark.parametrize(
    ("text", "texts"),
    [
        (
            "駅が遠い\r\n\r\n高い, 狭い\r\n安い\u2028店\r\n",
            ("駅が遠い", "高い, 狭い", "安い\u2028店"),
        ),
        (
            "一つ目。\n続き。\n\n二つ目。\n \n三つ目。\n",
            ("一つ目。\n続き。", "二つ目。", "三つ目。"),
        ),
        (
            "駅前の商店街は夕方になると人通りが少な\nくなり、店も早く閉まります。\n\n以上です。",
            ("駅前の商店街は夕方になると人通りが少なくなり、店も早く閉まります。", "以上です。"),
        ),
        ('自由回答\r\n"駅が\n遠い"\r\n安い\r\n', ("駅が\n遠い", "安い")),
        ("id\ttext\n1\t駅が遠い\n2\t安い\n", TEXTS),
        ("私《わたくし》は《坊っちゃん》を読む", ("私は《坊っちゃん》を読む",)),
    ],
)
def test_how_a_text_file_is_split_is_guessed(read_text, text, texts):
    assert read_text(text, "a.txt").texts == texts


def test_the_split_can_be_chosen(read_text):
    counts = [len(read_text("a\nb\n\nc", "a.txt", split=s)) for s in ("line", "paragraph", "none")]
    assert counts == [3, 2, 1]


def test_aozora_ruby_notes_legend_and_colophon_are_left_out():
    rule = "-" * 55
    book = (
        f"題\n作者\n\n{rule}\n【テキスト中に現れる記号について】\n《》：ルビ\n{rule}\n"
        "　私《わたくし》は一人｜麦藁帽《むぎわらぼう》を買った［＃「買った」に傍点］。\n"
        "　※［＃「てへん＋劣」、第3水準1-84-77］いだ。\n\n底本：「題」文庫\n入力：某\n"
    )
    documents = read(Upload("a.txt", book.replace("\n", "\r\n").encode("cp932")))
    assert documents.texts == ("私は一人麦藁帽を買った。", "いだ。")


def test_markdown_keeps_what_a_reader_sees(read_text):
    text = "---\ntitle: x\n---\n# 見出し\n\n**駅**が[遠い](http://a.example)![絵](b.png)\n\n```\nx\n```"
    assert read_text(text, "a.md").texts == ("見出し", "駅が遠い")


def test_word_keeps_tables_and_the_words_under_ruby(zipped):
    ruby = "<ruby><rt><r><t>えき</t></r></rt><rubyBase><r><t>駅</t></r></rubyBase></ruby>"
    deleted = "<del><r><delText>近い</delText></r></del>"
    table = "<tbl><tr><tc><p><r><t>安い</t></r></p></tc></tr></tbl>"
    body = f"<p><r>{ruby}</r><r><t>が遠い</t></r>{deleted}</p><p/>{table}"
    xml = f'<document xmlns="urn:word"><body>{body}</body></document>'
    assert read(Upload("a.docx", zipped({"word/document.xml": xml}))).texts == TEXTS


def test_pdf_lines_are_rejoined_across_pages():
    first = ["The station is a long way from the", "shops, and the buses that run to the", "1"]
    documents = read(pdf(first, ["town are few.", "Wages are low here, and so on.", "2"], []))
    assert documents.texts == (
        "The station is a long way from the shops, and the buses that run to the town are few.",
        "Wages are low here, and so on.",
    )
    assert documents.notices[0].key == "reading.scanned_pages"


def test_scanned_and_encrypted_pdfs_are_refused(refusal):
    assert refusal(pdf([], []))[0] == "scanned"
    lock = f"/Encrypt<</Filter/Standard/V 1/R 2/P -4/O({'o' * 32})/U({'u' * 32})>>/ID[(a)(a)]"
    assert refusal(pdf(["Secret."], trailer=lock))[0] == "encrypted"


def test_a_csv_file_loads_no_library_for_other_formats():
    code = "import sys, topics; topics.read(sys.argv[1]); print(*sys.modules)"
    command = [sys.executable, "-c", code, SAMPLES["articles_en"].path]
    loaded = set(subprocess.check_output(command, text=True).split())
    assert "charset_normalizer" in loaded
    assert not loaded & {"python_calamine", "pypdfium2", "markdown_it", "streamlit"}


def test_a_few_bytes_of_utf_8_are_not_taken_for_windows_1252():
    assert read(Upload("a.csv", "id,text\n1,確定申告".encode())).texts == ("確定申告",)
