"""`store.code`, under the name that it was released with."""

from litmake.store.code import Code, code_of

__all__ = ["Code", "code_of"]
