import json
import math

import pytest

np = pytest.importorskip("numpy", reason="the embed extra is not installed")
WIDTH, HEADS, LAYER = 8, 2, "encoder.layer.0"


def test_the_graph_for_safetensors_computes_what_bert_does(tmp_path):
    from tenure.search.meaning.model import Model

    chance = np.random.default_rng(0)
    shapes = {f"embeddings.{name}_embeddings.weight": (5, WIDTH) for name in ("word", "position", "token_type")}
    for name in (
        "attention.self.query",
        "attention.self.key",
        "attention.self.value",
        "attention.output.dense",
        "intermediate.dense",
        "output.dense",
    ):
        shapes |= {f"{LAYER}.{name}.weight": (WIDTH, WIDTH), f"{LAYER}.{name}.bias": (WIDTH,)}
    for name in ("embeddings", f"{LAYER}.attention.output", f"{LAYER}.output"):
        shapes |= {f"{name}.LayerNorm.weight": (WIDTH,), f"{name}.LayerNorm.bias": (WIDTH,)}
    weights = {name: chance.normal(size=shape).astype(np.float32) for name, shape in shapes.items()}
    header, data = {}, b""
    for name, array in weights.items():
        header[name] = {
            "dtype": "F32",
            "shape": array.shape,
            "data_offsets": [len(data), len(data := data + array.tobytes())],
        }
    head = json.dumps(header).encode().ljust(4096)
    (tmp_path / "model.safetensors").write_bytes(len(head).to_bytes(8, "little") + head + data)
    sizes = {"hidden_size": WIDTH, "num_attention_heads": HEADS, "num_hidden_layers": 1, "layer_norm_eps": 1e-12}
    (tmp_path / "config.json").write_text(json.dumps({"model_type": "bert", "hidden_act": "gelu", **sizes}))
    vocabulary = {
        "type": "WordPiece",
        "vocab": {"[UNK]": 0, "a": 1, "b": 2},
        "unk_token": "[UNK]",
        "continuing_subword_prefix": "##",
        "max_input_chars_per_word": 100,
    }
    (tmp_path / "tokenizer.json").write_text(
        json.dumps(
            {"version": "1.0", "added_tokens": [], "pre_tokenizer": {"type": "BertPreTokenizer"}, "model": vocabulary}
        )
    )

    def dense(x, name):
        return x @ weights[f"{LAYER}.{name}.weight"].T + weights[f"{LAYER}.{name}.bias"]

    def normed(x, name):
        x = (x - x.mean(-1, keepdims=True)) / x.std(-1, keepdims=True)
        return x * weights[f"{name}.LayerNorm.weight"] + weights[f"{name}.LayerNorm.bias"]

    word, place, kind = (weights[f"embeddings.{name}_embeddings.weight"] for name in ("word", "position", "token_type"))
    x = normed(word[[2, 1, 1]] + place[:3] + kind[0], "embeddings")
    mixed = []
    for q, k, v in zip(
        *(np.split(dense(x, f"attention.self.{n}"), HEADS, 1) for n in ("query", "key", "value")), strict=True
    ):
        attention = np.exp((q @ k.T / math.sqrt(WIDTH / HEADS)).astype(float))
        mixed.append(attention / attention.sum(1, keepdims=True) @ v)
    x = normed(x + dense(np.hstack(mixed), "attention.output.dense"), f"{LAYER}.attention.output")
    wide = np.vectorize(lambda z: z * (1 + math.erf(z / math.sqrt(2))) / 2)(dense(x, "intermediate.dense"))
    expected = normed(x + dense(wide, "output.dense"), f"{LAYER}.output").mean(0)
    assert np.allclose(Model(tmp_path).vector("b a a"), expected / np.linalg.norm(expected), atol=1e-4)
