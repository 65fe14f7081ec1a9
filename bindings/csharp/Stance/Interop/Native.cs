using System.Runtime.InteropServices;

namespace Stance.Interop;

/// <summary>The functions of stance.h, in its order.</summary>
internal static unsafe class Native
{
    private const string Library = "stance";

    [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
    public static extern byte* stance_version();

    [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
    public static extern byte* stance_error_text();

    [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
    public static extern uint stance_diagnostic_count();

    [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
    public static extern NativeDiagnostic* stance_diagnostic_at(uint index);

    [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
    public static extern Result stance_sheets_read(NativeFile* files, uint count, out SheetsHandle sheets);

    [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
    public static extern Result stance_sheets_load(byte* path, out SheetsHandle sheets);

    [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
    public static extern Result stance_sheets_check(SheetsHandle sheets);

    [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
    public static extern Result stance_sheets_destroy(IntPtr sheets);

    [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
    public static extern Result stance_world_create(NativeWorldOptions* options, out WorldHandle world);

    [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
    public static extern Result stance_world_destroy(IntPtr world);

    [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
    public static extern Result stance_world_load(WorldHandle world, SheetsHandle sheets);

    [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
    public static extern Result stance_world_reload(
        WorldHandle world, SheetsHandle sheets, NativeReloadOptions* options, byte** changes);

    [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
    public static extern Result stance_world_step(WorldHandle world);

    [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
    public static extern Result stance_world_get_info(WorldHandle world, NativeWorldInfo** info);

    [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
    public static extern Result stance_agent_spawn(
        WorldHandle world, byte* rowOrChart, NativeSpawnOptions* options, uint* agent);

    [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
    public static extern Result stance_agent_remove(WorldHandle world, uint agent, byte runExits);

    [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
    public static extern Result stance_agent_find(WorldHandle world, byte* name, uint* agent);

    [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
    public static extern Result stance_agent_name(WorldHandle world, uint agent, byte** name);

    [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
    public static extern Result stance_agent_status(WorldHandle world, uint agent, AgentStatus* status);

    [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
    public static extern Result stance_agent_state(WorldHandle world, uint agent, byte** path);

    [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
    public static extern Result stance_agent_states(WorldHandle world, uint agent, byte*** paths, uint* count);

    [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
    public static extern Result stance_agent_in(WorldHandle world, uint agent, byte* state, byte* isIn);

    [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
    public static extern Result stance_agent_go(WorldHandle world, uint agent, byte* state);

    [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
    public static extern Result stance_group_join(WorldHandle world, byte* group, uint agent);

    [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
    public static extern Result stance_group_leave(WorldHandle world, byte* group, uint agent);

    [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
    public static extern Result stance_group_members(WorldHandle world, byte* group, uint** agents, uint* count);

    [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
    public static extern Result stance_agent_set_timescale(WorldHandle world, uint agent, double scale);

    [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
    public static extern Result stance_agent_freeze(WorldHandle world, uint agent, double seconds);

    [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
    public static extern Result stance_agent_frozen(WorldHandle world, uint agent, byte* isFrozen);

    [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
    public static extern Result stance_group_set_timescale(WorldHandle world, byte* group, double scale);

    [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
    public static extern Result stance_group_freeze(WorldHandle world, byte* group, double seconds);

    [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
    public static extern Result stance_agent_get(WorldHandle world, uint agent, byte* name, NativeValue* value);

    [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
    public static extern Result stance_agent_set(WorldHandle world, uint agent, byte* name, NativeValue* value);

    [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
    public static extern Result stance_agent_variables(
        WorldHandle world, uint agent, NativeValue** values, uint* count);

    [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
    public static extern Result stance_shared_get(WorldHandle world, byte* name, NativeValue* value);

    [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
    public static extern Result stance_shared_set(WorldHandle world, byte* name, NativeValue* value);

    [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
    public static extern Result stance_shared_variables(WorldHandle world, NativeValue** values, uint* count);

    [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
    public static extern Result stance_column_ids(WorldHandle world, byte* chart, NativeColumn* column);

    [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
    public static extern Result stance_column_read(
        WorldHandle world, byte* chart, byte* variable, NativeColumn* column);

    [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
    public static extern Result stance_column_write(
        WorldHandle world, byte* chart, byte* variable, NativeColumn* column);

    [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
    public static extern Result stance_column_states(WorldHandle world, byte* chart, uint lane, NativeColumn* column);

    [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
    public static extern Result stance_state_number(WorldHandle world, byte* chart, byte* state, uint* number);

    [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
    public static extern Result stance_state_path(WorldHandle world, byte* chart, uint number, byte** path);

    [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
    public static extern Result stance_agent_send(WorldHandle world, uint to, byte* events, NativeSendOptions* options);

    [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
    public static extern Result stance_group_send(
        WorldHandle world, byte* to, byte* events, NativeSendOptions* options);

    [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
    public static extern Result stance_world_cancel(WorldHandle world, byte* events, uint from);

    [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
    public static extern Result stance_world_deliver(WorldHandle world);

    [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
    public static extern Result stance_world_keep_records(WorldHandle world, RecordKind kinds);

    [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
    public static extern Result stance_world_next_record(WorldHandle world, NativeRecord** record);

    [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
    public static extern Result stance_bind_call(WorldHandle world, byte* name, IntPtr callback, IntPtr context);

    [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
    public static extern Result stance_bind_formula(WorldHandle world, byte* name, IntPtr callback, IntPtr context);

    [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
    public static extern Result stance_bind_hook(
        WorldHandle world, byte* chart, byte* state, RecordKind kind, IntPtr callback, IntPtr context);

    [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
    public static extern Result stance_snapshot_create(WorldHandle world, out SnapshotHandle snapshot);

    [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
    public static extern Result stance_snapshot_take(WorldHandle world, SnapshotHandle snapshot);

    [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
    public static extern Result stance_snapshot_restore(WorldHandle world, SnapshotHandle snapshot);

    [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
    public static extern Result stance_snapshot_destroy(IntPtr snapshot);

    [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
    public static extern Result stance_world_save(WorldHandle world, byte** bytes, nuint* size);

    [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
    public static extern Result stance_world_restore(
        WorldHandle world, void* bytes, nuint size, SheetsHandle sheets, byte** changes);

    [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
    public static extern Result stance_world_hash(WorldHandle world, ulong* hash);

    [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
    public static extern Result stance_trace_start(WorldHandle world, NativeTraceOptions* options);

    [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
    public static extern Result stance_trace_json(WorldHandle world, byte** json);

    [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
    public static extern Result stance_trace_stop(WorldHandle world);
}
