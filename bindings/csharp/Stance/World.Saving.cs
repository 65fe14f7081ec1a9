using Stance.Interop;

namespace Stance;

// This part has snapshots, saves and hashes.
public sealed unsafe partial class World
{
    /// <summary>Takes a snapshot, which only this world can restore.</summary>
    public Snapshot TakeSnapshot()
    {
        using Call call = Call.On(this);
        call.Check(Native.stance_snapshot_create(Handle, out SnapshotHandle snapshot));
        return new Snapshot(snapshot);
    }

    /// <summary>Takes a snapshot into an earlier one of this world, and reuses its memory.</summary>
    public void TakeSnapshot(Snapshot snapshot)
    {
        using Call call = Call.On(this);
        call.Check(Native.stance_snapshot_take(Handle, Snapshot.HandleOf(snapshot)));
    }

    /// <summary>Puts the world back, with the sheets that it had then. No callback runs.</summary>
    /// <remarks>It drops unread records. The ids of agents that were spawned since will be given out again.</remarks>
    public void Restore(Snapshot snapshot)
    {
        using Call call = Call.Running(this);
        call.Check(Native.stance_snapshot_restore(Handle, Snapshot.HandleOf(snapshot)));
    }

    /// <summary>Makes a save, which is the same on every platform and in every language.</summary>
    public byte[] Save()
    {
        using Call call = Call.On(this);
        byte* bytes;
        nuint size;
        call.Check(Native.stance_world_save(Handle, &bytes, &size));
        return new ReadOnlySpan<byte>(bytes, checked((int)size)).ToArray();
    }

    /// <summary>Replaces all agents and mail with those of a save that has this world's rate.</summary>
    /// <remarks>It drops unread records. The ids of agents that were spawned since will be given out again.</remarks>
    /// <param name="save">What <see cref="Save"/> returned.</param>
    /// <param name="sheets">May be null if the world has loaded. Otherwise this takes the place of loading.</param>
    /// <returns>A line for each difference between the save's sheets and the world's.</returns>
    /// <exception cref="DataRefusedException">The save or the sheets were refused. Nothing has changed.</exception>
    public IReadOnlyList<string> Restore(ReadOnlySpan<byte> save, Sheets? sheets = null)
    {
        using Call call = Call.Running(this);
        SheetsHandle handle = sheets is null ? SheetsHandle.None : Sheets.HandleOf(sheets);
        byte* changes;
        fixed (byte* bytes = save.Portable())
        {
            call.Check(Native.stance_world_restore(Handle, bytes, (nuint)save.Length, handle, &changes));
        }
        return Lines(changes);
    }

    /// <summary>Computes the number that <c>stance run --hash</c> prints. Format it with <c>x16</c>.</summary>
    public ulong ComputeHash()
    {
        using Call call = Call.On(this);
        ulong hash;
        call.Check(Native.stance_world_hash(Handle, &hash));
        return hash;
    }
}
