"""llama.cpp itself: a context that keeps what it has read, and decoding under a grammar."""

import contextlib
import ctypes
import hashlib
import itertools
import os
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import Any

import llama_cpp as llama
import numpy as np
import psutil

from desktop_agent.models.base import ContextFull, Message, Reply, Request
from desktop_agent.models.template import ChatTemplate

_BATCH = 256
_CANDIDATE = np.dtype([("id", np.int32), ("logit", np.float32), ("p", np.float32)])


class Engine:
    def __init__(
        self, path: Path, context: int, gpu_layers: int, threads: int, cache: Path
    ) -> None:
        self._path, self._cache = path, cache
        self.on_gpu = bool(gpu_layers) and llama.llama_supports_gpu_offload()
        cores = psutil.cpu_count(logical=(os.cpu_count() or 1) <= 4) or 1
        self._llm = llama.Llama(
            str(path),
            n_ctx=context,
            n_batch=_BATCH,
            n_gpu_layers=gpu_layers if self.on_gpu else 0,
            n_threads=threads or cores,
            n_threads_batch=threads or cores,
            # The CPU code repacks the weights, and would keep a mapped file in memory as well.
            use_mmap=self.on_gpu,
            flash_attn=True,
            verbose=False,
        )
        self._vocab = llama.llama_model_get_vocab(self._llm.model)
        self._memory = llama.llama_get_memory(self._llm.ctx)
        if not (source := self._llm.metadata.get("tokenizer.chat_template")):
            raise ValueError("it has no chat template; use an instruction-tuned model")
        ends = (self._llm.token_bos(), self._llm.token_eos())
        marks = [self._llm.detokenize([t], special=True).decode() if t >= 0 else "" for t in ends]
        self._template = ChatTemplate(source, *marks)
        self._held: list[int] = []  # the tokens in the context
        self._said: tuple[list[Message], list[int]] = ([], [])  # the last conversation, whole

    def complete(self, request: Request, check: Callable[[], None]) -> Reply:
        """`check` is called between batches and tokens; it may raise to give up."""
        prefix, prompt = self._tokens(list(request.messages), request.fixed)
        if len(prompt) + request.max_tokens > self._llm.n_ctx():
            raise ContextFull
        self._rewind(prompt)
        read = 0
        if len(self._held) < len(prefix) and not self._load(prefix):
            read += self._feed(prefix[len(self._held) :], check)
            self._save(prefix)
        read += self._feed(prompt[len(self._held) :], check)
        written: list[int] = []
        with self._grammar(request.grammar) as grammar:
            for _ in range(request.max_tokens):
                token = self._choose(grammar)
                if llama.llama_vocab_is_eog(self._vocab, token):
                    text = self._llm.detokenize(written).decode(errors="replace")
                    self._said = [*request.messages, Message("assistant", text)], list(self._held)
                    return Reply(text, False, read, len(written))
                llama.llama_sampler_accept(grammar, token)
                written.append(token)
                self._feed([token], check)
        return Reply(
            self._llm.detokenize(written).decode(errors="replace"), True, read, len(written)
        )

    def _tokens(self, messages: list[Message], fixed: int) -> tuple[list[int], list[int]]:
        """The fixed prefix and the whole prompt.

        A conversation that goes on extends its own tokens. Templates rewrite earlier turns, and
        a hybrid model can reuse its cache only if nothing earlier changed.
        """

        def encode(text: str, special: bool) -> list[int]:
            return self._llm.tokenize(text.encode(errors="replace"), add_bos=False, special=special)

        frames = [encode(f, True) for f in self._template.frames([m.role for m in messages])]
        turns = [frames[n] + encode(m.content, False) for n, m in enumerate(messages)]
        prefix = [token for turn in turns[:fixed] for token in turn]
        earlier, tokens = (
            self._said if messages[: len(self._said[0])] == self._said[0] else ([], [])
        )
        return prefix, tokens + [t for turn in turns[len(earlier) :] for t in turn] + frames[-1]

    def _rewind(self, prompt: list[int]) -> None:
        same = (a == b for a, b in zip(self._held, prompt[:-1], strict=False))
        shared = sum(itertools.takewhile(bool, same))
        if shared < len(self._held) and not llama.llama_memory_seq_rm(self._memory, 0, shared, -1):
            llama.llama_memory_clear(self._memory, True)
            shared = 0
        del self._held[shared:]

    def _feed(self, tokens: Sequence[int], check: Callable[[], None]) -> int:
        for start in range(0, len(tokens), _BATCH):
            check()
            batch = tokens[start : start + _BATCH]
            array = (llama.llama_token * len(batch))(*batch)
            if llama.llama_decode(self._llm.ctx, llama.llama_batch_get_one(array, len(batch))):
                raise MemoryError("llama.cpp could not evaluate the prompt")
            self._held += batch
        return len(tokens)

    def _state_file(self, prefix: list[int]) -> Path:
        stat = self._path.stat()
        key = repr((stat.st_size, stat.st_mtime_ns, llama.__version__, self.on_gpu, prefix))
        return self._cache / f"{self._path.stem}-{hashlib.sha256(key.encode()).hexdigest()[:16]}"

    def _load(self, prefix: list[int]) -> bool:
        file = self._state_file(prefix)
        if not file.exists():
            return False
        tokens, count = (llama.llama_token * len(prefix))(), ctypes.c_size_t()
        llama.llama_memory_clear(self._memory, True)
        size = llama.llama_state_seq_load_file(
            self._llm.ctx, bytes(file), 0, tokens, len(prefix), ctypes.byref(count)
        )
        self._held = list(prefix) if size else []
        return bool(size)

    def _save(self, prefix: list[int]) -> None:
        """Keeps one prefix for each model. A folder that can't be written only costs time."""
        file = self._state_file(prefix)
        with contextlib.suppress(OSError):
            self._cache.mkdir(parents=True, exist_ok=True)
            for old in self._cache.glob(f"{self._path.stem}-{'?' * 16}*"):
                old.unlink()
            partial = Path(f"{file}.{os.getpid()}")
            tokens = (llama.llama_token * len(prefix))(*prefix)
            if llama.llama_state_seq_save_file(
                self._llm.ctx, bytes(partial), 0, tokens, len(prefix)
            ):
                partial.replace(file)

    @contextlib.contextmanager
    def _grammar(self, source: str) -> Iterator[Any]:
        grammar = llama.llama_sampler_init_grammar(self._vocab, source.encode(), b"root")
        if not grammar:
            raise ValueError("llama.cpp rejected the grammar")
        try:
            yield grammar
        finally:
            llama.llama_sampler_free(grammar)

    def _choose(self, grammar: Any) -> int:
        """The likeliest token that the grammar admits. Checking the whole vocabulary is slow, so
        the best token is tried first, then the best hundred."""
        size = self._llm.n_vocab()
        logits = np.ctypeslib.as_array(llama.llama_get_logits_ith(self._llm.ctx, -1), (size,))
        for count in (1, min(100, size), size):
            candidates = np.zeros(count, _CANDIDATE)
            candidates["id"] = np.argpartition(logits, -count)[-count:]
            candidates["logit"] = logits[candidates["id"]]
            data = candidates.ctypes.data_as(llama.llama_token_data_p)
            array = llama.llama_token_data_array(data=data, size=count, selected=-1, sorted=False)
            llama.llama_sampler_apply(grammar, ctypes.byref(array))
            best = candidates[candidates["logit"].argmax()]
            if np.isfinite(best["logit"]):
                return int(best["id"])
        raise ValueError("the grammar admits no token")
