namespace Stance.Tests;

internal static class CallbackTests
{
    public static void ACallGetsItsArguments()
    {
        List<string> heard = [];
        using World world = Worlds.Load(world => world.BindCall("play", call =>
            heard.Add($"{call} {call.Count} {(string)call[0]} {(int)call[1]} {((Agent)call[2]).Name}")));
        world.Ann().Send("Noise", 7, after: 1 / 60.0);
        world.Step();
        Assert.Items("1 #1 Call play 3 alarm 7 ann", heard);
    }

    public static void AFormulaReplacesTheSheetsOwn()
    {
        using World world = Worlds.Load(world =>
            world.BindFormula("sees", read => read.Agent.Name == "ann" && (float)read[0] == 12.5f));
        world.Step();
        Assert.Items("ann", world.All.GetMembers().Where(agent => agent.IsIn("Alert")).Select(agent => agent.Name));
    }

    public static void AMisspeltCallGetsAWarning()
    {
        using World world = Worlds.Load(world => world.BindCall("paly", _ => { }));
        Assert.Contains("warning: 'paly'", world.Diagnostics.Single().ToString());
    }

    public static void HooksRunInOrder()
    {
        List<string> log = [];
        using World world = Worlds.Load(world =>
        {
            world.Guards().OnEnter("Look", agent => log.Add($"enter {agent.Name}"));
            world.Guards().OnExit("Look", agent => log.Add($"exit {agent.Name}"));
            world.Guards().OnUpdate("Look", (agent, _) => agent.Go("Busy"));
        });
        world.Ann().Go("Look");
        world.Step();
        Assert.Items("enter ann, exit ann", log);
        Assert.Equal("Busy", world.Ann().State);
    }

    public static void AHookMayHandleAMessage()
    {
        using World world = Worlds.Load(world =>
            world.Guards().OnReceive("Idle", letter => (int)letter["AMOUNT"] > 5));
        world.Ann().Send("Hit", [new("amount", 6)]);
        world.Ann().Send("Hit", [new("amount", 1)]);
        world.Deliver();
        Assert.Equal(9, world.Ann().Get("hp"));
    }

    public static void TheFirstExceptionReachesTheCallerAfterTheStep()
    {
        int calls = 0;
        using World plain = Worlds.Load(), world = Worlds.Load(world => world.BindCall("play", call =>
        {
            // A call from a later callback must not throw an earlier callback's exception.
            calls += (int)call.Agent.Get("hp") / 10;
            Explode(call.Agent.Name);
        }));
        world.All.Send("Noise");
        plain.All.Send("Noise");
        var error = Assert.Throws<FormatException>(world.Step);
        Assert.Equal(("ann", 4, 1L), (error.Message, calls, world.Tick));
        Assert.Contains(nameof(Explode), error.StackTrace!);
        world.Step(9);
        plain.Step(10);
        Assert.Equal(plain.ComputeHash(), world.ComputeHash());
    }

    public static void AnExceptionReachesTheCallerOfAnyCallThatRunsAgents()
    {
        using var world = new World();
        world.Guards().OnEnter("Idle", _ => Explode("enter"));
        world.Guards().OnExit("Idle", _ => Explode("exit"));
        world.BindFormula("sees", _ => throw new FormatException());
        using Sheets sheets = Worlds.Parse();
        Assert.Throws<FormatException>(() => world.Load(sheets));
        Assert.Throws<FormatException>(() => world.Spawn("guard"));
        Assert.Throws<FormatException>(world.Step);
        Assert.Throws<FormatException>(() => world.Ann().Go("Busy"));
        Assert.Throws<FormatException>(() => world.GetAgent(2).Remove(runExits: true));
        Assert.Items("Busy, Idle, Idle, Idle", world.All.GetMembers().Select(agent => agent.State));
    }

    public static void AnExceptionDoesNotHideAStoppedAgent()
    {
        using World world = Worlds.Load(world => world.BindCall("play", _ => Explode("call")), Worlds.Looper);
        Assert.Throws<FormatException>(world.Step);
        Assert.True(world.Diagnostics.Any(found => found.IsError && found.Message.Contains("Ping")));
    }

    public static void AFormulaOfTheWrongTypeIsAnError()
    {
        using World world = Worlds.Load(world => world.BindFormula("sees", _ => "yes"));
        Assert.Contains("sees", Assert.Throws<StanceException>(world.Step).Message);
        Assert.Equal("Idle", world.Ann().State);
    }

    public static void RecordsCanBePolled()
    {
        using World world = Worlds.Load();
        world.KeepRecords(RecordKind.All & ~(RecordKind.Enter | RecordKind.Exit));
        world.Ann().Send("Hit", [new("amount", 2)], from: world.GetAgent(2));
        world.Ann().Send("Noise", 5);
        world.Deliver();
        world.Spawn("guard").Remove();

        List<string> lines = [];
        while (world.TryReadRecord(out Record record))
        {
            string line = $"{record}|{record.Other}|{record.Text}";
            foreach (var (name, value) in record)
            {
                line += $"|{name}={value}";
            }
            lines.Add(line);
        }
        string[] expected =
        [
            "0 #1 Receive Hit|#2||amount=2|burns=false",
            "0 #1 Receive Noise|none||=5",
            "0 #1 Call play|none||=alarm|=5|=#1",
            "0 #1 Say|none|Wer da? 誰",
            "0 #1 Change Alert/Look|none|Idle",
            "0 #5 Spawn guard|none|",
            "0 #5 Remove guard|none|",
        ];
        Assert.Items("", expected.Except(lines));
    }

    public static void AKeptRecordLosesOnlyItsTextAndValues()
    {
        Record called = default;
        using World world = Worlds.Load(world => world.BindCall("play", call => called = call));
        world.KeepRecords(RecordKind.Call);
        world.Ann().Send("Noise");
        world.Step();
        Assert.True(world.TryReadRecord(out Record polled));
        world.Step(5);
        Assert.Equal("alarm", polled[0]);
        Assert.Throws<ArgumentOutOfRangeException>(() => _ = polled[3]);
        Assert.Throws<KeyNotFoundException>(() => _ = polled["volume"]);
        Assert.True(!world.TryReadRecord(out _));
        foreach (Record record in new[] { called, polled })
        {
            Assert.Equal(("play", world.Ann()), (record.Name, record.Agent));
            Assert.Throws<InvalidOperationException>(() => _ = record[0]);
            Assert.Throws<InvalidOperationException>(() => _ = record.Text);
        }
    }

    public static void TextsStayRightWhenTheirCacheFills()
    {
        using World world = Worlds.Load(text: "variable,start\nn,0\n\nstate,on,do\nA,tick,\"n += 1; say \"\"{n}\"\"\"");
        world.KeepRecords(RecordKind.Say);
        for (int i = 1; i < 10_000; i++)
        {
            world.Step();
            Assert.Equal($"{i}", world.TryReadRecord(out Record record) ? record.Text : null);
        }
    }

    [System.Runtime.CompilerServices.MethodImpl(System.Runtime.CompilerServices.MethodImplOptions.NoInlining)]
    private static void Explode(string message) => throw new FormatException(message);
}
