"""Immutable records of which equal ones are the same object, so comparing is a pointer test."""

import inspect
import threading
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any, ClassVar, NoReturn, Self, dataclass_transform
from weakref import WeakValueDictionary

_lock = threading.RLock()


class _InterningMeta(type):
    fields: tuple[str, ...]
    # Recent records are held outright, which is fastest. Older ones last as long as they are used.
    recent: dict[tuple[Any, ...], Any]
    older: WeakValueDictionary[tuple[Any, ...], Any]

    if not TYPE_CHECKING:  # mypy should see each class's own fields as its signature

        def __call__(cls, *args: Any, **kwargs: Any) -> Any:
            if not kwargs:
                try:
                    return cls.recent[args]
                except KeyError:
                    pass
            is_complete = len(args) == len(cls.fields) and not kwargs
            key = args if is_complete else cls._complete(args, kwargs)
            with _lock:
                instance = cls.recent.get(key)
                if instance is None and cls.older:
                    instance = cls.older.get(key)
                if instance is None:
                    instance = super().__call__()
                    instance.__dict__.update(zip(cls.fields, key, strict=True))
                    instance.__post_init__()
                cls.recent[key] = cls.recent[key if kwargs else args] = instance
                if len(cls.recent) > cls.recent_limit:
                    cls.older.update(cls.recent)
                    cls.recent.clear()
            return instance

    def _complete(cls, args: tuple[Any, ...], kwargs: dict[str, Any]) -> tuple[Any, ...]:
        omitted = cls.fields[len(args) :]
        unknown = kwargs.keys() - omitted
        if unknown or not all(name in kwargs or hasattr(cls, name) for name in omitted):
            raise TypeError(f"{cls.__name__} takes the fields {', '.join(cls.fields)}")
        return args + tuple(kwargs[n] if n in kwargs else getattr(cls, n) for n in omitted)


@dataclass_transform(eq_default=False)
class Interned(metaclass=_InterningMeta):
    """Declare fields as in a dataclass. They must be hashable: tuples, never lists."""

    fields: ClassVar[tuple[str, ...]] = ()
    recent_limit: ClassVar[int] = 1024

    def __init_subclass__(cls) -> None:
        declared = inspect.get_annotations(cls).items()
        cls.fields += tuple(name for name, kind in declared if "ClassVar" not in str(kind))
        cls.recent, cls.older = {}, WeakValueDictionary()

    def __post_init__(self) -> None:
        """Runs once for each distinct record."""

    if not TYPE_CHECKING:

        def __setattr__(self, name: str, value: object) -> NoReturn:
            raise AttributeError(f"{type(self).__name__} is immutable")

    def __reduce__(self) -> tuple[type[Self], tuple[Any, ...]]:
        return type(self), tuple(getattr(self, name) for name in self.fields)

    def parts(self) -> Iterator["Interned"]:
        """The records that this one is directly made of."""
        pending: list[object] = [getattr(self, name) for name in self.fields]
        for item in pending:
            if isinstance(item, Interned):
                yield item
            elif isinstance(item, tuple):
                pending.extend(item)
