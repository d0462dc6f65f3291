"""Line wrapping that keeps labels and titles inside a figure and distinguishable."""

import re
from collections.abc import Iterator

_ROW_LABEL_WIDTH = 26  # characters per line
_MAX_LINES = 8
_WORD_PATTERN = re.compile(r"\S+(?: [+×]\d+)? *")  # "HP +1" and "bat ×2" stay together
_WORD_SEGMENT_PATTERN = re.compile(
    r"[^._/-]+(?:[.]\d+)?[._/-]* *|."
)  # splits a word that is longer than a line


def wrap_label(label: str, width: int = _ROW_LABEL_WIDTH) -> str:
    """Wrap `label` to `width` characters.

    Beyond `_MAX_LINES`, elide the middle, as labels differ at the ends.
    """
    lines = []
    for paragraph in label.split("\n"):
        lines.append("")
        for segment in _split_segments(paragraph, width):
            if len((lines[-1] + segment).rstrip()) > width:
                lines.append("")
            lines[-1] += segment
    if len(lines) > _MAX_LINES:
        lines[_MAX_LINES // 2 - 1 : -_MAX_LINES // 2] = ["…"]
    return "\n".join(line.rstrip() for line in lines)


def _split_segments(text: str, width: int) -> Iterator[str]:
    """Yield the unbreakable segments of `text`: words, else path components, else `width` characters."""
    for word in _WORD_PATTERN.findall(text):
        for segment in [word] if len(word.rstrip()) <= width else _WORD_SEGMENT_PATTERN.findall(word):
            yield from (segment[start : start + width] for start in range(0, len(segment), width))
