"""Puts a picture into llama.cpp's context, through the model's projector.

llama-cpp-python's own handler for pictures empties the context at each call, and lets text forge
special tokens, so the library beneath it is used.
"""

import contextlib
import ctypes
import io
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

import llama_cpp as llama
from llama_cpp import mtmd_cpp as mtmd
from PIL import Image

_LEAST_FOR_QWEN = 1024  # tokens of a picture: with fewer, llama.cpp says, it points badly


class EncodedPicture(NamedTuple):
    png: bytes
    tokens: int
    positions: int  # fewer than its tokens, in a model that counts rows and columns


class Projector:
    def __init__(self, path: Path, llm: llama.Llama, threads: int, on_gpu: bool) -> None:
        options = mtmd.mtmd_context_params_default()
        options.use_gpu, options.n_threads = on_gpu, threads
        options.print_timings = options.warmup = False
        if llm.metadata.get("general.architecture", "").startswith("qwen"):
            options.image_min_tokens = _LEAST_FOR_QWEN
        if not (context := mtmd.mtmd_init_from_file(bytes(path), llm.model, options)):
            raise ValueError(f"{path} is damaged, or is not this model's projector")
        self._context, self._llm = context, llm

    def measure(self, png: bytes) -> EncodedPicture:
        with self._chunks(png) as chunks:
            tokens = mtmd.mtmd_helper_get_n_tokens(chunks)
            return EncodedPicture(png, tokens, mtmd.mtmd_helper_get_n_pos(chunks))

    def read(self, picture: EncodedPicture, position: int) -> None:
        with self._chunks(picture.png) as chunks:
            start, end = llama.llama_pos(position), ctypes.pointer(llama.llama_pos())
            sequence, batch = llama.llama_seq_id(0), self._llm.n_batch
            if mtmd.mtmd_helper_eval_chunks(
                self._context, self._llm.ctx, chunks, start, sequence, batch, False, end
            ):
                raise MemoryError("llama.cpp could not evaluate the picture")

    @contextlib.contextmanager
    def _chunks(self, png: bytes) -> Iterator[Any]:
        """The picture, between the tokens that this model puts around one."""
        image = Image.open(io.BytesIO(png)).convert("RGB")
        pixels = image.tobytes()
        data = (ctypes.c_uint8 * len(pixels)).from_buffer_copy(pixels)
        bitmap: Any = mtmd.mtmd_bitmap_init(image.width, image.height, data)
        chunks: Any = mtmd.mtmd_input_chunks_init()
        try:
            marker = mtmd.mtmd_default_marker()
            text = mtmd.mtmd_input_text(marker, len(marker), False, True)
            bitmaps = (mtmd.mtmd_bitmap_p_ctypes * 1)(bitmap)
            if mtmd.mtmd_tokenize(self._context, chunks, ctypes.pointer(text), bitmaps, 1):
                raise ValueError("llama.cpp could not prepare the picture")
            yield chunks
        finally:
            mtmd.mtmd_input_chunks_free(chunks)
            mtmd.mtmd_bitmap_free(bitmap)
