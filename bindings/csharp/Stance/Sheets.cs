using Stance.Interop;

namespace Stance;

/// <summary>A CSV or TSV file in memory.</summary>
public readonly struct SheetFile
{
    /// <summary>Makes a file from its bytes, in UTF-8 or UTF-16.</summary>
    /// <param name="name">Such as <c>guard.csv</c>. It names the chart, and appears in errors.</param>
    /// <param name="bytes">The content. It is not copied until the file is read.</param>
    public SheetFile(string name, ReadOnlyMemory<byte> bytes)
    {
        Name = name ?? throw new ArgumentNullException(nameof(name));
        Bytes = bytes;
    }

    /// <summary>Makes a file from its text.</summary>
    /// <param name="name">Such as <c>guard.csv</c>. It names the chart, and appears in errors.</param>
    /// <param name="text">The content.</param>
    public SheetFile(string name, string text)
        : this(name, Utf8.Strict.GetBytes(text ?? throw new ArgumentNullException(nameof(text))))
    {
    }

    /// <summary>The name of the file.</summary>
    public string Name { get; }

    /// <summary>Its content.</summary>
    public ReadOnlyMemory<byte> Bytes { get; }
}

/// <summary>
/// The sheets of one world, as they were read. Any thread may use them, and any number of worlds may load them. A world
/// does not need them once it has loaded.
/// </summary>
public sealed unsafe class Sheets : IDisposable
{
    private readonly SheetsHandle _handle;

    private Sheets(Result result, SheetsHandle handle)
    {
        _handle = handle;
        Errors.Check(result);
        Warnings = Errors.Diagnostics();
    }

    /// <summary>The warnings from reading the files.</summary>
    public IReadOnlyList<Diagnostic> Warnings { get; }

    /// <summary>Reads one sheet from its text.</summary>
    /// <param name="name">Such as <c>guard.csv</c>. It names the chart, and appears in errors.</param>
    /// <param name="text">The content, as CSV or TSV.</param>
    /// <exception cref="DataRefusedException">The sheet cannot be read.</exception>
    public static Sheets Parse(string name, string text) => Read(new SheetFile(name, text));

    /// <summary>Reads files in memory as one world. It skips those that are not sheets.</summary>
    /// <exception cref="DataRefusedException">The files cannot be read.</exception>
    public static Sheets Read(params SheetFile[] files) => Read((IEnumerable<SheetFile>)files);

    /// <summary>Reads files in memory as one world. It skips those that are not sheets.</summary>
    /// <exception cref="DataRefusedException">The files cannot be read.</exception>
    public static Sheets Read(IEnumerable<SheetFile> files)
    {
        SheetFile[] list = [.. files ?? throw new ArgumentNullException(nameof(files))];
        using var arena = new Arena();
        NativeFile* native = arena.Allocate<NativeFile>(list.Length);
        for (int i = 0; i < list.Length; i++)
        {
            int size = list[i].Bytes.Length;
            native[i].Name = arena.Text(list[i].Name, nameof(files));
            native[i].Bytes = arena.Allocate<byte>(size);
            native[i].Size = (nuint)size;
            list[i].Bytes.Span.CopyTo(new Span<byte>(native[i].Bytes, size));
        }
        return new Sheets(Native.stance_sheets_read(native, (uint)list.Length, out SheetsHandle handle), handle);
    }

    /// <summary>Reads a CSV or TSV file, or a folder of them, from disk.</summary>
    /// <exception cref="DataRefusedException">The files are missing, or cannot be read.</exception>
    public static Sheets Load(string path)
    {
        using var arena = new Arena();
        return new Sheets(Native.stance_sheets_load(arena.Text(path, nameof(path)), out SheetsHandle handle), handle);
    }

    /// <summary>Finds mistakes without running anything, as <c>stance check</c> does.</summary>
    /// <returns>The errors and warnings. An error is returned, and not thrown.</returns>
    public IReadOnlyList<Diagnostic> Check()
    {
        Result result = Native.stance_sheets_check(HandleOf(this));
        if (result != Result.Data)
        {
            Errors.Check(result);
        }
        return Errors.Diagnostics();
    }

    /// <summary>Frees the sheets. Worlds that have loaded them are not affected.</summary>
    public void Dispose() => _handle.Dispose();

    internal static SheetsHandle HandleOf(Sheets sheets)
    {
        SheetsHandle handle = (sheets ?? throw new ArgumentNullException(nameof(sheets)))._handle;
        return handle.IsClosed ? throw new ObjectDisposedException(nameof(Sheets)) : handle;
    }
}
