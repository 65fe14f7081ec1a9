// Steps a crowd of the chart `walker` and reads two of its columns. Prints the seconds, and a sum to check them by.
using System.Diagnostics;
using Stance;

const int WarmUpRounds = 100;

if (args.Length != 2 || !int.TryParse(args[1], out int ticks) || ticks < 0)
{
    Console.Error.WriteLine("usage: bench FOLDER TICKS");
    return 2;
}

using var sheets = Sheets.Load(args[0]);
using var world = new World();
world.Load(sheets);

(double X, double Y) sums = Run(world, WarmUpRounds, default);
var clock = Stopwatch.StartNew();
sums = Run(world, ticks, sums);
Console.WriteLine($"{clock.Elapsed.TotalSeconds:F6} {sums.X + sums.Y:F0}");
return 0;

static (double, double) Run(World world, int rounds, (double, double) sums)
{
    Chart walkers = world.GetChart("walker");
    for (int round = 0; round < rounds; round++)
    {
        world.Step();
        sums = Add(walkers.Read<float>("x").AsSpan(), walkers.Read<float>("y").AsSpan(), sums);
    }
    return sums;
}

static (double, double) Add(ReadOnlySpan<float> x, ReadOnlySpan<float> y, (double, double) sums)
{
    var (sumX, sumY) = sums;
    for (int i = 0; i < x.Length; i++)
    {
        sumX += x[i];
        sumY += y[i];
    }
    return (sumX, sumY);
}
