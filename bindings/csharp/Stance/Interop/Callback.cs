using System.Runtime.InteropServices;

namespace Stance.Interop;

/// <summary>IL2CPP knows this attribute by its name, so the binding needs no reference to Unity.</summary>
[AttributeUsage(AttributeTargets.Method)]
internal sealed class MonoPInvokeCallbackAttribute(Type type) : Attribute
{
    public Type Type => type;
}

/// <summary>One function of the game's that is bound to a world.</summary>
internal sealed unsafe class Callback(World world, Func<Record, Value> function)
{
    // The field keeps the delegate, and so the pointer to it, alive for as long as the program runs.
    private static readonly NativeCallback s_dispatch = Dispatch;

    private readonly LeaseSource _records = new("The callback that got this record has returned.");

    [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
    private delegate Result NativeCallback(IntPtr context, NativeRecord* record, NativeValue* result);

    /// <summary>The one function that the engine calls. IL2CPP lets native code call only static methods.</summary>
    public static IntPtr Pointer { get; } = Marshal.GetFunctionPointerForDelegate(s_dispatch);

    [MonoPInvokeCallback(typeof(NativeCallback))]
    private static Result Dispatch(IntPtr context, NativeRecord* record, NativeValue* result) =>
        GCHandle.FromIntPtr(context).Target is Callback callback ? callback.Run(record, result) : Result.Callback;

    private Result Run(NativeRecord* record, NativeValue* result)
    {
        try
        {
            Value value = function(new Record(new Lease(world, _records), record));
            *result = value.ToNative(world, world.Handle.Arguments);
            return Result.Ok;
        }
        catch (Exception exception)
        {
            // An exception must not unwind through the engine, so it waits until the engine has returned.
            world.KeepFailure(exception);
            return Result.Callback;
        }
        finally
        {
            _records.EndAll();
            world.Columns.EndAll();
        }
    }
}
