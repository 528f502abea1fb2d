"""The form of a file that only saves time: a checksum on its first line, then its body.

The checksum also covers a name for what the body is about, so a file in another's place counts as damaged.
"""

import hashlib


def with_checksum(name: str, body: bytes) -> list[bytes]:
    """The file in pieces, so that a large body is not copied."""
    return [_checksum(name, body), b"\n", body]


def checked_body(name: str, data: bytes) -> bytes | None:
    """None if the file is damaged."""
    checksum, _, body = data.partition(b"\n")
    return body if checksum == _checksum(name, body) else None


def _checksum(name: str, body: bytes) -> bytes:
    digest = hashlib.sha256(name.encode())
    digest.update(body)
    return digest.hexdigest().encode()
