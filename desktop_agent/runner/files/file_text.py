"""`read file`: the words of a text file, a PDF, a docx, an odt or a picture."""

import contextlib
import zipfile
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any, NamedTuple

from desktop_agent.cancel import Cancel
from desktop_agent.errors import AgentError, TaskFailed
from desktop_agent.runner.files import pdf_text

MAX_BYTES = 50_000_000
MAX_MARKUP = 20_000_000  # bytes of XML in a docx or an odt
MAX_CHARACTERS = 1_000_000
MAX_PAGES, MAX_SCANS = 1000, 50
_PICTURES = (".png", ".jpg", ".jpeg", ".tif", ".tiff")
_SCAN_SIDE = 2000  # pixels along a page's longer side: 170 to the inch for A4
_STAMP = 80  # characters that a scanner may print on a page, beside its picture
_PDF_NEEDS_PASSWORD = 4
_OLE = b"\xd0\xcf\x11\xe0"  # Word keeps an encrypted docx in the container of the old .doc


class Document(NamedTuple):
    text: str
    scanned_pages: tuple[int, ...] = ()


def read(path: Path, cancel: Cancel) -> Document:
    if path.stat().st_size > MAX_BYTES:
        raise _too_large(path, f"{MAX_BYTES // 1_000_000} MB")
    suffix = path.suffix.lower()
    readers = {".pdf": _pdf, ".docx": _docx, ".odt": _odt} | dict.fromkeys(_PICTURES, _picture)
    try:
        document = readers.get(suffix, _plain)(path, cancel)
    except (AgentError, PermissionError, ImportError):
        raise
    except Exception as error:  # the libraries raise whatever the damage happens to lead to
        raise TaskFailed(f"{path} is damaged, or is no {suffix[1:]} file.") from error
    if len(document.text) > MAX_CHARACTERS:
        raise _too_large(path, f"{MAX_CHARACTERS:,} characters")
    return document


def _too_large(path: Path, limit: str) -> TaskFailed:
    return TaskFailed(f"{path} has over {limit}, the limit for `read file`.", hint="Split it up.")


def _encrypted(path: Path) -> TaskFailed:
    return TaskFailed(f"{path} is encrypted.", hint="Save a copy that needs no password.")


def _plain(path: Path, _: Cancel) -> Document:
    with contextlib.suppress(UnicodeDecodeError):
        if "\0" not in (text := path.read_text("utf-8-sig")):
            return Document(text)
    raise TaskFailed(
        f"{path} is not UTF-8 text.",
        hint=f"`read file` also takes .pdf, .docx, .odt, {', '.join(_PICTURES)}. "
        "For a sheet, write: for row in rows",
    )


def _pdf(path: Path, cancel: Cancel) -> Document:
    import pypdfium2

    try:
        pdf = pypdfium2.PdfDocument(path.read_bytes())
    except pypdfium2.PdfiumError as error:
        if error.err_code == _PDF_NEEDS_PASSWORD:
            raise _encrypted(path) from None
        raise
    with contextlib.closing(pdf):
        if len(pdf) > MAX_PAGES:
            raise _too_large(path, f"{MAX_PAGES} pages")
        texts, scans, length = [], [], 0
        for index in range(len(pdf)):
            cancel.check()
            with contextlib.closing(pdf[index]) as page:
                texts.append(pdf_text.of(page))
                if _is_scan(page, texts[-1]):
                    scans.append(index)
            if (length := length + len(texts[-1])) > MAX_CHARACTERS:
                raise _too_large(path, f"{MAX_CHARACTERS:,} characters")
        if len(scans) > MAX_SCANS:
            raise _too_large(path, f"{MAX_SCANS} scanned pages")
        for index in scans:
            with contextlib.closing(pdf[index]) as page:
                picture = page.render(scale=_SCAN_SIDE / max(page.get_size())).to_pil()
                texts[index] = _recognised(picture, cancel)
    return Document("\n".join(texts), tuple(index + 1 for index in scans if texts[index]))


def _is_scan(page: Any, text: str) -> bool:
    import pypdfium2.raw

    if not text:
        return any(True for _ in page.get_objects())
    width, height = page.get_size()
    pictures = page.get_objects([pypdfium2.raw.FPDF_PAGEOBJ_IMAGE])
    boxes = (picture.get_bounds() for picture in pictures)
    return len(text) < _STAMP and any(
        (right - left) * (top - bottom) > width * height / 2 for left, bottom, right, top in boxes
    )


