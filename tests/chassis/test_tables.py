import io
from datetime import date, time, timedelta

import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from greenroom_chassis.tables import Shape, decode, read_table, write_csv, write_xlsx
from greenroom_contracts.errors import Invalid, TooLarge
from greenroom_contracts.values import File

COLUMNS = {"question": ["问题"], "answer": ["reply"]}
ROWS = [{"question": "Café, or tea?", "answer": "€5"}]


def rows(content, name="table.csv"):
    file = File(name=name, content=content.encode() if isinstance(content, str) else content)
    table = read_table(file, Shape(COLUMNS, [["question"]]))
    table.errors.raise_if_any()
    return table.build(dict)


@pytest.mark.parametrize(
    "content",
    [
        'question,answer\n"Café, or tea?",€5',
        'question,answer\n"Café, or tea?",€5\nTotal,€5',
        '```csv\r\nquestion,answer\r\n"Café, or tea?",€5\r\n```\r\n',
        "sep=;\r\nQUESTION ; Reply (required)\r\nCafé, or tea?;€5\r\n;\r\n".encode("cp1252"),
        "Question\n\n\tanswer\t问题\n\t€5\tCafé, or tea?\n\tanswer\t问题\n".encode("utf-16"),
    ],
)
def test_a_table_reads_the_same_however_it_was_saved(content):
    assert rows(content) == ROWS


def test_json_lines_and_a_json_array_read_the_same():
    record = '{"Question": "Café, or tea?", "reply": "€5", "other": 1}'
    assert rows(f"\ufeff{record}\r\n\r\n", "a.JSONL") == rows(f"[\n{record}\n]", "a.json") == ROWS


def test_a_single_column_keeps_its_commas():
    assert rows("question\nHi, where is it?") == [{"question": "Hi, where is it?"}]


def test_a_workbook_gives_cells_as_they_are_shown():
    book = openpyxl.Workbook()
    for row in [["question", "answer"], [30.0, 0.15], [date(2025, 1, 31), None]]:
        book.active.append(row)
    book.active["B2"].number_format = "0%"
    book.create_sheet("Notes", 0).append(["Exported on Monday"])
    book.save(saved := io.BytesIO())
    assert rows(saved.getvalue(), "a.xlsx") == [
        {"question": "30", "answer": "15%"},
        {"question": "2025-01-31"},
    ]


@pytest.mark.parametrize(
    ("content", "name", "reason"),
    [
        ("question,answer\na,b\n\n,c", "a.csv", "row 4: it has no question"),
        ("question,answer\nHi, there,b", "a.csv", "row 2: it has more cells"),
        ('question,answer\na,"b\nc,d', "a.csv", "row 2: a quotation mark"),
        ("question,Question\na,b", "a.csv", "two columns"),
        ("a,b\nc,d", "a.csv", "no header row names question"),
        ('{"question": "a"}\n{"question": ', "a.jsonl", "line 2"),
        ('[\n{"question": "a"},\n]', "a.json", "trailing comma at line 3"),
        ("question\n", "a.csv", "no rows"),
        ("question\na", "a.ods", "not a table"),
    ],
)
def test_a_bad_table_is_refused_with_its_place(content, name, reason):
    with pytest.raises(Invalid, match=reason):
        rows(content, name)


def test_too_many_rows_are_refused(monkeypatch):
    monkeypatch.setattr("greenroom_chassis.tables.reading.MAX_ROWS", 10)
    with pytest.raises(TooLarge):
        rows("question,answer\n" + "a,b\n" * 40)


@given(st.text("ab退'\"=+-@,; \n", min_size=1).map(str.strip).filter(bool))
def test_written_text_comes_back_whole(text):
    assert rows(write_csv(COLUMNS, [["q", text]])) == [{"question": "q", "answer": text}]


def test_no_written_cell_is_a_formula():
    sheet = openpyxl.load_workbook(io.BytesIO(write_xlsx(["question"], [["=1+1"]]))).active
    assert (sheet["A2"].value, sheet["A2"].data_type) == ("=1+1", "s")
    assert write_csv(["question"], [["=1+1"]]).splitlines()[1] == b"'=1+1"


