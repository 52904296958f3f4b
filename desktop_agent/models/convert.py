"""Imports a Llama-architecture model from safetensors, with numpy alone.

Run as `python -m ...convert FOLDER OUT TYPE PRETOKENIZER`, because llama.cpp's quantizer can't be
interrupted and logs to the whole process's output.
"""

import ctypes
import json
import sys
from pathlib import Path
from typing import Any

import gguf
import llama_cpp
import numpy as np
from gguf.utility import SafetensorsLocal
from numpy.typing import NDArray


def _describe(writer: gguf.GGUFWriter, config: dict[str, Any]) -> None:
    writer.add_block_count(config["num_hidden_layers"])
    writer.add_context_length(config["max_position_embeddings"])
    writer.add_embedding_length(config["hidden_size"])
    writer.add_feed_forward_length(config["intermediate_size"])
    writer.add_head_count(config["num_attention_heads"])
    writer.add_head_count_kv(config["num_key_value_heads"])
    writer.add_rope_freq_base(config["rope_theta"])
    writer.add_rope_dimension_count(config["hidden_size"] // config["num_attention_heads"])
    writer.add_layer_norm_rms_eps(config["rms_norm_eps"])
    writer.add_vocab_size(config["vocab_size"])
    writer.add_file_type(gguf.LlamaFileType.MOSTLY_F16)


def _add_vocabulary(writer: gguf.GGUFWriter, folder: Path, pretokenizer: str) -> None:
    tokenizer = json.loads((folder / "tokenizer.json").read_bytes())
    ids: dict[str, int] = tokenizer["model"]["vocab"]
    special = {token["id"] for token in tokenizer["added_tokens"] if token["special"]}
    kinds = (gguf.TokenType.NORMAL, gguf.TokenType.CONTROL)
    writer.add_tokenizer_model("gpt2")
    writer.add_tokenizer_pre(pretokenizer)
    writer.add_token_list(sorted(ids, key=ids.__getitem__))
    writer.add_token_types([kinds[index in special] for index in range(len(ids))])
    gguf.SpecialVocab(folder, load_merges=True).add_to_gguf(writer, quiet=True)


def _weights(raw: NDArray[np.uint8], shape: tuple[int, ...], heads: int | None) -> NDArray[Any]:
    """From bfloat16. llama.cpp wants each head's rotary pairs side by side, not in two halves."""
    values = (raw.view(np.uint16).astype(np.uint32) << 16).view(np.float32).reshape(shape)
    if heads:
        values = values.reshape(heads, 2, -1, shape[1]).swapaxes(1, 2).reshape(shape)
    return values.astype(np.float16) if len(shape) > 1 else values


def to_gguf(folder: Path, out: Path, pretokenizer: str) -> None:
    """Writes 16-bit weights, holding one tensor in memory at a time."""
    config = json.loads((folder / "config.json").read_bytes())
    names = gguf.get_tensor_name_map(gguf.MODEL_ARCH.LLAMA, config["num_hidden_layers"])
    heads = {"q_proj": config["num_attention_heads"], "k_proj": config["num_key_value_heads"]}
    writer = gguf.GGUFWriter(out, "llama")
    _describe(writer, config)
    _add_vocabulary(writer, folder, pretokenizer)
    with SafetensorsLocal(folder / "model.safetensors") as tensors:
        for name, tensor in tensors.items():
            if tensor.dtype != "BF16":
                raise ValueError(f"{name} is {tensor.dtype}, and only BF16 is supported")
            kind = np.dtype(np.float16 if len(tensor.shape) > 1 else np.float32)
            size = int(np.prod(tensor.shape)) * kind.itemsize
            writer.add_tensor_info(
                str(names.get_name(name, (".weight",))), tensor.shape, kind, size
            )
        writer.write_header_to_file()
        writer.write_kv_data_to_file()
        writer.write_ti_data_to_file()
        for name, tensor in tensors.items():
            rotary = heads.get(name.split(".")[-2])
            writer.write_tensor_data(_weights(tensor.mmap_bytes(), tensor.shape, rotary))
    writer.close()


def quantize(source: Path, out: Path, kind: str) -> None:
    options = llama_cpp.llama_model_quantize_default_params()
    options.ftype = getattr(llama_cpp, f"LLAMA_FTYPE_MOSTLY_{kind}")
    if llama_cpp.llama_model_quantize(bytes(source), bytes(out), ctypes.byref(options)):
        raise OSError("llama.cpp could not quantize the model")


if __name__ == "__main__":
    unquantized = Path(sys.argv[1]) / "f16.gguf"
    to_gguf(Path(sys.argv[1]), unquantized, sys.argv[4])
    quantize(unquantized, Path(sys.argv[2]), sys.argv[3])