def _picture(path: Path, cancel: Cancel) -> Document:
    from PIL import Image, ImageOps, ImageSequence

    with Image.open(path) as file:
        if getattr(file, "n_frames", 1) > MAX_SCANS:
            raise _too_large(path, f"{MAX_SCANS} scanned pages")
        texts = []
        for frame in ImageSequence.Iterator(file):
            page = ImageOps.exif_transpose(frame).convert("RGBA")
            page.thumbnail((_SCAN_SIDE, _SCAN_SIDE))
            on_paper = Image.alpha_composite(Image.new("RGBA", page.size, "white"), page)
            texts.append(_recognised(on_paper, cancel))
    return Document("\n".join(texts), tuple(range(1, len(texts) + 1)))


def _recognised(picture: Any, cancel: Cancel) -> str:
    from desktop_agent.desktop import ocr

    cancel.check()
    return ocr.page_text(picture.convert("RGB"))


def _check_archive(path: Path) -> None:
    """A small archive can unpack to more than the memory holds."""
    with path.open("rb") as file:
        if file.read(len(_OLE)) == _OLE:
            raise TaskFailed(
                f"{path} is encrypted, or is an old .doc file.",
                hint="Save a copy as docx that needs no password.",
            )
    with zipfile.ZipFile(path) as archive:
        parts, manifest = archive.infolist(), "META-INF/manifest.xml"
        markup = sum(part.file_size for part in parts if part.filename.endswith(".xml"))
        if markup > MAX_MARKUP or sum(part.file_size for part in parts) > 2 * MAX_BYTES:
            raise _too_large(path, f"{MAX_MARKUP // 1_000_000} MB of content when unpacked")
        if manifest in archive.namelist() and b"encryption-data" in archive.read(manifest):
            raise _encrypted(path)


def _docx(path: Path, _: Cancel) -> Document:
    _check_archive(path)
    import docx

    def words(paragraph: Any) -> str:
        own = (
            run for run in paragraph.iter("{*}r") if next(run.iterancestors("{*}p")) is paragraph
        )
        return "".join(run.text for run in own if _tag(run.getparent()) not in _UNSEEN)

    document = docx.Document(str(path))
    margins = document.part.rels.values()
    headers, footers = (
        [rel.target_part.element for rel in margins if rel.reltype.endswith(kind)]
        for kind in ("/header", "/footer")
    )
    return _joined([*headers, document.element, *footers], words)


def _odt(path: Path, _: Cancel) -> Document:
    _check_archive(path)
    import odfdo
    from lxml import etree

    def words(paragraph: Any) -> str:
        own = etree.fromstring(etree.tostring(paragraph, with_tail=False))
        etree.strip_elements(own, "{*}frame", "{*}note", "{*}annotation", with_tail=False)
        return str(odfdo.Element.from_tag(own).inner_text)

    document: Any = odfdo.Document(path)
    content, styles = (etree.fromstring(document.get_part(n).serialize()) for n in _ODT_PARTS)
    headers, footers = (list(styles.iter(f"{{*}}{kind}")) for kind in ("header", "footer"))
    return _joined([*headers, *content.iter("{*}body"), *footers], words)


_ODT_PARTS = ("content", "styles")
# Deleted text, comments, and the second copy that Word keeps of a text box.
_UNSEEN = ("del", "moveFrom", "tracked-changes", "annotation", "Fallback")


def _tag(element: Any) -> str:
    return str(element.tag).rpartition("}")[2]


def _joined(parts: list[Any], words: Callable[[Any], str]) -> Document:
    """A paragraph is a line. So is a table's row, with a tab between its cells."""

    def lines(element: Any) -> Iterator[str]:
        tag = _tag(element)
        if tag in ("p", "h"):
            yield words(element)
        if tag in ("tr", "table-row"):
            cells = (child for child in element if _tag(child) in ("tc", "sdt", "table-cell"))
            yield "\t".join("\n".join(lines(cell)) for cell in cells)
        elif tag not in _UNSEEN:
            for child in element:
                yield from lines(child)

    return Document("\n".join(line for part in parts for line in lines(part)).strip("\n"))
