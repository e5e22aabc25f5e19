"""Draws a reply roughly as a phone shows it. It needs the DejaVu fonts."""

import io
import re
from datetime import UTC, datetime

from PIL import Image, ImageDraw, ImageFont

WIDTH, MARGIN, LINE = 640, 20, 38
PAPER, INK, FAINT, SHADE = "#313338", "#dbdee1", "#949ba4", "#1e1f22"
TONES = {1: "#5865f2", 2: "#4e5058", 3: "#248046", 4: "#da373c"}


def _font(name="", size=26):
    return ImageFont.truetype(f"DejaVuSans{name}.ttf", size)


class Screen:
    def __init__(self):
        self.image = Image.new("RGB", (WIDTH, 3000), PAPER)
        self.pen, self.top = ImageDraw.Draw(self.image), MARGIN

    def paragraph(self, text, colour=INK):
        size = 21 if text.startswith("-# ") else 26
        left, is_bold, is_code = MARGIN, False, False
        for word in re.findall(r"\*\*|`|[^\s`*]+\*?(?!\*)|[^\s`*]+|\s", text.removeprefix("-# ")):
            if word in ("**", "`"):
                is_bold, is_code = is_bold ^ (word == "**"), is_code ^ (word == "`")
                continue
            font = _font("Mono", size - 3) if is_code else _font("-Bold" * is_bold, size)
            shown = word.replace("\\", "")
            for piece in [shown] if font.getlength(shown) < WIDTH - 2 * MARGIN else shown:
                width = font.getlength(piece)
                if left + width > WIDTH - MARGIN and not piece.isspace():
                    left, self.top = MARGIN, self.top + LINE
                if is_code:
                    self.pen.rectangle((left, self.top, left + width, self.top + LINE - 6), SHADE)
                self.pen.text(
                    (left, self.top + 25), piece, FAINT if size < 26 else colour, font, "ls"
                )
                left += width
        self.top += LINE

    def code(self, text):
        lines = text.strip("\n").split("\n")
        bottom = self.top + 34 * len(lines) + 16
        self.pen.rounded_rectangle((MARGIN, self.top, WIDTH - MARGIN, bottom), 8, SHADE)
        for number, line in enumerate(lines):
            self.pen.text((MARGIN + 12, self.top + 8 + 34 * number), line, INK, _font("Mono", 28))
        self.top = bottom + 8

    def picture(self, content):
        picture = Image.open(io.BytesIO(content)).convert("RGB")
        picture.thumbnail((WIDTH - 2 * MARGIN, 700), Image.Resampling.LANCZOS)
        self.image.paste(picture, (MARGIN, self.top + 6))
        self.top += picture.height + 18

    def row(self, controls):
        left = MARGIN
        for control in controls:
            label = control.get("label") or f"{control['placeholder']}  ▾"
            width = _font().getlength(label) + 36
            if left + width > WIDTH - MARGIN and left > MARGIN:
                left, self.top = MARGIN, self.top + 64
            box = (left, self.top, left + width, self.top + 54)
            self.pen.rounded_rectangle(box, 10, TONES.get(control.get("style"), SHADE))
            self.pen.text((left + 18, self.top + 27), label, "white", _font(), "lm")
            left += width + 10
        self.top += 64


def _time(found):
    moment = datetime.fromtimestamp(int(found[1]), UTC)
    hours = round((moment - datetime.now(UTC)).total_seconds() / 3600)
    return f"in {hours} hours" if found[2] == "R" else f"{moment:%-d %B %Y %H:%M}"


def on_a_phone(message, typed=""):
    """The text, the pictures and the controls, below the command that was typed."""
    screen = Screen()
    if typed:
        screen.paragraph(typed, FAINT)
    for number, part in enumerate(re.sub(r"<t:(\d+):(.)>", _time, message["content"]).split("```")):
        if number % 2:
            screen.code(part)
        else:
            for line in filter(None, part.split("\n")):
                screen.paragraph(line)
    for name, content in message["files"].items():
        if name.endswith(".png"):
            screen.picture(content)
    for row in message["components"]:
        screen.row(row["components"])
    return screen.image.crop((0, 0, WIDTH, screen.top + MARGIN // 2))
