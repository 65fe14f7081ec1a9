namespace Stance.Tests;

internal static class ColumnTests
{
    public static void ColumnsAgreeWithAgentsThroughRandomChanges()
    {
        using World world = Worlds.Load();
        Chart chart = world.Guards();
        var random = new Random(3);
        for (int round = 0; round < 100; round++)
        {
            for (int i = 0; i < 5; i++)
            {
                world.Spawn("guards", [new("hp", random.Next()), new("foe", world.GetAgent((uint)i))]);
            }
            List<Agent> agents = world.All.GetMembers();
            agents[random.Next(agents.Count)].Send("Noise");
            agents[random.Next(agents.Count)].Remove();
            world.Step();

            ReadOnlyColumn<uint> ids = chart.ReadIds();
            Assert.Equal(agents.Count - 1, ids.Length);
            int row = random.Next(ids.Length);
            Agent agent = world.GetAgent(ids[row]);
            Assert.Equal((int)agent.Get("hp"), chart.Read<int>("hp")[row]);
            Assert.Equal((float)agent.Get("x"), chart.Read<float>("x")[row]);
            Assert.Equal(((Agent)agent.Get("foe")).Id, chart.Read<uint>("foe")[row]);
            Assert.Equal(agent.State, chart.GetStatePath(chart.ReadStates()[row]));
        }
    }

    public static void WritesReachTheAgents()
    {
        using World world = Worlds.Load();
        Chart chart = world.Guards();
        chart.Write<float>("x").AsSpan().Fill(2.5f);
        chart.Write<Bool32>("burning")[0] = true;
        chart.Write<int>("mood")[0] = 1;
        Assert.Items("hp = 10, x = 2.5, burning = true, foe = none, mood = angry",
            world.GetAgent(chart.ReadIds()[0]).GetVariables());
        Assert.Items("true, false, false, false", chart.Write<Bool32>("burning").ToArray());
    }

    public static void AnOptionThatDoesNotExistIsRepairedWithAWarning()
    {
        using World world = Worlds.Load();
        world.Guards().Write<int>("mood").AsSpan().Fill(-7);
        world.Step();
        Assert.Contains("mood", world.Diagnostics.Single().Message);
        Assert.Equal("calm", world.Ann().Get("mood"));
    }

    public static void ParallelStatesHaveLanes()
    {
        using World world = Worlds.Load();
        world.Ann().Go("Busy");
        Chart chart = world.Guards();
        Assert.Items($"{chart.GetStateNumber("Arms")}", chart.ReadStates(lane: 1).ToArray().Where(state => state != 0));
    }

    public static void AChartWithNoAgentsHasEmptyColumns()
    {
        using World world = Worlds.Load();
        world.All.GetMembers().ForEach(agent => agent.Remove());
        Assert.True(world.Guards().Read<float>("x").AsSpan().IsEmpty);
    }

    public static void WhateverMovesAgentsMakesAColumnStale()
    {
        using Sheets sheets = Worlds.Parse();
        using World world = Worlds.Load();
        using Snapshot snapshot = world.TakeSnapshot();
        byte[] save = world.Save();
        Action[] moves =
        [
            world.Step,
            world.Deliver,
            () => world.Spawn("guard"),
            () => world.Ann().Go("Busy"),
            () => world.Ann().Remove(),
            () => world.Restore(snapshot),
            () => world.Restore(save),
            () => world.Reload(sheets),
        ];
        foreach (Action move in moves)
        {
            Column<int> written = world.Guards().Write<int>("hp");
            ReadOnlyColumn<uint> ids = world.Guards().ReadIds();
            world.All.Send("Noise");
            Assert.Equal(10, written[0]);
            move();
            Assert.Throws<InvalidOperationException>(() => written[0] = 1);
            Assert.Throws<InvalidOperationException>(() => ids.AsSpan());
        }
    }

    // The binding lets a column live through these calls, so the engine must not move it in them.
    public static void NoOtherCallMovesAColumn()
    {
        Action<World>[] calls =
        [
            world => world.Ann().TimeScale = 2,
            world => world.Ann().Freeze(1),
            world => world.All.SetTimeScale(2),
            world => world.All.Freeze(1),
            world => world.Ann().Set("hp", 1),
            world => world.Ann().Join("night"),
            world => world.Guards().Write<Bool32>("burning"),
            world => world.Guards().ReadStates(1),
            world => world.KeepRecords(RecordKind.All),
            world => world.StartTrace(),
            world => world.TakeSnapshot().Dispose(),
            world => world.Save(),
            world => world.ComputeHash(),
        ];
        foreach (Action<World> call in calls)
        {
            using World world = Worlds.Load(text: Worlds.Guard.Replace("guards,guard,3", "guards,guard,3000"));
            world.All.GetMembers().Where(agent => agent.Id % 3 == 0).ToList().ForEach(agent => agent.Send("Noise"));
            world.Step(2);
            Chart chart = world.Guards();
            var (x, states, ids) = (chart.Read<float>("x"), chart.ReadStates(), chart.ReadIds());
            uint[] order = ids.ToArray();
            call(world);
            // Two spans are equal if they have the same address and length.
            Assert.True(x.AsSpan() == chart.Read<float>("x").AsSpan());
            Assert.True(states.AsSpan() == chart.ReadStates().AsSpan());
            Assert.True(ids.AsSpan() == chart.ReadIds().AsSpan() && order.SequenceEqual(ids.ToArray()));
        }
    }

    public static void AColumnEndsWithItsCallback()
    {
        ReadOnlyColumn<int> kept = default;
        using World world = Worlds.Load(world => world.BindCall("play", _ =>
        {
            Assert.Throws<InvalidOperationException>(() => kept.AsSpan());
            kept = world.Guards().Read<int>("hp");
            world.Spawn("guard");
            Assert.Equal(10, kept[0]);
        }));
        kept = world.Guards().Read<int>("hp");
        world.All.Send("Noise");
        world.Step();
        Assert.Throws<InvalidOperationException>(() => kept.AsSpan());
    }

    public static void AWrongTypeOrIndexIsRefused()
    {
        using World world = Worlds.Load();
        Chart chart = world.Guards();
        Assert.Throws<ArgumentException>(() => chart.Read<int>("x"));
        Assert.Throws<ArgumentException>(() => chart.Read<double>("x"));
        Assert.Throws<ArgumentException>(() => chart.Write<int>("burning"));
        Assert.Throws<ArgumentException>(() => chart.Read<int>("nothing"));
        Assert.Throws<ArgumentOutOfRangeException>(() => chart.ReadStates(-1));
        Assert.Throws<IndexOutOfRangeException>(() => chart.Write<int>("hp")[4] = 0);
    }
}
