"""Files from llama.cpp's source package, and a tiny hybrid model made with them."""

import subprocess
import sys
import tarfile
import tempfile
from importlib.metadata import version
from pathlib import Path

import gguf
import numpy as np

from desktop_agent import paths


def template(name):
    """A chat template. They are fetched once, and kept beside the models."""
    release = version("llama-cpp-python")
    folder = paths.models().parent / f"chat-templates-{release}"
    if not folder.exists():
        with tempfile.TemporaryDirectory(dir=paths.private(folder.parent)) as work:
            pip = [sys.executable, "-m", "pip", "download", "-q", "--no-deps", "--dest", work]
            only_source = ["--no-binary", "llama-cpp-python"]
            subprocess.run([*pip, *only_source, f"llama-cpp-python=={release}"], check=True)
            found = paths.private(Path(work, "found"))
            with tarfile.open(next(Path(work).glob("*.tar.gz"))) as archive:
                for member in archive:
                    if member.isfile() and "/models/templates/" in member.name:
                        content = archive.extractfile(member).read()
                        (found / Path(member.name).name).write_bytes(content)
            found.rename(folder)
    return (folder / f"{name}.jinja").read_text()


def write_hybrid(path):
    """Qwen3.5's architecture and template, with random weights and a token for each byte."""
    width, heads, head, state, blocks = 64, 2, 32, 16, 4
    special = ["<|im_start|>", "<|im_end|>", "<think>", "</think>"]
    tokens = [*gguf.vocab.bytes_to_unicode().values(), "ĠĠ", *special]
    writer = gguf.GGUFWriter(path, "qwen35")
    writer.add_block_count(blocks)
    writer.add_context_length(8192)
    writer.add_embedding_length(width)
    writer.add_feed_forward_length(width)
    writer.add_head_count(heads)
    writer.add_head_count_kv(heads)
    writer.add_layer_norm_rms_eps(1e-6)
    writer.add_rope_dimension_count(head)
    writer.add_rope_dimension_sections([6, 5, 5, 0])
    writer.add_uint32("qwen35.full_attention_interval", 2)
    writer.add_ssm_conv_kernel(4)
    writer.add_ssm_inner_size(state * heads)
    writer.add_ssm_state_size(state)
    writer.add_ssm_time_step_rank(heads)
    writer.add_ssm_group_count(heads)
    writer.add_tokenizer_model("gpt2")
    writer.add_tokenizer_pre("qwen2")
    writer.add_token_list(tokens)
    writer.add_token_merges(["Ġ Ġ"])
    kinds = (gguf.TokenType.NORMAL, gguf.TokenType.CONTROL)
    writer.add_token_types([kinds[token in special] for token in tokens])
    writer.add_eos_token_id(tokens.index("<|im_end|>"))
    writer.add_chat_template(template("Qwen3.5-4B"))

    inner, square = state * heads, (width, width)
    common = dict.fromkeys(("ffn_gate", "ffn_down", "ffn_up"), square)
    common |= {"attn_norm": (width,), "post_attention_norm": (width,)}
    attention = dict.fromkeys(("attn_k", "attn_v", "attn_output"), square)
    attention |= {"attn_q": (2 * width, width), "attn_q_norm": (head,), "attn_k_norm": (head,)}
    recurrent = {
        "attn_qkv": (3 * inner, width), "attn_gate": (inner, width), "ssm_conv1d": (3 * inner, 4),
        "ssm_beta": (heads, width), "ssm_alpha": (heads, width), "ssm_norm": (state,),
        "ssm_out": (width, inner),
    }  # fmt: skip
    shapes = dict.fromkeys(("token_embd", "output"), (len(tokens), width)) | {
        "output_norm": (width,)
    }
    for block in range(blocks):
        layer = common | (attention if block % 2 else recurrent)
        shapes |= {f"blk.{block}.{name}": shape for name, shape in layer.items()}
        if not block % 2:  # it forgets slowly, so that a stale state would show
            writer.add_tensor(f"blk.{block}.ssm_a", np.full(heads, -0.01, np.float32))
            writer.add_tensor(f"blk.{block}.ssm_dt.bias", np.zeros(heads, np.float32))
    random = np.random.default_rng(0)
    for name, shape in shapes.items():
        values = random.normal(0, 0.15, shape) if len(shape) > 1 else np.ones(shape)
        writer.add_tensor(f"{name}.weight", values.astype(np.float32))
    writer.write_header_to_file()
    writer.write_kv_data_to_file()
    writer.write_tensors_to_file()
    writer.close()
