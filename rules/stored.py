"""The base of everything that is stored."""

from pydantic import BaseModel, ConfigDict


class Model(BaseModel):
    """A stored model. It refuses unknown fields, whether loaded or assigned, so that nothing is dropped unnoticed.

    An assigned value is not validated, since a whole encounter is validated before it is saved.
    """

    model_config = ConfigDict(extra="forbid", allow_inf_nan=False)