def workbook(*lines, change=lambda sheet: None):
    book = openpyxl.Workbook()
    for line in lines:
        book.active.append(line)
    change(book.active)
    book.save(saved := io.BytesIO())
    return File(name="a.xlsx", content=saved.getvalue())


@pytest.mark.parametrize(
    ("value", "number_format", "shown", "data"),
    [
        (501, "00000", "00501", "00501"),
        (2.3, "0.00", "2.30", "2.3"),
        (1234.567, '"$"#,##0.00', "$1,234.57", "1234.567"),
        (7.5, "0", "8", "7.5"),
        (6, '0 "weeks"', "6 weeks", "6"),
        (0, '0;-0;"Free"', "Free", "0"),
        (123456789012345, "General", "123456789012345", "123456789012345"),
        (date(2025, 2, 1), "mm-dd-yy", "2025-02-01", "2025-02-01"),
        (date(2025, 2, 1), "mmm yyyy", "Feb 2025", "2025-02-01"),
        (time(17, 30), "h:mm AM/PM", "5:30 PM", "17:30:00"),
        (timedelta(hours=36), "[h]:mm", "36:00", "36:00"),
    ],
)
def test_a_number_is_read_as_shown_or_as_data(value, number_format, shown, data):
    file = workbook(
        ["question"], [value], change=lambda sheet: setattr(sheet["A2"], "number_format", number_format)
    )
    read = [read_table(file, Shape(COLUMNS, as_shown=each)).rows[0][1]["question"] for each in (True, False)]
    assert read == [shown, data]


def test_what_a_workbook_hides_is_left_out_and_named():
    def hide(sheet):
        sheet.row_dimensions[2].hidden = sheet.column_dimensions["B"].hidden = True
        sheet.merge_cells("C2:C3")
        sheet.parent.create_sheet("Costs").sheet_state = "veryHidden"

    file = workbook(
        ["question", "reply", "answer"], ["Old?", "x", "Yes"], ["New?"], ["Sum?", "x", "=1+1"], change=hide
    )
    table = read_table(file, Shape(COLUMNS, as_shown=True))

    assert [values for _, values in table.rows] == [
        {"question": "New?", "answer": "Yes"},
        {"question": "Sum?"},
    ]
    assert table.notes == [
        "Hidden rows were left out of the sheet 'Sheet': 2.",
        "Hidden columns were left out of the sheet 'Sheet': B.",
        "Formulas that were never calculated were left out of the sheet 'Sheet': C4.",
        "The sheet 'Costs' is hidden, and was left out.",
    ]


def test_a_tsv_file_needs_no_quoting():
    assert rows('question\tanswer\nSize?\t"Large" is 15" wide\n', "a.tsv") == [
        {"question": "Size?", "answer": '"Large" is 15" wide'}
    ]


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("q,a\nPrice?,£5", "cp1252"),
        ("q,a\n¿Envío?,Sí señor", "cp1252"),
        ("id,total\n" + "1,£10.99\n" * 20, "cp1252"),
        ("id,customer_id,size\n1,c1,10 \N{MULTIPLICATION SIGN} 20\n", "cp1252"),
        ("id,name\n1,张伟", "gbk"),
        ("Заказ можно отменить до отправки.", "cp1251"),
        ("Заказ можно отменить до отправки.", "koi8-r"),
        ("Zamówienie można anulować przed wysyłką, później już nie.", "cp1250"),
        ("Siparişinizi kargoya verilmeden önce iptal edebilirsiniz.", "cp1254"),
        (
            "You can return it within thirty days.\n" * 40 + "İade süresi otuz gündür, değişim ücretsiz.",
            "cp1254",
        ),
        ("id,name\n" + "1,John Smith\n" * 40 + "2,José Muñoz", "cp1252"),
        ("id,name\n" + "1,John Smith\n" * 40 + "2,Ayşe Yılmaz", "cp1254"),
        ("ご注文は発送の前であれば取り消すことができます。", "cp932"),
        ("주문은 발송 전에 취소할 수 있습니다.", "cp949"),
    ],
)
def test_text_is_decoded_in_the_code_page_that_it_was_saved_in(text, encoding):
    assert decode(text.encode(encoding)) == text
