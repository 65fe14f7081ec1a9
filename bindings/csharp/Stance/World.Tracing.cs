using Stance.Interop;

namespace Stance;

// This part records a trace for the inspector.
public sealed unsafe partial class World
{
    /// <summary>Starts a trace, in place of any earlier one. To see the agents start, call it before loading.</summary>
    /// <param name="title">The title of the inspector's page.</param>
    /// <param name="follow">The agents or groups whose details are kept. By default a sample is kept.</param>
    public void StartTrace(string? title = null, IEnumerable<string>? follow = null)
    {
        string[] names = [.. follow ?? []];
        using Call call = Call.On(this);
        var options = new NativeTraceOptions
        {
            Size = (uint)sizeof(NativeTraceOptions),
            FollowCount = (uint)names.Length,
            Follow = (byte**)Handle.Arguments.Allocate<IntPtr>(names.Length),
            Title = call.OptionalText(title, nameof(title)),
        };
        for (int i = 0; i < names.Length; i++)
        {
            options.Follow[i] = call.Text(names[i], nameof(follow));
        }
        call.Check(Native.stance_trace_start(Handle, &options));
    }

    /// <summary>Stops the trace. <see cref="GetTraceJson"/> still works afterwards.</summary>
    public void StopTrace()
    {
        using Call call = Call.On(this);
        call.Check(Native.stance_trace_stop(Handle));
    }

    /// <summary>Gets the trace so far, which <c>stance view</c> turns into a page.</summary>
    public string GetTraceJson()
    {
        using Call call = Call.On(this);
        byte* json;
        call.Check(Native.stance_trace_json(Handle, &json));
        return Utf8.Decode(json);
    }
}
