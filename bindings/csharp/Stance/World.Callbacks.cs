using Stance.Interop;

namespace Stance;

// This part tells the game what agents do, through callbacks or through records that it polls.
public sealed unsafe partial class World
{
    // The engine's references to the callbacks are weak, so this list is what keeps them alive.
    private readonly List<Callback> _callbacks = [];

    private readonly LeaseSource _polled = new("The next record has been read, so this one is gone.");

    /// <summary>Runs a function for each call of this name, at the end of the step. Bind it before loading.</summary>
    /// <remarks>It replaces any earlier function for this name.</remarks>
    /// <param name="name">The name in the sheets, such as <c>play</c> for <c>play("run", 2)</c>.</param>
    /// <param name="handler">Gets a record whose values are the arguments.</param>
    public void BindCall(string name, Action<Record> handler)
    {
        _ = handler ?? throw new ArgumentNullException(nameof(handler));
        using Call call = Call.On(this);
        IntPtr context = AddCallback(record =>
        {
            handler(record);
            return default;
        });
        call.Check(Native.stance_bind_call(Handle, call.Text(name, nameof(name)), Callback.Pointer, context));
    }

    /// <summary>Replaces each formula of this name with a function. Bind it before loading.</summary>
    /// <remarks>It replaces any earlier function for this name.</remarks>
    /// <param name="name">The formula. The sheet's own formula gives the types, which cannot be options.</param>
    /// <param name="formula">
    /// Gets a record whose values are the arguments. It may only read the world, and may run any number of times in a
    /// tick. If it throws, the formula is zero.
    /// </param>
    public void BindFormula(string name, Func<Record, Value> formula)
    {
        using Call call = Call.On(this);
        IntPtr context = AddCallback(formula ?? throw new ArgumentNullException(nameof(formula)));
        call.Check(Native.stance_bind_formula(Handle, call.Text(name, nameof(name)), Callback.Pointer, context));
    }

    /// <summary>Makes the world keep records of these kinds until they are read. It keeps none at first.</summary>
    /// <remarks>A large crowd stays fast only with changes, spawns and removals.</remarks>
    public void KeepRecords(RecordKind kinds)
    {
        using Call call = Call.On(this);
        call.Check(Native.stance_world_keep_records(Handle, kinds));
    }

    /// <summary>Takes the oldest unread record, and returns whether there was one.</summary>
    /// <remarks>Its agent may have been removed since, so check <see cref="Agent.Status"/> first.</remarks>
    public bool TryReadRecord(out Record record)
    {
        using Call call = Call.On(this);
        _polled.EndAll();
        NativeRecord* native;
        call.Check(Native.stance_world_next_record(Handle, &native));
        record = native == null ? default : new Record(new Lease(this, _polled), native);
        return native != null;
    }

    /// <summary>Keeps a function for as long as the world lives, and returns its context for the engine.</summary>
    internal IntPtr AddCallback(Func<Record, Value> function)
    {
        var callback = new Callback(this, function);
        _callbacks.Add(callback);
        return Handle.AddContext(callback);
    }
}
