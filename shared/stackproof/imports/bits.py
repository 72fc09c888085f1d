"""Reading numbers of any width from a string of binary digits."""


class Bits:
    def __init__(self, digits: str) -> None:
        self._digits = digits
        self._position = 0

    @property
    def left(self) -> int:
        return len(self._digits) - self._position

    def high_first(self, width: int) -> int:
        return int(self._take(width), 2)

    def low_first(self, width: int) -> int:
        return int(self._take(width)[::-1], 2)

    def _take(self, width: int) -> str:
        if width > self.left:
            raise EOFError
        self._position += width
        return self._digits[self._position - width : self._position]
