"""Sets a sheet in pages, for a PDF or a printer. Qt does it, so that a name in any script comes out."""

from collections.abc import Callable, Iterable

from PySide6.QtCore import QBuffer, QIODevice, QMarginsF, QRectF, QSizeF, Qt
from PySide6.QtGui import (
    QColor,
    QFont,
    QPagedPaintDevice,
    QPageLayout,
    QPageSize,
    QPainter,
    QPdfWriter,
    QTextBlock,
    QTextCursor,
    QTextDocument,
    QTextFormat,
)

from ui.widgets import style

_DOTS_PER_INCH = 96
_BAND_HEIGHT = 36  # of the header and of the footer
_SHRINKING_STEP = 1.03


def sheet_font(size: int) -> QFont:
    style.load_fonts()
    font = QFont(style.FAMILY, size, QFont.Weight.Medium)
    font.setFeature(QFont.Tag("liga"), 0)  # so that a hash with "ff" in it can be copied from the page
    font.setHintingPreference(QFont.HintingPreference.PreferNoHinting)
    return font


def pdf_of(sheet: str, title: str, footer: str, header: str = "") -> bytes:
    return _pdf(title, lambda paper: print_on(paper, sheet, footer, header))


def pdf_of_single_pages(sheets: Iterable[str], title: str) -> bytes:
    """Sets each sheet on one page, in smaller type if it would not fit."""

    def print_all(paper: QPagedPaintDevice) -> None:
        _set_margins(paper)
        with QPainter(paper) as painter:
            for count, sheet in enumerate(sheets):
                if count:
                    paper.newPage()
                document = _document_for(paper, sheet)
                document.setTextWidth(paper.width())
                while document.size().height() * paper.width() > paper.height() * document.textWidth():
                    document.setTextWidth(document.textWidth() * _SHRINKING_STEP)
                scale = paper.width() / document.textWidth()
                painter.scale(scale, scale)
                document.drawContents(painter)
                painter.resetTransform()

    return _pdf(title, print_all)


def print_on(paper: QPagedPaintDevice, sheet: str, footer: str, header: str = "") -> None:
    """Prints `sheet`, which is HTML, with the plain texts `footer` and `header` on every page."""
    _set_margins(paper)
    document = _document_for(paper, sheet)
    width = paper.width()
    band = _BAND_HEIGHT * paper.logicalDpiY() // _DOTS_PER_INCH
    top = band if header else 0
    height = paper.height() - top - band
    document.setPageSize(QSizeF(width, height))
    _move_awkward_page_breaks(document)
    foot = QRectF(0, top + height, width, band)
    bottom = Qt.AlignmentFlag.AlignBottom
    with QPainter(paper) as painter:
        for page in range(document.pageCount()):
            if page:
                paper.newPage()
            painter.setFont(sheet_font(9))
            painter.setPen(QColor("black"))
            painter.drawText(QRectF(0, 0, width, top), Qt.AlignmentFlag.AlignRight | Qt.TextFlag.TextWordWrap, header)
            painter.translate(0, top - page * height)
            document.drawContents(painter, QRectF(0, page * height, width, height))
            painter.resetTransform()
            painter.setFont(sheet_font(8))
            painter.setPen(QColor("#555555"))
            painter.drawText(foot, bottom, footer)
            painter.drawText(foot, bottom | Qt.AlignmentFlag.AlignRight, f"Page {page + 1} of {document.pageCount()}")


def _pdf(title: str, print_pages: Callable[[QPagedPaintDevice], None]) -> bytes:
    pdf = QBuffer()
    pdf.open(QIODevice.OpenModeFlag.WriteOnly)
    writer = QPdfWriter(pdf)
    writer.setTitle(title)
    writer.setCreator("mmc-studio")
    writer.setResolution(_DOTS_PER_INCH)
    writer.setPageSize(QPageSize(QPageSize.PageSizeId.Letter))
    print_pages(writer)
    return bytes(pdf.data().data())


def _set_margins(paper: QPagedPaintDevice) -> None:
    paper.setPageMargins(QMarginsF(18, 14, 18, 12), QPageLayout.Unit.Millimeter)


def _document_for(paper: QPagedPaintDevice, sheet: str) -> QTextDocument:
    document = QTextDocument()
    document.documentLayout().setPaintDevice(paper)
    document.setDefaultFont(sheet_font(10))
    document.setDocumentMargin(0)
    document.setHtml(sheet)
    return document


def _move_awkward_page_breaks(document: QTextDocument) -> None:
    """Keeps a heading with what follows it, and a table that has no heading row on one page.

    The lines to sign are such a table. Qt's CSS can ask for neither.
    """
    layout, height = document.documentLayout(), document.pageSize().height()
    before = QTextFormat.PageBreakFlag.PageBreak_AlwaysBefore

    def page_of(block: QTextBlock, is_its_end: bool = False) -> float:
        box = layout.blockBoundingRect(block)
        return (box.bottom() - 1 if is_its_end else box.top()) // height

    block = document.begin()
    while block.isValid():
        cursor = QTextCursor(block)
        if table := cursor.currentTable():
            last = table.lastCursorPosition().block()
            if not table.format().headerRowCount() and page_of(block) != page_of(last, is_its_end=True):
                on_next_page = table.format()
                on_next_page.setPageBreakPolicy(before)
                table.setFormat(on_next_page)
            block = last
        elif block.blockFormat().headingLevel() and page_of(block) < page_of(_first_line_under(block)):
            heading = block.blockFormat()
            heading.setPageBreakPolicy(before)
            cursor.setBlockFormat(heading)
        block = block.next()


def _first_line_under(heading: QTextBlock) -> QTextBlock:
    following = heading.next() if heading.next().isValid() else heading
    table = QTextCursor(following).currentTable()
    return table.cellAt(min(1, table.rows() - 1), 0).firstCursorPosition().block() if table else following
