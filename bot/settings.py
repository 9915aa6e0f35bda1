"""Settings, from the environment or a `.env` file in the working directory."""

from pathlib import Path
from typing import Annotated, Self

from platformdirs import user_data_path
from pydantic import AliasChoices, Field, SecretStr, field_validator, model_validator
from pydantic_settings import BaseSettings, NoDecode, SettingsConfigDict

FORECAST_CORES = 8


def default_database() -> str:
    """Return the path of the SQLite file in the user's data folder."""
    return str(Path(user_data_path("snapfire", appauthor=False), "snapfire.db"))


class Settings(BaseSettings):
    """The host's settings. Each but the token is read from a variable that starts with `SNAPFIRE_`."""

    model_config = SettingsConfigDict(
        env_prefix="SNAPFIRE_", env_file=".env", env_file_encoding="utf-8-sig", env_ignore_empty=True, extra="ignore"
    )

    token: SecretStr | None = Field(None, validation_alias=AliasChoices("DISCORD_TOKEN"))
    database: str = Field(default_factory=default_database, repr=False)  # A URL may hold a password.
    rate_limit: int = Field(120, ge=0)  # Commands and presses a minute for each user; 0 for no limit.
    contact: str = Field("", max_length=200)  # Where users report a problem: an address, a link or a name.
    forecast_cores: int = Field(FORECAST_CORES, ge=1)  # The most that one forecast uses.
    shard_count: int | None = Field(None, ge=1)
    shard_ids: Annotated[list[int] | None, NoDecode] = None

    @property
    def plain_token(self) -> str | None:
        """The bot's token as text, or None if it is unset or blank."""
        if self.token is None:
            return None
        return self.token.get_secret_value().strip() or None

    @field_validator("shard_ids", mode="before")
    @classmethod
    def _split(cls, value: object) -> object:
        """Split a list given as text, such as `1, 2` or `[1 2]`, into its items. Anything else passes unchanged."""
        return value.strip("[]").replace(",", " ").split() if isinstance(value, str) else value

    @model_validator(mode="after")
    def _shards_fit(self) -> Self:
        """Raise ValueError if shard ids are set but are empty, have no shard count, or do not all lie below it."""
        if self.shard_ids is None:
            return self
        count = self.shard_count or 0
        if not (self.shard_ids and all(0 <= each < count for each in self.shard_ids)):
            raise ValueError("SNAPFIRE_SHARD_IDS needs SNAPFIRE_SHARD_COUNT, and ids from 0 to one less than that")
        return self
