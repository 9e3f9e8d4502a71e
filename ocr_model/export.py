"""The LeNet's weights to a model file, and back. One file is the whole model, for reading and for retraining."""

from typing import NamedTuple

import numpy as np
import onnx
from numpy.typing import NDArray
from onnx import helper, numpy_helper

from ocr_model.card import METADATA_KEY, Card
from ocr_model.glyph import SIDE

# The picture is halved twice. A stride does it first, at a third of the cost of pooling the largest maps.
STRIDED, POOLED = 0, 1  # the convolution that takes every second pixel, and the one followed by 2 x 2 max pooling
OPSET, IR_VERSION = 13, 7  # old enough for every OpenCV that we support


class Layer(NamedTuple):
    """A layer's kernel and bias.

    In Keras's order: height x width x inputs x outputs for a convolution, inputs x outputs for a dense layer.
    """

    kernel: NDArray[np.float32]
    bias: NDArray[np.float32]


def to_onnx(layers: list[Layer], card: Card) -> bytes:
    """Return a model file whose network takes N x 1 x 28 x 28 floats from 0 to 1, and gives N x outputs logits."""
    nodes: list[onnx.NodeProto] = []
    shapes = {"blocks": (-1, SIDE // 2, 2, SIDE // 2, 2), "channels": (-1, 4, SIDE // 2, SIDE // 2)}
    weights = [numpy_helper.from_array(np.array(shape, np.int64), name) for name, shape in shapes.items()]

    def then(operation: str, *inputs: str, output: str | None = None, **attributes: list[int] | int) -> None:
        last = nodes[-1].output[0] if nodes else "glyphs"
        node = helper.make_node(operation, [last, *inputs], [output or f"step{len(nodes)}"])
        node.attribute.extend(helper.make_attribute(name, value) for name, value in attributes.items())
        nodes.append(node)

    # OpenCV convolves eight channels at a time, however few there are. With each 2 x 2 block of pixels as four
    # channels, the strided convolution gives the same result in a quarter of the time.
    # This is ONNX's SpaceToDepth, which OpenCV 4.10 can't apply to a batch.
    then("Reshape", "blocks")
    then("Transpose", perm=[0, 2, 4, 1, 3])
    then("Reshape", "channels")
    for index, (kernel, bias) in enumerate([Layer(_by_blocks(layers[0].kernel), layers[0].bias), *layers[1:]]):
        names = f"kernel{index}", f"bias{index}"
        stored = kernel.transpose(3, 2, 0, 1) if kernel.ndim == 4 else kernel.T
        weights += [numpy_helper.from_array(stored, names[0]), numpy_helper.from_array(bias, names[1])]
        if index == len(layers) - 1:
            then("Flatten")  # the last convolution leaves one pixel, so the order of channels is no concern
            then("Gemm", *names, output="logits", transB=1)
            break
        then("Conv", *names, kernel_shape=list(kernel.shape[:2]))
        then("Relu")
        if index == POOLED:
            then("MaxPool", kernel_shape=[2, 2], strides=[2, 2])
    glyphs = helper.make_tensor_value_info("glyphs", onnx.TensorProto.FLOAT, ["N", 1, SIDE, SIDE])
    logits = helper.make_tensor_value_info("logits", onnx.TensorProto.FLOAT, ["N", len(card.outputs)])
    graph = helper.make_graph(nodes, "lenet", [glyphs], [logits], weights)
    model = helper.make_model(graph, opset_imports=[helper.make_opsetid("", OPSET)], ir_version=IR_VERSION)
    helper.set_model_props(model, {METADATA_KEY: card.to_json(model.graph.SerializeToString())})
    return bytes(model.SerializeToString())


def layers_of(data: bytes) -> list[Layer]:
    """The weights in a model file."""
    tensors = onnx.load_from_string(data).graph.initializer
    arrays = [numpy_helper.to_array(tensor) for tensor in tensors if tensor.name.startswith(("kernel", "bias"))]
    first, *rest = [
        Layer(kernel.transpose(2, 3, 1, 0) if kernel.ndim == 4 else kernel.T, bias)
        for kernel, bias in zip(arrays[::2], arrays[1::2], strict=True)
    ]
    return [Layer(_by_pixels(first.kernel), first.bias), *rest]


def _by_blocks(kernel: NDArray[np.float32]) -> NDArray[np.float32]:
    half = len(kernel) // 2
    return kernel.reshape(half, 2, half, 2, -1).swapaxes(1, 2).reshape(half, half, 4, -1)


def _by_pixels(kernel: NDArray[np.float32]) -> NDArray[np.float32]:
    half = len(kernel)
    return kernel.reshape(half, half, 2, 2, -1).swapaxes(1, 2).reshape(2 * half, 2 * half, 1, -1)
