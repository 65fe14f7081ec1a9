using System.Globalization;

namespace Stance.Runner;

internal sealed record Arguments(
    string Folder = "", long Ticks = 60, double Rate = 60, ulong Seed = 0, string? Restore = null, string? Save = null)
{
    /// <summary>Returns null for wrong usage.</summary>
    public static Arguments? Parse(string[] words)
    {
        Arguments? parsed = new();
        for (int i = 0; i < words.Length && parsed is not null; i++)
        {
            if (words[i].StartsWith('-'))
            {
                parsed = i + 1 < words.Length ? parsed.With(words[i], words[++i]) : null;
            }
            else
            {
                parsed = parsed.Folder == "" ? parsed with { Folder = words[i] } : null;
            }
        }
        return parsed?.Folder == "" ? null : parsed;
    }

    private Arguments? With(string option, string text)
    {
        CultureInfo culture = CultureInfo.InvariantCulture;
        return option switch
        {
            "--ticks" when long.TryParse(text, NumberStyles.None, culture, out long n) => this with { Ticks = n },
            "--seed" when ulong.TryParse(text, NumberStyles.None, culture, out ulong n) => this with { Seed = n },
            "--rate" when double.TryParse(text, NumberStyles.Float, culture, out double n) && double.IsFinite(n)
                && n > 0 => this with { Rate = n },
            "--restore" => this with { Restore = text },
            "--save" => this with { Save = text },
            _ => null,
        };
    }
}
