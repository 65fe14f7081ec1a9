using System.Runtime.InteropServices;

namespace Stance.Interop;

/// <summary>
/// Native memory for the arguments of calls, so that passing a text costs the collector nothing. It is a stack,
/// because a callback makes calls of its own while the outer call still needs its arguments.
/// </summary>
internal sealed unsafe class Arena : IDisposable
{
    private const int BlockSize = 2048;

    private readonly List<IntPtr> _overflow = [];
    private IntPtr _block;
    private int _used;

    /// <summary>The position to give to <see cref="Release"/> to free all that is allocated from now on.</summary>
    public (int Used, int Overflow) Mark => (_used, _overflow.Count);

    public T* Allocate<T>(int count) where T : unmanaged
    {
        // Each piece starts on a multiple of 8, which aligns any struct of the C API.
        int size = checked((count * sizeof(T)) + 7) & ~7;
        if (size > BlockSize - _used)
        {
            _overflow.Add(Marshal.AllocHGlobal(size));
            return (T*)_overflow[^1];
        }
        if (_block == IntPtr.Zero)
        {
            _block = Marshal.AllocHGlobal(BlockSize);
        }
        _used += size;
        return (T*)(_block + _used - size);
    }

    /// <summary>Copies a text as UTF-8 with a final zero.</summary>
    public byte* Text(string text, string parameter)
    {
        if (text is null)
        {
            throw new ArgumentNullException(parameter);
        }
        if (text.AsSpan().IndexOf('\0') >= 0)
        {
            throw new ArgumentException("The text has a zero character, where the engine would end it.", parameter);
        }
        int size = Utf8.Strict.GetByteCount(text);
        byte* bytes = Allocate<byte>(size + 1);
        fixed (char* characters = text)
        {
            bytes[Utf8.Strict.GetBytes(characters, text.Length, bytes, size)] = 0;
        }
        return bytes;
    }

    public void Release((int Used, int Overflow) mark)
    {
        _used = mark.Used;
        while (_overflow.Count > mark.Overflow)
        {
            Marshal.FreeHGlobal(_overflow[^1]);
            _overflow.RemoveAt(_overflow.Count - 1);
        }
    }

    public void Dispose()
    {
        Release(default);
        Marshal.FreeHGlobal(_block);
        _block = IntPtr.Zero;
    }
}
