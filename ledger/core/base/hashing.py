"""The one way in which several values are hashed together."""

from hashlib import sha256


def tagged_hash(tag: str, *items: str | bytes) -> str:
    """SHA-256 over the tag and the items, each behind its length in eight big-endian bytes."""
    digest = sha256()
    for item in (tag, *items):
        data = item.encode() if isinstance(item, str) else item
        digest.update(len(data).to_bytes(8, "big"))
        digest.update(data)
    return digest.hexdigest()
