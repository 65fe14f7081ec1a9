namespace Stance.Tests;

internal static class MisuseTests
{
    public static void AMessageNamesNoFunctionOfC()
    {
        using World world = Worlds.Load();
        Assert.Equal(
            "unknown event 'Nosie'; did you mean 'Noise'?",
            Assert.Throws<ArgumentException>(() => world.Ann().Send("Nosie")).Message);
        Assert.Equal(
            "bind 'play' before the world loads its sheets",
            Assert.Throws<InvalidOperationException>(() => world.BindCall("play", _ => { })).Message);
    }

    public static void EverythingOfADisposedWorldThrows()
    {
        World world = Worlds.Load();
        world.KeepRecords(RecordKind.Say);
        Agent ann = world.Ann();
        ann.Send("Noise");
        world.Step();
        Assert.True(world.TryReadRecord(out Record record));
        Column<int> column = world.Guards().Write<int>("hp");
        using Snapshot snapshot = world.TakeSnapshot();
        world.Dispose();
        world.Dispose();
        Action[] uses =
        [
            world.Step,
            () => _ = world.Tick,
            () => ann.Get("hp"),
            () => column[0] = 1,
            () => _ = record.Text,
            () => world.All.Send("Noise"),
            () => world.Restore(snapshot),
            () => world.BindCall("play", _ => { }),
        ];
        foreach (Action use in uses)
        {
            Assert.Throws<ObjectDisposedException>(use);
        }
    }

    public static void DisposedSheetsAndSnapshotsThrow()
    {
        using World world = Worlds.Load();
        Sheets sheets = Worlds.Parse();
        Snapshot snapshot = world.TakeSnapshot();
        sheets.Dispose();
        snapshot.Dispose();
        Assert.Throws<ObjectDisposedException>(() => sheets.Check());
        Assert.Throws<ObjectDisposedException>(() => world.Reload(sheets));
        Assert.Throws<ObjectDisposedException>(() => world.Restore(snapshot));
    }

    public static void DefaultValuesThrow()
    {
        Assert.Throws<InvalidOperationException>(() => Agent.None.Get("hp"));
        Assert.Throws<InvalidOperationException>(() => default(Group).Send("Noise"));
        Assert.Throws<InvalidOperationException>(() => default(Chart).ReadIds());
        Assert.Throws<InvalidOperationException>(() => default(Column<int>).AsSpan());
        Assert.Throws<InvalidOperationException>(() => _ = default(Record).Text);
        Assert.Throws<ArgumentNullException>(() => Sheets.Read(default(SheetFile)));
    }

    public static void WrongArgumentsThrowAndChangeNothing()
    {
        using World world = Worlds.Load(), other = Worlds.Load();
        using Snapshot foreign = other.TakeSnapshot();
        Agent ann = world.Ann();
        Action[] mistakes =
        [
            () => ann.Get("nothing"),
            () => ann.Get("hp\0x"),
            () => ann.Set("hp", 1.5),
            () => ann.Set("hp", default),
            () => ann.Set("mood", "glad"),
            () => ann.Go("Nowhere"),
            () => ann.Send("Hit", [new("size", 1)]),
            () => ann.Send("Heal", true),
            () => world.Spawn("nobody"),
            () => world.Restore(foreign),
            () => ann.Set("foe", other.Ann()),
            () => ann.Send("Noise", from: other.Ann()),
            () => ann.Join("all"),
            () => ann.Send("Nosie"),
            () => world.GetGroup("night").Send("Noise"),
        ];
        foreach (Action mistake in mistakes)
        {
            Assert.Throws<ArgumentException>(mistake);
        }
        Assert.Throws<System.Text.EncoderFallbackException>(() => ann.Get("\ud800"));
        Assert.Throws<ArgumentNullException>(() => ann.Get(null!));
        Assert.Throws<InvalidCastException>(() => _ = (int)ann.Get("x"));
        Assert.Throws<ArgumentOutOfRangeException>(() => _ = new World(new() { Rate = 0 }));
        Assert.Throws<ArgumentOutOfRangeException>(() => _ = new World(new() { MaxAgents = -1 }));
        Assert.Equal(other.ComputeHash(), world.ComputeHash());
    }

    public static void CallsOutOfOrderThrow()
    {
        using World empty = new(), loaded = Worlds.Load();
        using Sheets sheets = Worlds.Parse();
        Assert.Throws<InvalidOperationException>(empty.Step);
        Assert.Throws<InvalidOperationException>(() => loaded.Load(sheets));
        Assert.Throws<InvalidOperationException>(() => loaded.BindCall("play", _ => { }));
    }

    public static void ACallbackMayNotRunOrDisposeOfItsWorld()
    {
        Action<World>[] mistakes =
        [
            world => world.Step(),
            world => world.Deliver(),
            world => world.Dispose(),
            world => world.Save(),
            world => world.ComputeHash(),
            world => world.TakeSnapshot(),
        ];
        foreach (Action<World> mistake in mistakes)
        {
            using World world = Worlds.Load(world => world.BindCall("play", _ => mistake(world)));
            world.Ann().Send("Noise");
            Assert.Throws<InvalidOperationException>(world.Step);
            world.Step();
            Assert.Equal(2, world.Tick);
        }
    }

    public static void ASecondThreadIsRefusedOnlyWhileTheFirstIsInside()
    {
        List<Exception> errors = [];
        using World world = Worlds.Load(world => world.BindCall("play", _ =>
        {
            errors.AddRange(OnAnotherThread(() => world.Ann()));
            errors.AddRange(OnAnotherThread(world.Dispose));
        }));
        world.Ann().Send("Noise");
        world.Step();
        errors.AddRange(OnAnotherThread(world.Step));
        Assert.Items("True, True", errors.Select(error => error is InvalidOperationException));
        Assert.Equal(2, world.Tick);
    }

    private static List<Exception> OnAnotherThread(Action action)
    {
        List<Exception> errors = [];
        var thread = new Thread(() =>
        {
            try
            {
                action();
            }
            catch (Exception error)
            {
                errors.Add(error);
            }
        });
        thread.Start();
        thread.Join();
        return errors;
    }
}
