"""Keeps in memory the conversations that a model has turned away from, one for each prefix.

A small model is asked several questions in turn, and each begins much as it did the last time.
"""

import ctypes
from typing import Generic, TypeVar

import llama_cpp as llama

_MOST_BYTES = 300e6

Item = TypeVar("Item")


class Parked(Generic[Item]):
    def __init__(self, llm: llama.Llama) -> None:
        self._llm = llm
        self._states: dict[tuple[int, ...], tuple[list[Item], ctypes.Array[ctypes.c_uint8]]] = {}

    def put(self, prefix: list[int], held: list[Item]) -> None:
        """`held` is what the context has now. The oldest states make room for it."""
        if (size := llama.llama_state_seq_get_size(self._llm.ctx, 0)) > _MOST_BYTES:
            return
        while size + sum(len(state) for _, state in self._states.values()) > _MOST_BYTES:
            del self._states[next(iter(self._states))]
        state = (ctypes.c_uint8 * size)()
        if llama.llama_state_seq_get_data(self._llm.ctx, state, size, 0):
            self._states[tuple(prefix)] = list(held), state

    def take(self, prefix: list[int]) -> list[Item]:
        """Into an empty context. Gives what that then holds."""
        if not (found := self._states.pop(tuple(prefix), None)):
            return []
        held, state = found
        return held if llama.llama_state_seq_set_data(self._llm.ctx, state, len(state), 0) else []
