"""What the puzzle engines refuse: a step that breaks a rule, and a stage file they cannot read."""


class IllegalStep(Exception):
    """A step of a log that the rules forbid. `detail` gives its number and the rule."""

    def __init__(self, detail: str) -> None:
        super().__init__(detail)
        self.detail = detail


class StageError(ValueError):
    """A fault in a stage file. Lines and columns count from 1."""

    def __init__(self, line: int, column: int, cause: str) -> None:
        super().__init__(line, column, cause)
        self.line = line
        self.column = column
        self.cause = cause

    def __str__(self) -> str:
        return f"line {self.line}, column {self.column}: {self.cause}"
