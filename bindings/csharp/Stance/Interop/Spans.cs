using System.Runtime.InteropServices;

namespace Stance.Interop;

internal static class Spans
{
    /// <summary>
    /// Gives the same memory as a Span, for reading only. Debian's Mono has its own signatures for the indexer of
    /// ReadOnlySpan and for pinning one, so a netstandard2.1 assembly cannot call those there.
    /// </summary>
    public static Span<T> Portable<T>(this ReadOnlySpan<T> span) =>
        MemoryMarshal.CreateSpan(ref MemoryMarshal.GetReference(span), span.Length);
}
