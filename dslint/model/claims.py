"""What a judge says is wrong, and what became of it."""

from enum import StrEnum

from msgspec import Struct


class Standing(StrEnum):
    VERIFIED = "VERIFIED"
    PARTIALLY_CORRECT = "PARTIALLY CORRECT"
    UNVERIFIED = "UNVERIFIED"
    INCORRECT = "INCORRECT"
    OUTDATED = "OUTDATED"


class Claim(Struct, frozen=True):
    rule: str
    # From the project's root.
    file: str
    line: int
    quote: str
    problem: str
    status: Standing

    @property
    def stands(self) -> bool:
        return self.status in (Standing.VERIFIED, Standing.PARTIALLY_CORRECT)
