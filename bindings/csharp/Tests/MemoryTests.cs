using System.Reflection;

namespace Stance.Tests;

internal static class MemoryTests
{
    public static void AWarmFrameAllocatesNothing()
    {
        double total = 0;
        int calls = 0, hooks = 0, formulas = 0, records = 0;
        using World world = Worlds.Load(world =>
        {
            world.BindCall("play", call => calls += ((string)call[0]).Length);
            world.BindFormula("sees", read => (float)read[0] > ++formulas + 100);
            world.Guards().OnEnter("Look", agent => agent.Set("mood", "angry"));
            world.Guards().OnUpdate("Look", (_, dt) => hooks++);
            world.Guards().OnReceive("*", letter => letter.Name == "Hit" && (bool)letter["burns"]);
        });
        world.KeepRecords(RecordKind.All);
        using Snapshot snapshot = world.TakeSnapshot();
        Field[] fields = new Field[1];
        List<Agent> members = [];
        string longName = new('n', 5000);

        void Frame(int number)
        {
            Agent ann = world.GetAgent("ann");
            fields[0] = new("amount", number);
            ann.Send("Hit", fields);
            ann.Send("Heal", 0.5f, after: 0.1);
            world.All.Send(number % 8 == 0 ? "Noise" : "Heal", number);
            world.Step();

            total += (int)ann.Get("hp") + ((string)ann.Get("mood")).Length + ann.State.Length + ann.Name.Length;
            total += (int)world.GetShared("exits") + world.Tick + (ann.IsIn("Idle") ? 1 : 0);
            total += world.TryGetAgent(longName, out _) ? 1 : 0;
            world.Guards().Write<float>("x").AsSpan().Fill(world.Guards().Read<int>("hp")[1]);
            world.All.GetMembers(members);
            world.TakeSnapshot(snapshot);
            while (world.TryReadRecord(out Record record))
            {
                records++;
                total += record.Name.Length + record.Text.Length;
                foreach (Field field in record)
                {
                    total += field.Name.Length;
                }
            }
        }

        long BytesOf(int frames)
        {
            long before = GC.GetAllocatedBytesForCurrentThread();
            for (int i = 0; i < frames; i++)
            {
                Frame(i);
            }
            return GC.GetAllocatedBytesForCurrentThread() - before;
        }

        // The first frames fill the caches, which also shows that this runtime counts bytes.
        Assert.True(BytesOf(50) > 0);
        calls = hooks = formulas = records = 0;
        Assert.Equal(0, BytesOf(1000));
        Assert.True(calls > 0 && hooks > 0 && formulas > 0 && records > 0 && total != 0);
    }

    public static void CallbacksSurviveTheCollector()
    {
        int calls = 0;
        using World world = Worlds.Load(world => world.BindCall("play", call =>
        {
            Collect();
            calls += (int)call[1];
        }));
        Collect();
        world.All.Send("Noise", 2);
        world.Step();
        Assert.Equal(8, calls);
    }

    public static void AnUndisposedWorldIsCollectedThoughItsCallbacksReferToIt()
    {
        List<WeakReference> references = [];
        // Mono scans stacks conservatively, so the worlds are made on a thread whose stack then goes away.
        var thread = new Thread(() =>
        {
            for (int i = 0; i < 20; i++)
            {
                World world = Worlds.Load(world => world.BindCall("play", _ => world.Ann().Set("hp", 1)));
                world.All.Send("Noise");
                world.Step();
                object handle = typeof(World).GetProperty("Handle", BindingFlags.NonPublic | BindingFlags.Instance)!
                    .GetValue(world)!;
                references.AddRange([new(world, trackResurrection: true), new(handle, trackResurrection: true)]);
            }
        });
        thread.Start();
        thread.Join();
        Collect();
        // A stale word in Mono's memory may still pin one or two. A cycle would keep all 40.
        Assert.True(references.Count(reference => reference.IsAlive) <= 4);
    }

    public static void TheOnlyNativeCallbackFollowsTheRuleOfIl2Cpp()
    {
        const BindingFlags Private = BindingFlags.NonPublic | BindingFlags.Static;
        Delegate callback = typeof(World).Assembly.GetTypes()
            .SelectMany(type => type.GetFields(Private))
            .Where(field => field.FieldType.IsDefined(
                typeof(System.Runtime.InteropServices.UnmanagedFunctionPointerAttribute)))
            .Select(field => (Delegate)field.GetValue(null)!).Single();
        Assert.True(callback.Method.IsStatic);
        Assert.True(callback.Method.GetCustomAttributes()
            .Any(attribute => attribute.GetType().Name == "MonoPInvokeCallbackAttribute"));
    }

    private static void Collect()
    {
        for (int i = 0; i < 3; i++)
        {
            GC.Collect();
            GC.WaitForPendingFinalizers();
        }
    }
}
