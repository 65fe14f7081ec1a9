namespace Stance.Interop;

/// <summary>
/// The scope of one call on a world. Until it is disposed, it holds the arguments, keeps other threads out, and keeps
/// the collector from finalizing the world while the caller reads what the engine has returned.
/// </summary>
internal readonly unsafe ref struct Call
{
    private readonly (int, int) _mark;
    private readonly bool _runsAgents;

    private Call(World? world, bool runsAgents)
    {
        World = World.Require(world);
        World.Enter();
        _mark = Handle.Arguments.Mark;
        _runsAgents = runsAgents;
        // Inside a callback, the engine puts off whatever would move an agent, so the callback's columns stay valid.
        if (runsAgents && !World.IsInCallback)
        {
            World.Columns.EndAll();
        }
    }

    public World World { get; }

    public WorldHandle Handle => World.Handle;

    /// <summary>Starts a call that leaves every agent where it is.</summary>
    public static Call On(World? world) => new(world, runsAgents: false);

    /// <summary>Starts a call that may run rows and callbacks, and may move agents within their columns.</summary>
    public static Call Running(World? world) => new(world, runsAgents: true);

    public byte* Text(string text, string parameter) => Handle.Arguments.Text(text, parameter);

    public byte* OptionalText(string? text, string parameter) => text is null ? null : Text(text, parameter);

    public NativeValue* Value(Value value)
    {
        NativeValue* native = Handle.Arguments.Allocate<NativeValue>(1);
        *native = value.ToNative(World, Handle.Arguments);
        return native;
    }

    public NativeValue* Fields(ReadOnlySpan<Field> fields, string parameter)
    {
        NativeValue* native = Handle.Arguments.Allocate<NativeValue>(fields.Length);
        for (int i = 0; i < fields.Length; i++)
        {
            Field field = fields.Portable()[i];
            native[i] = field.Value.ToNative(World, Handle.Arguments);
            native[i].Name = Text(field.Name, parameter);
        }
        return native;
    }

    public NativeSendOptions Letter(Value value, double after, Agent from) =>
        Letter(Value(value), value.Kind == ValueKind.None ? 0 : 1, after, from);

    public NativeSendOptions Letter(ReadOnlySpan<Field> fields, double after, Agent from) =>
        Letter(Fields(fields, nameof(fields)), fields.Length, after, from);

    /// <summary>Throws what a callback threw during this call, or else what the result stands for.</summary>
    public void Check(Result result)
    {
        bool warns = result == Result.Ok && Native.stance_diagnostic_count() > 0;
        if (!World.IsInCallback)
        {
            if (_runsAgents || warns)
            {
                World.SetDiagnostics(Errors.Diagnostics());
            }
            World.ThrowFailure();
        }
        else if (warns)
        {
            World.KeepWarnings(Errors.Diagnostics());
        }
        Errors.Check(result);
    }

    public void Dispose()
    {
        Handle.Arguments.Release(_mark);
        World.Leave();
    }

    private NativeSendOptions Letter(NativeValue* values, int count, double after, Agent from) => new()
    {
        Size = (uint)sizeof(NativeSendOptions),
        ValueCount = (uint)count,
        Values = values,
        After = after,
        From = from.IdIn(World),
    };
}
