"""Writes the chat model of the tests in the form that llama.cpp reads: python to_gguf.py FILE"""

import json
import sys
from pathlib import Path

import gguf
import numpy as np
import safetensors
from huggingface_hub import hf_hub_download

MODEL = "HuggingFaceTB/SmolLM2-135M-Instruct"


def content(name: str) -> bytes:
    return Path(hf_hub_download(MODEL, name)).read_bytes()


config, tokenizer = json.loads(content("config.json")), json.loads(content("tokenizer.json"))
writer = gguf.GGUFWriter(sys.argv[1], "llama")
writer.add_block_count(config["num_hidden_layers"])
writer.add_context_length(config["max_position_embeddings"])
writer.add_embedding_length(config["hidden_size"])
writer.add_feed_forward_length(config["intermediate_size"])
writer.add_head_count(config["num_attention_heads"])
writer.add_head_count_kv(config["num_key_value_heads"])
writer.add_layer_norm_rms_eps(config["rms_norm_eps"])
writer.add_rope_freq_base(config["rope_theta"])

vocabulary, marks = tokenizer["model"]["vocab"], {each["content"] for each in tokenizer["added_tokens"]}
tokens = sorted(vocabulary, key=vocabulary.get)
writer.add_tokenizer_model("gpt2")
writer.add_tokenizer_pre("smollm")
writer.add_token_list(tokens)
writer.add_token_types([gguf.TokenType.CONTROL if token in marks else gguf.TokenType.NORMAL for token in tokens])
writer.add_token_merges(tokenizer["model"]["merges"])
writer.add_bos_token_id(config["bos_token_id"])
writer.add_eos_token_id(config["eos_token_id"])
writer.add_chat_template(json.loads(content("tokenizer_config.json"))["chat_template"])

names = gguf.get_tensor_name_map(gguf.MODEL_ARCH.LLAMA, config["num_hidden_layers"])
head_size = config["hidden_size"] // config["num_attention_heads"]
for name, tensor in safetensors.deserialize(content("model.safetensors")):
    # A bfloat16 is the upper half of a float32.
    weights = (np.frombuffer(tensor["data"], np.uint16).astype(np.uint32) << 16).view(np.float32)
    if "q_proj" in name or "k_proj" in name:  # llama.cpp rotates neighbouring dimensions, not a head's two halves.
        weights = weights.reshape(-1, 2, head_size // 2, config["hidden_size"]).swapaxes(1, 2)
    kind = gguf.GGMLQuantizationType.Q8_0 if len(tensor["shape"]) == 2 else gguf.GGMLQuantizationType.F32
    rounded = gguf.quantize(weights.reshape(tensor["shape"]), kind)
    writer.add_tensor(names.get_name(name, [".weight"]), rounded, raw_dtype=kind)

writer.write_header_to_file()
writer.write_kv_data_to_file()
writer.write_tensors_to_file()
writer.close()
