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


def no_extra(feature: str, extra: str, path: str | None = None) -> TenureError:
    way_out = f"In a clone of Tenure, run: python3 installer/install.py DIR --extras {extra}"
    return TenureError("no-extra", f"{feature} needs the `{extra}` extra. {way_out}", path)
