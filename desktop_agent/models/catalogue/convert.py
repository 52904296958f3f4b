"""Imports a Llama or a SmolLM3 from safetensors, with numpy alone.

Run as `python -m ...convert FOLDER OUT TYPE PRETOKENIZER`, because llama.cpp's quantizer can't be
interrupted and logs to the whole process's output.
"""

import contextlib
import ctypes
import json
import sys
from pathlib import Path
from typing import Any

import gguf
import llama_cpp
import numpy as np
from gguf.utility import LocalTensor, SafetensorsLocal
from numpy.typing import NDArray

from desktop_agent.models.catalogue import projector_of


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


def _describe_projector(writer: gguf.GGUFWriter, config: dict[str, Any]) -> None:
    """Of Idefics3, which SmolVLM is. A picture is read whole, and not cut into tiles."""
    vision = config["vision_config"]
    writer.add_file_type(gguf.LlamaFileType.MOSTLY_F16)
    writer.add_clip_has_vision_encoder(True)
    writer.add_clip_projector_type(gguf.VisionProjectorType.IDEFICS3)
    writer.add_vision_projection_dim(config["text_config"]["hidden_size"])
    writer.add_vision_projector_scale_factor(config["scale_factor"])
    writer.add_vision_image_size(vision["image_size"])
    writer.add_uint32("clip.vision.preproc_image_size", vision["image_size"])
    writer.add_vision_patch_size(vision["patch_size"])
    writer.add_vision_embedding_length(vision["hidden_size"])
    writer.add_vision_feed_forward_length(vision["intermediate_size"])
    writer.add_vision_block_count(vision["num_hidden_layers"])
    writer.add_vision_head_count(vision["num_attention_heads"])
    writer.add_vision_attention_layernorm_eps(vision["layer_norm_eps"])
    writer.add_vision_use_gelu(True)
    writer.add_vision_image_mean([0.5] * 3)
    writer.add_vision_image_std([0.5] * 3)


def _add_vocabulary(writer: gguf.GGUFWriter, folder: Path, pretokenizer: str) -> None:
    tokenizer = json.loads((folder / "tokenizer.json").read_bytes())
    added = tokenizer["added_tokens"]
    ids: dict[str, int] = tokenizer["model"]["vocab"] | {t["content"]: t["id"] for t in added}
    special = {token["id"] for token in added}  # so that no text on a screen can spell one
    kinds = (gguf.TokenType.NORMAL, gguf.TokenType.CONTROL)
    writer.add_tokenizer_model("gpt2")
    writer.add_tokenizer_pre(pretokenizer)
    writer.add_token_list(sorted(ids, key=ids.__getitem__))
    writer.add_token_types([kinds[index in special] for index in range(len(ids))])
    gguf.SpecialVocab(folder, load_merges=True).add_to_gguf(writer, quiet=True)


def _weights(tensor: LocalTensor, heads: int | None) -> NDArray[np.float32]:
    """From bfloat16. llama.cpp wants each head's rotary pairs side by side, not in two halves."""
    raw, shape = tensor.mmap_bytes(), tensor.shape
    values = (raw.view(np.uint16).astype(np.uint32) << 16).view(np.float32).reshape(shape)
    return values.reshape(heads, 2, -1, shape[1]).swapaxes(1, 2).reshape(shape) if heads else values


def _write(
    writer: gguf.GGUFWriter,
    tensors: dict[str, LocalTensor],
    names: gguf.TensorNameMap,
    heads: dict[str, int],
) -> None:
    """Writes 16-bit weights, holding one tensor in memory at a time."""
    kinds = {
        name: np.dtype(
            np.float16 if len(t.shape) > 1 and ".embeddings." not in name else np.float32
        )
        for name, t in tensors.items()
    }
    for name, tensor in tensors.items():
        if tensor.dtype != "BF16":
            raise ValueError(f"{name} is {tensor.dtype}, and only BF16 is supported")
        size = int(np.prod(tensor.shape)) * kinds[name].itemsize
        theirs = str(names.get_name(name, (".weight", ".bias")))
        writer.add_tensor_info(theirs, tensor.shape, kinds[name], size)
    writer.write_header_to_file()
    writer.write_kv_data_to_file()
    writer.write_ti_data_to_file()
    for name, tensor in tensors.items():
        values = _weights(tensor, heads.get(name.split(".")[-2]))
        writer.write_tensor_data(values.astype(kinds[name], copy=False))
    writer.close()


def to_gguf(folder: Path, out: Path, projector: Path, pretokenizer: str) -> None:
    """`projector` is written only for a model that sees."""
    whole = json.loads((folder / "config.json").read_bytes())
    config = whole.get("text_config", whole)
    with contextlib.ExitStack() as opened:
        tensors: dict[str, LocalTensor] = {}
        for shard in sorted(folder.glob("model*.safetensors")):
            tensors |= opened.enter_context(SafetensorsLocal(shard))
        seeing = {n: t for n, t in tensors.items() if ".vision_model." in n or ".connector." in n}
        rest = {n.replace(".text_model", ""): t for n, t in tensors.items() if n not in seeing}
        writer = gguf.GGUFWriter(out, config["model_type"])
        _describe(writer, config)
        _add_vocabulary(writer, folder, pretokenizer)
        names = gguf.get_tensor_name_map(gguf.MODEL_ARCH.LLAMA, config["num_hidden_layers"])
        heads = {"q_proj": config["num_attention_heads"], "k_proj": config["num_key_value_heads"]}
        _write(writer, rest, names, heads)
        if seeing:
            writer = gguf.GGUFWriter(projector, "clip")
            _describe_projector(writer, whole)
            blocks = whole["vision_config"]["num_hidden_layers"]
            _write(writer, seeing, gguf.get_tensor_name_map(gguf.MODEL_ARCH.MMPROJ, blocks), {})


def quantize(source: Path, out: Path, kind: str) -> None:
    options = llama_cpp.llama_model_quantize_default_params()
    options.ftype = getattr(llama_cpp, f"LLAMA_FTYPE_MOSTLY_{kind}")
    if llama_cpp.llama_model_quantize(bytes(source), bytes(out), ctypes.byref(options)):
        raise OSError("llama.cpp could not quantize the model")


if __name__ == "__main__":
    unquantized = Path(sys.argv[1]) / "f16.gguf"
    to_gguf(Path(sys.argv[1]), unquantized, projector_of(Path(sys.argv[2])), sys.argv[4])
    quantize(unquantized, Path(sys.argv[2]), sys.argv[3])
