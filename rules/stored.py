"""The base of everything that is stored."""

from pydantic import BaseModel, ConfigDict


class Model(BaseModel):
    """A stored model. It refuses unknown fields, so that nothing is dropped unnoticed."""

    model_config = ConfigDict(extra="forbid", allow_inf_nan=False)
