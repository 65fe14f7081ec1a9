using Stance.Interop;

namespace Stance;

/// <summary>The engine's own array of one variable, with an element for each agent of a chart.</summary>
/// <remarks>
/// Element n of every column of a chart belongs to the same agent. A column is valid until the world next steps,
/// delivers, spawns, removes, changes a state, restores or reloads, or until the callback that asked for it returns.
/// After that it throws an <see cref="InvalidOperationException"/>.
/// </remarks>
/// <typeparam name="T">The type of an element.</typeparam>
public readonly unsafe struct Column<T> where T : unmanaged
{
    private readonly Lease _lease;
    private readonly void* _data;

    internal Column(World world, NativeColumn native)
    {
        _lease = new Lease(world, world.Columns);
        _data = native.Data;
        Length = (int)native.Count;
    }

    /// <summary>The number of agents.</summary>
    public int Length { get; }

    /// <summary>Gets or sets one element, after checking the column and the index.</summary>
    public T this[int index]
    {
        get
        {
            T element = AsSpan()[index];
            GC.KeepAlive(_lease.World);
            return element;
        }
        set
        {
            AsSpan()[index] = value;
            GC.KeepAlive(_lease.World);
        }
    }

    /// <summary>Checks the column once, and gives its memory with no copy.</summary>
    /// <remarks>
    /// Nothing can check the span itself. Stop using it before the column becomes invalid, and keep the world alive
    /// until then. Otherwise it refers to freed memory.
    /// </remarks>
    public Span<T> AsSpan()
    {
        _lease.Check();
        return new Span<T>(_data, Length);
    }

    /// <summary>Copies the elements into an array, which stays valid.</summary>
    public T[] ToArray()
    {
        T[] copy = AsSpan().ToArray();
        GC.KeepAlive(_lease.World);
        return copy;
    }
}
