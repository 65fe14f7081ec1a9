namespace Stance.Tests;

internal static class WorldTests
{
    public static void TheEngineHasTheVersionOfTheBinding() =>
        Assert.Equal(typeof(World).Assembly.GetName().Version!.ToString(3), World.EngineVersion);

    public static void OptionsKeepEveryBit()
    {
        using World world = Worlds.Load(options: new() { Rate = 1.25, Seed = ulong.MaxValue - 1 });
        world.Step(3);
        Assert.Equal((3L, 1.25, ulong.MaxValue - 1), (world.Tick, world.Rate, world.Seed));
    }

    public static void AStoppedAgentIsAnErrorToGoOnAfter()
    {
        using World world = Worlds.Load(text: Worlds.Looper);
        Assert.Contains("Ping", Assert.Throws<RunException>(world.Step).Diagnostics[0].Message);
        Assert.Equal(AgentStatus.Stopped, world.GetAgent("guard").Status);
        world.Step();
        Assert.Equal((2L, false, 0), (world.Tick, world.IsHalted, world.Diagnostics.Count));
    }

    public static void ALimitHaltsTheWorld()
    {
        using World world = Worlds.Load(
            text: "state,on,do\nA,tick,send Ping after 9s\n", options: new() { MaxLetters = 2 });
        Assert.Throws<RunException>(() => world.Step(5));
        Assert.True(world.IsHalted);
    }

    public static void AWarningOfAStepCanBeRead()
    {
        using World world = Worlds.Load(text: "state,on,do\nA,tick,send Ping\n,Ping,send Ping\n");
        world.Step();
        Assert.Equal(1, world.Tick);
        Assert.True(world.Diagnostics.Any(found => !found.IsError && found.Message.Contains("64")));
    }

    public static void ReloadKeepsAgentsAndListsChanges()
    {
        using World world = Worlds.Load();
        world.Ann().Set("hp", 3);
        using Sheets edited = Worlds.Parse(Worlds.Guard
            .Replace("hp,int,10", "armour,int,7\nhp,int,10").Replace("guards,guard,3", "guards,guard,3\nbob,guard,"));
        Assert.True(world.Reload(edited, spawnNewRows: true).Any(line => line.Contains("armour")));
        Assert.Equal((3, 7), ((int)world.Ann().Get("hp"), (int)world.GetAgent("bob").Get("armour")));

        ulong hash = world.ComputeHash();
        using Sheets wrong = Worlds.Parse(Worlds.Guard.Replace("exits += 1", "exist += 1"));
        Assert.Throws<DataRefusedException>(() => world.Reload(wrong));
        Assert.Equal(hash, world.ComputeHash());
    }

    public static void ReloadRunsExitsOnlyIfAsked()
    {
        using Sheets edited = Worlds.Parse(Worlds.Guard.Replace("Idle", "Rest").Replace("exits += 1", ""));
        foreach (bool runExits in new[] { false, true })
        {
            using World world = Worlds.Load();
            world.Reload(edited, runExits);
            Assert.Equal(runExits ? 4 : 0, (int)world.GetShared("exits"));
        }
    }

    public static void SnapshotsAndSavesHaveTheSameFuture()
    {
        for (int seed = 0; seed < 20; seed++)
        {
            using World world = Worlds.Load(options: new() { Seed = (ulong)seed << 40 }), copy = new();
            using Snapshot snapshot = world.TakeSnapshot();
            Play(world, seed);
            world.TakeSnapshot(snapshot);
            using Sheets sheets = Worlds.Parse();
            Assert.Items("", copy.Restore(world.Save(), sheets));

            ulong before = world.ComputeHash(), after = Play(world, seed + 100);
            Assert.True(before != after);
            world.Restore(snapshot);
            Assert.Equal((after, after), (Play(world, seed + 100), Play(copy, seed + 100)));
        }
    }

    public static void ABrokenSaveChangesNothing()
    {
        using World world = Worlds.Load();
        byte[] save = world.Save();
        world.Step();
        foreach (int length in new[] { 0, 1, save.Length / 2, save.Length - 1 })
        {
            Assert.Throws<DataRefusedException>(() => world.Restore(save.AsSpan(0, length)));
        }
        Assert.Equal(1, world.Tick);
        world.Restore(save);
        Assert.Equal(0, world.Tick);
    }

    public static void ATraceOutlivesItsStop()
    {
        using World world = Worlds.Load(world => world.StartTrace("Die Wache ä", ["ann", "guards"]));
        world.Ann().Send("Noise");
        world.Step();
        world.StopTrace();
        Assert.Contains("Die Wache ä", world.GetTraceJson());
        Assert.Contains("Wer da?", world.GetTraceJson());
    }

    public static void WorldsOnSeveralThreadsShareSheets()
    {
        using Sheets sheets = Worlds.Parse();
        ulong Run()
        {
            using var world = new World();
            world.BindCall("play", record => record.Agent.Set("hp", record[1]));
            world.Load(sheets);
            return Play(world, 1);
        }
        Task<ulong>[] runs = [.. Enumerable.Range(0, 8).Select(_ => Task.Run(Run))];
        Assert.Items($"{Run()}", runs.Select(run => run.Result).Distinct());
    }

    private static ulong Play(World world, int seed)
    {
        var random = new Random(seed);
        for (int i = 0; i < 30; i++)
        {
            world.GetAgent((uint)random.Next(1, 5)).Send("Noise", random.Next(), after: random.NextDouble() / 4);
            world.Step();
        }
        return world.ComputeHash();
    }
}
