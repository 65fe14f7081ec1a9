using Stance.Interop;

namespace Stance;

/// <summary>The settings of a new <see cref="World"/>. Every number but the seed must be above 0.</summary>
public sealed class WorldOptions
{
    /// <summary>Ticks per second. It is 60 by default.</summary>
    public double Rate { get; set; } = 60;

    /// <summary>The seed of all chance in the world. It is 0 by default.</summary>
    public ulong Seed { get; set; }

    /// <summary>The most agents that the world may have. Null means 16,000,000.</summary>
    public int? MaxAgents { get; set; }

    /// <summary>Above this many undelivered letters, the world halts. Null means 16,000,000.</summary>
    public int? MaxLetters { get; set; }

    /// <summary>Above this many unread records, later ones are dropped. Null means 1,000,000.</summary>
    public int? MaxRecords { get; set; }

    // The C API reads 0 as the default. Here it is more likely a mistake, so it is refused.
    internal unsafe NativeWorldOptions ToNative() => new()
    {
        Size = (uint)sizeof(NativeWorldOptions),
        MaxAgents = Limit(MaxAgents, nameof(MaxAgents)),
        MaxLetters = Limit(MaxLetters, nameof(MaxLetters)),
        MaxRecords = Limit(MaxRecords, nameof(MaxRecords)),
        Rate = Rate > 0 ? Rate : throw NotPositive(nameof(Rate)),
        Seed = Seed,
    };

    private static uint Limit(int? limit, string name) => limit <= 0 ? throw NotPositive(name) : (uint)(limit ?? 0);

    private static ArgumentOutOfRangeException NotPositive(string name) => new(name, $"{name} must be above 0.");
}
