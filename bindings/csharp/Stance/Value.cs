using System.Globalization;
using Stance.Interop;

namespace Stance;

/// <summary>The type of a <see cref="Value"/>.</summary>
[System.Diagnostics.CodeAnalysis.SuppressMessage("Naming", "CA1720", Justification = "The sheets use these names.")]
public enum ValueKind
{
    /// <summary>There is no value.</summary>
    None,

    /// <summary>A whole number of 32 bits.</summary>
    Int,

    /// <summary>A floating-point number of 32 bits.</summary>
    Float,

    /// <summary>True or false.</summary>
    Bool,

    /// <summary>An agent, or none.</summary>
    Agent,

    /// <summary>The name of an option, or quoted text in a call.</summary>
    Text,
}

/// <summary>
/// An int, a float, a bool, an agent or a text, without boxing. Each of those converts to a value by itself, and a cast
/// converts it back. A cast to the wrong type throws an <see cref="InvalidCastException"/>.
/// </summary>
public readonly struct Value : IEquatable<Value>
{
    private readonly double _number;

    // This is the string of a text, or the world of an agent.
    private readonly object? _reference;

    private Value(ValueKind kind, double number, object? reference = null)
    {
        Kind = kind;
        _number = number;
        _reference = reference;
    }

    internal unsafe Value(World world, NativeValue* native) : this(native->Kind, native->Number)
    {
        if (Kind == ValueKind.Text)
        {
            (_number, _reference) = (0, world.Strings.Lasting(native->Text));
        }
        else if (Kind == ValueKind.Agent)
        {
            _reference = world;
        }
    }

    /// <summary>The type of this value.</summary>
    public ValueKind Kind { get; }

    /// <summary>Makes an int. It may also stand for a float, or for the number of an option.</summary>
    public static implicit operator Value(int value) => new(ValueKind.Int, value);

    /// <summary>Makes a float.</summary>
    public static implicit operator Value(float value) => new(ValueKind.Float, value);

    /// <summary>Makes a float, rounded to the 32 bits that the engine has.</summary>
    public static implicit operator Value(double value) => (float)value;

    /// <summary>Makes a bool.</summary>
    public static implicit operator Value(bool value) => new(ValueKind.Bool, value ? 1 : 0);

    /// <summary>Makes a value that names an agent.</summary>
    public static implicit operator Value(Agent value) => new(ValueKind.Agent, value.Id, value.World);

    /// <summary>Makes a text, such as the name of an option.</summary>
    public static implicit operator Value(string value) =>
        new(ValueKind.Text, 0, value ?? throw new ArgumentNullException(nameof(value)));

    /// <summary>Reads an int.</summary>
    public static explicit operator int(Value value) => (int)value.As(ValueKind.Int)._number;

    /// <summary>Reads a float or an int.</summary>
    public static explicit operator float(Value value) => (float)(double)value;

    /// <summary>Reads a float or an int, exactly.</summary>
    public static explicit operator double(Value value) =>
        value.Kind == ValueKind.Int ? value._number : value.As(ValueKind.Float)._number;

    /// <summary>Reads a bool.</summary>
    public static explicit operator bool(Value value) => value.As(ValueKind.Bool)._number != 0;

    /// <summary>Reads an agent.</summary>
    public static explicit operator Agent(Value value) =>
        new((World?)value.As(ValueKind.Agent)._reference, (uint)value._number);

    /// <summary>Reads a text, such as the name of an option.</summary>
    public static explicit operator string(Value value) => (string)value.As(ValueKind.Text)._reference!;

    /// <summary>Whether two values have the same type and content.</summary>
    public static bool operator ==(Value left, Value right) => left.Equals(right);

    /// <summary>Whether two values differ in type or content.</summary>
    public static bool operator !=(Value left, Value right) => !left.Equals(right);

    /// <summary>Whether two values have the same type and content. The int 1 differs from the float 1.</summary>
    public bool Equals(Value other) => Kind == other.Kind && (Kind == ValueKind.Agent
        ? (Agent)this == (Agent)other
        : _number.Equals(other._number) && Equals(_reference, other._reference));

    /// <inheritdoc/>
    public override bool Equals(object? obj) => obj is Value other && Equals(other);

    /// <inheritdoc/>
    public override int GetHashCode() => _reference is string text ? text.GetHashCode() : _number.GetHashCode();

    /// <summary>Returns the value as text, in the same way in every culture.</summary>
    public override string ToString() => Kind switch
    {
        ValueKind.Int => ((int)this).ToString(CultureInfo.InvariantCulture),
        ValueKind.Float => ((float)this).ToString("R", CultureInfo.InvariantCulture),
        ValueKind.Bool => (bool)this ? "true" : "false",
        ValueKind.Agent => ((Agent)this).ToString(),
        ValueKind.Text => (string)this,
        _ => "",
    };

    internal unsafe NativeValue ToNative(World world, Arena arena) => new()
    {
        Kind = Kind,
        Number = Kind == ValueKind.Agent ? ((Agent)this).IdIn(world) : _number,
        Text = Kind == ValueKind.Text ? arena.Text((string)this, "value") : null,
    };

    private Value As(ValueKind kind) =>
        Kind == kind ? this : throw new InvalidCastException($"The value '{this}' has the type {Kind}, not {kind}.");
}
