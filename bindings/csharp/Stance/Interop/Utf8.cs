using System.Text;

namespace Stance.Interop;

internal static unsafe class Utf8
{
    /// <summary>Refuses half a surrogate pair, which the usual encoding would silently replace.</summary>
    public static readonly UTF8Encoding Strict = new(encoderShouldEmitUTF8Identifier: false, throwOnInvalidBytes: true);

    /// <summary>Returns the bytes before the final zero. A null text is empty.</summary>
    public static ReadOnlySpan<byte> Bytes(byte* text)
    {
        int length = 0;
        while (text != null && text[length] != 0)
        {
            length++;
        }
        return new ReadOnlySpan<byte>(text, length);
    }

    public static string Decode(ReadOnlySpan<byte> bytes) => bytes.IsEmpty ? "" : Encoding.UTF8.GetString(bytes);

    public static string Decode(byte* text) => Decode(Bytes(text));
}
