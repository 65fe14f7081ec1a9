using Stance.Interop;

namespace Stance;

/// <summary>What a <see cref="Record"/> is about. Join several kinds with <c>|</c>.</summary>
[Flags]
public enum RecordKind
{
    /// <summary>No kind.</summary>
    None = 0,

    /// <summary>The state <see cref="Record.Name"/> has become active.</summary>
    Enter = 1 << 0,

    /// <summary>The state <see cref="Record.Name"/> is being left.</summary>
    Exit = 1 << 1,

    /// <summary>A region has moved to the state <see cref="Record.Name"/>, from <see cref="Record.Text"/>.</summary>
    Change = 1 << 2,

    /// <summary>The agent has said <see cref="Record.Text"/>.</summary>
    Say = 1 << 3,

    /// <summary>The agent has called <see cref="Record.Name"/>. The record's values are the arguments.</summary>
    Call = 1 << 4,

    /// <summary>The events <see cref="Record.Name"/> have come from <see cref="Record.Other"/>.</summary>
    Receive = 1 << 5,

    /// <summary>An agent of the chart <see cref="Record.Name"/> was added. <see cref="Record.Other"/> asked.</summary>
    Spawn = 1 << 6,

    /// <summary>The agent, of the chart <see cref="Record.Name"/>, is being removed.</summary>
    Remove = 1 << 7,

    /// <summary>Every kind that <see cref="World.KeepRecords"/> can keep.</summary>
    All = Enter | Exit | Change | Say | Call | Receive | Spawn | Remove,

    /// <summary>Only for a hook: the state <see cref="Record.Name"/> ticks.</summary>
    Update = 1 << 8,

    /// <summary>Only for a bound formula: <see cref="Record.Name"/> is read, with the values as arguments.</summary>
    Formula = 1 << 9,
}

/// <summary>One thing that an agent does.</summary>
/// <remarks>
/// <see cref="Text"/> and the values are read from the engine when you ask for them. Once the callback has returned, or
/// the next record has been read, they throw an <see cref="InvalidOperationException"/>. The other members stay valid.
/// </remarks>
public readonly unsafe struct Record
{
    private readonly Lease _lease;
    private readonly NativeRecord _native;
    private readonly string? _name;

    internal Record(Lease lease, NativeRecord* native)
    {
        _lease = lease;
        _native = *native;
        _name = lease.World.Strings.Lasting(native->Name);
    }

    /// <summary>The tick in which it happened.</summary>
    public long Tick => _native.Tick;

    /// <summary>What happened.</summary>
    public RecordKind Kind => _native.Kind;

    /// <summary>The agent that did it. By the time that you poll a record, it may have been removed.</summary>
    public Agent Agent => new(_lease.World, _native.Agent);

    /// <summary>The sender of a letter, or the agent that asked for a spawn. It is none for the game.</summary>
    public Agent Other => new(_lease.World, _native.Other);

    /// <summary>The state, call, events, chart or formula. <see cref="RecordKind"/> says which.</summary>
    public string Name => _name ?? "";

    /// <summary>What the agent said, or the state that it left. It is empty for other kinds.</summary>
    public string Text
    {
        get
        {
            using Call call = Open();
            return call.World.Strings.Recent(_native.Text);
        }
    }

    /// <summary>The number of values: a call's arguments, or an event's one value or its fields.</summary>
    public int Count => (int)_native.ValueCount;

    /// <summary>Gets a value by its position, from 0.</summary>
    public Value this[int index] => GetField(index).Value;

    /// <summary>Gets a field of an event by its name, in any case.</summary>
    /// <exception cref="KeyNotFoundException">The record has no such field.</exception>
    public Value this[string field]
    {
        get
        {
            foreach (var (name, value) in this)
            {
                if (name.Equals(field, StringComparison.OrdinalIgnoreCase))
                {
                    return value;
                }
            }
            throw new KeyNotFoundException($"The record of '{Name}' has no field '{field}'.");
        }
    }

    /// <summary>Lets <c>foreach</c> visit the values. The name of a value that is no field is empty.</summary>
    public Enumerator GetEnumerator() => new(this);

    /// <summary>Returns text such as <c>3 #1 Enter Chase</c>.</summary>
    public override string ToString() => $"{Tick} {Agent} {Kind} {Name}".TrimEnd();

    private Field GetField(int index)
    {
        if ((uint)index >= _native.ValueCount)
        {
            throw new ArgumentOutOfRangeException(nameof(index), $"The record of '{Name}' has {Count} values.");
        }
        using Call call = Open();
        return Field.Read(call.World, _native.Values + index);
    }

    private Call Open()
    {
        _lease.Check();
        return Call.On(_lease.World);
    }

    /// <summary>Visits the values of a record without allocating.</summary>
    public struct Enumerator
    {
        private readonly Record _record;
        private int _index;

        internal Enumerator(Record record) => (_record, _index) = (record, -1);

        /// <summary>The current value, with its name.</summary>
        public readonly Field Current => _record.GetField(_index);

        /// <summary>Moves to the next value, and returns whether there is one.</summary>
        public bool MoveNext() => ++_index < _record.Count;
    }
}
