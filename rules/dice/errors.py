"""The one error that bad dice raise."""

CONTEXT = 24  # characters quoted on each side of the place


def one_line(text: str) -> str:
    """Replace line breaks and control characters with spaces. The joiner inside an emoji stays."""
    if text.isprintable():
        return text
    return "".join(letter if letter.isprintable() or letter == "\u200d" else " " for letter in text)


class DiceError(ValueError):
    """A roll that cannot be read or made. `position` indexes `text`, and is None if no one place is at fault."""

    def __init__(self, message: str, text: str = "", position: int | None = None) -> None:
        super().__init__(message, text, position)
        self.message = message
        self.text = text
        self.position = position

    def __str__(self) -> str:
        """Write the message and, if the fault has a position, the text around it with ▸ at the spot."""
        if self.position is None:
            return self.message
        start, end = max(0, self.position - CONTEXT), self.position + CONTEXT
        before = self.text[start : self.position]
        if start > 0:
            before = "…" + before
        after = self.text[self.position : end]
        if end < len(self.text):
            after += "…"
        return f"{self.message} Here: {one_line(before)}▸{one_line(after)}"
