"""Values that the platform hands out and later recognises as its own."""

import hashlib
from dataclasses import dataclass, fields
from functools import cache
from typing import ClassVar, Self

from itsdangerous import BadData, URLSafeSerializer, base64_decode, base64_encode

from stackproof_service.settings import settings


@dataclass(frozen=True)
class Signed:
    """Sealed as the list of its values: add a field at the end, with a default.

    Anyone can read a sealed value; only a holder of the secret can make one.
    """

    PURPOSE: ClassVar[str]

    @property
    def sealed(self) -> str:
        values = [getattr(self, field.name) for field in fields(self)]
        return _serializer(self.PURPOSE).dumps(values)

    @classmethod
    def unseal(cls, sealed: str) -> Self | None:
        """The value, or None if we did not seal this text for this purpose."""
        if not sealed.isascii():
            return None
        try:
            values = _serializer(cls.PURPOSE).loads(sealed)
        except BadData:
            return None
        # Base 64 skips stray characters and the last one's low bits, so an altered text can pass.
        signature = sealed.rpartition(".")[2].encode()
        if base64_encode(base64_decode(signature)) != signature:
            return None
        return cls(*values[: len(fields(cls))])


@cache
def _serializer(purpose: str) -> URLSafeSerializer:
    return URLSafeSerializer(
        settings().secrets, salt=purpose, signer_kwargs={"digest_method": hashlib.sha256}
    )
