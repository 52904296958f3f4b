"""Chooses tokens under a grammar, and finds the stretches in which it leaves no choice."""

import contextlib
import ctypes
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cached_property
from typing import Any

import llama_cpp as llama
import numpy as np

_CANDIDATE = np.dtype([("id", np.int32), ("logit", np.float32), ("p", np.float32)])
_LONGEST = 200  # letters in one stretch: a grammar can go on for ever
_LIKELY = 100  # tokens
_PLAIN = {bytes([code]) for code in (10, *range(32, 127))}

Grammar = Any  # llama.cpp's sampler, which knows how far the reply has come


def _admitted(grammar: Grammar, tokens: np.ndarray) -> np.ndarray:
    candidates = np.zeros(len(tokens), _CANDIDATE)
    candidates["id"] = tokens
    data = candidates.ctypes.data_as(llama.llama_token_data_p)
    array = llama.llama_token_data_array(data=data, size=len(tokens), selected=-1, sorted=False)
    llama.llama_sampler_apply(grammar, ctypes.byref(array))
    return np.asarray(candidates["id"][np.isfinite(candidates["logit"])])


@contextlib.contextmanager
def _owned(grammar: Grammar) -> Iterator[Grammar]:
    if not grammar:
        raise ValueError("llama.cpp rejected the grammar")
    try:
        yield grammar
    finally:
        llama.llama_sampler_free(grammar)


class Decoder:
    def __init__(self, llm: llama.Llama) -> None:
        self._llm, self._vocab = llm, llama.llama_model_get_vocab(llm.model)

    def text(self, tokens: Iterable[int], *, special: bool = False) -> bytes:
        """llama-cpp-python's own `detokenize` drops a token of over 32 bytes."""

        def piece(token: int, room: int = 32) -> bytes:
            buffer = ctypes.create_string_buffer(room)
            size = llama.llama_token_to_piece(self._vocab, token, buffer, room, 0, special)
            return piece(token, -size) if size < 0 else buffer.raw[:size]

        return b"".join(map(piece, tokens))

    def grammar(self, source: str) -> contextlib.AbstractContextManager[Grammar]:
        return _owned(
            llama.llama_sampler_init_grammar(self._vocab, source.encode(), b"root")
            if source
            else llama.llama_sampler_init_greedy()  # strikes no token out
        )

    def choose(self, grammar: Grammar) -> int | None:
        """The likeliest token that the grammar admits; None if that ends the reply.

        Checking the whole vocabulary is slow, so the best token is tried first, then a hundred.
        """
        logits = self._logits()
        for count in (1, min(_LIKELY, len(logits)), len(logits)):
            if len(left := _admitted(grammar, np.argpartition(logits, -count)[-count:])):
                token = int(left[logits[left].argmax()])
                if llama.llama_vocab_is_eog(self._vocab, token):
                    return None
                llama.llama_sampler_accept(grammar, token)
                return token
        raise ValueError("the grammar admits no token")

    def odds(self, grammar: Grammar) -> dict[str, float]:
        """Of the likely tokens that the grammar admits next, by their text. They add up to 1."""
        logits, found = self._logits(), defaultdict[str, float](float)
        count = min(_LIKELY, len(logits))
        tokens = _admitted(grammar, np.argpartition(logits, -count)[-count:])
        weights = np.exp(logits[tokens].astype(float) - logits.max())
        for token, weight in zip(tokens, weights, strict=True):
            text = self.text([int(token)]).decode(errors="replace").strip()
            found[text] += float(weight / weights.sum())
        return dict(found)

    def _logits(self) -> np.ndarray:
        last = llama.llama_get_logits_ith(self._llm.ctx, -1)
        return np.ctypeslib.as_array(last, (self._llm.n_vocab(),))

    def forced(self, grammar: Grammar, most: int) -> tuple[list[int], bool]:
        """Up to `most` tokens that must come next, and whether the reply must end with them.

        They can be read in one batch, several times as fast as they would be written.
        """
        text, ended = self._forced_text(grammar)
        tokens = self._llm.tokenize(text, add_bos=False) if text else []
        if self.text(tokens) != text:  # some tokenisers put a space in front
            return [], False
        # The last token may be only the start of the one that the model would write there.
        kept = tokens[: min(most, max(0, len(tokens) - (not ended)))]
        for token in kept:
            llama.llama_sampler_accept(grammar, token)
        return kept, ended and kept == tokens

    def _forced_text(self, grammar: Grammar) -> tuple[bytes, bool]:
        letters, text = self._letters, b""
        if not set(letters.values()) >= _PLAIN:
            return text, False
        probes = np.array([*letters, self._llm.token_eos()])
        with _owned(llama.llama_sampler_clone(grammar)) as ahead:
            while len(text) < _LONGEST and len(left := _admitted(ahead, probes)) == 1:
                if (letter := letters.get(int(left[0]))) not in _PLAIN:
                    return text, letter is None
                text += letter
                llama.llama_sampler_accept(ahead, int(left[0]))
        return text, False

    @cached_property
    def _letters(self) -> dict[int, bytes]:
        """One token for each single byte."""
        pieces = ((self.text([token]), token) for token in range(self._llm.n_vocab()))
        by_byte = {piece: token for piece, token in pieces if len(piece) == 1}
        return {token: piece for piece, token in by_byte.items()}
