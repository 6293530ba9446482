"""Names that follow from content."""

import hashlib


def digest(content: str | bytes) -> str:
    """SHA-256, in hexadecimal."""
    data = content.encode(errors="surrogatepass") if isinstance(content, str) else content
    return hashlib.sha256(data).hexdigest()
