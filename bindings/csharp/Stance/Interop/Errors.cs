namespace Stance.Interop;

/// <summary>Reads the outcome of this thread's last native call. No other call may come in between.</summary>
internal static unsafe class Errors
{
    public static Diagnostic[] Diagnostics()
    {
        uint count = Native.stance_diagnostic_count();
        Diagnostic[] diagnostics = count == 0 ? [] : new Diagnostic[count];
        for (uint i = 0; i < count; i++)
        {
            diagnostics[i] = new Diagnostic(Native.stance_diagnostic_at(i));
        }
        return diagnostics;
    }

    public static void Check(Result result)
    {
        if (result == Result.Ok)
        {
            return;
        }
        string message = Utf8.Decode(Native.stance_error_text()).TrimEnd('\n');
        throw result switch
        {
            Result.Argument => new ArgumentException(message),
            Result.Handle or Result.NotAllowed => new InvalidOperationException(message),
            Result.Data => new DataRefusedException(message, Diagnostics()),
            Result.Run => new RunException(message, Diagnostics()),
            Result.Memory => new InsufficientMemoryException(message),
            _ => new StanceException(message, Diagnostics()),
        };
    }
}
