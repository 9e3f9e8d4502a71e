"""PipeWire's parameters, in its binary format ("SPA POD"). Its own builders are C macros, which ctypes can't call."""

import struct

_ID, _INT, _RECTANGLE, _FRACTION, _OBJECT, _CHOICE = 3, 4, 10, 11, 15, 19  # types of value
_RANGE, _ONE_OF, _FLAGS = 1, 3, 4  # kinds of choice
_FORMAT_OBJECT, _BUFFERS_OBJECT, _META_OBJECT = 0x40003, 0x40004, 0x40005
_ENUM_FORMAT, FORMAT, _BUFFERS, _META = 3, 4, 5, 6  # parameters
_MEDIA_TYPE, _MEDIA_SUBTYPE, _PIXEL_FORMAT, _SIZE, _FRAME_RATE = 1, 2, 0x20001, 0x20003, 0x20004  # a format's keys
_DATA_TYPE, _META_TYPE, _META_SIZE = 6, 1, 2  # the keys of the other two objects
_VIDEO, _RAW = 2, 1
_RGBX, _BGRX, _RGBA, _BGRA = 7, 8, 11, 12
_PLAIN_MEMORY = 1 << 1 | 1 << 2  # a pointer or a file; not a buffer on the graphics card
CURSOR_META = 5
_MAX_SIDE = 32768  # pixels
_CURSOR_BYTES = (28, 64 + 4 * 1024 * 1024)  # from the bare position to one with the largest cursor picture


def acceptable_formats() -> bytes:
    """Return the parameter that lists the video formats that we can read."""
    return _object(
        _FORMAT_OBJECT,
        _ENUM_FORMAT,
        {
            _MEDIA_TYPE: _value(_ID, _VIDEO),
            _MEDIA_SUBTYPE: _value(_ID, _RAW),
            _PIXEL_FORMAT: _choice(_ONE_OF, _ID, (_BGRX,), (_BGRX,), (_BGRA,), (_RGBX,), (_RGBA,)),
            _SIZE: _choice(_RANGE, _RECTANGLE, (1920, 1080), (1, 1), (_MAX_SIDE, _MAX_SIDE)),
            _FRAME_RATE: _choice(_RANGE, _FRACTION, (0, 1), (0, 1), (1000, 1)),
        },
    )


def buffer_parameters() -> list[bytes]:
    """Return the parameters that ask for buffers in plain memory, each with the cursor's position."""
    min_bytes, max_bytes = _CURSOR_BYTES
    cursor = {
        _META_TYPE: _value(_ID, CURSOR_META),
        _META_SIZE: _choice(_RANGE, _INT, (max_bytes,), (min_bytes,), (max_bytes,)),
    }
    return [
        _object(_BUFFERS_OBJECT, _BUFFERS, {_DATA_TYPE: _choice(_FLAGS, _INT, (_PLAIN_MEMORY,))}),
        _object(_META_OBJECT, _META, cursor),
    ]


def read_format(pod: bytes) -> tuple[int, int, bool]:
    """Return the width and height of a negotiated format, and whether blue is its first channel."""
    values, offset = {}, 16
    while offset < len(pod):
        key, _flags, size, kind = struct.unpack_from("=4I", pod, offset)
        values[key] = offset + (32 if kind == _CHOICE else 16)  # a settled choice has its value first
        offset += 16 + size + -size % 8
    width, height = struct.unpack_from("=2I", pod, values[_SIZE])
    return width, height, struct.unpack_from("=I", pod, values[_PIXEL_FORMAT])[0] in (_BGRX, _BGRA)


def _words(*numbers: int) -> bytes:
    return struct.pack(f"={len(numbers)}I", *numbers)


def _pod(kind: int, body: bytes) -> bytes:
    return _words(len(body), kind) + body + bytes(-len(body) % 8)


def _value(kind: int, number: int) -> bytes:
    return _pod(kind, _words(number))


def _choice(choice: int, kind: int, *values: tuple[int, ...]) -> bytes:
    """Return a choice among the values, of which the first is preferred."""
    return _pod(_CHOICE, _words(choice, 0, 4 * len(values[0]), kind) + b"".join(_words(*value) for value in values))


def _object(kind: int, parameter: int, properties: dict[int, bytes]) -> bytes:
    body = b"".join(_words(key, 0) + value for key, value in properties.items())
    return _pod(_OBJECT, _words(kind, parameter) + body)
