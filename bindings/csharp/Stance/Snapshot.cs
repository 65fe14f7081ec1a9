using Stance.Interop;

namespace Stance;

/// <summary>The state of one world at one moment, from <see cref="World.TakeSnapshot()"/>.</summary>
public sealed class Snapshot : IDisposable
{
    private readonly SnapshotHandle _handle;

    internal Snapshot(SnapshotHandle handle) => _handle = handle;

    /// <summary>Frees the snapshot. You may do this before or after you dispose of its world.</summary>
    public void Dispose() => _handle.Dispose();

    internal static SnapshotHandle HandleOf(Snapshot snapshot)
    {
        SnapshotHandle handle = (snapshot ?? throw new ArgumentNullException(nameof(snapshot)))._handle;
        return handle.IsClosed ? throw new ObjectDisposedException(nameof(Snapshot)) : handle;
    }
}
