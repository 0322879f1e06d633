"""Runs an encoder in PyTorch, in f32, over the tokens on standard input, and prints its time."""

import json
import sys
import time

import torch
from transformers import AutoModel

device = torch.accelerator.current_accelerator(check_available=True) or torch.device("cpu")
torch.set_float32_matmul_precision("highest")
model = AutoModel.from_pretrained(sys.argv[1]).to(device, torch.float32).eval()
tokens = torch.tensor(json.load(sys.stdin))


@torch.inference_mode()
def seconds(batch):
    start = time.perf_counter()
    rows = [model(ids.to(device)).last_hidden_state.mean(dim=1) for ids in tokens.split(batch)]
    torch.cat(rows).cpu()
    return time.perf_counter() - start


name = torch.cuda.get_device_name(device) if device.type == "cuda" else device.type
# Each size runs twice, since the first time also chooses its kernels.
print(json.dumps({"device": name, "seconds": min(map(seconds, [32, 32, 128, 128, 512, 512]))}))
