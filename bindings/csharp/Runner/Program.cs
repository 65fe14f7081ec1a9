// Runs a folder of sheets, and prints the same hash as `stance run FOLDER --hash`.
using Stance;
using Stance.Runner;

if (Arguments.Parse(args) is not { } arguments)
{
    Console.Error.WriteLine("usage: runner FOLDER [--ticks N] [--rate HZ] [--seed N] [--restore FILE] [--save FILE]");
    return 2;
}

try
{
    return Play(arguments);
}
catch (Exception error) when (error is StanceException or IOException or UnauthorizedAccessException)
{
    Console.Error.WriteLine(error.Message);
    return 1;
}
catch (ArgumentException error)
{
    // The engine has refused a setting, such as the rate.
    Console.Error.WriteLine(error.Message);
    return 2;
}

static int Play(Arguments arguments)
{
    using var sheets = Sheets.Load(arguments.Folder);
    Print(sheets.Warnings);
    using var world = new World(new WorldOptions { Rate = arguments.Rate, Seed = arguments.Seed });
    int status = 0;

    void Run(Action action)
    {
        try
        {
            action();
        }
        catch (RunException)
        {
            // An agent was stopped, and the others go on.
            status = 1;
        }
        Print(world.Diagnostics);
    }

    if (arguments.Restore is null)
    {
        Run(() => world.Load(sheets));
    }
    else
    {
        Run(() => world.Restore(File.ReadAllBytes(arguments.Restore), sheets));
    }
    for (long tick = 0; tick < arguments.Ticks && !world.IsHalted; tick++)
    {
        Run(world.Step);
    }
    if (arguments.Save is not null)
    {
        File.WriteAllBytes(arguments.Save, world.Save());
    }
    Console.WriteLine($"{world.ComputeHash():x16}");
    return status;
}

static void Print(IEnumerable<Diagnostic> diagnostics)
{
    foreach (Diagnostic diagnostic in diagnostics)
    {
        Console.Error.WriteLine(diagnostic);
    }
}
