"""The base of everything that is stored."""

from typing import Any

from pydantic import BaseModel, ConfigDict


class Model(BaseModel):
    """A stored model. It refuses unknown fields, so that nothing is dropped unnoticed."""

    model_config = ConfigDict(extra="forbid", allow_inf_nan=False)

    @classmethod
    def __pydantic_init_subclass__(cls, **options: Any) -> None:
        """Assign fields directly, unless the model is frozen. A whole encounter is validated before it is saved."""
        source = BaseModel if cls.model_config.get("frozen") else object
        for method in ("__setattr__", "__delattr__"):
            setattr(cls, method, getattr(source, method))
