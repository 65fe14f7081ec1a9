using Stance.Interop;

namespace Stance;

/// <summary>One error or warning, with its place in the sheets.</summary>
public sealed class Diagnostic
{
    internal unsafe Diagnostic(NativeDiagnostic* native)
    {
        IsError = native->IsError != 0;
        File = Utf8.Decode(native->File);
        Cell = Utf8.Decode(native->Cell);
        Message = Utf8.Decode(native->Message);

        // The engine counts bytes, and a string counts UTF-16 characters.
        ReadOnlySpan<byte> text = Utf8.Bytes(native->Text);
        int start = (int)Math.Min(native->Offset, text.Length);
        int end = (int)Math.Min((long)start + native->Length, text.Length);
        Text = Utf8.Decode(text);
        Offset = Math.Min(Utf8.Decode(text[..start]).Length, Text.Length);
        Length = Math.Min(Utf8.Decode(text[start..end]).Length, Text.Length - Offset);
    }

    /// <summary>Whether this is an error. Otherwise it is a warning.</summary>
    public bool IsError { get; }

    /// <summary>The name of the file. It is empty if the problem is in no file.</summary>
    public string File { get; }

    /// <summary>The cell, such as <c>C7</c>. It is empty for a whole file.</summary>
    public string Cell { get; }

    /// <summary>What is wrong and, where possible, what to do.</summary>
    public string Message { get; }

    /// <summary>The text of the cell.</summary>
    public string Text { get; }

    /// <summary>The index in <see cref="Text"/> at which the wrong part starts.</summary>
    public int Offset { get; }

    /// <summary>The number of characters in the wrong part of <see cref="Text"/>.</summary>
    public int Length { get; }

    /// <summary>Returns a line such as <c>miner.csv:C7: error: unknown name 'golf'</c>.</summary>
    public override string ToString()
    {
        string place = File.Length == 0 ? "" : Cell.Length == 0 ? $"{File}: " : $"{File}:{Cell}: ";
        return $"{place}{(IsError ? "error" : "warning")}: {Message}";
    }
}
