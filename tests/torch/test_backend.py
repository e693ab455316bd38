"""`torch.compile(backend="pyopt")` beside PyTorch's own operators. `.ci/check-torch` runs these."""

import gc
import weakref

import pytest
import torch
from torch import nn
from torch._dynamo.exc import BackendCompilerFailed
from torch.nn import functional

import pyopt
from pyopt import compiling


@pytest.fixture(autouse=True)
def inference():
    torch.compiler.reset()
    torch.manual_seed(0)
    with torch.no_grad():
        yield


@pytest.fixture
def programs(monkeypatch):
    """A weak reference to each piece of machine code that is made."""
    made, compile = [], compiling.compile

    def watched(*arguments, **options):
        module = compile(*arguments, **options)
        made.append(weakref.ref(module["main"]))
        return module

    monkeypatch.setattr(compiling, "compile", watched)
    return made


def compiled(model, **options):
    return torch.compile(model, backend="pyopt", options=options)


def assert_same(got, wanted):
    torch.testing.assert_close(got, wanted, atol=1e-4, rtol=1e-3, equal_nan=True)


def convolutions():
    layers = nn.Conv2d(3, 8, 3, padding=1), nn.BatchNorm2d(8), nn.ReLU(), nn.MaxPool2d(2)
    return nn.Sequential(*layers, nn.Flatten(), nn.Linear(128, 2)).eval()


def test_two_programs_serve_every_batch_size(programs):
    model = convolutions()
    fast = compiled(model)
    for batch in 1, 3, 2, 7, 1:
        x = torch.randn(batch, 3, 8, 8)
        assert_same(fast(x), model(x))
    assert len(programs) == 2


def update(x):
    y = torch.zeros(x.shape[0], 8)
    y[:, torch.tensor([-1, 2, 0])] = x[:, :3]
    return y


def sorts(x):
    x = x.masked_fill(x > 1, torch.nan)
    return x.sort(stable=True), x.sort(descending=True).values, x.topk(3).values, x.cumsum(0)


def attention(x):
    is_seen = torch.ones(3, 3).tril(-1).bool()  # nothing, from the first row
    return functional.scaled_dot_product_attention(*[x[None, None]] * 3, is_seen)


def types(x):
    return x > 0, x.bfloat16() * 2, x.half(), (x.abs() * 60).byte(), x.double().sum(), x[:0] + 1


@pytest.mark.parametrize("function", [update, sorts, attention, types])
def test_operators(function):
    x = torch.randn(7, 3).T
    assert_same(compiled(function)(x), function(x))


@pytest.mark.parametrize("norm_first", [False, True])
def test_fused_transformer_layers(norm_first):
    activation = "gelu" if norm_first else "relu"
    layer = nn.TransformerEncoderLayer(8, 2, 16, 0, activation, 0.1, True, norm_first).eval()
    for each in layer.parameters():
        each.normal_(0, 0.5)

    def model(x):
        y = layer(x, torch.ones(5, 5).triu(1).bool())
        return layer.self_attn(y, y, y, key_padding_mask=x[..., 0] > 1)

    x = torch.randn(2, 5, 8)
    assert_same(compiled(model)(x), model(x))


def test_views_share_memory_and_results_keep_their_strides():
    def function(x):
        y = x + 1
        return x[1:].T, y, y[:, 2], x.T * 2, x.shape[0] * 2

    x = torch.randn(4, 5)
    got, wanted = torch.compile(function, backend="pyopt", dynamic=True)(x), function(x)
    for each in got, wanted:
        each[1].mul_(3)
    x.add_(1)
    torch.testing.assert_close(got, wanted, check_stride=True)


def test_inputs_and_earlier_results_are_left_alone():
    x, fast = torch.ones(1 << 16), compiled(torch.neg)
    first = fast(x)
    fast(x * 2)
    assert (x == 1).all() and (first == -1).all()
    x.resize_(1 << 17)


def test_a_buffer_that_the_model_updates(programs):
    class Total(nn.Module):
        def __init__(self):
            super().__init__()
            self.total = nn.Buffer(torch.zeros(3))

        def forward(self, x):
            return self.total.add_(x) * 2

    fast = compiled(Total())
    assert [fast(torch.ones(3))[0].item() for _ in range(3)] == [2, 4, 6]
    assert len(programs) == 1


CHANGES = {
    "in place": lambda model, _: model.weight.neg_(),
    "through data": lambda model, _: model.weight.data[-1, -1].add_(1),
    "through an older array": lambda _, array: array[-1].__iadd__(1),
    "new data": lambda model, _: setattr(model.weight, "data", torch.randn(4, 4)),
    "new parameter": lambda model, _: setattr(model, "bias", nn.Parameter(torch.randn(4))),
}


@pytest.mark.parametrize("change", CHANGES.values(), ids=CHANGES)
def test_no_answer_is_stale(change):
    model, x = nn.Linear(4, 4), torch.randn(2, 4)
    array, fast = model.weight.detach().numpy(), compiled(model)
    before = fast(x)
    change(model, array)
    assert not torch.allclose(before, model(x))
    assert_same(fast(x), model(x))


def test_a_weight_that_keeps_changing_stops_the_compiling(programs):
    with torch.inference_mode():
        model = nn.Conv2d(2, 2, 2).to(memory_format=torch.channels_last)
        x, fast = torch.randn(1, 2, 3, 3), compiled(model)
        for _ in range(6):
            assert_same(fast(x), model(x))
            model.weight[-1, -1, -1, -1] += 1
    assert len(programs) == 3


def test_each_model_of_a_class_has_its_own_code_while_it_lives(programs):
    models, x = [nn.Linear(4, 4) for _ in range(2)], torch.randn(2, 4)
    call = compiled(lambda model, x: model(x))
    for number in 0, 1, 0, 1:
        assert_same(call(models[number], x), models[number](x))
    del models[1]
    gc.collect()
    assert [bool(each()) for each in programs] == [True, False]


def test_options(programs):
    model, x = nn.Linear(4, 4), torch.randn(2, 4)
    fast, wanted = compiled(model, threads=2, cache=False, check_weights=False), model(x)
    assert_same(fast(x), wanted)
    model.bias.add_(1)  # which breaks the promise
    assert_same(fast(x), wanted)
    with pytest.raises(BackendCompilerFailed, match="no option 'thread', only threads, "):
        compiled(torch.neg, thread=2)(x)


def test_a_graph_that_needs_known_sizes(programs):
    def function(x):
        return x.as_strided((2, 2), (1, 2)) + x.shape[0]

    fast = torch.compile(function, backend="pyopt", dynamic=True)
    for size in 4, 5, 4:
        x = torch.randn(size)
        assert_same(fast(x), function(x))
    assert len(programs) == 2


@pytest.mark.parametrize(
    ("function", "x", "cause"),
    [
        (torch.neg, torch.ones(2, requires_grad=True), "needs gradients"),
        (nn.Dropout(), torch.ones(2), "draws random numbers"),
        (torch.neg, torch.ones(2, device="meta"), "on the CPU, not torch.strided on meta"),
        (torch.fft.fft, torch.ones(2), "does not know aten._fft_r2c"),
        (lambda x: x // 3, torch.ones(2).byte(), r"test_backend.py:\d+:0: error: unimplemented"),
    ],
)
def test_a_refusal_names_its_cause(function, x, cause):
    with torch.enable_grad(), pytest.raises(BackendCompilerFailed, match=cause):
        compiled(function)(x)


def test_an_index_out_of_bounds_is_a_fault():
    with pytest.raises(pyopt.Fault):
        compiled(nn.Embedding(4, 2))(torch.tensor([1, 4]))
