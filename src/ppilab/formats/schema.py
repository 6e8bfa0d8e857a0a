"""Checking settings that users type."""

from collections.abc import Collection
from pathlib import Path
from typing import Annotated, Any, TypeVar

from pydantic import AfterValidator, BaseModel, BeforeValidator, ValidationError, model_validator

from ppilab.errors import InputError, some, unknown

Files = Annotated[list[str], BeforeValidator(lambda value: [value] if isinstance(value, str) else value)]


def one_of(kind: str, valid: Collection[str]) -> AfterValidator:
    def check(name: str) -> str:
        if name not in valid:
            raise ValueError(unknown(kind, name, valid))
        return name

    return AfterValidator(check)


class Strict(BaseModel):
    """Settings in which a mistyped key is an error that names the nearest valid one."""

    @model_validator(mode="before")
    @classmethod
    def _refuse_unknown_keys(cls, given: Any) -> Any:
        if given is None:
            raise ValueError(f"is empty; its keys are {some(cls.model_fields)}")
        for key in given if isinstance(given, dict) else ():
            if key not in cls.model_fields:
                raise ValueError(unknown("key", str(key), cls.model_fields))
        return given


M = TypeVar("M", bound=Strict)


def validated(model: type[M], given: Any, where: str | Path) -> M:
    try:
        return model.model_validate(given)
    except ValidationError as error:
        first = error.errors()[0]
        place = ".".join(map(str, first["loc"]))
        raise InputError(f"{place}{': ' if place else ''}{first['msg'].removeprefix('Value error, ')}", where) from None
