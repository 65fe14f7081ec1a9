using Stance.Interop;

namespace Stance;

/// <summary>A named set of agents, from <see cref="World.GetGroup"/>.</summary>
/// <remarks>
/// A group exists if the agents table names it, or once an agent has joined it. Until then it has no members, and
/// sending to it, freezing it or setting its time scale throws an <see cref="ArgumentException"/>.
/// </remarks>
public readonly unsafe struct Group
{
    internal Group(World world, string name) => (World, Name) = (world, name);

    /// <summary>The name of the group.</summary>
    public string Name { get; }

    private World? World { get; }

    /// <summary>Copies the members into a new list, in the order of spawning.</summary>
    public List<Agent> GetMembers()
    {
        List<Agent> members = [];
        GetMembers(members);
        return members;
    }

    /// <summary>Replaces the content of a list with the members. This allocates only if the list must grow.</summary>
    public void GetMembers(List<Agent> members)
    {
        _ = members ?? throw new ArgumentNullException(nameof(members));
        using Call call = Call.On(World);
        uint* ids;
        uint count;
        call.Check(Native.stance_group_members(call.Handle, NameIn(call), &ids, &count));
        members.Clear();
        for (int i = 0; i < count; i++)
        {
            members.Add(new Agent(World, ids[i]));
        }
    }

    /// <summary>Posts a letter to the members. It finds them when it is delivered.</summary>
    /// <param name="events">An event, or a set such as <c>Down+Attack</c>.</param>
    /// <param name="value">The event's one value, if it has one.</param>
    /// <param name="after">The time until it arrives, in seconds.</param>
    /// <param name="from">Lets the game send as if it were this agent.</param>
    public void Send(string events, Value value = default, double after = 0, Agent from = default)
    {
        using Call call = Call.On(World);
        Post(call, events, call.Letter(value, after, from));
    }

    /// <summary>Posts to the members a letter whose event has fields.</summary>
    /// <param name="events">An event, or a set such as <c>Down+Attack</c>.</param>
    /// <param name="fields">The fields, by name. One that is left out is zero.</param>
    /// <param name="after">The time until it arrives, in seconds.</param>
    /// <param name="from">Lets the game send as if it were this agent.</param>
    public void Send(string events, ReadOnlySpan<Field> fields, double after = 0, Agent from = default)
    {
        using Call call = Call.On(World);
        Post(call, events, call.Letter(fields, after, from));
    }

    /// <summary>Sets how fast the time of each present member passes. 1 is normal. Mail is not slowed.</summary>
    public void SetTimeScale(float scale)
    {
        using Call call = Call.On(World);
        call.Check(Native.stance_group_set_timescale(call.Handle, NameIn(call), scale));
    }

    /// <summary>Makes each member miss its ticks for this many seconds.</summary>
    public void Freeze(double seconds)
    {
        using Call call = Call.On(World);
        call.Check(Native.stance_group_freeze(call.Handle, NameIn(call), seconds));
    }

    /// <summary>Returns the name of the group.</summary>
    public override string ToString() => Name ?? "";

    private byte* NameIn(in Call call) => call.Text(Name, "group");

    private void Post(in Call call, string events, NativeSendOptions options) =>
        call.Check(Native.stance_group_send(call.Handle, NameIn(call), call.Text(events, nameof(events)), &options));
}
