"""The rewrite between two graphs, and what a selection DAG's dump means."""

import pytest

from fuzzer.oracle import allowed_values
from fuzzer.triage.cause.dag.lane import Lane
from fuzzer.triage.cause.dag.reading import dags_in
from fuzzer.triage.cause.terms import replacement, rewrite_between, walk
from fuzzer.triage.focus import Focus
from tests.support import replacing, tampered

START = """t0: ch,glue = EntryToken
t1: i64,ch = CopyFromReg t0, Register:i64 %1
t2: i64,ch = load<(load (s64), addrspace 4)> t0, t1, undef:i64
t3: i64 = ptradd nuw t1, Constant:i64<8>
t4: f32,ch = load<(load (s32), addrspace 4)> t0, t3, undef:i64
t5: i32 = bitcast t4"""


def dump(*nodes):
    """The last node is stored."""
    store = f"t99: ch = store<(store (s32), addrspace 1)> t0, {nodes[-1].split(':')[0]}, t2, undef:i64"
    lines = "".join(f"  {line}\n" for line in (*START.split("\n"), *nodes, store))
    return f"Initial selection DAG: %bb.0 'k:'\nSelectionDAG has 9 nodes:\n{lines}"


def effects(*nodes):
    (dag,) = dags_in(dump(*nodes))
    return dag.effects


def test_a_rewrite_leaves_out_what_is_above_and_below_it():
    below, above = "t6: f32 = fsqrt t4", "t9: f32 = fadd t8, t8"
    before = effects(below, "t7: f32 = fneg t6", "t8: f32 = fabs t7", above)
    found = rewrite_between(before, effects(below, "t8: f32 = fabs t6", above), "dag")
    assert (found.line, found.before.split("\n")[0]) == ("fneg(x) -> x", below)
    assert rewrite_between(before, before, "dag") is None


def test_a_copy_that_no_block_reads_is_no_effect():
    found = effects("t6: ch = CopyToReg t0, Register:f32 %2, t4", "t7: f32 = fneg t4")
    assert [each.op for each in found.operands] == ["store"]


def test_a_log_of_several_functions_has_no_dags():
    assert dags_in(dump("t6: f32 = fneg t4") * 2) == []


@pytest.fixture(scope="module")
def focus(judged, setup):
    """Of a kernel that is given -1.5."""
    text = """define amdgpu_kernel void @k(ptr addrspace(1) %out, float %x) {
      %r = fadd float %x, %x
      store float %r, ptr addrspace(1) %out
      ret void
    }"""
    judgement = judged(text, "x=0xbfc00000", setup=tampered(setup, replacing("v_add_f32", "v_mul_f32")))
    return Focus.on(judgement, judgement.symptoms[0])


@pytest.mark.parametrize(
    ("nodes", "bits"),
    [
        (["t6: f32 = fmul t4, ConstantFP:f32<2.000000e+00>"], 0xC0400000),
        (["t6: f32 = fcopysign ConstantFP:f32<1.175494e-38>, t4"], 0x80800000),
        (["t6: f32 = AMDGPUISD::FMAX3 t4, ConstantFP:f32<-INF>, ConstantFP:f32<-1.000000e+00>"], 0xBF800000),
        (["t6: i32 = AMDGPUISD::BFE_I32 t5, Constant:i32<20>, Constant:i32<8>"], 0xFFFFFFFC),
        (["t6: i32 = AMDGPUISD::MUL_I24 t5, Constant:i32<2>"], 0xFF800000),
        (["t6: i32 = mulhu t5, Constant:i32<4>"], 2),
        (
            ["t6: i32 = srl t5, Constant:i64<16>", "t7: i32 = sign_extend_inreg t6, ValueType:ch:i8"],
            0xFFFFFFC0,
        ),
        (["t6: i32,i1 = uaddo t5, t5", "t7: i32,i1 = uaddo_carry Constant:i32<4>, Constant:i32<0>, t6:1"], 5),
        (["t6: i1 = setcc t5, Constant:i32<0>, setlt:ch", "t7: i32 = sign_extend t6"], 0xFFFFFFFF),
        (["t6: v2i16 = bitcast t5", "t7: v2i16 = vector_shuffle<1,2> t6, t6"], 0x0000BFC0),
        (
            [
                "t6: f16 = fp_round t4, TargetConstant:i64<0>",
                "t7: v2f16 = BUILD_VECTOR t6, ConstantFP:f16<APFloat(1)>",
            ],
            0x1BE00,
        ),
    ],
)
def test_what_a_dag_stores(focus, nodes, bits):
    stored = Lane(focus, focus.kernel).stored(focus.symptom.spot, effects(*nodes))
    assert stored.value.bits.tolist() == [bits]


def test_unspecified_bits_are_filled_both_ways(focus):
    dag = effects("t6: i16 = truncate t5", "t7: i32 = any_extend t6")
    lanes = (Lane(focus, focus.kernel, fill) for fill in (0, -1))
    assert [each.stored(focus.symptom.spot, dag).value.bits[0] for each in lanes] == [0, 0xFFFF0000]


def test_an_unknown_node_is_not_guessed_at(focus):
    stored = Lane(focus, focus.kernel).stored(focus.symptom.spot, effects("t6: i32 = AMDGPUISD::URECIP t5"))
    assert allowed_values(stored, 0) == []


def test_a_test_for_nan_that_drops_an_operand_is_what_was_rewritten():
    def tested(operand):
        return effects(
            "t6: f32 = fsqrt t4", f"t7: i1 = setcc {operand}, t4, seto:ch", "t8: i32 = zero_extend t7"
        )

    found = rewrite_between(tested("t6"), tested("ConstantFP:f32<0.000000e+00>"), "dag")
    assert (found.old.op, found.new.op) == ("setcc", "setcc")


def test_a_new_node_is_found_beside_an_old_one_of_its_sort():
    pick = "t6: i1 = setcc t4, t4, setolt:ch", "t7: f32 = select t6, t4, t4"
    before, after = (
        walk([effects(*nodes, "t8: f32 = fminnum t7, t4").operands[0].operands[0]])
        for nodes in (pick, ["t7: f32 = fminnum t4, t4"])
    )
    assert [each.name for each in replacement(before, after, "dag", lambda each: each.op).added] == ["t7"]
