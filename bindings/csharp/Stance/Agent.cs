using Stance.Interop;

namespace Stance;

/// <summary>One agent of a world. This is only an id, so it is cheap to copy and to keep.</summary>
/// <remarks>
/// Once the agent has been removed, its <see cref="Status"/> is absent, and a letter to it is undeliverable. Members
/// that need its state throw an <see cref="InvalidOperationException"/>.
/// </remarks>
public readonly unsafe struct Agent : IEquatable<Agent>
{
    internal Agent(World? world, uint id) => (World, Id) = (world, id);

    /// <summary>No agent, which a sheet calls <c>none</c>. This is the default value.</summary>
    public static Agent None => default;

    /// <summary>The agent's id in its world. Ids count up from 1, and 0 is none.</summary>
    /// <remarks>A restore sets the counter back, so an id from after the restored moment is given out again.</remarks>
    public uint Id { get; }

    /// <summary>Whether this is no agent.</summary>
    public bool IsNone => Id == 0;

    /// <summary>Its name, such as <c>guard#3</c>. Once it is removed, this is only its id, as in <c>#7</c>.</summary>
    public string Name
    {
        get
        {
            if (IsNone)
            {
                return "none";
            }
            using Call call = Call.On(World);
            byte* name;
            call.Check(Native.stance_agent_name(call.Handle, Id, &name));
            return call.World.Strings.Recent(name);
        }
    }

    /// <summary>Whether it runs, and if not, why.</summary>
    public AgentStatus Status
    {
        get
        {
            if (IsNone)
            {
                return AgentStatus.Absent;
            }
            using Call call = Call.On(World);
            AgentStatus status;
            call.Check(Native.stance_agent_status(call.Handle, Id, &status));
            return status;
        }
    }

    /// <summary>The path of its innermost active state. This does not look inside parallel states.</summary>
    public string State
    {
        get
        {
            using Call call = Call.On(World);
            byte* path;
            call.Check(Native.stance_agent_state(call.Handle, Id, &path));
            return call.World.Strings.Lasting(path);
        }
    }

    /// <summary>Whether it is missing ticks because of a freeze.</summary>
    public bool IsFrozen
    {
        get
        {
            using Call call = Call.On(World);
            byte isFrozen;
            call.Check(Native.stance_agent_frozen(call.Handle, Id, &isFrozen));
            return isFrozen != 0;
        }
    }

    /// <summary>How fast its own time passes. 1 is normal.</summary>
    public float TimeScale
    {
        get => (float)Get("timescale");
        set
        {
            using Call call = Call.On(World);
            call.Check(Native.stance_agent_set_timescale(call.Handle, Id, value));
        }
    }

    internal World? World { get; }

    /// <summary>Whether two agents are the same agent of the same world, or are both none.</summary>
    public static bool operator ==(Agent left, Agent right) => left.Equals(right);

    /// <summary>Whether two agents differ.</summary>
    public static bool operator !=(Agent left, Agent right) => !left.Equals(right);

    /// <summary>Reads a variable or a constant.</summary>
    public Value Get(string name)
    {
        using Call call = Call.On(World);
        NativeValue value;
        call.Check(Native.stance_agent_get(call.Handle, Id, call.Text(name, nameof(name)), &value));
        return new Value(call.World, &value);
    }

    /// <summary>Sets a variable.</summary>
    /// <exception cref="ArgumentException">There is no such variable, or it has another type.</exception>
    public void Set(string name, Value value)
    {
        using Call call = Call.On(World);
        call.Check(Native.stance_agent_set(call.Handle, Id, call.Text(name, nameof(name)), call.Value(value)));
    }

    /// <summary>Copies all its variables, in the order in which they were declared.</summary>
    public Field[] GetVariables()
    {
        using Call call = Call.On(World);
        NativeValue* values;
        uint count;
        call.Check(Native.stance_agent_variables(call.Handle, Id, &values, &count));
        return Field.ReadAll(call.World, values, count);
    }

    /// <summary>Copies the paths of all its innermost active states, in chart order.</summary>
    public string[] GetStates()
    {
        using Call call = Call.On(World);
        byte** paths;
        uint count;
        call.Check(Native.stance_agent_states(call.Handle, Id, &paths, &count));
        string[] states = new string[count];
        for (int i = 0; i < count; i++)
        {
            states[i] = call.World.Strings.Lasting(paths[i]);
        }
        return states;
    }

    /// <summary>Returns whether a state is active.</summary>
    public bool IsIn(string state)
    {
        using Call call = Call.On(World);
        byte isIn;
        call.Check(Native.stance_agent_in(call.Handle, Id, call.Text(state, nameof(state)), &isIn));
        return isIn != 0;
    }

    /// <summary>Changes its state.</summary>
    /// <remarks>
    /// In one of this agent's own hooks, it takes effect as soon as the hook allows. In any other callback, it waits
    /// for the end of the step.
    /// </remarks>
    public void Go(string state)
    {
        using Call call = Call.Running(World);
        call.Check(Native.stance_agent_go(call.Handle, Id, call.Text(state, nameof(state))));
    }

    /// <summary>Posts a letter. With no delay, it arrives during this step or before the next tick.</summary>
    /// <param name="events">An event, or a set such as <c>Down+Attack</c>.</param>
    /// <param name="value">The event's one value, if it has one.</param>
    /// <param name="after">The time until it arrives, in seconds.</param>
    /// <param name="from">Lets the game send as if it were this agent.</param>
    public void Send(string events, Value value = default, double after = 0, Agent from = default)
    {
        using Call call = Call.On(World);
        Post(call, events, call.Letter(value, after, from));
    }

    /// <summary>Posts a letter whose event has fields.</summary>
    /// <param name="events">An event, or a set such as <c>Down+Attack</c>.</param>
    /// <param name="fields">The fields, by name. One that is left out is zero.</param>
    /// <param name="after">The time until it arrives, in seconds.</param>
    /// <param name="from">Lets the game send as if it were this agent.</param>
    public void Send(string events, ReadOnlySpan<Field> fields, double after = 0, Agent from = default)
    {
        using Call call = Call.On(World);
        Post(call, events, call.Letter(fields, after, from));
    }

    /// <summary>Makes it a member of a group. The first agent to join a group creates it.</summary>
    public void Join(string group)
    {
        using Call call = Call.On(World);
        call.Check(Native.stance_group_join(call.Handle, call.Text(group, nameof(group)), Id));
    }

    /// <summary>Takes it out of a group. It stays in the world.</summary>
    public void Leave(string group)
    {
        using Call call = Call.On(World);
        call.Check(Native.stance_group_leave(call.Handle, call.Text(group, nameof(group)), Id));
    }

    /// <summary>Makes it miss its ticks for this many seconds. It still gets mail.</summary>
    public void Freeze(double seconds)
    {
        using Call call = Call.On(World);
        call.Check(Native.stance_agent_freeze(call.Handle, Id, seconds));
    }

    /// <summary>Takes it out of the world. Inside a callback, this waits for the end of the step.</summary>
    /// <param name="runExits">Whether it first exits its active states.</param>
    public void Remove(bool runExits = false)
    {
        using Call call = Call.Running(World);
        call.Check(Native.stance_agent_remove(call.Handle, Id, Convert.ToByte(runExits)));
    }

    /// <inheritdoc/>
    public bool Equals(Agent other) => Id == other.Id && (IsNone || World == other.World);

    /// <inheritdoc/>
    public override bool Equals(object? obj) => obj is Agent other && Equals(other);

    /// <inheritdoc/>
    public override int GetHashCode() => (int)Id;

    /// <summary>Returns its id, as in <c>#7</c>, or <c>none</c>. This works even if its world is disposed.</summary>
    public override string ToString() => IsNone ? "none" : $"#{Id}";

    /// <summary>Returns the id for use in a world. In another world, it would silently name another agent.</summary>
    internal uint IdIn(World world) =>
        IsNone || World == world ? Id : throw new ArgumentException($"The agent {this} belongs to another world.");

    private void Post(in Call call, string events, NativeSendOptions options) =>
        call.Check(Native.stance_agent_send(call.Handle, Id, call.Text(events, nameof(events)), &options));
}
