using Stance.Interop;

namespace Stance;

// This part keeps calls from reaching a world that is disposed, or that another thread is using.
public sealed partial class World
{
    // The id of the thread that is inside a call, or 0.
    private int _thread;

    // The number of calls that are under way. Only a callback can start a second one.
    private int _depth;

    /// <summary>Whether <see cref="Dispose"/> has been called.</summary>
    public bool IsDisposed { get; private set; }

    internal WorldHandle Handle { get; }

    internal StringCache Strings { get; } = new();

    internal LeaseSource Columns { get; } = new("The world has moved on since this column was taken. Get it again.");

    /// <summary>Whether the call that is under way was made by a callback.</summary>
    internal bool IsInCallback => _depth > 1;

    /// <summary>Frees the world. Its agents, columns and records then throw if they are used.</summary>
    /// <exception cref="InvalidOperationException">A callback or another thread is using the world.</exception>
    public void Dispose()
    {
        if (IsDisposed)
        {
            return;
        }
        Enter();
        try
        {
            if (IsInCallback)
            {
                throw new InvalidOperationException("A callback may not dispose of its world.");
            }
            IsDisposed = true;
            Handle.Dispose();
            _callbacks.Clear();
        }
        finally
        {
            Leave();
        }
    }

    internal static World Require(World? world) =>
        world ?? throw new InvalidOperationException("This is a default value, which belongs to no world.");

    internal void Enter()
    {
        int thread = Environment.CurrentManagedThreadId;
        if (_thread != thread && Interlocked.CompareExchange(ref _thread, thread, 0) != 0)
        {
            throw new InvalidOperationException("Another thread is using this world.");
        }
        _depth++;
        if (IsDisposed)
        {
            Leave();
            ThrowIfDisposed();
        }
    }

    internal void Leave()
    {
        if (--_depth == 0)
        {
            Volatile.Write(ref _thread, 0);
        }
    }

    internal void ThrowIfDisposed()
    {
        if (IsDisposed)
        {
            throw new ObjectDisposedException(nameof(World));
        }
    }
}
