namespace Stance.Interop;

/// <summary>Says whether native memory that a world has lent out is still there.</summary>
internal sealed class LeaseSource(string endedMessage)
{
    public long Version { get; private set; }

    public string EndedMessage => endedMessage;

    /// <summary>Ends every lease that was made so far.</summary>
    public void EndAll() => Version++;
}

/// <summary>The right to read memory that a world has lent out. A column or a record checks it on each use.</summary>
internal readonly struct Lease(World world, LeaseSource source)
{
    private readonly long _version = source.Version;

    public World World => world;

    public void Check()
    {
        if (source is null || source.Version != _version || world.IsDisposed)
        {
            Fail();
        }
    }

    private void Fail()
    {
        World.Require(world).ThrowIfDisposed();
        throw new InvalidOperationException(source.EndedMessage);
    }
}
