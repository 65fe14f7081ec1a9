using Stance.Interop;

namespace Stance;

/// <summary>A chart of one world, from <see cref="World.GetChart"/>. It gives columns, and takes hooks.</summary>
/// <remarks>
/// Bind hooks before the world loads. A hook replaces any earlier one of its kind for the same state. It also runs in
/// each chart that uses this one, but a column has only this chart's own agents. The agents of a chart that has a hook
/// tick one at a time.
/// </remarks>
public readonly unsafe struct Chart
{
    private readonly World? _world;

    internal Chart(World world, string name) => (_world, Name) = (world, name);

    /// <summary>The name of the chart.</summary>
    public string Name { get; }

    /// <summary>Gets the column of the agents' ids. <see cref="World.GetAgent(uint)"/> gives an id's agent.</summary>
    public ReadOnlyColumn<uint> ReadIds()
    {
        using Call call = Call.On(_world);
        NativeColumn column;
        call.Check(Native.stance_column_ids(call.Handle, NameIn(call), &column));
        return new ReadOnlyColumn<uint>(call.World, column);
    }

    /// <summary>Gets the column of a variable, to read.</summary>
    /// <typeparam name="T">
    /// <c>float</c>; <c>int</c>, also for the number of an option; <see cref="Bool32"/>; or <c>uint</c> for an agent.
    /// </typeparam>
    /// <exception cref="ArgumentException">There is no such variable, or it has another type.</exception>
    public ReadOnlyColumn<T> Read<T>(string variable) where T : unmanaged
    {
        using Call call = Call.On(_world);
        byte* name = call.Text(variable, nameof(variable));
        NativeColumn column;
        call.Check(Native.stance_column_read(call.Handle, NameIn(call), name, &column));
        CheckType<T>(column.Kind, variable);
        return new ReadOnlyColumn<T>(call.World, column);
    }

    /// <summary>Gets the column of a variable, to read and write. This wakes the agents that wait for it.</summary>
    /// <typeparam name="T">As for <see cref="Read"/>. Write only the numbers of options that exist.</typeparam>
    /// <exception cref="ArgumentException">There is no such variable, or it has another type.</exception>
    public Column<T> Write<T>(string variable) where T : unmanaged
    {
        using Call call = Call.On(_world);
        byte* name = call.Text(variable, nameof(variable));
        NativeColumn column;
        call.Check(Native.stance_column_write(call.Handle, NameIn(call), name, &column));
        CheckType<T>(column.Kind, variable);
        return new Column<T>(call.World, column);
    }

    /// <summary>Gets the column of the number of each agent's innermost active state.</summary>
    /// <param name="lane">Parallel states put their further innermost states in further lanes, where 0 is none.</param>
    public ReadOnlyColumn<int> ReadStates(int lane = 0)
    {
        using Call call = Call.On(_world);
        NativeColumn column;
        call.Check(Native.stance_column_states(call.Handle, NameIn(call), Unsigned(lane, nameof(lane)), &column));
        return new ReadOnlyColumn<int>(call.World, column);
    }

    /// <summary>Gets the number of a state. States are numbered from 1, in chart order.</summary>
    public int GetStateNumber(string state)
    {
        using Call call = Call.On(_world);
        uint number;
        call.Check(Native.stance_state_number(call.Handle, NameIn(call), call.Text(state, nameof(state)), &number));
        return (int)number;
    }

    /// <summary>Gets the path of the state that has this number.</summary>
    public string GetStatePath(int number)
    {
        using Call call = Call.On(_world);
        byte* path;
        call.Check(Native.stance_state_path(call.Handle, NameIn(call), Unsigned(number, nameof(number)), &path));
        return call.World.Strings.Lasting(path);
    }

    /// <summary>Runs a function when an agent enters a state, which may be <c>*</c>.</summary>
    public void OnEnter(string state, Action<Agent> hook) => Bind(state, RecordKind.Enter, WithAgent(hook));

    /// <summary>Runs a function when an agent exits a state, which may be <c>*</c>.</summary>
    public void OnExit(string state, Action<Agent> hook) => Bind(state, RecordKind.Exit, WithAgent(hook));

    /// <summary>Runs a function on each tick of a state. It gets the agent, and its <c>dt</c> in seconds.</summary>
    public void OnUpdate(string state, Action<Agent, float> hook)
    {
        _ = hook ?? throw new ArgumentNullException(nameof(hook));
        Bind(state, RecordKind.Update, record =>
        {
            hook(record.Agent, (float)record[0]);
            return default;
        });
    }

    /// <summary>Offers a state's messages to a function, which returns true if it has handled the message.</summary>
    public void OnReceive(string state, Func<Record, bool> hook)
    {
        _ = hook ?? throw new ArgumentNullException(nameof(hook));
        Bind(state, RecordKind.Receive, record => hook(record));
    }

    /// <summary>Returns the name of the chart.</summary>
    public override string ToString() => Name ?? "";

    private static Func<Record, Value> WithAgent(Action<Agent> hook)
    {
        _ = hook ?? throw new ArgumentNullException(nameof(hook));
        return record =>
        {
            hook(record.Agent);
            return default;
        };
    }

    private static void CheckType<T>(ValueKind kind, string variable)
    {
        Type element = kind switch
        {
            ValueKind.Float => typeof(float),
            ValueKind.Bool => typeof(Bool32),
            ValueKind.Agent => typeof(uint),
            _ => typeof(int),
        };
        if (typeof(T) != element)
        {
            throw new ArgumentException(
                $"The column '{variable}' holds {element.Name}, not {typeof(T).Name}.", nameof(variable));
        }
    }

    private static uint Unsigned(int number, string parameter) =>
        number >= 0 ? (uint)number : throw new ArgumentOutOfRangeException(parameter, "It must not be negative.");

    private byte* NameIn(in Call call) => call.Text(Name, "chart");

    private void Bind(string state, RecordKind kind, Func<Record, Value> function)
    {
        using Call call = Call.On(_world);
        byte* path = call.Text(state, nameof(state));
        IntPtr context = call.World.AddCallback(function);
        call.Check(Native.stance_bind_hook(call.Handle, NameIn(call), path, kind, Callback.Pointer, context));
    }
}
