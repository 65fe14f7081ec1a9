using System.Runtime.InteropServices;

namespace Stance.Interop;

// These mirror stance.h. A C bool is a byte, so that every struct is blittable and no runtime copies it.

internal enum Result
{
    Ok,
    Handle,
    Argument,
    NotAllowed,
    Data,
    Run,
    Callback,
    Memory,
}

[StructLayout(LayoutKind.Sequential)]
internal unsafe struct NativeDiagnostic
{
    public byte* File;
    public byte* Cell;
    public byte* Message;
    public byte* Text;
    public uint Offset;
    public uint Length;
    public byte IsError;
}

[StructLayout(LayoutKind.Sequential)]
internal unsafe struct NativeValue
{
    public ValueKind Kind;
    public double Number;
    public byte* Text;
    public byte* Name;
}

[StructLayout(LayoutKind.Sequential)]
internal unsafe struct NativeFile
{
    public byte* Name;
    public byte* Bytes;
    public nuint Size;
}

[StructLayout(LayoutKind.Sequential)]
internal struct NativeWorldOptions
{
    public uint Size;
    public uint MaxAgents;
    public uint MaxLetters;
    public uint MaxRecords;
    public double Rate;
    public ulong Seed;
}

[StructLayout(LayoutKind.Sequential)]
internal struct NativeWorldInfo
{
    public long Tick;
    public double Rate;
    public ulong Seed;
    public ulong PendingLetters;
    public ulong DeliveredLetters;
    public ulong UndeliverableLetters;
    public byte Halted;
}

[StructLayout(LayoutKind.Sequential)]
internal struct NativeReloadOptions
{
    public uint Size;
    public byte RunExits;
    public byte SpawnNewRows;
}

[StructLayout(LayoutKind.Sequential)]
internal unsafe struct NativeSpawnOptions
{
    public uint Size;
    public uint VariableCount;
    public NativeValue* Variables;
    public byte* State;
    public byte* Name;
}

[StructLayout(LayoutKind.Sequential)]
internal unsafe struct NativeColumn
{
    public void* Data;
    public uint Count;
    public ValueKind Kind;
}

[StructLayout(LayoutKind.Sequential)]
internal unsafe struct NativeSendOptions
{
    public uint Size;
    public uint ValueCount;
    public NativeValue* Values;
    public double After;
    public uint From;
}

[StructLayout(LayoutKind.Sequential)]
internal unsafe struct NativeRecord
{
    public long Tick;
    public RecordKind Kind;
    public uint Agent;
    public uint Other;
    public uint ValueCount;
    public NativeValue* Values;
    public byte* Name;
    public byte* Text;
}

[StructLayout(LayoutKind.Sequential)]
internal unsafe struct NativeTraceOptions
{
    public uint Size;
    public uint FollowCount;
    public byte** Follow;
    public byte* Title;
}
