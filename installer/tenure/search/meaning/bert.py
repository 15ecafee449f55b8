"""An ONNX graph for a BERT model that is published only as safetensors. The weights stay in their file."""

import json
from pathlib import Path
from typing import Any

from onnx import TensorProto, helper


def graph_for(weights: Path, config: dict[str, Any]) -> bytes:
    """From the token ids of one text to a vector for each token."""
    if config.get("model_type") != "bert" or config.get("hidden_act") != "gelu":
        raise ValueError("only BERT runs from safetensors; export this model to ONNX")
    with weights.open("rb") as file:
        length = int.from_bytes(file.read(8), "little")
        stored = {
            name.removeprefix("bert."): entry for name, entry in json.loads(file.read(min(length, 10**7))).items()
        }
    nodes: list[Any] = []
    tensors: list[Any] = []

    def step(operation: str, *inputs: str, **attributes: Any) -> str:
        nodes.append(helper.make_node(operation, inputs, [f"v{len(nodes)}"], **attributes))
        return f"v{len(nodes) - 1}"

    def weight(name: str) -> str:
        if stored[name]["dtype"] != "F32":
            raise ValueError("its weights are not 32-bit floats")
        start, end = stored[name]["data_offsets"]
        tensor = TensorProto(
            name=name, dims=stored[name]["shape"], data_type=TensorProto.FLOAT, data_location=TensorProto.EXTERNAL
        )
        for key, value in (("location", weights.name), ("offset", 8 + length + start), ("length", end - start)):
            tensor.external_data.add(key=key, value=str(value))
        tensors.append(tensor)
        return name

    def dense(x: str, name: str) -> str:
        return step("Gemm", x, weight(f"{name}.weight"), weight(f"{name}.bias"), transB=1)

    def normed(x: str, y: str, name: str) -> str:
        scale, bias = weight(f"{name}.LayerNorm.weight"), weight(f"{name}.LayerNorm.bias")
        return step("LayerNormalization", step("Add", x, y), scale, bias, epsilon=config["layer_norm_eps"])

    def heads(x: str, order: list[int]) -> str:
        return step(
            "Transpose",
            step("Reshape", x, step("Constant", value_ints=[0, config["num_attention_heads"], -1])),
            perm=order,
        )

    inputs = {"input_ids": "word", "position_ids": "position", "token_type_ids": "token_type"}
    flat = step("Constant", value_ints=[-1])
    word, place, kind = (
        step("Gather", weight(f"embeddings.{table}_embeddings.weight"), step("Reshape", name, flat))
        for name, table in inputs.items()
    )
    x = normed(step("Add", word, kind), place, "embeddings")
    scale = step("Constant", value_float=(config["hidden_size"] / config["num_attention_heads"]) ** -0.5)
    for layer in (f"encoder.layer.{number}" for number in range(config["num_hidden_layers"])):
        query, key, value = (dense(x, f"{layer}.attention.self.{name}") for name in ("query", "key", "value"))
        attention = step("Softmax", step("Mul", step("MatMul", heads(query, [1, 0, 2]), heads(key, [1, 2, 0])), scale))
        mixed = step("Flatten", step("Transpose", step("MatMul", attention, heads(value, [1, 0, 2])), perm=[1, 0, 2]))
        x = normed(x, dense(mixed, f"{layer}.attention.output.dense"), f"{layer}.attention.output")
        wide = step("Gelu", dense(x, f"{layer}.intermediate.dense"))
        x = normed(x, dense(wide, f"{layer}.output.dense"), f"{layer}.output")
    ids = [helper.make_tensor_value_info(name, TensorProto.INT64, [1, "tokens"]) for name in inputs]
    graph = helper.make_graph(nodes, "bert", ids, [helper.make_tensor_value_info(x, TensorProto.FLOAT, None)], tensors)
    return bytes(
        helper.make_model(graph, opset_imports=[helper.make_opsetid("", 20)], ir_version=9).SerializeToString()
    )
