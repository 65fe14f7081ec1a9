namespace Stance.Tests;

/// <summary>The sheets that several tests share.</summary>
internal static class Worlds
{
    public const string Guard = """"
        agent,chart,count
        ann,guard,
        guards,guard,3

        event,type
        Hit,"amount: int, burns: bool"
        Heal,float
        Noise,int

        constant,value
        SIGHT,12.5

        variable,type,start
        hp,int,10
        x,float,0
        burning,bool,
        foe,agent,
        mood,"calm, angry, müde",
        exits,shared int,0
        sees(range: float),formula,range < 0

        state,kind,on,if,do,to
        *,,Hit,,hp -= value.amount; burning = value.burns; foe = sender,
        ,,Heal,,x += value,
        Idle,,Noise,,"play(""alarm"", value, self); say ""Wer da? 誰""",Alert/Look
        ,,tick,sees(SIGHT),,Alert/Look
        ,,exit,,exits += 1,
        Alert/Look,,tick,,"x += random(0.0, 1)",
        ,,after 3 ticks,,,Idle
        Busy,parallel,,,,
        Busy/Legs,,,,,
        Busy/Arms,,,,,
        Done,final,,,,
        """";

    /// <summary>The agent of this chart is stopped in the first tick, after it has called the game.</summary>
    public const string Looper = """
        state,on,do,to
        Start,tick,play(),Ping
        Ping,,,Pong
        Pong,,,Ping
        """;

    public static Sheets Parse(string text = Guard) => Sheets.Parse("guard.csv", text);

    public static World Load(Action<World>? bind = null, string text = Guard, WorldOptions? options = null)
    {
        var world = new World(options);
        bind?.Invoke(world);
        using Sheets sheets = Parse(text);
        world.Load(sheets);
        return world;
    }

    public static void Step(this World world, int ticks)
    {
        for (int i = 0; i < ticks; i++)
        {
            world.Step();
        }
    }

    public static Agent Ann(this World world) => world.GetAgent("ann");

    public static Chart Guards(this World world) => world.GetChart("guard");
}
