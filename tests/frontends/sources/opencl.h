// Work-item functions, which ROCm's device library would supply.
#define LOCAL_ID(axis) __builtin_amdgcn_workitem_id_##axis()
#define GROUP_ID(axis) __builtin_amdgcn_workgroup_id_##axis()
#define GLOBAL_ID(axis) (GROUP_ID(axis) * __builtin_amdgcn_workgroup_size_##axis() + LOCAL_ID(axis))
