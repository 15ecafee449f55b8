"""Failures that reach the user as one line."""


class TenureError(Exception):
    """Its message names the file, the cause and the way out. `code` is for programs."""

    status = 1

    def __init__(self, code: str, message: str, path: str | None = None, line: int = 1) -> None:
        super().__init__(message)
        self.code, self.message, self.path, self.line = code, message, path, line


class WrongCall(TenureError):
    status = 2

    def __init__(self, message: str, path: str | None = None) -> None:
        super().__init__("usage", message, path)
