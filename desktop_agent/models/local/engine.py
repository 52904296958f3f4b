"""llama.cpp itself: a context that keeps what it has read, and writes replies."""

import codecs
import itertools
import os
from collections.abc import Callable, Sequence
from functools import cached_property
from pathlib import Path

import llama_cpp as llama
import psutil

from desktop_agent.models import catalogue
from desktop_agent.models.base import ContextFull, Message, Reply, Request
from desktop_agent.models.local.decoding import Decoder
from desktop_agent.models.local.fitting import Fit
from desktop_agent.models.local.parked_conversations import Parked
from desktop_agent.models.local.prefixes import Prefixes
from desktop_agent.models.local.projector import EncodedPicture, Projector
from desktop_agent.models.local.template import ChatTemplate

_BATCH = 256

Item = int | EncodedPicture  # what a prompt is made of: tokens and pictures


def _cells(items: Sequence[Item]) -> int:
    return sum(1 if isinstance(item, int) else item.tokens for item in items)


class Engine:
    def __init__(self, path: Path, fit: Fit, threads: int, cache: Path) -> None:
        self._path, self._on_gpu = path, bool(fit.gpu_layers)
        self._threads = threads or psutil.cpu_count(logical=(os.cpu_count() or 1) <= 4) or 1
        self._llm = llama.Llama(
            str(path),
            n_ctx=fit.context,
            n_batch=_BATCH,
            n_gpu_layers=fit.gpu_layers,
            n_threads=self._threads,
            n_threads_batch=self._threads,
            # The CPU code repacks the weights, and would keep a mapped file in memory as well.
            use_mmap=self._on_gpu,
            flash_attn=True,
            verbose=False,
        )
        self._decoder = Decoder(self._llm)
        self._memory = llama.llama_get_memory(self._llm.ctx)
        if not (source := self._llm.metadata.get("tokenizer.chat_template")):
            raise ValueError("it has no chat template; use an instruction-tuned model")
        ends = (self._llm.token_bos(), self._llm.token_eos())
        marks = [self._decoder.text([t], special=True).decode() if t >= 0 else "" for t in ends]
        self._template = ChatTemplate(source, *marks)
        self._prefixes = Prefixes(self._llm, path, cache, self._on_gpu)
        self._held: list[Item] = []  # what is in the context
        self._prefix: list[int] = []  # with which that begins
        self._parked = Parked[Item](self._llm)
        self._said: tuple[list[Message], list[Item]] = ([], [])  # the last conversation, whole

    @cached_property
    def _projector(self) -> Projector:
        """Loaded with the first picture, which most runs never need."""
        return Projector(catalogue.projector_of(self._path), self._llm, self._threads, self._on_gpu)

    def complete(self, request: Request, check: Callable[[], None]) -> Reply:
        """`check` is called between batches and tokens; it may raise to give up."""
        prefix, prompt = self._items(list(request.messages), request.fixed)
        if _cells(prompt) + request.max_tokens > self._llm.n_ctx():
            raise ContextFull
        self._turn_to(prefix)
        self._rewind(prompt)
        read = 0
        if len(self._held) < len(prefix) and not self._restore(prefix):
            read += self._feed(prefix[len(self._held) :], check)
            self._prefixes.save(prefix)
        read += self._feed(prompt[len(self._held) :], check)
        odds: dict[str, float] = {}
        text, whole, written = self._write(request, check, odds)
        if whole:
            self._said = [*request.messages, Message("assistant", text)], [*prompt, *written]
        return Reply(text, not whole, read, len(written), _cells(prompt) - read, odds)

    def _write(
        self, request: Request, check: Callable[[], None], odds: dict[str, float]
    ) -> tuple[str, bool, list[int]]:
        """The reply, whether it came to its end, and its tokens. Fills in `odds`."""
        text, written, new = "", list[int](), list[int]()
        utf8 = codecs.getincrementaldecoder("utf-8")("replace")  # a token may end mid-character
        with self._decoder.grammar(request.grammar) as grammar:
            while (room := request.max_tokens - len(written)) > 0:
                forced, ended = self._decoder.forced(grammar, room - len(new))
                new += forced
                written += new
                if piece := utf8.decode(self._decoder.text(new)):
                    text += piece
                    request.on_text(piece)
                if ended:
                    return text, True, written
                self._feed(new, check)
                if not odds:
                    odds |= self._decoder.odds(grammar)
                if (token := self._decoder.choose(grammar)) is None:
                    return text, True, written
                new = [token]
        return text, False, written

    def _items(self, messages: list[Message], fixed: int) -> tuple[list[int], list[Item]]:
        """The fixed prefix and the whole prompt.

        A conversation that goes on extends its own tokens. Templates rewrite earlier turns, and
        a hybrid model can reuse its cache only if nothing earlier changed.
        """

        def encode(text: str, special: bool) -> list[int]:
            return self._llm.tokenize(text.encode(errors="replace"), add_bos=False, special=special)

        frames = [encode(f, True) for f in self._template.frames([m.role for m in messages])]
        words = [encode(message.content, False) for message in messages]
        prefix = [token for n in range(fixed) for token in (*frames[n], *words[n])]
        earlier, said = self._said
        goes_on = fixed <= len(earlier) and messages[: len(earlier)] == earlier
        prompt: list[Item] = list(said if goes_on else prefix)
        for n in range(len(earlier) if goes_on else fixed, len(messages)):
            png = messages[n].picture
            prompt += [*frames[n], *([self._projector.measure(png)] if png else []), *words[n]]
        return prefix, [*prompt, *frames[-1]]

    def _turn_to(self, prefix: list[int]) -> None:
        if prefix == self._prefix:
            return
        if self._prefix and len(self._held) > len(self._prefix):
            self._parked.put(self._prefix, self._held)
        self._clear()
        self._prefix, self._held = prefix, self._parked.take(prefix)

    def _rewind(self, prompt: list[Item]) -> None:
        same = (a == b for a, b in zip(self._held, prompt[:-1], strict=False))
        shared = sum(itertools.takewhile(bool, same))
        if shared < len(self._held):
            del self._held[shared:]
            if not llama.llama_memory_seq_rm(self._memory, 0, self._position, -1):
                self._clear()

    def _clear(self) -> None:
        llama.llama_memory_clear(self._memory, True)
        self._held = []

    def _restore(self, prefix: list[int]) -> bool:
        if not self._prefixes.has(prefix):
            return False
        self._clear()
        if self._prefixes.load(prefix):
            self._held = list(prefix)
        return bool(self._held)

    @property
    def _position(self) -> int:
        return sum(1 if isinstance(item, int) else item.positions for item in self._held)

    def _feed(self, items: Sequence[Item], check: Callable[[], None]) -> int:
        batch: list[int] = []
        for item in items:
            if isinstance(item, EncodedPicture) or len(batch) == _BATCH:
                self._decode(batch, check)
                batch = []
            if isinstance(item, EncodedPicture):
                self._projector.read(item, self._position)
                self._held.append(item)
            else:
                batch.append(item)
        self._decode(batch, check)
        return _cells(items)

    def _decode(self, batch: list[int], check: Callable[[], None]) -> None:
        check()
        array = (llama.llama_token * len(batch))(*batch)
        if batch and llama.llama_decode(
            self._llm.ctx, llama.llama_batch_get_one(array, len(batch))
        ):
            raise MemoryError("llama.cpp could not evaluate the prompt")
        self._held += batch
