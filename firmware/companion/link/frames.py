"""Checked lines, the same at both ends of the link: MARK, then fields and a CRC-32, joined by `|`."""

from binascii import crc32

PRODUCT = "finca-companion"
PROTOCOL = 1
FROM_HOST = b">"
FROM_DEVICE = b"<"
EVENT = "!"
CLEAR = b"\x15"  # Ctrl-U: forget any half line
MAX_REQUEST = 800


def encode(mark: bytes, fields: "list[str]") -> bytes:
    body = mark + b"|".join([_escape(field.encode()) for field in fields])
    return body + ("|%08x\n" % crc32(body)).encode()


def decode(mark: bytes, line: bytes) -> list[str] | None:
    """The fields of a line without its line end, or None unless it is whole and from that side."""
    body = line[:-9]
    if not body.startswith(mark) or line[-9:] != ("|%08x" % crc32(body)).encode():
        return None
    try:
        return [_unescape(field).decode() for field in body[1:].split(b"|")]
    except ValueError:
        return None


def _escape(data: bytes) -> bytes:
    """Control bytes must not travel: 0x03 would stop the firmware."""
    if not data or (
        min(data) >= 32 and b"%" not in data and b"|" not in data and b"\x7f" not in data
    ):
        return data
    return b"".join(
        [("%%%02x" % b).encode() if b < 32 or b in (37, 124, 127) else bytes((b,)) for b in data]
    )


def _unescape(data: bytes) -> bytes:
    if b"%" not in data:
        return data
    parts = data.split(b"%")
    return parts[0] + b"".join(
        [bytes((int(part[:2].decode(), 16),)) + part[2:] for part in parts[1:]]
    )
