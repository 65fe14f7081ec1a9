namespace Stance;

/// <summary>An element of a column of bools. It has 32 bits, and converts to and from a bool by itself.</summary>
public readonly struct Bool32
{
    private readonly uint _bits;

    private Bool32(bool value) => _bits = value ? 1u : 0u;

    /// <summary>Makes an element from a bool.</summary>
    public static implicit operator Bool32(bool value) => new(value);

    /// <summary>Reads an element as a bool.</summary>
    public static implicit operator bool(Bool32 value) => value._bits != 0;

    /// <summary>Returns <c>true</c> or <c>false</c>.</summary>
    public override string ToString() => this ? "true" : "false";
}
