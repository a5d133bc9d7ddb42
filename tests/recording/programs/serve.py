"""Launches kernels in each way that there is, and prints what the driver saw."""

import json
import multiprocessing
import pickle

import stand_in
import triton
from stand_in import INT32, Tensor
from triton.tools.tensor_descriptor import TensorDescriptor

import kernels


def work(rank):
    kernels.in_worker[(rank,)](Tensor([0] * rank, INT32), rank)


def main():
    whole = Tensor([float(each) for each in range(400)])
    left, right = (whole.as_strided((3, 40), (100, 1), offset) for offset in (4, 52))
    kernels.scale[(0,)](left, right, 100, 40, 9.0, BLOCK=64)
    compiled = kernels.scale[(3,)](left, right, 100, 40, 0.1, BLOCK=64)
    assert type(compiled.run) is stand_in.Launcher
    kernels.scale[(2,)](left, right, 100, 30, 7.0, BLOCK=64)

    kernels.tuned[lambda meta: (triton.cdiv(300, meta["BLOCK"]),)](Tensor([5] * 300, INT32), 300)

    source = triton.compiler.ASTSource(kernels.direct, {"x_ptr": "*fp32", "value": "fp32"})
    compiled = triton.compile(source)
    assert compiled.run.name == "direct"
    assert type(pickle.loads(pickle.dumps(compiled.run))) is stand_in.Launcher
    compiled[(1, 2, 3)](0x1000, float("-inf"))

    tile = TensorDescriptor(Tensor([0.0] * 64, shape=(4, 16), strides=(16, 1)), [4, 16], [16, 1], [4, 16])
    kernels.nested[(1,)]((Tensor([0.0]), -7), None, 1, tile)

    workers = [multiprocessing.get_context("spawn").Process(target=work, args=(rank,)) for rank in (2, 3)]
    for each in workers:
        each.start()
    for each in workers:
        each.join()
        assert each.exitcode == 0
    print(json.dumps(stand_in.launches))


if __name__ == "__main__":
    main()
