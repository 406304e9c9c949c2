"""`printable`, under the name that it was released by."""

from kit.files.printing import printable

__all__ = ["printable"]
