namespace Stance.Tests;

internal static class AgentTests
{
    public static void VariablesKeepTheirTypes()
    {
        using World world = Worlds.Load();
        Agent ann = world.Ann();
        ann.Set("x", 2);
        ann.Set("burning", true);
        ann.Set("foe", world.GetAgent("guards#2"));
        ann.Set("mood", "müde");
        Assert.Items("hp = 10, x = 2, burning = true, foe = #3, mood = müde", ann.GetVariables());
        Assert.Items("Int, Float, Bool, Agent, Text", ann.GetVariables().Select(field => field.Value.Kind));
        Assert.Equal("guards#2", ((Agent)ann.Get("foe")).Name);
        Assert.Equal(12.5f, (float)ann.Get("SIGHT"));

        ann.Set("foe", Agent.None);
        Assert.Equal(Agent.None, ann.Get("foe"));
        world.SetShared("exits", 5);
        Assert.Items("exits = 5", world.GetSharedVariables());
    }

    public static void EveryNumberComesBackUnchanged()
    {
        using World world = Worlds.Load();
        Agent ann = world.Ann();
        var random = new Random(1);
        // As floats, these are minus zero, a NaN, infinity and the smallest number above zero.
        int[] edges = [int.MinValue, int.MaxValue, 0x7f800000, 1];
        foreach (int bits in edges.Concat(Enumerable.Range(0, 2000).Select(_ => random.Next() ^ (random.Next() << 1))))
        {
            float number = BitConverter.Int32BitsToSingle(bits);
            ann.Set("hp", bits);
            ann.Set("x", number);
            Assert.Equal((bits, number), ((int)ann.Get("hp"), (float)ann.Get("x")));
        }
    }

    public static void NamesOfAnyScriptAndLengthComeBackUnchanged()
    {
        using World world = Worlds.Load();
        var random = new Random(2);
        string[] letters = ["a", "ß", "я", "語", "𠀀"];
        for (int i = 0; i < 100; i++)
        {
            string name = string.Concat(Enumerable.Range(0, i * 15).Select(_ => letters[random.Next(5)])) + $"n{i}";
            Agent agent = world.Spawn("guard", name: name);
            Assert.Equal((name, agent), (agent.Name, world.GetAgent(name)));
        }
    }

    public static void SpawnTakesVariablesAndAState()
    {
        using World world = Worlds.Load();
        Agent agent = world.Spawn("guards", [new("hp", 4), new("mood", "angry")], state: "Look");
        Assert.Equal(("guards#4", "Alert/Look"), (agent.Name, agent.State));
        Assert.Equal((4, "angry"), ((int)agent.Get("hp"), (string)agent.Get("mood")));
    }

    public static void GoChangesTheStates()
    {
        using World world = Worlds.Load();
        Agent ann = world.Ann();
        ann.Go("Busy");
        Assert.Items("Busy/Legs, Busy/Arms", ann.GetStates());
        Assert.Equal(("Busy", true, false), (ann.State, ann.IsIn("Arms"), ann.IsIn("Idle")));
        ann.Go("Done");
        Assert.Equal(AgentStatus.Finished, ann.Status);
    }

    public static void ARemovedAgentIsAbsent()
    {
        using World world = Worlds.Load();
        Agent ann = world.Ann();
        ann.Remove();
        world.GetAgent("guards#1").Remove(runExits: true);
        Assert.Equal((AgentStatus.Absent, 1), (ann.Status, (int)world.GetShared("exits")));
        Assert.True(!world.TryGetAgent("ann", out Agent found) && found.IsNone);
        Assert.Throws<KeyNotFoundException>(() => world.Ann());
        Assert.Throws<InvalidOperationException>(() => ann.Get("hp"));
        ann.Send("Noise");
        world.Step();
        Assert.Equal(1, world.UndeliverableLetters);
    }

    public static void LettersCarryFieldsDelaysAndSenders()
    {
        using World world = Worlds.Load(options: new() { Rate = 10 });
        Agent ann = world.Ann(), other = world.GetAgent("guards#1");
        ann.Send("Hit", [new("burns", true), new("amount", 3)], from: other);
        ann.Send("Heal", 1.5f, after: 0.2);
        ann.Send("Noise", after: 0.1, from: other);
        world.Cancel("Noise", other);
        world.Deliver();
        Assert.Items("hp = 7, x = 0, burning = true, foe = #2, mood = calm", ann.GetVariables());
        Assert.Equal((0L, 1L, 1L), (world.Tick, world.DeliveredLetters, world.PendingLetters));
        world.Step(2);
        Assert.Equal((1.5f, "Idle"), ((float)ann.Get("x"), ann.State));
    }

    public static void AGroupReachesItsMembers()
    {
        using World world = Worlds.Load();
        Group night = world.GetGroup("night");
        Assert.Items("", night.GetMembers());
        world.All.GetMembers().ForEach(agent => agent.Join("night"));
        world.Ann().Leave("night");
        Assert.Items("#2, #3, #4", night.GetMembers());
        night.Send("Hit", [new("amount", 2)]);
        night.Send("Heal", 3);
        night.SetTimeScale(0.5f);
        night.Freeze(1);
        world.Step();
        Assert.Items("10 0 1 False, 8 3 0.5 True", world.All.GetMembers().Take(2)
            .Select(agent => $"{agent.Get("hp")} {agent.Get("x")} {(Value)agent.TimeScale} {agent.IsFrozen}"));
    }

    public static void AnAgentHasItsOwnTime()
    {
        List<float> times = [];
        using World world = Worlds.Load(
            world => world.Guards().OnUpdate("A", (_, dt) => times.Add(dt)), "state,kind\nA,\n", new() { Rate = 4 });
        Agent agent = world.GetAgent("guard");
        agent.TimeScale = 8;
        agent.Freeze(0.5);
        world.Step(3);
        Assert.Items("2", times);
    }
}
