"""Times whole networks beside ONNX Runtime and PyTorch: `make bench-networks`.

    python benchmarks/networks.py [NETWORK ...]

Each is exported with random weights. The three run in turns in this process, on one thread and
then on two, and each one's best call counts. Compiling is from text to a callable for one thread,
in CPU time, with the cache of kernels off.
"""

import os
import sys
import tempfile
import time
import timeit
from collections.abc import Callable
from pathlib import Path

os.environ["PYOPT_CACHE_MB"] = "0"
import numpy as np
import onnxruntime
import torch
import transformers as models
from torch_mlir import fx

import pyopt

IMAGE, TOKENS = torch.randn(1, 3, 224, 224), torch.randint(1000, (1, 128))
NETWORKS: dict[str, tuple[Callable[[], torch.nn.Module], torch.Tensor]] = {
    "ResNet-50": (lambda: models.ResNetModel(models.ResNetConfig()), IMAGE),
    "MobileNetV2": (lambda: models.MobileNetV2Model(models.MobileNetV2Config()), IMAGE),
    "ConvNeXt-T": (lambda: models.ConvNextModel(models.ConvNextConfig()), IMAGE),
    "ViT-Ti": (lambda: models.ViTModel(models.ViTConfig(**small(192, 12, 3))), IMAGE),
    "MiniLM, 128 tokens": (
        lambda: models.BertModel(models.BertConfig(**small(384, 6, 12))),
        TOKENS,
    ),
    "Llama, one token": (
        lambda: models.LlamaModel(models.LlamaConfig(**small(512, 8, 8), use_cache=False)),
        TOKENS[:, :1],
    ),
    "Whisper-tiny's encoder": (
        lambda: models.WhisperModel(models.WhisperConfig()).encoder,
        torch.randn(1, 80, 3000),
    ),
}


def small(width: int, layers: int, heads: int) -> dict[str, int]:
    sizes = {"hidden_size": width, "intermediate_size": 4 * width}
    return sizes | {"num_hidden_layers": layers, "num_attention_heads": heads}


class Network(torch.nn.Module):
    """One tensor in and one out, with weights under which the numbers neither vanish nor grow."""

    def __init__(self, inner: torch.nn.Module) -> None:
        super().__init__()
        self.inner = inner
        for weight in inner.parameters():
            if weight.dim() > 1:
                torch.nn.init.normal_(weight, std=weight[0].numel() ** -0.5)
        for module in inner.modules():
            module._non_persistent_buffers_set.clear()  # torch-mlir cannot import such buffers

    def forward(self, x: torch.Tensor) -> torch.Tensor:
        mask = {} if x.is_floating_point() else {"attention_mask": torch.ones_like(x)}
        return self.inner(x, **mask).last_hidden_state


def measure(name: str, onnx_file: Path) -> None:
    make, x = NETWORKS[name]
    network = Network(make()).eval()
    exported = fx.export_and_import(network, x, output_type="linalg-on-tensors", func_name="main")
    text = exported.operation.get_asm(binary=True)
    torch.onnx.export(network, (x,), onnx_file, verbose=False)
    began = time.process_time()
    module = pyopt.parse(text)
    pyopt.run_pass(module, "optimize-for-cpu")
    serial = pyopt.compile(module, threads=1).main
    cells = [name, f"{time.process_time() - began:.1f} s"]
    for threads, compiled in (1, serial), (2, pyopt.compile(module, threads=2).main):
        cells += compare(compiled, network, onnx_file, x, threads)
    print(f"| {' | '.join(cells)} |", flush=True)


def compare(
    compiled: Callable[..., np.ndarray], network: Network, file: Path, x: torch.Tensor, threads: int
) -> list[str]:
    torch.set_num_threads(threads)
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = threads
    session, array = onnxruntime.InferenceSession(file, options), x.numpy()
    feed = {session.get_inputs()[0].name: array}
    expected = network(x).numpy()
    np.testing.assert_allclose(compiled(array), expected, atol=1e-3 * abs(expected).max())
    calls = [lambda: compiled(array), lambda: session.run(None, feed), lambda: network(x)]
    rounds = [[best_time(call) for call in calls] for _ in range(5)]
    ours, *others = np.min(rounds, axis=0)
    return [f"{1000 * ours:.1f} ms", *(f"{ours / other:.2f}" for other in others)]


def best_time(call: Callable[[], object]) -> float:
    time.sleep(0.2)  # for the last one's threads to stop spinning
    return min(timeit.repeat(call, number=1, repeat=5))


if __name__ == "__main__":
    torch.set_grad_enabled(False)
    peers = "Over ONNX Runtime | Over PyTorch"
    print(f"| Network | Compiling | One thread | {peers} | Two threads | {peers} |")
    print("|---" * 8 + "|")
    with tempfile.TemporaryDirectory() as scratch:
        for each in sys.argv[1:] or NETWORKS:
            measure(each, Path(scratch, "network.onnx"))
