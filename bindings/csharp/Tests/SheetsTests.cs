using System.Text;

namespace Stance.Tests;

internal static class SheetsTests
{
    public static void AnErrorHasItsPlaceInCharacters()
    {
        var error = Assert.Throws<DataRefusedException>(
            () => Worlds.Load(text: "variable,start\ngröße,1\n\nstate,on,do\nA,tick,größe = gölf + 1\n"));
        Diagnostic first = error.Diagnostics[0];
        Assert.Equal((true, "guard.csv", "C5"), (first.IsError, first.File, first.Cell));
        Assert.Equal("gölf", first.Text.Substring(first.Offset, first.Length));
        Assert.Contains(first.ToString(), error.Message);
    }

    public static void CheckReturnsWarningsAndErrors()
    {
        using Sheets unreachable = Worlds.Parse("state,on,to\nA,tick,stay\nLost,tick,A\n");
        Assert.True(unreachable.Check().Any(found => !found.IsError && found.Message.Contains("Lost")));
        using Sheets wrong = Worlds.Parse("state,on,to\nA,tick,Nowhere\n");
        Assert.True(wrong.Check().Any(found => found.IsError && found.Cell == "C2"));
    }

    public static void FilesMayBeUtf16OrLarge()
    {
        byte[] wide = [.. Encoding.Unicode.GetPreamble(), .. Encoding.Unicode.GetBytes("state\tkind\nÉtat\t\n")];
        string large = "state,kind,note\nLong,," + new string('x', 10_000);
        using Sheets sheets = Sheets.Read(new("a.tsv", wide), new("b.csv", large), new("notes.txt", ""));
        using var world = new World();
        world.Load(sheets);
        Assert.Items("État, Long", world.All.GetMembers().Select(agent => agent.State));
    }

    public static void AFolderLoadsFromDisk()
    {
        string folder = Path.Combine(Path.GetTempPath(), $"stance-{Guid.NewGuid()}");
        Directory.CreateDirectory(folder);
        try
        {
            File.WriteAllText(Path.Combine(folder, "guard.csv"), Worlds.Guard);
            using Sheets sheets = Sheets.Load(folder);
            using World loaded = new(), parsed = Worlds.Load();
            loaded.Load(sheets);
            Assert.Equal(parsed.ComputeHash(), loaded.ComputeHash());
        }
        finally
        {
            Directory.Delete(folder, recursive: true);
        }
        Assert.Throws<DataRefusedException>(() => Sheets.Load(folder));
    }
}
