"""How many layers go to the GPU and how long the context is, given the memory that is free."""

from collections.abc import Mapping
from typing import NamedTuple

from desktop_agent.models.abilities import CAPABLE_CONTEXT, SMALL_CONTEXT

_WORKSPACE = 700e6  # bytes for llama.cpp's own buffers
_CAPABLE_BYTES = 4e9  # about 7 billion parameters at 4 bits


class Shape(NamedTuple):
    layers: int  # the output counts as one, as it does in `gpu_layers`
    weights: int  # bytes
    per_token: int  # bytes of cache
    trained_context: int

    @classmethod
    def of(cls, numbers: Mapping[str, int], weights: int) -> "Shape":
        """`numbers` are from the file, by their keys within its architecture."""
        number = numbers.get
        blocks, heads = number("block_count", 1), number("attention.head_count") or 1
        head = number("attention.key_length", number("embedding_length", 0) // heads)
        attending = blocks // number("full_attention_interval", 1)  # a hybrid's others keep none
        per_token = attending * number("attention.head_count_kv", heads) * head * 2 * 2
        return cls(blocks + 1, weights, per_token, number("context_length", SMALL_CONTEXT))

    def bytes_for(self, context: int) -> float:
        return self.weights + self.per_token * context


class Fit(NamedTuple):
    gpu_layers: int
    context: int
    large: bool = False  # big enough for the capable planner, and all on the GPU, so fast enough
    note: str = ""  # what had to be given up


def fit(
    shape: Shape, context: int | None, gpu_layers: int, *, gpu_free: float, ram_free: float
) -> Fit:
    """`context` and `gpu_layers` are the most that is wanted; -1 is every layer."""
    most = 0 if not gpu_free else shape.layers if gpu_layers < 0 else min(gpu_layers, shape.layers)
    gpu_room = max(0.0, gpu_free - _WORKSPACE) if most else 0.0
    whole = most == shape.layers and shape.bytes_for(context or CAPABLE_CONTEXT) <= gpu_room
    large = whole and shape.weights >= _CAPABLE_BYTES
    wanted = context or min(CAPABLE_CONTEXT if large else SMALL_CONTEXT, shape.trained_context)
    size, notes = wanted, []
    while size > SMALL_CONTEXT and shape.bytes_for(size) + _WORKSPACE > gpu_room + ram_free:
        size = max(SMALL_CONTEXT, size // 2)
    if size < wanted:
        notes.append(f"Memory is short, so the context is {size:,} tokens and not {wanted:,}.")
    layers = min(most, int(shape.layers * gpu_room / shape.bytes_for(size)))
    if layers < most:
        notes.append(
            f"The GPU has {gpu_free / 1e9:.1f} GB free, which holds {layers} of the model's "
            f"{shape.layers} layers. The others run on the CPU."
        )
    return Fit(layers, size, large, " ".join(notes))


def retreat(tried: Fit) -> Fit | None:
    """What to try after memory ran out all the same."""
    if tried.gpu_layers:
        layers = tried.gpu_layers // 2 if tried.gpu_layers > 8 else 0
        where = f"{layers} layers on the GPU" if layers else "the CPU alone"
        return Fit(layers, tried.context, note=f"Trying again with {where}.")
    if tried.context > SMALL_CONTEXT:
        size = max(SMALL_CONTEXT, tried.context // 4)
        return Fit(0, size, note=f"Trying again with a context of {size:,} tokens.")
    return None
