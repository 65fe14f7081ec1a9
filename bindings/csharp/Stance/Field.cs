using Stance.Interop;

namespace Stance;

/// <summary>A value with a name: a field of an event, or a variable.</summary>
/// <param name="name">The name of the field or variable.</param>
/// <param name="value">Its value.</param>
public readonly struct Field(string name, Value value)
{
    /// <summary>The name of the field or variable.</summary>
    public string Name { get; } = name;

    /// <summary>Its value.</summary>
    public Value Value { get; } = value;

    /// <summary>Gives the name and the value.</summary>
    public void Deconstruct(out string name, out Value value) => (name, value) = (Name, Value);

    /// <summary>Returns text such as <c>hp = 3</c>.</summary>
    public override string ToString() => $"{Name} = {Value}";

    internal static unsafe Field Read(World world, NativeValue* native) =>
        new(world.Strings.Lasting(native->Name), new Value(world, native));

    internal static unsafe Field[] ReadAll(World world, NativeValue* native, uint count)
    {
        var fields = new Field[count];
        for (int i = 0; i < count; i++)
        {
            fields[i] = Read(world, native + i);
        }
        return fields;
    }
}
