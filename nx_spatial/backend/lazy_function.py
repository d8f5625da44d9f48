"""Our functions as they appear on `networkx`, before anything of theirs is imported."""

from typing import Any, Self

import nx_spatial


class LazyFunction:
    """Behaves as ``nx_spatial.<name>``, which it loads on first use."""

    def __init__(self, name: str) -> None:
        self.__name__ = self.__qualname__ = name
        self.__module__ = "networkx"

    @property
    def __wrapped__(self) -> Any:
        return getattr(nx_spatial, self.__name__)

    @property
    def __doc__(self) -> str | None:  # type: ignore[override]
        return self.__wrapped__.__doc__

    @property
    def __signature__(self) -> Any:
        return self.__wrapped__.__signature__

    def __call__(self, *args: Any, **kwargs: Any) -> Any:
        return self.__wrapped__(*args, **kwargs)

    def __get__(self, instance: object, owner: type | None = None) -> Self:
        # Having this method makes `inspect` and `help` treat the object as a function.
        return self

    def __reduce__(self) -> str:
        return self.__name__

    def __repr__(self) -> str:
        return f"<function {self.__name__} from nx_spatial>"
