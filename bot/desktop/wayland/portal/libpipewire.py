"""The few functions and structures of libpipewire that a video consumer needs."""

import ctypes
from ctypes import CFUNCTYPE, POINTER, Structure, c_char_p, c_int, c_int32, c_int64, c_size_t, c_uint32, c_void_p
from functools import cache
from typing import Any

from bot.errors import Unavailable

INPUT = 0
AUTOCONNECT, MAP_BUFFERS, DONT_RECONNECT = 1 << 0, 1 << 2, 1 << 7  # a stream's flags
ERROR, UNCONNECTED = -1, 0  # its states
CORRUPTED = 1  # a chunk's flag, which also marks a buffer that brings only the cursor


class Chunk(Structure):
    _fields_ = (("offset", c_uint32), ("size", c_uint32), ("stride", c_int32), ("flags", c_int32))


class Data(Structure):
    _fields_ = (
        ("type", c_uint32),
        ("flags", c_uint32),
        ("fd", c_int64),
        ("mapoffset", c_uint32),
        ("maxsize", c_uint32),
        ("data", c_void_p),
        ("chunk", POINTER(Chunk)),
    )


class Meta(Structure):
    _fields_ = (("type", c_uint32), ("size", c_uint32), ("data", c_void_p))


class Cursor(Structure):
    """The start of the cursor's metadata. An id of 0 says that there is no cursor in it."""

    _fields_ = (("id", c_uint32), ("flags", c_uint32), ("x", c_int32), ("y", c_int32))


class Buffer(Structure):
    _fields_ = (("n_metas", c_uint32), ("n_datas", c_uint32), ("metas", POINTER(Meta)), ("datas", POINTER(Data)))


OnState = CFUNCTYPE(None, c_void_p, c_int, c_int, c_char_p)
OnParameter = CFUNCTYPE(None, c_void_p, c_uint32, c_void_p)
OnProcess = CFUNCTYPE(None, c_void_p)


class StreamEvents(Structure):
    _fields_ = (
        ("version", c_uint32),
        ("destroy", c_void_p),
        ("state_changed", OnState),
        ("control_info", c_void_p),
        ("io_changed", c_void_p),
        ("param_changed", OnParameter),
        ("add_buffer", c_void_p),
        ("remove_buffer", c_void_p),
        ("process", OnProcess),
        ("drained", c_void_p),
    )


Hook = c_void_p * 8  # room for a struct spa_hook

_FUNCTIONS: dict[str, tuple[Any, ...]] = {  # the result, then the arguments
    "pw_init": (None, c_void_p, c_void_p),
    "pw_thread_loop_new": (c_void_p, c_char_p, c_void_p),
    "pw_thread_loop_get_loop": (c_void_p, c_void_p),
    "pw_thread_loop_start": (c_int, c_void_p),
    "pw_thread_loop_lock": (None, c_void_p),
    "pw_thread_loop_unlock": (None, c_void_p),
    "pw_thread_loop_stop": (None, c_void_p),
    "pw_thread_loop_destroy": (None, c_void_p),
    "pw_context_new": (c_void_p, c_void_p, c_void_p, c_size_t),
    "pw_context_connect_fd": (c_void_p, c_void_p, c_int, c_void_p, c_size_t),
    "pw_context_destroy": (None, c_void_p),
    "pw_properties_new_string": (c_void_p, c_char_p),
    "pw_stream_new": (c_void_p, c_void_p, c_char_p, c_void_p),
    "pw_stream_add_listener": (None, c_void_p, c_void_p, POINTER(StreamEvents), c_void_p),
    "pw_stream_connect": (c_int, c_void_p, c_int, c_uint32, c_int, POINTER(c_char_p), c_uint32),
    "pw_stream_set_active": (c_int, c_void_p, ctypes.c_bool),
    "pw_stream_update_params": (c_int, c_void_p, POINTER(c_char_p), c_uint32),
    "pw_stream_dequeue_buffer": (POINTER(POINTER(Buffer)), c_void_p),
    "pw_stream_queue_buffer": (c_int, c_void_p, c_void_p),
    "pw_stream_destroy": (None, c_void_p),
}


@cache
def library() -> ctypes.CDLL:
    """Load and initialise libpipewire, once. Raises Unavailable."""
    try:
        loaded = ctypes.CDLL("libpipewire-0.3.so.0")
    except OSError as error:
        raise Unavailable(
            "This desktop shares its screen through PipeWire, which is missing: sudo apt-get install pipewire"
        ) from error
    for name, (result, *arguments) in _FUNCTIONS.items():
        function = getattr(loaded, name)
        function.restype, function.argtypes = result, arguments
    loaded.pw_init(None, None)
    return loaded
