"""Short names for states, by which stored results are known to be current."""

from hashlib import blake2b


def digest(*values: object) -> str:
    """Equal for values that print alike."""
    return blake2b(repr(values).encode(), digest_size=8).hexdigest()
