"""Runs an ONNX encoder over the tokens on standard input, and prints its CPU seconds."""

import json
import sys
import time

import numpy
import onnxruntime

model, threads, batch = sys.argv[1], int(sys.argv[2]), int(sys.argv[3])
options = onnxruntime.SessionOptions()
options.intra_op_num_threads = threads
# A thread that spins while it waits would count against it.
options.add_session_config_entry("session.intra_op.allow_spinning", "0")
session = onnxruntime.InferenceSession(model, options, providers=["CPUExecutionProvider"])
tokens = numpy.array(json.load(sys.stdin), dtype=numpy.int64)


def encode(ids):
    mask, types = numpy.ones_like(ids), numpy.zeros_like(ids)
    session.run(None, {"input_ids": ids, "attention_mask": mask, "token_type_ids": types})


encode(tokens[:batch])
start = time.process_time()
for first in range(0, len(tokens), batch):
    encode(tokens[first : first + batch])
print(time.process_time() - start)
