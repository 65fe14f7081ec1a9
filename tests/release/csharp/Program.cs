// Uses every public name of the C# binding. Add to it, and change nothing. Its argument is tests/release/sheets.
using System.Runtime.CompilerServices;
using Stance;

// A compiled game holds these numbers, so they are promised as well as their names.
AgentStatus[] statuses = [AgentStatus.Absent, AgentStatus.Running, AgentStatus.Finished, AgentStatus.Stopped];
ValueKind[] types = [ValueKind.None, ValueKind.Int, ValueKind.Float, ValueKind.Bool, ValueKind.Agent, ValueKind.Text];
RecordKind[] kinds =
{
    RecordKind.Enter, RecordKind.Exit, RecordKind.Change, RecordKind.Say, RecordKind.Call, RecordKind.Receive,
    RecordKind.Spawn, RecordKind.Remove, RecordKind.Update, RecordKind.Formula,
};
Expect(statuses.Select((status, i) => (int)status - i).All(difference => difference == 0));
Expect(types.Select((type, i) => (int)type - i).All(difference => difference == 0));
Expect(kinds.Select((kind, i) => (int)kind - (1 << i)).All(difference => difference == 0) && RecordKind.None == 0);
Expect(World.EngineVersion.Contains('.'));

// Sheets and errors
var file = new SheetFile("bad.csv", "state,on,do\nA,tick,golf += 1\n");
using Sheets bad = Sheets.Read(new SheetFile(file.Name, file.Bytes));
using Sheets endless = Sheets.Parse("endless.csv", "state,on,to\nA,tick,B\nB,,C\nC,,B\n");
Sheets.Read(new List<SheetFile> { file }).Dispose();
Diagnostic mistake = bad.Check()[0];
Expect(bad.Warnings.Count == 0 && mistake.IsError && mistake.File == "bad.csv" && mistake.Cell == "C2");
Expect(mistake.Text.Substring(mistake.Offset, mistake.Length) == "golf");
Expect(mistake.ToString().Contains(mistake.Message));
Expect(FailureOf(bad) is DataRefusedException { Diagnostics.Count: 1 } && FailureOf(endless) is RunException);

// A world and its callbacks
using Sheets sheets = Sheets.Load(args[0]);
var world = new World(new WorldOptions { Rate = 10, Seed = 7, MaxAgents = 100, MaxLetters = 100, MaxRecords = 100 });
var seen = new HashSet<string>();
Chart guards = world.GetChart("guard");
guards.OnEnter("Alert", agent => seen.Add($"{agent.Name} enters"));
guards.OnUpdate("Alert", (_, dt) => seen.Add($"time passes: {dt > 0}"));
guards.OnExit("Alert", agent => seen.Add($"{agent.Name} exits"));
guards.OnReceive("Alert", message => message.Name == "Noise");
world.BindCall("play", call => seen.Add((string)call[0]));
world.BindFormula("range", formula => (int)formula[0] + 1);
world.StartTrace(title: "Guards", follow: ["ann"]);
world.Load(sheets);

// Mail and records
Agent ann = world.GetAgent("ann");
world.KeepRecords(RecordKind.All);
ann.Send("Hit", [new Field("amount", 3)], after: 0, from: ann);
world.Deliver();
ann.Send("Heal", 1, after: 5, from: ann);
world.All.Send("Hit", [new Field("amount", 3)], after: 5, from: ann);
world.Cancel("Heal", from: ann);
world.All.Send("Noise");
world.Step();
Expect(ann.Get("hp") == 7 && ann.Get("reach") == 5 && seen.SetEquals(["ann enters", "time passes: True", "whistle"]));
Expect(world.Tick == 1 && world.Rate == 10 && world.Seed == 7 && !world.IsHalted && world.Diagnostics.Count == 0);
Expect(world.PendingLetters == 1 && world.DeliveredLetters == 2 && world.UndeliverableLetters == 0);
Expect(world.TryReadRecord(out Record hit) && hit.Kind == RecordKind.Receive && hit.Tick == 0 && hit.Text == "");
Expect(hit.Agent == ann && hit.Other == ann && hit.Count == 1 && hit["amount"] == 3 && hit.ToString().Contains("Hit"));
Record.Enumerator fields = hit.GetEnumerator();
Expect(fields.MoveNext() && fields.Current.Name == "amount" && fields.Current.Value.Kind == ValueKind.Int);
world.StopTrace();
Expect(world.GetTraceJson().Contains("Guards"));

