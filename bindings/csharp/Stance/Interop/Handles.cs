using System.Runtime.InteropServices;

namespace Stance.Interop;

/// <summary>A handle of the C API, for which null is no handle.</summary>
internal abstract class NativeHandle() : SafeHandle(IntPtr.Zero, ownsHandle: true)
{
    public override bool IsInvalid => handle == IntPtr.Zero;
}

internal sealed class SheetsHandle : NativeHandle
{
    /// <summary>Stands for no sheets, because a null SafeHandle cannot be passed to a native function.</summary>
    public static readonly SheetsHandle None = new();

    protected override bool ReleaseHandle() => Native.stance_sheets_destroy(handle) == Result.Ok;
}

internal sealed class SnapshotHandle : NativeHandle
{
    protected override bool ReleaseHandle() => Native.stance_snapshot_destroy(handle) == Result.Ok;
}

/// <summary>Owns a native world, and whatever else must be freed with it.</summary>
internal sealed class WorldHandle : NativeHandle
{
    private readonly List<GCHandle> _contexts = [];

    /// <summary>Holds the arguments of the calls that are under way.</summary>
    public Arena Arguments { get; } = new();

    /// <summary>
    /// Makes a context for a callback. It is weak, because a callback usually refers to its world, and a strong
    /// GCHandle would then keep an undisposed world alive for ever. The world itself keeps its callbacks alive.
    /// </summary>
    public IntPtr AddContext(Callback callback)
    {
        var context = GCHandle.Alloc(callback, GCHandleType.Weak);
        _contexts.Add(context);
        return GCHandle.ToIntPtr(context);
    }

    protected override bool ReleaseHandle()
    {
        Result result = Native.stance_world_destroy(handle);
        foreach (GCHandle context in _contexts)
        {
            context.Free();
        }
        Arguments.Dispose();
        return result == Result.Ok;
    }
}
