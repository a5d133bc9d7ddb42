"""Compiling small kernels with llvmlite, and wrapping hand-written assembly as a kernel."""

from functools import cache

import llvmlite.binding as llvm
import numpy as np
import pytest

from fuzzer.devices import emulator
from fuzzer.launch import Argument, Launch
from fuzzer.targets import TARGETS

GFX950, GFX942, GFX90A = TARGETS["gfx950"], TARGETS["gfx942"], TARGETS["gfx90a"]
GFX1100, GFX1201 = TARGETS["gfx1100"], TARGETS["gfx1201"]
WIDE_GFX1100, WIDE_GFX1201 = (target.with_features("+wavefrontsize64") for target in (GFX1100, GFX1201))

_CDNA_BUILDS = [(target, level) for target in (GFX950, GFX942, GFX90A) for level in (0, 2)]
_RDNA_BUILDS = [(GFX1100, 0), (GFX1201, 2), (WIDE_GFX1100, 2), (WIDE_GFX1201, 0)]
every_cdna_build = pytest.mark.parametrize(("target", "level"), _CDNA_BUILDS)
every_build = pytest.mark.parametrize(("target", "level"), _CDNA_BUILDS + _RDNA_BUILDS)

HEADER = """define amdgpu_kernel void @k(ptr addrspace(1) %in, ptr addrspace(1) %out) {
entry:
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %group = call i32 @llvm.amdgcn.workgroup.id.x()
  %hidden = call ptr addrspace(4) @llvm.amdgcn.implicitarg.ptr()
  %size.at = getelementptr i8, ptr addrspace(4) %hidden, i32 12
  %size.16 = load i16, ptr addrspace(4) %size.at
  %size = zext i16 %size.16 to i32
  %first = mul i32 %group, %size
  %id = add i32 %first, %lane
  %from = getelementptr i32, ptr addrspace(1) %in, i32 %id
  %to = getelementptr i32, ptr addrspace(1) %out, i32 %id
  %x = load i32, ptr addrspace(1) %from
"""


def module(body, before=""):
    """A kernel in which each lane loads `%x`, runs `body` and stores `%r`."""
    return f"{before}{HEADER}{body}\nstore i32 %r, ptr addrspace(1) %to\nret void\n}}"


@cache
def compiled(ir, target, level):
    llvm.initialize_all_targets()
    llvm.initialize_all_asmprinters()
    machine = llvm.Target.from_triple(target.triple).create_target_machine(
        cpu=target.name, features=target.features, opt=level, reloc="pic", codemodel="default"
    )
    module = llvm.parse_assembly(ir)
    module.triple, module.data_layout = target.triple, str(machine.target_data)
    module.verify()
    if level:
        options = llvm.create_pipeline_tuning_options(speed_level=level)
        options.slp_vectorization = True
        builder = llvm.create_pass_builder(machine, options)
        builder.getModulePassManager().run(module, builder)
    return machine.emit_assembly(module)


def argument(name, values, dtype=np.uint32, is_buffer=True):
    """`values` is one run's elements, or a list of those for each run."""
    return Argument(name, np.array(values, dtype, ndmin=2).view(np.uint8), is_buffer)


def in_out(inputs, words, groups=1, lanes=1):
    source = argument("in", inputs)
    return Launch(groups, lanes, (source, argument("out", np.zeros((len(source.data), words)))))


def words(execution, name="out"):
    return execution.buffers[name].view(np.uint32)


def kernel(body, descriptor="", scratch=0):
    """A kernel `k(in, out)` that starts with `in` in s[4:5], `out` in s[6:7] and its workgroup in s2."""
    return f"""\
k:
  s_load_dwordx4 s[4:7], s[0:1], 0x0
{body}
  s_endpgm
.Lfunc_end0:
  .amdhsa_kernel k
    .amdhsa_user_sgpr_kernarg_segment_ptr 1
    .amdhsa_float_denorm_mode_32 3
    {descriptor}
  .end_amdhsa_kernel
  .amdgpu_metadata
amdhsa.kernels:
  - .args:
      - .offset: 0
        .size: 8
        .value_kind: global_buffer
      - .offset: 8
        .size: 8
        .value_kind: global_buffer
    .private_segment_fixed_size: {scratch}
    .symbol: k.kd
  .end_amdgpu_metadata
"""


def intrinsic(target, name, result, *operands):
    """Calls `llvm.amdgcn.name` in each lane, and gives a row of bytes for each. An operand is the text of a
    constant, or a type and an array with a row for each lane."""
    arrays = [each for each in operands if not isinstance(each, str)]
    rows = [np.ascontiguousarray(array).view(np.uint8) for _, array in arrays]
    starts = np.cumsum([0, *(row.shape[1] for row in rows)])
    loads = "".join(
        f"%p{n} = getelementptr [{starts[-1]} x i8], ptr addrspace(1) %in, i32 %lane, i32 {starts[n]}\n"
        f"%x{n} = load {kind}, ptr addrspace(1) %p{n}, align 4\n"
        for n, (kind, _) in enumerate(arrays)
    )
    names = iter(range(len(arrays)))
    passed = ", ".join(each if isinstance(each, str) else f"{each[0]} %x{next(names)}" for each in operands)
    count, _, element = result.strip("<>").rpartition(" x ")
    size = int(count or 1) * {"double": 8, "float": 4, "i32": 4}.get(element, 2)
    ir = f"""define amdgpu_kernel void @k(ptr addrspace(1) %in, ptr addrspace(1) %out) {{
      %lane = call i32 @llvm.amdgcn.workitem.id.x()
      {loads}
      %r = call {result} @llvm.amdgcn.{name}({passed})
      %to = getelementptr [{size} x i8], ptr addrspace(1) %out, i32 %lane
      store {result} %r, ptr addrspace(1) %to, align 4
      ret void
    }}"""
    lanes = len(rows[0])
    launch = in_out(np.hstack(rows).ravel().view(np.uint32), lanes * size // 4, lanes=lanes)
    return emulator.run(compiled(ir, target, 2), "k", target, launch).buffers["out"].reshape(lanes, size)
