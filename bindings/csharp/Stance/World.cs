using Stance.Interop;

namespace Stance;

/// <summary>Agents, their mail and their clock.</summary>
/// <remarks>
/// Use a world from one thread at a time. Different worlds may run on different threads. If a callback throws, the call
/// that ran it still does all its work, and then throws that exception.
/// </remarks>
public sealed unsafe partial class World : IDisposable
{
    /// <summary>Makes an empty world. Bind any callbacks, and then call <see cref="Load"/>.</summary>
    /// <param name="options">The settings, or null for the defaults.</param>
    public World(WorldOptions? options = null)
    {
        NativeWorldOptions native = (options ?? new WorldOptions()).ToNative();
        Errors.Check(Native.stance_world_create(&native, out WorldHandle handle));
        Handle = handle;
    }

    /// <summary>The version of the native engine, such as <c>0.2.0</c>.</summary>
    public static string EngineVersion => Utf8.Decode(Native.stance_version());

    /// <summary>
    /// The warnings and errors of the last call that could run agents, such as <see cref="Load"/> or
    /// <see cref="Step"/>. They are here even if that call threw. Any other call that warns also replaces them.
    /// </summary>
    public IReadOnlyList<Diagnostic> Diagnostics { get; private set; } = [];

    /// <summary>The tick that is running, or else the last that ran.</summary>
    public long Tick => Info.Tick;

    /// <summary>Ticks per second.</summary>
    public double Rate => Info.Rate;

    /// <summary>The seed of all chance in the world.</summary>
    public ulong Seed => Info.Seed;

    /// <summary>Whether the world has passed one of its limits, so that it no longer steps.</summary>
    public bool IsHalted => Info.Halted != 0;

    /// <summary>The number of letters that wait to be delivered.</summary>
    public long PendingLetters => (long)Info.PendingLetters;

    /// <summary>The number of letters that have been delivered.</summary>
    public long DeliveredLetters => (long)Info.DeliveredLetters;

    /// <summary>The number of letters whose agent was gone, finished or stopped.</summary>
    public long UndeliverableLetters => (long)Info.UndeliverableLetters;

    private NativeWorldInfo Info
    {
        get
        {
            using Call call = Call.On(this);
            NativeWorldInfo* info;
            call.Check(Native.stance_world_get_info(Handle, &info));
            return *info;
        }
    }

    /// <summary>Compiles the sheets, spawns their agents and runs tick 0. A world loads once.</summary>
    /// <exception cref="DataRefusedException">The sheets have errors.</exception>
    /// <exception cref="RunException">The world has loaded, but an agent was stopped or the world halted.</exception>
    public void Load(Sheets sheets)
    {
        using Call call = Call.Running(this);
        call.Check(Native.stance_world_load(Handle, Sheets.HandleOf(sheets)));
    }

    /// <summary>Replaces the sheets while the agents keep running.</summary>
    /// <param name="sheets">All the sheets of the world, including those that have not changed.</param>
    /// <param name="runExits">Whether agents first exit the states that the edit takes away from them.</param>
    /// <param name="spawnNewRows">Whether the rows that the edit adds to the agents table are spawned.</param>
    /// <returns>A line for each difference.</returns>
    /// <exception cref="DataRefusedException">The sheets have errors. The world keeps the old ones.</exception>
    public IReadOnlyList<string> Reload(Sheets sheets, bool runExits = false, bool spawnNewRows = false)
    {
        using Call call = Call.Running(this);
        var options = new NativeReloadOptions
        {
            Size = (uint)sizeof(NativeReloadOptions),
            RunExits = Convert.ToByte(runExits),
            SpawnNewRows = Convert.ToByte(spawnNewRows),
        };
        byte* changes;
        call.Check(Native.stance_world_reload(Handle, Sheets.HandleOf(sheets), &options, &changes));
        return Lines(changes);
    }

    /// <summary>Runs one tick. It does nothing if the world has halted.</summary>
    /// <exception cref="RunException">The tick has run, but an agent was stopped or the world halted.</exception>
    public void Step()
    {
        using Call call = Call.Running(this);
        call.Check(Native.stance_world_step(Handle));
    }

    /// <summary>Delivers the letters that have no delay now, without moving the clock.</summary>
    /// <exception cref="RunException">They were delivered, but an agent was stopped or the world halted.</exception>
    public void Deliver()
    {
        using Call call = Call.Running(this);
        call.Check(Native.stance_world_deliver(Handle));
    }

    /// <summary>Withdraws the undelivered letters that have exactly these events.</summary>
    /// <param name="events">An event, or a set such as <c>Down+Attack</c>.</param>
    /// <param name="from">The agent that sent them. By default it is the game.</param>
    public void Cancel(string events, Agent from = default)
    {
        using Call call = Call.On(this);
        call.Check(Native.stance_world_cancel(Handle, call.Text(events, nameof(events)), from.IdIn(this)));
    }

    private static string[] Lines(byte* text) => Utf8.Decode(text).Split('\n', StringSplitOptions.RemoveEmptyEntries);
}
