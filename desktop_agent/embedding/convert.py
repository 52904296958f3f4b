"""Turns a BERT encoder's published weights into an ONNX file with 8-bit weights.

That is a quarter of the size, and runs as the search model does. The graph is made of ONNX
Runtime's fused operators, so it needs no optimising each time it is loaded.
"""

import json
from pathlib import Path
from typing import Any

import numpy as np
import onnx
from numpy.typing import NDArray
from onnx import TensorProto, helper, numpy_helper
from safetensors import safe_open

_FUSED = "com.microsoft"
_ROWS_AT_ONCE = 10_000  # of the vocabulary, which is 384 MB as it is published


def _quantized(matrix: NDArray[Any], largest: int) -> tuple[NDArray[np.int8], NDArray[Any]]:
    """Whole numbers, and for each row the factor that brings its values back."""
    scales = np.abs(matrix).max(axis=1).clip(min=1e-9) / largest
    return np.rint(matrix / scales[:, None]).astype(np.int8), scales


class _Graph:
    def __init__(self, weights: Any, config: dict[str, Any]) -> None:
        self._weights, self._config = weights, config
        self.nodes: list[onnx.NodeProto] = []
        self.constants: list[TensorProto] = []

    def _node(self, kind: str, *inputs: str | NDArray[Any], **attributes: Any) -> str:
        names = [each if isinstance(each, str) else self._constant(each) for each in inputs]
        output = f"value{len(self.nodes)}"
        self.nodes.append(helper.make_node(kind, names, [output], **attributes))
        return output

    def _constant(self, values: NDArray[Any]) -> str:
        name = f"constant{len(self.constants)}"
        self.constants.append(numpy_helper.from_array(values, name))
        return name

    def _published(self, name: str) -> NDArray[Any]:
        return np.asarray(self._weights.get_tensor(name))

    def _dense(self, x: str, name: str) -> str:
        # Seven bits: with eight, sums overflow on processors that have AVX2 but not VNNI.
        numbers, scales = _quantized(self._published(f"{name}.weight"), largest=63)
        bias = self._published(f"{name}.bias")
        return self._node("DynamicQuantizeMatMul", x, numbers.T, scales, "", bias, domain=_FUSED)

    def _normalised_sum(self, x: str, y: str, name: str) -> str:
        factors = (self._published(f"{name}.LayerNorm.{part}") for part in ("weight", "bias"))
        epsilon = self._config["layer_norm_eps"]
        return self._node("SkipLayerNormalization", x, y, *factors, epsilon=epsilon, domain=_FUSED)

    def embeddings(self, ids: str) -> str:
        table = self._weights.get_slice("embeddings.word_embeddings.weight")
        count = self._config["vocab_size"]
        parts = [
            _quantized(table[start : min(start + _ROWS_AT_ONCE, count)], largest=127)
            for start in range(0, count, _ROWS_AT_ONCE)
        ]
        numbers, scales = (np.concatenate(each) for each in zip(*parts, strict=True))
        rows = self._node("Cast", self._node("Gather", numbers, ids), to=TensorProto.FLOAT)
        words = self._node("Mul", rows, self._node("Gather", scales[:, None], ids))
        places = self._published("embeddings.position_embeddings.weight")
        places = places + self._published("embeddings.token_type_embeddings.weight")[0]
        length = self._node("Shape", ids, start=1)
        used = self._node("Slice", places[None], np.array([0], "i8"), length, np.array([1], "i8"))
        return self._normalised_sum(words, used, "embeddings")

    def layer(self, x: str, name: str) -> str:
        parts = [self._dense(x, f"{name}.attention.self.{p}") for p in ("query", "key", "value")]
        heads = self._config["num_attention_heads"]
        attended = self._node("MultiHeadAttention", *parts, num_heads=heads, domain=_FUSED)
        attended = self._dense(attended, f"{name}.attention.output.dense")
        x = self._normalised_sum(attended, x, f"{name}.attention.output")
        wide = self._node("Gelu", self._dense(x, f"{name}.intermediate.dense"), domain=_FUSED)
        return self._normalised_sum(self._dense(wide, f"{name}.output.dense"), x, f"{name}.output")


def to_onnx(config_file: Path, weights_file: Path, out: Path) -> None:
    """The weights go in a second file beside `out`, of which only the parts in use are read."""
    config = json.loads(config_file.read_bytes())
    with safe_open(weights_file, "numpy") as weights:
        graph = _Graph(weights, config)
        x = graph.embeddings("input_ids")
        for n in range(config["num_hidden_layers"]):
            x = graph.layer(x, f"encoder.layer.{n}")
    ids = helper.make_tensor_value_info("input_ids", TensorProto.INT64, [1, "tokens"])
    states = helper.make_tensor_value_info(
        x, TensorProto.FLOAT, [1, "tokens", config["hidden_size"]]
    )
    model = helper.make_model(
        helper.make_graph(graph.nodes, "encoder", [ids], [states], graph.constants),
        opset_imports=[helper.make_opsetid("", 17), helper.make_opsetid(_FUSED, 1)],
        ir_version=8,
    )
    onnx.save(model, out, save_as_external_data=True, location=out.with_suffix(".data").name)
