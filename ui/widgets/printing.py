"""Sets a sheet in pages, for a PDF or a printer. Qt does it, so that a name in any script comes out."""

from PySide6.QtCore import QBuffer, QIODevice, QMarginsF, QRectF, QSizeF, Qt
from PySide6.QtGui import QColor, QFont, QPagedPaintDevice, QPageLayout, QPageSize, QPainter, QPdfWriter, QTextDocument

from ui.widgets import style

_DOTS_PER_INCH = 96
_FOOTER_HEIGHT = 36


def sheet_font(size: int) -> QFont:
    style.load_fonts()
    font = QFont(style.FAMILY, size, QFont.Weight.Medium)
    font.setFeature(QFont.Tag("liga"), 0)  # so that a hash with "ff" in it can be copied from the page
    font.setHintingPreference(QFont.HintingPreference.PreferNoHinting)
    return font


def pdf_of(sheet: str, title: str, footer: str) -> bytes:
    pdf = QBuffer()
    pdf.open(QIODevice.OpenModeFlag.WriteOnly)
    writer = QPdfWriter(pdf)
    writer.setTitle(title)
    writer.setCreator("mmc-studio")
    writer.setResolution(_DOTS_PER_INCH)
    writer.setPageSize(QPageSize(QPageSize.PageSizeId.Letter))
    print_on(writer, sheet, footer)
    return bytes(pdf.data().data())


def print_on(paper: QPagedPaintDevice, sheet: str, footer: str) -> None:
    """Prints `sheet`, which is HTML, with the plain text `footer` at the foot of every page."""
    paper.setPageMargins(QMarginsF(18, 14, 18, 12), QPageLayout.Unit.Millimeter)
    document = QTextDocument()
    document.documentLayout().setPaintDevice(paper)
    document.setDefaultFont(sheet_font(10))
    document.setDocumentMargin(0)
    document.setHtml(sheet)
    width = paper.width()
    height = paper.height() - _FOOTER_HEIGHT * paper.logicalDpiY() // _DOTS_PER_INCH
    document.setPageSize(QSizeF(width, height))
    foot = QRectF(0, height, width, paper.height() - height)
    bottom = Qt.AlignmentFlag.AlignBottom
    with QPainter(paper) as painter:
        for page in range(document.pageCount()):
            if page:
                paper.newPage()
            painter.translate(0, -page * height)
            document.drawContents(painter, QRectF(0, page * height, width, height))
            painter.resetTransform()
            painter.setFont(sheet_font(8))
            painter.setPen(QColor("#555555"))
            painter.drawText(foot, bottom, footer)
            painter.drawText(foot, bottom | Qt.AlignmentFlag.AlignRight, f"Page {page + 1} of {document.pageCount()}")
