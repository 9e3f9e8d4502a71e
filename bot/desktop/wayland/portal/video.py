"""The newest picture of each shared monitor. The desktop sends one only when something has changed."""

import ctypes
import os
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from typing import Any

import cv2
import numpy as np

from bot.desktop.geometry import Pixels
from bot.desktop.wayland.portal import libpipewire as pw
from bot.desktop.wayland.portal import pods
from bot.errors import Unavailable

PICTURE_TIMEOUT_S = 3  # ample for a busy desktop to draw one
PAUSE_S = 0.2  # for the desktop to notice that a stream has paused
MAX_RESTARTS = 5
_FIX = "Check that pipewire and wireplumber are installed and running, and run again."


class Video:
    """One stream. Its `_on` methods, and `on_cursor`, run on PipeWire's thread."""

    def __init__(self, core: int, node: int) -> None:
        self.on_cursor: Callable[[int, int], None] = lambda x, y: None  # in the picture's pixels
        self.ended: str | None = None  # the reason
        self._library = library = pw.library()
        self._lock, self._updated = threading.Lock(), threading.Event()
        self._format = (0, 0, True)
        self._picture: Pixels | None = None  # with four channels, as it came
        self._hook = pw.Hook()
        self._events = pw.StreamEvents(
            state_changed=pw.OnState(self._on_state),
            param_changed=pw.OnParameter(self._on_parameter),
            process=pw.OnProcess(self._on_process),
        )
        properties = library.pw_properties_new_string(b"media.type=Video media.category=Capture media.role=Screen")
        self._stream = library.pw_stream_new(core, b"wordbot", properties)
        library.pw_stream_add_listener(self._stream, self._hook, self._events, None)
        flags = pw.AUTOCONNECT | pw.MAP_BUFFERS | pw.DONT_RECONNECT
        library.pw_stream_connect(self._stream, pw.INPUT, node, flags, *_array([pods.acceptable_formats()]))

    def wait_for_picture(self, loop: int) -> None:
        """Wait for the first picture. If that is lost, a still screen sends no other, so restart the stream."""
        for _ in range(MAX_RESTARTS):
            if self._updated.wait(PICTURE_TIMEOUT_S):
                break
            for active in (False, True):
                self._library.pw_thread_loop_lock(loop)
                self._library.pw_stream_set_active(self._stream, active)
                self._library.pw_thread_loop_unlock(loop)
                self._updated.wait(PAUSE_S)
        if self._picture is None:
            reason = self.ended or "none came in time"
            raise Unavailable(f"The desktop shared its screen, but sent no picture of it ({reason}). {_FIX}")

    def size(self) -> tuple[int, int]:
        """Return the width and height in pixels."""
        assert self._picture is not None
        return self._picture.shape[1], self._picture.shape[0]

    def crop(self, left: int, top: int, right: int, bottom: int) -> Pixels:
        with self._lock:
            assert self._picture is not None
            conversion = cv2.COLOR_BGRA2RGB if self._format[2] else cv2.COLOR_RGBA2RGB
            return np.asarray(cv2.cvtColor(self._picture[top:bottom, left:right], conversion), np.uint8)

    def close(self) -> None:
        self._library.pw_stream_destroy(self._stream)

    def _on_state(self, _data: int, _old: int, state: int, error: bytes | None) -> None:
        if state in (pw.ERROR, pw.UNCONNECTED):
            self.ended = (error or b"the stream ended").decode(errors="replace")
            self._updated.set()

    def _on_parameter(self, _data: int, parameter: int, pod: int | None) -> None:
        if parameter == pods.FORMAT and pod:
            self._format = pods.read_format(ctypes.string_at(pod, 8 + ctypes.c_uint32.from_address(pod).value))
            self._library.pw_stream_update_params(self._stream, *_array(pods.buffer_parameters()))

    def _on_process(self, _data: int) -> None:
        while dequeued := self._library.pw_stream_dequeue_buffer(self._stream):
            try:
                buffer = dequeued.contents.contents
                self._copy_picture(buffer.datas[0])
                for meta in buffer.metas[: buffer.n_metas]:
                    if meta.type == pods.CURSOR_META and (cursor := pw.Cursor.from_address(meta.data)).id:
                        self.on_cursor(cursor.x, cursor.y)
            finally:
                self._library.pw_stream_queue_buffer(self._stream, dequeued)

    def _copy_picture(self, data: pw.Data) -> None:
        width, height, _blue_first = self._format
        chunk = data.chunk.contents
        stride = chunk.stride or 4 * width
        is_complete = chunk.offset + stride * (height - 1) + 4 * width <= data.maxsize
        if not (data.data and chunk.size and is_complete) or chunk.flags & pw.CORRUPTED:
            return
        memory = (ctypes.c_uint8 * data.maxsize).from_address(data.data)
        view = np.ndarray((height, width, 4), np.uint8, memory, chunk.offset, (stride, 4, 1))
        with self._lock:
            if self._picture is None or self._picture.shape != view.shape:
                self._picture = view.copy()
            else:
                self._picture[...] = view
        self._updated.set()


@contextmanager
def receive(remote: int, nodes: Sequence[int]) -> Iterator[list[Video]]:
    """Connect to these streams of the PipeWire behind the file descriptor `remote`, and take ownership of that."""
    library = pw.library()
    with ExitStack() as stack:
        loop = library.pw_thread_loop_new(b"wordbot", None)
        if loop:
            stack.callback(library.pw_thread_loop_destroy, loop)
        context = loop and library.pw_context_new(library.pw_thread_loop_get_loop(loop), None, 0)
        if not context:
            os.close(remote)
            raise Unavailable(f"PipeWire's client library could not start. {_FIX}")
        stack.callback(library.pw_context_destroy, context)
        if not (core := library.pw_context_connect_fd(context, remote, None, 0)):
            raise Unavailable(f"PipeWire can't be reached. {_FIX}")
        videos = [Video(core, node) for node in nodes]
        for video in videos:
            stack.callback(video.close)
        library.pw_thread_loop_start(loop)
        stack.callback(library.pw_thread_loop_stop, loop)
        for video in videos:
            video.wait_for_picture(loop)
        yield videos


def _array(parameters: list[bytes]) -> tuple[Any, int]:
    return (ctypes.c_char_p * len(parameters))(*parameters), len(parameters)
