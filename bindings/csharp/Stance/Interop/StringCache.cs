namespace Stance.Interop;

/// <summary>Turns one world's native texts into strings, and allocates only for a text that it has not seen.</summary>
internal sealed unsafe class StringCache
{
    private const int MaxRecentCount = 4096;
    private const int MaxRecentBytes = 1024;

    private readonly Dictionary<long, string> _lasting = [];
    private readonly Dictionary<ulong, (byte[] Bytes, string Text)> _recent = [];

    /// <summary>Decodes a text that keeps its address for as long as the world lives.</summary>
    public string Lasting(byte* text)
    {
        if (!_lasting.TryGetValue((long)text, out string? decoded))
        {
            _lasting[(long)text] = decoded = Utf8.Decode(text);
        }
        return decoded;
    }

    /// <summary>Decodes any other text. Agents may say new things for ever, so this half is bounded.</summary>
    public string Recent(byte* text)
    {
        ReadOnlySpan<byte> bytes = Utf8.Bytes(text);
        if (bytes.Length > MaxRecentBytes)
        {
            return Utf8.Decode(bytes);
        }
        ulong hash = Fnv1a(bytes);
        if (!_recent.TryGetValue(hash, out var entry) || !bytes.SequenceEqual(entry.Bytes))
        {
            if (_recent.Count == MaxRecentCount)
            {
                _recent.Clear();
            }
            _recent[hash] = entry = (bytes.ToArray(), Utf8.Decode(bytes));
        }
        return entry.Text;
    }

    private static ulong Fnv1a(ReadOnlySpan<byte> bytes)
    {
        ulong hash = 14695981039346656037;
        foreach (byte next in bytes.Portable())
        {
            hash = (hash ^ next) * 1099511628211;
        }
        return hash;
    }
}
