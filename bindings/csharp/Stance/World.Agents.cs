using Stance.Interop;

namespace Stance;

// This part finds and adds agents, and reaches what they share.
public sealed unsafe partial class World
{
    /// <summary>The group that has every agent.</summary>
    public Group All => GetGroup("all");

    /// <summary>Gets the agent of this name.</summary>
    /// <exception cref="KeyNotFoundException">No agent has this name.</exception>
    public Agent GetAgent(string name) =>
        TryGetAgent(name, out Agent agent) ? agent : throw new KeyNotFoundException($"No agent is called '{name}'.");

    /// <summary>Gets the agent of an id, such as one from a column. It need not be in the world.</summary>
    public Agent GetAgent(uint id) => new(this, id);

    /// <summary>Looks for the agent of this name, and returns whether there is one.</summary>
    public bool TryGetAgent(string name, out Agent agent)
    {
        using Call call = Call.On(this);
        uint id;
        call.Check(Native.stance_agent_find(Handle, call.Text(name, nameof(name)), &id));
        agent = new Agent(this, id);
        return id != 0;
    }

    /// <summary>Gets a group. One that no agent has joined has no members.</summary>
    public Group GetGroup(string name) => new(this, name ?? throw new ArgumentNullException(nameof(name)));

    /// <summary>Gets a chart, for its columns and hooks. The name is checked when the chart is used.</summary>
    public Chart GetChart(string name) => new(this, name ?? throw new ArgumentNullException(nameof(name)));

    /// <summary>Adds an agent. Inside a callback, the agent starts at the end of the step.</summary>
    /// <param name="rowOrChart">
    /// A row of the agents table that has a count, or else a chart. Only an agent of a row joins that row's groups.
    /// </param>
    /// <param name="variables">Each replaces the start of the variable that it names.</param>
    /// <param name="state">The state to start in, or null for the chart's own.</param>
    /// <param name="name">Only for an agent of a chart. Without one, it is called by its id, as in <c>#7</c>.</param>
    public Agent Spawn(
        string rowOrChart, ReadOnlySpan<Field> variables = default, string? state = null, string? name = null)
    {
        using Call call = Call.Running(this);
        var options = new NativeSpawnOptions
        {
            Size = (uint)sizeof(NativeSpawnOptions),
            VariableCount = (uint)variables.Length,
            Variables = call.Fields(variables, nameof(variables)),
            State = call.OptionalText(state, nameof(state)),
            Name = call.OptionalText(name, nameof(name)),
        };
        uint id;
        call.Check(Native.stance_agent_spawn(Handle, call.Text(rowOrChart, nameof(rowOrChart)), &options, &id));
        return new Agent(this, id);
    }

    /// <summary>Reads a shared variable.</summary>
    public Value GetShared(string name)
    {
        using Call call = Call.On(this);
        NativeValue value;
        call.Check(Native.stance_shared_get(Handle, call.Text(name, nameof(name)), &value));
        return new Value(this, &value);
    }

    /// <summary>Sets a shared variable.</summary>
    public void SetShared(string name, Value value)
    {
        using Call call = Call.On(this);
        call.Check(Native.stance_shared_set(Handle, call.Text(name, nameof(name)), call.Value(value)));
    }

    /// <summary>Copies all shared variables, in the order in which they were declared.</summary>
    public Field[] GetSharedVariables()
    {
        using Call call = Call.On(this);
        NativeValue* values;
        uint count;
        call.Check(Native.stance_shared_variables(Handle, &values, &count));
        return Field.ReadAll(this, values, count);
    }
}