// Values, variables and columns
Value four = 4;
Expect((float)(Value)1.5f == 1.5f && (double)(Value)1.5 == 1.5 && (bool)(Value)true && (Agent)(Value)ann == ann);
Expect(four != "four" && four.Equals((object)four) && four.GetHashCode() == ((Value)4).GetHashCode());
ann.Set("hp", four);
world.SetShared("alarms", four);
ann.GetVariables()[0].Deconstruct(out string name, out Value value);
Expect(name == "hp" && value.Equals(four) && value.ToString() == "4" && world.GetShared("alarms") == 4);
Expect(world.GetSharedVariables()[0].ToString() == "alarms = 4");
Column<Bool32> armed = guards.Write<Bool32>("armed");
armed[0] = false;
Expect(armed.Length == 1 && !armed.AsSpan()[0] && !armed.ToArray()[0] && armed[0].ToString() != "");
ReadOnlyColumn<int> hp = guards.Read<int>("hp");
Expect(hp.Length == 1 && hp.AsSpan()[0] == 4 && hp.ToArray()[0] == 4 && guards.ReadIds()[0] == ann.Id);
int alert = guards.GetStateNumber("Alert");
Expect(guards.ReadStates(lane: 0)[0] == alert && guards.GetStatePath(alert) == "Alert");

// Agents and groups
Agent bob = world.Spawn(guards.Name, variables: [new Field("hp", 3)], state: "Alert", name: "bob");
Expect(world.TryGetAgent("bob", out Agent found) && found.Equals(bob) && world.GetAgent(bob.Id).Equals((object)bob));
Expect(bob.State == "Alert" && bob != Agent.None && !bob.IsNone && bob.GetHashCode() == found.GetHashCode());
bob.Go("Patrol");
Expect(bob.IsIn("Patrol") && bob.GetStates()[0] == "Patrol" && seen.Contains("bob exits"));
Group squad = world.GetGroup("squad");
bob.Join(squad.Name);
bob.TimeScale = 2;
squad.SetTimeScale(0.5f);
bob.Freeze(1);
squad.Freeze(1);
List<Agent> members = squad.GetMembers();
squad.GetMembers(members);
Expect(members[0] == bob && bob.IsFrozen && bob.TimeScale == 0.5f);
Expect(bob.ToString() != "" && squad.ToString() != "" && guards.ToString() != "");
bob.Leave("squad");
bob.Remove(runExits: true);
Expect(bob.Status == AgentStatus.Absent);

// Snapshots, saves and reloading
ulong before = world.ComputeHash();
byte[] save = world.Save();
Snapshot snapshot = world.TakeSnapshot();
world.TakeSnapshot(snapshot);
world.Step();
Expect(world.ComputeHash() != before);
world.Restore(snapshot);
Expect(world.ComputeHash() == before);
world.Step();
Expect(world.Restore(save, sheets).Count == 0 && world.ComputeHash() == before);
Expect(world.Reload(sheets, runExits: true, spawnNewRows: true).Count == 0);
snapshot.Dispose();
world.Dispose();
Expect(world.IsDisposed);

static void Expect(bool holds, [CallerLineNumber] int line = 0)
{
    if (!holds)
    {
        throw new InvalidOperationException($"the expectation on line {line} failed");
    }
}

static StanceException? FailureOf(Sheets sheets)
{
    using var world = new World();
    try
    {
        world.Load(sheets);
        world.Step();
        return null;
    }
    catch (StanceException failure)
    {
        return failure;
    }
}
